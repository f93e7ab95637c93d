"""Steers the camera at the table."""

from dataclasses import replace
from math import cos, radians, sin

import numpy as np

from kluster3d.app.gui.corner import corner_button, corner_place
from kluster3d.app.gui.theme import GLASS
from kluster3d.app.gui.widgets import Ui
from kluster3d.app.input.bindings import Action
from kluster3d.app.input.state import MIDDLE_BUTTON, RIGHT_BUTTON
from kluster3d.model.geometry import Floats, Vec2
from kluster3d.text import tr
from kluster3d.view.camera import LOWEST_PITCH_DEG, SEATED_PITCH_DEG, TOP_PITCH_DEG, OrbitCamera, Viewpoint

_SHARE = (0.96, 0.74)  # of the window that the loop and the seats may fill, clear of the toolbar
_FORESHORTENING = 0.032  # looking this share of the distance short of the middle centres the loop
ZOOM_STEP = 0.88
_NEAREST = 0.2
_FURTHEST = 3.0
_DEGREES_A_POINT = 0.3
_DEGREES_A_STEP = 5.0


def orbiting(ui: Ui, dragging: bool) -> Vec2:
    """The degrees round and up that the player asks for in this frame."""
    dx, dy = ui.in_points(ui.input.drag) if dragging else (0, 0)
    return (
        _DEGREES_A_STEP * ui.input.steps(Action.ORBIT_LEFT, Action.ORBIT_RIGHT, 16) - dx * _DEGREES_A_POINT,
        _DEGREES_A_STEP * ui.input.steps(Action.ORBIT_DOWN, Action.ORBIT_UP, 12) + dy * _DEGREES_A_POINT,
    )


class CameraController:
    def __init__(self, camera: OrbitCamera, table_half_size: float) -> None:
        self._camera = camera
        self._half_size = table_half_size
        self._points = np.zeros((0, 2))
        self._home = Viewpoint()
        self.share = _SHARE
        self.reset()

    def reset(self) -> None:
        self._home = replace(self._home, pitch_deg=SEATED_PITCH_DEG)
        self._view = self._home
        self._zoom = 1.0

    def keep_in_view(self, points: Floats) -> None:
        """The view only ever widens, so that the table does not shift under the pointer at every turn."""
        self._points = np.unique(np.vstack([self._points, points]).round(2), axis=0)

    def face(self, yaw_deg: float) -> None:
        """Turn there by the shorter way."""
        yaw_deg = self._view.yaw_deg + (yaw_deg - self._view.yaw_deg + 180) % 360 - 180
        self._home = replace(self._home, yaw_deg=yaw_deg)
        self._view = replace(self._view, yaw_deg=yaw_deg)

    def close_in(self, at: Vec2, zoom: float, pitch_deg: float) -> None:
        self._view = replace(self._view, x=at[0], y=at[1], pitch_deg=pitch_deg)
        self._zoom = zoom

    def steer(self, ui: Ui, dragging: bool, wheel: int) -> None:
        """`dragging` orbits, as the right button does."""
        user = ui.input
        view = self._view
        turn, rise = orbiting(ui, dragging or user.is_down(RIGHT_BUTTON))
        yaw = view.yaw_deg + turn
        pitch = view.pitch_deg + rise
        self._view = replace(view, yaw_deg=yaw, pitch_deg=max(LOWEST_PITCH_DEG, min(TOP_PITCH_DEG, pitch)))
        if user.is_down(MIDDLE_BUTTON) and user.pointer:
            before = self._camera.point_under(
                (user.pointer[0] - user.drag[0], user.pointer[1] - user.drag[1])
            )
            self._pan(np.subtract(before, self._camera.point_under(user.pointer)))
        self._zoom_by(wheel + user.steps(Action.ZOOM_OUT, Action.ZOOM_IN, 8), user.pointer)
        if user.did(Action.TOP_VIEW):
            self._toggle_top()
        if user.did(Action.RESET_VIEW):
            self.reset()

    def buttons(self, ui: Ui, top: float) -> None:
        if corner_button(ui, top, tr("Top view")):
            self._toggle_top()
        if corner_button(ui, top + 34, tr("Reset view")):
            self.reset()
        further, nearer = corner_place(ui, top + 68).split(1, 1, gap=4)
        self._zoom_by(
            -2 * (ui.button(further, "−", size=20, fill=GLASS) - ui.button(nearer, "+", size=20, fill=GLASS)),
            None,
        )

    def aim_camera(self) -> None:
        distance = self._camera.framing(self._home, self._points, self.share).distance
        view = self._view
        yaw = radians(self._view.yaw_deg)
        short = _FORESHORTENING * distance * min(1.0, self._zoom) * cos(radians(view.pitch_deg))
        self._camera.goal = replace(
            view, x=view.x + short * sin(yaw), y=view.y - short * cos(yaw), distance=distance * self._zoom
        )

    def aim_beside(self, covered: float) -> None:
        """At the whole table, beside a panel that covers that share of the width at the left."""
        turned = replace(self._home, yaw_deg=self._view.yaw_deg, pitch_deg=self._view.pitch_deg)
        self._camera.goal = self._camera.framing_beside(turned, self._points, covered)

    def _toggle_top(self) -> None:
        pitch_deg = SEATED_PITCH_DEG if self._view.pitch_deg == TOP_PITCH_DEG else TOP_PITCH_DEG
        self._home = replace(self._home, pitch_deg=pitch_deg)
        self._view = self._home
        self._zoom = 1.0

    def _zoom_by(self, steps: float, pointer: Vec2 | None) -> None:
        """In towards the pointer; out towards the whole table."""
        zoom = max(_NEAREST, min(_FURTHEST, self._zoom * ZOOM_STEP**steps))
        here = np.array((self._view.x, self._view.y))
        if zoom < self._zoom <= 1 and pointer:
            self._pan((self._camera.point_under(pointer) - here) * (1 - zoom / self._zoom))
        elif zoom > self._zoom and self._zoom < 1:
            self._pan(-here * min(1.0, (zoom - self._zoom) / (1 - self._zoom)))
        self._zoom = zoom

    def _pan(self, shift: Floats) -> None:
        x, y = np.clip(
            np.add((self._view.x, self._view.y), shift), -self._half_size, self._half_size
        ).tolist()
        self._view = replace(self._view, x=x, y=y)
