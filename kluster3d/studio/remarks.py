"""Finds what must be said before a plan is drawn: words that cannot be set, and values that do nothing.

A flag that does nothing is refused. A shot file's key gets a warning, since one file serves many outputs.
"""

from dataclasses import replace

from kluster3d.formats.shot import Shot
from kluster3d.model.display import Story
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
    if plan.shot.film.end_card_s and not brand.headline:
        texts.append(("the end card", "Kluster"))
    for name, text in texts:
        if lacking := plan.style.lacking(text):
            raise BadInputError(
                tr("{name}: {lacking}; change the words, or the brand’s font", name=name, lacking=lacking)
            )


def suited(request: RenderRequest) -> tuple[Shot, list[str]]:
    """Return a shot file less what this kind of output cannot do, and a warning for each such key.

    A film's shot file thereby makes stills too, and a cut-out's makes a JPEG.
    """
    shot = request.shot
    suffix = request.suffix
    output = request.shot.output
    if suffix in STILLS[1:]:  # a JPEG is never a sequence
        request = replace(request, shot=shot.changed("film", sequence=False))
    filmed = request.medium == "film"
    clear = suffix in (".png", ".webm", ".glb")
    unfit_size = filmed and (
        max(request.size) > LARGEST_FILM or (suffix == ".mp4" and any(s % 2 for s in request.size))
    )
    unsuited = {
        ("output", "transparent"): output.transparent and not clear,
        ("output", "depth"): output.depth == 16 and suffix != ".png",
        ("output", "crop"): output.crop and (filmed or suffix != ".png"),
        ("output", "size"): output.size and unfit_size,
        ("film", "sequence"): shot.film.sequence and suffix in STILLS[1:],
        ("film", "fps"): suffix == ".gif" and request.fps > FASTEST_GIF,
    }
    back_end = request.back_end
    if back_end.switch:
        unsuited["output", back_end.switch] = request.medium not in back_end.media
    values = shot.model_dump(exclude_unset=True)
    dropped = [place for place, unfit in unsuited.items() if unfit]
    for table, key in dropped:
        del values[table][key]
    return Shot.model_validate(values), [
        f"the shot's {table}.{key} does not suit a {suffix}, and is left out" for table, key in dropped
    ]


def refuse_idle_flags(plan: RenderPlan, flags: Shot) -> None:
    """Raise an error if a flag would do nothing. `flags` holds only what the command line gave."""
    if idle := _idle(plan, flags):
        raise BadInputError(f"{idle[0]}; leave it out")


def warnings_of(plan: RenderPlan) -> list[str]:
    """Return a warning for each key of the shot that does nothing, and for words that will look odd."""
    idle = _idle(plan, plan.asked) + _unseen_captions(plan)
    style = plan.style
    wanted = plan.style.brand.colours.text
    game = plan.record.setup.scene.game
    if wanted and plan.page.layout != "none" and style.ink(plan.page_colour) != wanted:
        idle.append(f"the text colour {wanted} would not read on {plan.page_colour}, so another is used")
    if plan.shot.overlay and game and (lacking := style.lacking(" ".join(game.players))):
        idle.append(f"a player's name will show a box: {lacking}")
    return idle


def _idle(plan: RenderPlan, asked: Shot) -> list[str]:
    """Return a sentence for each value of `asked` that does nothing in this plan."""
    given = _given(asked, plan.asked.story)
    idle = []
    for reason, holds, names in _reasons(plan):
        for name in names:
            if holds and name in given:
                given.remove(name)
                idle.append(f"{name} has no effect {reason}")
    return idle


def _given(shot: Shot, story: Story | None) -> set[str]:
    """Return the flags and keys to which a shot gives a value other than the usual one."""
    film = shot.film
    staging = shot.staging
    output = shot.output
    values = {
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
        "--move": film.move and not (story and film.move == "still"),
        "--no-shadow": not output.shadow,
        "--overlay": shot.overlay,
        "--room": staging.room and staging.room_in_model,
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
    return {name for name, value in values.items() if value}


def _reasons(plan: RenderPlan) -> list[tuple[str, object, list[str]]]:
    """Return each reason for having no effect, whether it holds, and the flags and keys that it concerns."""
    shot = plan.asked
    request = plan.request
    cut = plan.cut
    story = shot.story
    staging = shot.staging
    output = shot.output
    seamless = plan.scenery.seamless
    one_moment = request.is_still and not plan.shot.film.stills_s
    arranged = plan.shot.framing in ARRANGED and not story
    return [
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
        ("on a .glb with no table", request.is_model and seamless, ["--room"]),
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


def _unseen_captions(plan: RenderPlan) -> list[str]:
    if plan.request.is_model or plan.asked.story:
        return []
    if plan.request.is_still:
        times = plan.shot.film.stills_s or (0.0,)
    else:
        times = tuple(map(plan.time_of, range(plan.frame_count)))
    unseen = [caption for caption in plan.asked.captions if not any(map(caption.shows_at, times))]
    return [f"the caption {caption.text!r:.40} has no effect at the moments shown" for caption in unseen]
