"""Steers the pointer without a mouse. The system's own pointer is never moved."""

from kluster3d.app.gui.widgets import Ui
from kluster3d.app.input.bindings import Action
from kluster3d.model.geometry import Vec2

_STEP = 8.0  # points for a tap of a key


def steer_pointer(ui: Ui) -> Vec2:
    """Move the pointer by keys or stick. Returns its pixel."""
    user = ui.input
    (width, height) = (ui.width * ui.scale, ui.height * ui.scale)
    x, y = user.pointer or (width / 2, height / 2)
    x += _STEP * ui.scale * user.steps(Action.LEFT, Action.RIGHT, 48)
    y += _STEP * ui.scale * user.steps(Action.UP, Action.DOWN, 48)
    user.pointer = max(0.0, min(width, x)), max(0.0, min(height, y))
    return user.pointer
