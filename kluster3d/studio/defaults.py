"""What each job looks like unless it is told otherwise."""

from dataclasses import replace

from kluster3d.model.display import PageLayout, RoomName
from kluster3d.studio.request import RenderRequest
from kluster3d.studio.words.page import usual_layout

ARRANGED = "lineup", "pack"  # these shots take only the stones of what they are given
_SIZES = {
    "chain-reaction": (1080, 1920),
    "highlights": (1080, 1920),
    "how-to-play": (1080, 1080),
    "pack": (2000, 2000),
}
_ROOMS: dict[str, RoomName] = {
    "pack": "white-studio",
    "lifestyle": "living-room",
    "how-to-play": "living-room",
    "chain-reaction": "living-room",
}
_LONGEST_SIDES = {".gif": 640, ".mp4": 1920, ".webm": 1920}


def with_defaults(request: RenderRequest, has_file: bool) -> RenderRequest:
    shot = request.shot
    brand = request.kit.brand
    product = request.kit.path or (request.is_model and shot.output.transparent)
    if product and not (has_file or shot.framing or shot.story or shot.kluster or shot.camera or shot.hand):
        shot = shot.with_values(framing="pack")
    job = shot.story or shot.framing or ""
    staging = shot.staging
    if job in _SIZES and not (shot.output.size or shot.output.size_mm):
        scale = min(1.0, _LONGEST_SIDES.get(request.suffix, 2000) / max(_SIZES[job]))
        shot = shot.changed("output", size=[2 * round(side * scale / 2) for side in _SIZES[job]])
    shot = shot.with_values(layout=_layout(replace(request, shot=shot)))
    on_table = staging.surface or staging.room in ("living-room", "cafe")
    if job == "pack" and not (on_table or staging.backdrop or shot.output.transparent or request.is_model):
        shot = shot.changed(
            "staging", backdrop="white" if shot.layout == "none" else brand.colours.background
        )
    if job in _ROOMS and not staging.room and not request.is_model:
        shot = shot.changed("staging", room=_ROOMS[job])
    return replace(
        request, shot=shot.changed("staging", cord_colour=staging.cord_colour or brand.colours.cord)
    )


def _layout(request: RenderRequest) -> PageLayout:
    shot = request.shot
    brand = request.kit.brand
    steps = shot.story == "how-to-play" or any(caption.heading is not None for caption in shot.captions)
    if shot.layout != "auto":
        return shot.layout
    poster = (brand.headline or brand.price or brand.logo) and not shot.story
    return usual_layout(request.size, steps) if (steps or poster) and not request.is_model else "none"
