"""A camera that circles the table. Pixels count from the window's top left corner."""

from dataclasses import astuple, dataclass, replace
from functools import cached_property, lru_cache
from math import exp, radians, tan

import numpy as np

from kluster3d.look.optics import Optics, Size, camera_axes
from kluster3d.model.geometry import Floats, Vec2, Vec3, vec2

FIELD_OF_VIEW_DEG = 27.0  # from top to bottom: a short telephoto, as for a product photograph
SEATED_PITCH_DEG = 52.0
TOP_PITCH_DEG = 89.9
LOWEST_PITCH_DEG = 12.0
_EASING_RATE = 11.0  # 1/s


@dataclass(frozen=True)
class Viewpoint:
    x: float = 0.0  # the spot of table in the middle of the window
    y: float = 0.0
    distance: float = 0.7
    yaw_deg: float = 0.0  # 0 looks along +y
    pitch_deg: float = SEATED_PITCH_DEG

    @cached_property
    def axes(self) -> Floats:
        """Right, forward and up, as rows."""
        return camera_axes(self.yaw_deg, self.pitch_deg)

    @cached_property
    def eye(self) -> Floats:
        return np.asarray((self.x, self.y, 0) - self.axes[1] * self.distance)


class OrbitCamera:
    def __init__(self, size: tuple[int, int]) -> None:
        self.size = size
        self.now = self.goal = Viewpoint()

    def jump(self, to: Viewpoint) -> None:
        self.now = self.goal = to

    def ease(self, elapsed_s: float) -> None:
        now = np.array(astuple(self.now))
        goal = np.array(astuple(self.goal))
        if (np.abs(goal - now) < (1e-4, 1e-4, 2e-4, 0.03, 0.03)).all():
            self.now = self.goal
        else:
            self.now = Viewpoint(*(goal + (now - goal) * exp(-_EASING_RATE * elapsed_s)).tolist())

    @property
    def optics(self) -> Optics:
        """The very same object for as long as the camera is still."""
        return _optics(self.now, self.size, self.focal_length)

    def pixel_of(self, point: Vec3) -> Vec2:
        return vec2(self.optics.pixels(np.array([point]))[0])

    def point_under(self, pixel: Vec2) -> Vec2:
        return vec2(self.optics.on_table(pixel))

    def framing(self, start: Viewpoint, points: Floats, share: Vec2) -> Viewpoint:
        """`start`, at the distance from which the points fill that share of the width or the height."""
        right, forward, up = start.axes @ (np.pad(points, ((0, 0), (0, 1))) - (start.x, start.y, 0)).T
        spans = np.maximum(abs(right) / (share[0] * self.size[0]), abs(up) / (share[1] * self.size[1]))
        return replace(start, distance=float((2 * self.focal_length * spans - forward).max()))

    def framing_beside(self, start: Viewpoint, points: Floats, covered: float) -> Viewpoint:
        """The points fill what a panel leaves free, which covers that share of the width at the left."""
        covered = min(0.6, covered)
        view = self.framing(start, points, (0.8 * (1 - covered), 0.8))
        shift = view.axes[0] * view.distance * covered * self.size[0] / 2 / self.focal_length
        return replace(view, x=view.x - float(shift[0]), y=view.y - float(shift[1]))

    @property
    def focal_length(self) -> float:
        return self.size[1] / 2 / tan(radians(FIELD_OF_VIEW_DEG) / 2)


@lru_cache(maxsize=2)
def _optics(viewpoint: Viewpoint, size: Size, focal_length: float) -> Optics:
    return Optics(viewpoint.eye, viewpoint.axes, size, focal_length, viewpoint.distance)
