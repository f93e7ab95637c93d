"""Leans in for a close look while a stone is lowered."""

from dataclasses import replace
from math import atan, degrees

import numpy as np

from kluster3d.model.geometry import MM, Vec2
from kluster3d.view.camera import OrbitCamera, Viewpoint

_LEANING_IN_S = 0.5  # in time to aim again, while the stone is still above its neighbours
_SITTING_BACK_S = 0.55
_LINGERS_S = 0.4  # after the stone is let go, to see whether it stays
_CLOSE_HEIGHT = 190 * MM  # the window's height takes in this much, at the distance of the spot
_STEEPER_DEG = 14.0  # the head comes forward over the table, which opens up the gaps in depth
_STEEPEST_DEG = 60.0  # from any higher, a standing stone looks like a lying one


class Leaning:
    """Turns and closes in about the pointer, so that the spot under a still pointer stays put."""

    def __init__(self, camera: OrbitCamera) -> None:
        self._camera = camera
        self._close: Viewpoint | None = None
        self._pivot: Vec2 | None = None  # until the player has sat back
        self._lingers_s = 0.0

    def follow(self, pixel: Vec2 | None, upright: Viewpoint, elapsed_s: float) -> None:
        """Takes note of the pixel at which a stone is being lowered in this frame, if one is."""
        if pixel:
            if not self._close:
                self._close = self._close_view(pixel, upright)
                self._camera.glide(_LEANING_IN_S)
            self._pivot = pixel
            self._lingers_s = _LINGERS_S
        elif self._close:
            self._lingers_s -= elapsed_s
            if self._lingers_s <= 0:
                self._close = None
                self._camera.glide(_SITTING_BACK_S)
        elif self._camera.now == upright:
            self._pivot = None

    def stop(self) -> None:
        """Gives the camera up at once."""
        self._close = None
        self._pivot = None

    def aim(self, upright: Viewpoint) -> None:
        """Sends the camera to the close view while the player leans in, and else to `upright`."""
        camera = self._camera
        if self._close and self._pivot and camera.now != self._close:
            spot = camera.optics.on_table(self._pivot)
            self._close = self._close.showing(spot, self._pivot, camera.size)
        camera.goal = self._close or upright
        camera.pivot = self._pivot

    def _close_view(self, pixel: Vec2, upright: Viewpoint) -> Viewpoint:
        """Gives a view that is narrower and steeper. A player who has zoomed in further keeps their own."""
        optics = upright.optics(self._camera.size)
        offset = optics.on_table(pixel) - optics.eye
        distance = float(np.linalg.norm(offset))
        field_deg = 2 * degrees(atan(_CLOSE_HEIGHT / 2 / distance))
        if field_deg >= upright.field_deg:
            return upright
        steeper_deg = min(_STEEPEST_DEG, upright.pitch_deg + _STEEPER_DEG)
        return replace(
            upright, distance=distance, pitch_deg=max(upright.pitch_deg, steeper_deg), field_deg=field_deg
        )
