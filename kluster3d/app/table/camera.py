"""Steers the camera at the table."""

from dataclasses import replace
from math import atan, degrees, radians, remainder, tan

import numpy as np

from kluster3d.app.gui.widgets import Ui
from kluster3d.app.input.bindings import Action
from kluster3d.app.input.state import MIDDLE_BUTTON, RIGHT_BUTTON
from kluster3d.app.table.leaning import Leaning
from kluster3d.model.geometry import Floats, Vec2
from kluster3d.view.camera import LOWEST_PITCH_DEG, TOP_PITCH_DEG, OrbitCamera, Viewpoint

# From a chair, the eye is low and takes in much, so that the far player and the room are in the picture.
_FROM_THE_SEAT = Viewpoint(distance=0.396, pitch_deg=32.0, field_deg=49.0)
_FROM_ABOVE = Viewpoint(pitch_deg=TOP_PITCH_DEG)
_LOOKS_PAST = 0.021  # m; from a chair, the middle of the window lies beyond the loop's
_LOOP_SHARE = (0.96, 0.78)  # of the window's width and height, which the loop may fill
_STACKS_SHARE = (0.92, 0.8)
_GOING_ROUND_S = 1.1  # half way round the table
_CHANGING_VIEW_S = 0.5
ZOOM_STEP = 0.88
_NEAREST = 0.2
_FURTHEST = 3.0
_DEGREES_A_POINT = 0.3
_DEGREES_A_STEP = 5.0


def orbiting(ui: Ui, dragging: bool) -> Vec2:
    """Gives the degrees round and up that the player asks for in this frame."""
    dx, dy = ui.in_points(ui.input.drag) if dragging else (0, 0)
    return (
        _DEGREES_A_STEP * ui.input.steps(Action.ORBIT_LEFT, Action.ORBIT_RIGHT, 16) - dx * _DEGREES_A_POINT,
        _DEGREES_A_STEP * ui.input.steps(Action.ORBIT_DOWN, Action.ORBIT_UP, 12) + dy * _DEGREES_A_POINT,
    )


class CameraController:
    """Keeps a home view, from a seat or from above, and what the player has changed of it."""

    def __init__(self, camera: OrbitCamera, table_half_size: float, is_above: bool, yaw_deg: float) -> None:
        self._camera = camera
        self._half_size = table_half_size
        self.is_above = is_above
        self._seat_yaw_deg = yaw_deg
        self._loop = np.zeros((0, 2))
        self._stacks = np.zeros((0, 2))
        self._leaning = Leaning(camera)
        self._upright: tuple[object, Viewpoint] | None = None  # and what it was worked out from
        self.share = _LOOP_SHARE
        self.stacks_share = _STACKS_SHARE
        self.reset()

    def reset(self) -> None:
        self._view = self._home
        self._zoom = 1.0

    def keep_in_view(self, loop: Floats, stacks: Floats) -> None:
        """Widens the view to hold those points. It never narrows, or the table would shift at every turn."""
        self._loop = np.unique(np.vstack([self._loop, loop]).round(2), axis=0)
        self._stacks = np.unique(np.vstack([self._stacks, stacks]).round(2), axis=0)

    def sit_at(self, yaw_deg: float) -> None:
        """Goes round the table to the seat that looks that way."""
        turn_deg = abs(remainder(yaw_deg - self._seat_yaw_deg, 360))
        if turn_deg:
            self._seat_yaw_deg = yaw_deg
            self.reset()
            self._leaning.stop()
            self._camera.glide(_GOING_ROUND_S * (turn_deg / 180) ** 0.5)

    def toggle_above(self) -> None:
        self.is_above = not self.is_above
        self.reset()
        self._leaning.stop()
        self._camera.glide(_CHANGING_VIEW_S)

    def close_in(self, at: Vec2, zoom: float, pitch_deg: float) -> None:
        self._view = replace(self._view, x=at[0], y=at[1], pitch_deg=pitch_deg)
        self._zoom = zoom

    def lean_in(self, pixel: Vec2 | None, elapsed_s: float) -> None:
        """Follows a stone that is being lowered at that pixel. The view from above stays put."""
        self._leaning.follow(None if self.is_above else pixel, self.upright, elapsed_s)

    def steer(self, ui: Ui, dragging: bool, wheel: int) -> None:
        """Follows the player's controls. With `dragging`, the mouse orbits as with the right button."""
        user = ui.input
        turn_deg, rise_deg = orbiting(ui, dragging or user.is_down(RIGHT_BUTTON))
        pitch_deg = max(LOWEST_PITCH_DEG, min(TOP_PITCH_DEG, self._view.pitch_deg + rise_deg))
        self._view = replace(self._view, yaw_deg=self._view.yaw_deg + turn_deg, pitch_deg=pitch_deg)
        if user.is_down(MIDDLE_BUTTON) and user.pointer:
            before = self._camera.point_under(
                (user.pointer[0] - user.drag[0], user.pointer[1] - user.drag[1])
            )
            self._pan(np.subtract(before, self._camera.point_under(user.pointer)))
        self.zoom_by(wheel + user.steps(Action.ZOOM_OUT, Action.ZOOM_IN, 8), user.pointer)
        if user.did(Action.TOP_VIEW):
            self.toggle_above()
        if user.did(Action.RESET_VIEW):
            self.reset()

    def zoom_by(self, steps: float, pointer: Vec2 | None = None) -> None:
        """Zooms in towards the pointer, or out towards the whole table."""
        zoom = max(_NEAREST, min(_FURTHEST, self._zoom * ZOOM_STEP**steps))
        here = np.array((self._view.x, self._view.y))
        if zoom < self._zoom <= 1 and pointer:
            self._pan((self._camera.point_under(pointer) - here) * (1 - zoom / self._zoom))
        elif zoom > self._zoom and self._zoom < 1:
            self._pan(-here * min(1.0, (zoom - self._zoom) / (1 - self._zoom)))
        self._zoom = zoom

    def aim_camera(self) -> None:
        self._leaning.aim(self.upright)

    def aim_beside(self, covered: float) -> None:
        """Aims at the whole table, beside a panel that covers that share of the width at the left."""
        self._leaning.stop()
        turned = replace(self._view, x=0.0, y=0.0)
        self._camera.goal = self._camera.framing_beside(
            turned, np.vstack([self._loop, self._stacks]), covered
        )

    @property
    def _home(self) -> Viewpoint:
        return replace(_FROM_ABOVE if self.is_above else _FROM_THE_SEAT, yaw_deg=self._seat_yaw_deg)

    @property
    def upright(self) -> Viewpoint:
        """The view of a player who is not leaning in. It is worked out anew only when it would differ."""
        grounds = (
            self._view,
            self._zoom,
            self._home,
            self._camera.size,
            self.share,
            self.stacks_share,
            len(self._loop),
            len(self._stacks),
        )
        if not self._upright or self._upright[0] != grounds:
            self._upright = grounds, self._fitted()
        return self._upright[1]

    def _fitted(self) -> Viewpoint:
        home = self._home
        past = 0.0 if self.is_above else _LOOKS_PAST
        home = home.moved_by(past * _ahead_of(home))
        distance = self._camera.framing(home, self._loop, self.share).distance
        if not self.is_above:  # a chair is no nearer to a small loop
            distance = max(distance, home.distance)
        if len(self._stacks):
            distance = max(distance, self._camera.framing(home, self._stacks, self.stacks_share).distance)
        # Zooming in narrows the lens, because coming nearer would take the eye into the player's own hand.
        narrowing = min(1.0, self._zoom)
        field_deg = 2 * degrees(atan(tan(radians(home.field_deg) / 2) * narrowing))
        view = replace(self._view, distance=distance * max(1.0, self._zoom), field_deg=field_deg)
        return view.moved_by(past * narrowing * _ahead_of(view))

    def _pan(self, shift: Floats) -> None:
        spot = np.add((self._view.x, self._view.y), shift).clip(-self._half_size, self._half_size)
        self._view = replace(self._view, x=float(spot[0]), y=float(spot[1]))


def _ahead_of(view: Viewpoint) -> Floats:
    """Gives the level direction in which it looks."""
    right_x, right_y, _ = view.axes[0]
    return np.array((-right_y, right_x))
