"""A camera that circles the table. Pixels count from the window's top left corner."""

from dataclasses import astuple, dataclass, replace
from functools import cached_property, lru_cache
from math import exp, radians, remainder, tan

import numpy as np

from kluster3d.look.motion.easing import eased
from kluster3d.look.optics import Optics, Size, camera_axes
from kluster3d.model.geometry import Floats, Vec2, Vec3, vec2

FIELD_OF_VIEW_DEG = 27.0  # a short telephoto, as for a product photograph
TOP_PITCH_DEG = 89.9
LOWEST_PITCH_DEG = 12.0
_EASING_RATE = 11.0  # 1/s
_NEAR_ENOUGH = (1e-4, 1e-4, 2e-4, 0.03, 0.03, 0.02)  # to its goal, for each field of a viewpoint


@dataclass(frozen=True)
class Viewpoint:
    """Where the camera is, and how much it takes in."""

    x: float = 0.0  # x and y are the spot of table in the middle of the window
    y: float = 0.0
    distance: float = 0.7
    yaw_deg: float = 0.0  # 0 looks along +y
    pitch_deg: float = 52.0
    field_deg: float = FIELD_OF_VIEW_DEG  # from the top of the window to the bottom

    @cached_property
    def axes(self) -> Floats:
        """Right, forward and up, as rows."""
        return camera_axes(self.yaw_deg, self.pitch_deg)

    @cached_property
    def eye(self) -> Floats:
        return np.asarray((self.x, self.y, 0) - self.axes[1] * self.distance)

    def focal_length(self, size: Size) -> float:
        """Gives it in pixels, for a window of that size."""
        return size[1] / 2 / tan(radians(self.field_deg) / 2)

    def optics(self, size: Size) -> Optics:
        return Optics(self.eye, self.axes, size, self.focal_length(size), self.distance)

    def moved_by(self, shift: Floats) -> "Viewpoint":
        return replace(self, x=self.x + float(shift[0]), y=self.y + float(shift[1]))

    def showing(self, spot: Floats, pixel: Vec2, size: Size) -> "Viewpoint":
        """Gives this view, moved level so that a spot of the table lies under that pixel."""
        return self.moved_by(spot - self.optics(size).on_table(pixel))


class OrbitCamera:
    """Screens set its `goal`, and it travels there."""

    def __init__(self, size: Size) -> None:
        self.size = size
        self.now = Viewpoint()
        self.goal = self.now
        # For one frame, a pixel whose spot of table goes straight to the one that the goal has there.
        # If the two are the same, that spot stays put however the view turns and closes in.
        self.pivot: Vec2 | None = None
        self._glide_s = 0.0
        self._glided_s = 0.0

    def jump(self, to: Viewpoint) -> None:
        self.now = to
        self.goal = to
        self.pivot = None
        self._glide_s = 0.0

    def glide(self, seconds: float) -> None:
        """Makes the next journey take that long, and start as gently as it ends."""
        self._glide_s = seconds
        self._glided_s = 0.0

    def ease(self, elapsed_s: float) -> None:
        """Goes on towards the goal, and turns by the shorter way."""
        share_left = self._share_left_after(elapsed_s)
        way = np.subtract(astuple(self.now), astuple(self.goal))
        way[3] = remainder(way[3], 360)
        if (np.abs(way * share_left) < _NEAR_ENOUGH).all():
            view = self.goal
        else:
            view = Viewpoint(*(astuple(self.goal) + way * share_left).tolist())
            if self.pivot:
                here = self.optics.on_table(self.pivot)
                there = self.goal.optics(self.size).on_table(self.pivot)
                view = view.showing(there + (here - there) * share_left, self.pivot, self.size)
        self.now = view
        self.pivot = None

    @property
    def optics(self) -> Optics:
        """The very same object for as long as the camera is still."""
        return _shared_optics(self.now, self.size)

    @property
    def is_travelling(self) -> bool:
        """Whether it has yet to reach its goal."""
        return self.now != self.goal

    @property
    def focal_length(self) -> float:
        return self.now.focal_length(self.size)

    def pixel_of(self, point: Vec3) -> Vec2:
        return vec2(self.optics.pixels(np.array([point]))[0])

    def point_under(self, pixel: Vec2) -> Vec2:
        return vec2(self.optics.on_table(pixel))

    def framing(self, start: Viewpoint, points: Floats, share: Vec2) -> Viewpoint:
        """Gives `start` at the distance from which the points fill that share of the width or the height."""
        right, forward, up = start.axes @ (np.pad(points, ((0, 0), (0, 1))) - (start.x, start.y, 0)).T
        spans = np.maximum(abs(right) / (share[0] * self.size[0]), abs(up) / (share[1] * self.size[1]))
        return replace(start, distance=float((2 * start.focal_length(self.size) * spans - forward).max()))

    def framing_beside(self, start: Viewpoint, points: Floats, covered: float) -> Viewpoint:
        """Gives a view of the points beside a panel, which covers that share of the width at the left."""
        covered = min(0.6, covered)
        view = self.framing(start, points, (0.8 * (1 - covered), 0.8))
        shift_pixels = covered * self.size[0] / 2
        return view.moved_by(-view.axes[0] * view.distance * shift_pixels / view.focal_length(self.size))

    def _share_left_after(self, elapsed_s: float) -> float:
        """Gives how much of the way that is left now will still be left after that time."""
        if self._glided_s >= self._glide_s:
            return exp(-_EASING_RATE * elapsed_s)
        before = 1 - eased(self._glided_s, 0, self._glide_s)
        self._glided_s += elapsed_s
        after = 1 - eased(self._glided_s, 0, self._glide_s)
        return after / before if before else 0.0


@lru_cache(maxsize=2)
def _shared_optics(viewpoint: Viewpoint, size: Size) -> Optics:
    return viewpoint.optics(size)
