"""What must be said before a plan is drawn: words that cannot be set, and values that do nothing."""

from kluster3d.formats.shot import Shot
from kluster3d.model.errors import BadInputError
from kluster3d.studio.defaults import ARRANGED
from kluster3d.studio.film.edit import has_action
from kluster3d.studio.plan import RenderPlan
from kluster3d.studio.request import FASTEST_GIF, LARGEST_FILM, STILLS, RenderRequest
from kluster3d.text import tr


def refuse_missing_glyphs(plan: RenderPlan) -> None:
    brand = plan.style.brand
    where = f"{plan.request.kit.path}: "
    texts = [
        (f"{where}headline", brand.headline),
        (f"{where}price", brand.price),
        (f"{where}pouch.text", brand.pouch.text),
    ]
    texts += [(f"{where}box", f"{brand.box.title}\n{brand.box.text}")] if brand.box else []
    texts += [
        ("a caption", f"{c.heading or ''}\n{c.text}") for c in plan.shot.captions if not plan.request.is_model
    ]
    texts += [("the end card", "Kluster")] * bool(plan.shot.film.end_card_s and not brand.headline)
    for name, text in texts:
        if lacking := plan.style.lacking(text):
            raise BadInputError(
                tr("{name}: {lacking}; change the words, or the brand’s font", name=name, lacking=lacking)
            )


def suited(request: RenderRequest) -> tuple[Shot, list[str]]:
    """A shot file less what this kind of output cannot do, and a warning for each such key.

    A film's shot file thereby makes stills too, and a cut-out's makes a JPEG.
    """
    shot = request.shot
    suffix = request.suffix
    output = request.shot.output
    filmed = suffix not in (*STILLS, ".glb") or (suffix == ".png" and shot.film.sequence)
    clear = suffix in (".png", ".webm", ".glb")
    unfit_size = filmed and (
        max(request.size) > LARGEST_FILM or (suffix == ".mp4" and any(s % 2 for s in request.size))
    )
    unsuited = {
        ("output", "transparent"): output.transparent and not clear,
        ("output", "depth"): output.depth == 16 and suffix != ".png",
        ("output", "path_trace"): output.path_trace and (filmed or request.is_model),
        ("output", "crop"): output.crop and (filmed or suffix != ".png"),
        ("output", "size"): output.size and unfit_size,
        ("film", "sequence"): shot.film.sequence and suffix in STILLS[1:],
        ("film", "fps"): suffix == ".gif" and request.fps > FASTEST_GIF,
    }
    values = shot.model_dump(exclude_unset=True)
    dropped = [place for place, unfit in unsuited.items() if unfit]
    for table, key in dropped:
        del values[table][key]
    return Shot.model_validate(values), [
        f"the shot's {table}.{key} does not suit a {suffix}, and is left out" for table, key in dropped
    ]


def warnings_of(plan: RenderPlan) -> list[str]:
    idle = [f"{name} has no effect {reason}" for reason, names in _idle(plan).items() for name in names]
    style = plan.style
    wanted = plan.style.brand.colours.text
    game = plan.record.setup.scene.game
    if wanted and plan.page.layout != "none" and style.ink(plan.page_colour) != wanted:
        idle.append(f"the text colour {wanted} would not read on {plan.page_colour}, so another is used")
    if plan.shot.overlay and game and (lacking := style.lacking(" ".join(game.players))):
        idle.append(f"a player's name will show a box: {lacking}")
    return idle


def _idle(plan: RenderPlan) -> dict[str, list[str]]:
    """By the reason, the values that were given for nothing."""
    shot = plan.asked
    request = plan.request
    cut = plan.cut
    story = plan.asked.story
    film = shot.film
    staging = shot.staging
    output = shot.output
    given = {
        "--at": shot.at_s is not None,
        "--backdrop": staging.backdrop,
        "--caption": shot.captions,
        "--draft": output.draft,
        "--dpi": output.dpi,
        "--exposure": staging.exposure_ev,
        "--fps": film.fps,
        "--kluster": shot.kluster,
        "--lang": shot.language != "en",
        "--layout": shot.layout not in ("auto", "none"),
        "--light": staging.light != "softbox",
        "--move": film.move and not (story and film.move == "still"),
        "--no-shadow": not output.shadow,
        "--overlay": shot.overlay,
        "--room": staging.room,
        "--samples": output.samples,
        "--seconds": film.seconds,
        "--seed": shot.seed,
        "--shot": shot.framing,
        "--show": set(shot.show) - {"poles"},
        "--speed": film.speed,
        "--surface": staging.surface,
        "[[arrows]]": shot.arrows,
        "[[ramp]]": shot.ramp,
        "[hand]": shot.hand,
        "a later [[camera]]": shot.camera[1:],
        "a caption's heading": any(caption.heading is not None for caption in shot.captions),
        "arranged_for": staging.arranged_for,
        "end_card_s": film.end_card_s,
        "stills_s": film.stills_s and not story,
    }
    seamless = plan.static.seamless
    one_moment = request.is_still and not plan.shot.film.stills_s
    arranged = plan.shot.framing in ARRANGED and not story
    reasons = [
        (
            "on a .glb",
            request.is_model,
            [
                "--caption",
                "--draft",
                "--dpi",
                "--exposure",
                "--layout",
                "--no-shadow",
                "--overlay",
                "--samples",
                "[[arrows]]",
                "end_card_s",
            ],
        ),
        ("on a .glb with no table", request.is_model and seamless, ["--light", "--room"]),
        ("on a .glb whose stones move", request.is_model and not cut.frozen, ["--show"]),
        (
            "on a still",
            one_moment,
            ["--seconds", "--fps", "--speed", "--move", "[[ramp]]", "a later [[camera]]", "end_card_s"],
        ),
        ("on a film", not request.is_still, ["stills_s"]),
        ("on a video", request.suffix in (".mp4", ".webm", ".gif") and not output.size_mm, ["--dpi"]),
        (f"with --story {story}", story, ["--at", "--kluster", "--move", "--shot", "--speed"]),
        (
            f"with --shot {plan.shot.framing}",
            arranged,
            ["--at", "--kluster", "--overlay", "--speed", "[[ramp]]"],
        ),
        ("with --kluster", shot.kluster and not shot.ramp, ["--at"]),
        ("with [[ramp]]", shot.ramp, ["--speed"]),
        ("with --transparent", output.transparent, ["--backdrop"]),
        ("with --room", staging.room, ["--light"]),
        ("with no table", seamless, ["--surface"]),
        ("on a table", not seamless, ["--no-shadow"]),
        ("with --no-hands", staging.hands is False, ["[hand]"]),
        ("while the game moves", not cut.frozen, ["[hand]"]),
        ("where nothing is played", not has_action(plan.record), ["--speed", "[[ramp]]"]),
        ("in a game with no fault", not any(turn.faults for turn in plan.record.turns), ["--overlay"]),
        ("without --overlay or --story", not (shot.overlay or story), ["--lang"]),
        ("on this shot", plan.shot.framing != "pack" and story != "chain-reaction", ["--seed"]),
        ("on this shot", not arranged, ["arranged_for"]),
        ("with --layout none", plan.page.layout == "none", ["a caption's heading"]),
    ]
    idle: dict[str, list[str]] = {}
    for reason, holds, names in reasons:
        idle.setdefault(reason, []).extend(name for name in names if holds and given.pop(name, None))
    times = (
        plan.shot.film.stills_s or (0.0,)
        if request.is_still
        else [k / float(request.fps) for k in range(plan.frame_count)]
    )
    unseen = [
        c for c in shot.captions if not request.is_model and not story and not any(map(c.shows_at, times))
    ]
    return idle | {"at the moments shown": [f"the caption {caption.text!r:.40}" for caption in unseen]}
