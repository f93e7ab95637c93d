"""The room, the table and the exposure of a picture."""

from dataclasses import dataclass

from PIL import ImageColor

from kluster3d.formats.shot import Camera, Shot
from kluster3d.look.description import Scenery
from kluster3d.look.room import Room
from kluster3d.model.display import CORD_COLOUR
from kluster3d.model.furnishings import Surface
from kluster3d.render.tone_mapping import Finish
from kluster3d.studio.subject import Subject

# The floor that lights the product and that its stones mirror. The backdrop's own colour would tint them.
_NEUTRAL_FLOOR = (0.6, 0.6, 0.6)


@dataclass(frozen=True)
class Environment:
    room: Room
    surface: Surface
    cord_colour: str
    finish: Finish

    def scenery(self, subject: Subject, half_size: float, pole_stickers: bool) -> Scenery:
        stones = subject.stones
        return Scenery(
            lambda stone: stones[stone].shape,
            self.surface,
            half_size,
            subject.pouch,
            self.room,
            self.cord_colour,
            _NEUTRAL_FLOOR if self.finish.backdrop or self.finish.transparent else None,
            subject.paperware,
            pole_stickers,
        )


def environment_of(shot: Shot, surface: Surface, camera: Camera, clean_rim: float) -> Environment:
    staging = shot.staging
    output = shot.output
    backdrop = ImageColor.getrgb(staging.backdrop) if staging.backdrop and not output.transparent else None
    room = Room(staging.room or "studio", round(camera.yaw_deg + staging.light_yaw_deg, 1))
    finish = Finish(staging.exposure_ev, backdrop, output.transparent, output.shadow, clean_rim)
    return Environment(room, staging.surface or surface, staging.cord_colour or CORD_COLOUR, finish)
