"""Two handles on the stone, which turn and tilt it while it is pinned over one spot."""

from dataclasses import replace
from math import atan2, degrees, dist
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from kluster3d.app.gui import theme
from kluster3d.app.gui.canvas import MIDDLE, Rect
from kluster3d.app.gui.widgets import Ui
from kluster3d.app.input.bindings import Action
from kluster3d.app.input.state import LEFT_BUTTON, RIGHT_BUTTON
from kluster3d.app.table.placement import PlacementController, Target
from kluster3d.look.description import Tint
from kluster3d.model.geometry import MM, Floats, Vec2, vec2
from kluster3d.text import tr
from kluster3d.view.camera import OrbitCamera

_RING = 30 * MM
_ON_STONE = 15 * MM
_DIAL_BEYOND_RING = 34  # points
_KNOB = 9  # points
_GRABS_WITHIN = 20  # points
_CLICK_TRAVEL = 4  # points

Knob = Literal["turn", "tilt"]


class Handles:
    def __init__(self, placement: PlacementController, camera: OrbitCamera) -> None:
        self._placement = placement
        self._camera = camera
        self.is_pinned = False
        self._dragged: Knob | None = None
        self._right_pressed_at: Vec2 | None = None

    def update(self, ui: Ui, may_pin: bool) -> bool:
        """Returns whether the pointer's button is theirs."""
        user = ui.input
        placement = self._placement
        pointer = ui.in_points(user.pointer or (0, 0))
        is_free = placement.ready and placement.stone is not None and not placement.doing
        asked = self._was_right_clicked(ui, pointer, is_free and may_pin and not ui.covered)
        if (asked or user.did(Action.HANDLES)) and is_free:
            self.is_pinned = not self.is_pinned and placement.target() is Target.TABLE
        self.is_pinned &= is_free
        if not self.is_pinned or not (user.is_down(LEFT_BUTTON) or user.holds(Action.PRESS)):
            self._dragged = None
        elif (LEFT_BUTTON in user.pressed or user.did(Action.PRESS)) and not ui.covered:
            return self._press(ui, pointer)
        elif self._dragged:
            self._drag(ui, pointer)
        return self._dragged is not None

    def draw(self, ui: Ui) -> None:
        if not self.is_pinned:
            return
        placement = self._placement
        knobs = self.knobs(ui)
        faint = theme.faded(theme.INK, 0.6)
        ui.figure(self._on_ring(ui, np.arange(0, 361, 10)), faint, 2)
        ui.figure(self._on_dial(ui, np.arange(0, 91, 6)), faint, 2)
        _draw_knob(
            ui, knobs["turn"], theme.ORANGE, tr("Turn {angle}°", angle=round(placement.attitude.yaw_deg))
        )
        _draw_knob(ui, knobs["tilt"], theme.INK, tr("Tilt {angle}°", angle=round(placement.tilt_deg)))

    def knobs(self, ui: Ui) -> dict[Knob, Vec2]:
        return {
            "turn": vec2(self._on_ring(ui, [self._placement.attitude.yaw_deg])[0]),
            "tilt": vec2(self._on_dial(ui, [self._placement.tilt_deg])[0]),
        }

    def _was_right_clicked(self, ui: Ui, pointer: Vec2, is_allowed: bool) -> bool:
        """A drag with that button moves the camera instead."""
        began = self._right_pressed_at
        if RIGHT_BUTTON in ui.input.pressed:
            self._right_pressed_at = pointer if is_allowed else None
        elif began and (dist(began, pointer) > _CLICK_TRAVEL or not ui.input.is_down(RIGHT_BUTTON)):
            self._right_pressed_at = None
            return dist(began, pointer) <= _CLICK_TRAVEL
        return False

    def _press(self, ui: Ui, pointer: Vec2) -> bool:
        """On the stone, it goes on to set the stone down. Away from it and the knobs, it only unpins."""
        knobs = self.knobs(ui)
        nearest = min(knobs, key=lambda knob: dist(knobs[knob], pointer))
        if dist(knobs[nearest], pointer) < _GRABS_WITHIN:
            self._dragged = nearest
            return True
        self.is_pinned = dist(self._under(ui, pointer), self._placement.point) < _ON_STONE
        return not self.is_pinned

    def _drag(self, ui: Ui, pointer: Vec2) -> None:
        placement = self._placement
        if self._dragged == "turn":
            dx, dy = np.subtract(self._under(ui, pointer), placement.point)
            placement.attitude = replace(placement.attitude, yaw_deg=round(degrees(atan2(dy, dx))))
        else:
            dx, dy = np.subtract(pointer, self._middle(ui))
            placement.tilt_deg = round(degrees(atan2(-dy, max(dx, 0.0))))

    def _under(self, ui: Ui, pointer: Vec2) -> Vec2:
        return self._camera.point_under(vec2(pointer, ui.scale))

    def _middle(self, ui: Ui) -> Vec2:
        return ui.in_points(self._camera.pixel_of((*self._placement.point, 0.0)))

    def _on_ring(self, ui: Ui, angles_deg: ArrayLike) -> Floats:
        points = np.pad(self._placement.point + _RING * _ways(angles_deg), ((0, 0), (0, 1)))
        return self._camera.optics.pixels(points) / ui.scale

    def _on_dial(self, ui: Ui, angles_deg: ArrayLike) -> Floats:
        """It faces the eye, so it reads the same however the stone is turned."""
        radius = _RING * self._camera.focal_length / self._camera.now.distance / ui.scale + _DIAL_BEYOND_RING
        return np.asarray(self._middle(ui) + _ways(angles_deg) * (radius, -radius))


def _ways(angles_deg: ArrayLike) -> Floats:
    angles = np.radians(angles_deg)
    return np.column_stack([np.cos(angles), np.sin(angles)])


def _draw_knob(ui: Ui, at: Vec2, tint: Tint, label: str) -> None:
    ui.box(Rect(at[0] - _KNOB, at[1] - _KNOB, 2 * _KNOB, 2 * _KNOB), tint, _KNOB, theme.DARK, 1.5)
    width = ui.text_width(label, 12) + 12
    caption = Rect(at[0] - width / 2, at[1] + (-_KNOB - 19 if tint == theme.INK else _KNOB + 2), width, 17)
    ui.box(caption, theme.GLASS)
    ui.text(caption, label, 12, tint, MIDDLE)
