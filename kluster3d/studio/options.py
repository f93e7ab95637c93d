"""Says which options each kind of file takes. An option is named by its key in a shot file.

A job declares its own in `jobs`. An option that neither place names is taken by all.
"""

from kluster3d.formats.shot import Shot
from kluster3d.studio.request import VIDEOS, RenderRequest

Reasons = dict[str, str]  # for each option, the rest of a sentence about it

_LARGEST_FILM = 4096  # pixels a side
_FASTEST_GIF = 50  # frames a second
_TABLES = "output", "film", "staging"
_TIMED = "film.seconds", "film.fps", "film.speed", "film.move", "film.end_card_s", "ramp", "camera.time_s"
_DRAWN = (
    "captions",
    "arrows",
    "overlay",
    "layout",
    "film.end_card_s",
    "output.dpi",
    "output.draft",
    "output.samples",
    "output.shadow",
    "staging.exposure_ev",
)
_SUFFIXES_FOR = {
    "output.transparent": (".png", ".webm", ".webp", ".glb"),
    "output.depth": (".png",),
    "output.crop": (".png", ".webp"),
    "film.sequence": (".png",),
    "music": (".mp4", ".webm"),
    "press_profile": (".pdf",),
}


def given_options(shot: Shot) -> set[str]:
    """Return the options to which a shot gives another value than the usual one."""
    values = shot.model_dump(exclude_defaults=True)
    given = {f"{table}.{key}" for table in _TABLES for key in values.pop(table, {})} | values.keys()
    if len(shot.camera) > 1:
        given.add("camera.time_s")
    if any(caption.heading is not None for caption in shot.captions):
        given.add("captions.heading")
    return given - {"layout"} if shot.layout == "none" else given


def without(shot: Shot, options: set[str]) -> Shot:
    values = shot.model_dump(exclude_unset=True)
    for option in options:
        table, _, key = option.rpartition(".")
        (values.get(table, {}) if table else values).pop(key, None)
    return Shot.model_validate(values)


def impossible_options(request: RenderRequest) -> Reasons:
    """Return the given options that this kind of file cannot follow."""
    output = request.shot.output
    back_end = request.back_end
    reasons = {
        option: f"needs {' or '.join(suffixes)}"
        for option, suffixes in _SUFFIXES_FOR.items()
        if request.suffix not in suffixes
    }
    width, height = (side + 2 * request.bleed for side in request.size)
    size = "output.size_mm" if output.size_mm else "output.size"
    if request.medium == "film" and max(width, height) > _LARGEST_FILM:
        reasons[size] = f"goes up to {_LARGEST_FILM} pixels a side in a film"
    elif request.suffix == ".mp4" and (width % 2 or height % 2):
        reasons[size] = f"must be even for H.264, such as {width + width % 2}x{height + height % 2}"
    if request.suffix == ".gif" and request.fps > _FASTEST_GIF:
        reasons["film.fps"] = f"goes up to {_FASTEST_GIF} in a GIF"
    if not request.dpi:
        reasons["output.bleed_mm"] = "needs a size in millimetres, such as --size 210x297mm"
    if not (request.is_still and output.transparent):
        reasons["output.crop"] = "is for a still with --transparent"
    if request.medium not in back_end.media:
        reasons[f"output.{back_end.switch}"] = f"is for {' and '.join(f'{m}s' for m in back_end.media)}"
    return {option: reasons[option] for option in sorted(given_options(request.shot) & reasons.keys())}


def idle_in_medium(request: RenderRequest) -> Reasons:
    """Return the options that have no effect on this kind of file."""
    shot = request.shot
    if request.is_model:
        return dict.fromkeys((*_DRAWN, "film.stills_s"), "on a .glb")
    if request.is_still:
        return {} if shot.film.stills_s else dict.fromkeys(_TIMED, "on a still")
    idle = {} if shot.story else {"film.stills_s": "on a film"}
    if request.suffix in VIDEOS and not shot.output.size_mm:
        idle["output.dpi"] = "on a video"
    return idle
