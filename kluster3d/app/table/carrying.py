"""Where the hand waits with a stone, so that the stone is always in sight."""

from collections.abc import Sequence

import numpy as np

from kluster3d.app.gui.canvas import Rect
from kluster3d.app.gui.widgets import Ui
from kluster3d.look.motion.activity import shown_height
from kluster3d.model.commands import CARRY_HEIGHT
from kluster3d.model.geometry import MM, Floats, Vec2, vec2
from kluster3d.model.loop import Loop
from kluster3d.view.camera import OrbitCamera

_STONE_REACH = 16 * MM
_STEPS = 40  # from the pointer's spot to the middle of the window


def waiting_spot(pointed_at: Vec2, cord: Floats, camera: OrbitCamera, ui: Ui) -> Vec2:
    """Gives the spot over which to carry a stone, which is the pointer's wherever that will do.

    The hand stays over the loop, and stops short of the window's edges and of the panels drawn so far.
    """
    spot = pointed_at
    if len(cord) and not (loop := Loop(cord)).holds(spot):
        spot = loop.nearest(spot)
    optics = camera.goal.optics(camera.size)
    shares = np.linspace(0, 1, _STEPS)[:, None]
    spots = spot + shares * np.subtract((camera.goal.x, camera.goal.y), spot)
    carried = np.pad(spots, ((0, 0), (0, 1)), constant_values=shown_height(CARRY_HEIGHT))
    middles = optics.pixels(carried) / ui.scale
    reaches = _STONE_REACH * optics.focal_length / np.maximum(optics.depths(carried), MM) / ui.scale
    window = Rect(0, 0, ui.width, ui.height)
    for candidate, middle, reach in zip(spots, middles, reaches.tolist(), strict=True):
        if _is_in_sight(vec2(middle), reach, window, ui.panels):
            return vec2(candidate)
    return spot


def _is_in_sight(middle: Vec2, reach: float, window: Rect, panels: Sequence[Rect]) -> bool:
    is_covered = any(panel.inset(-reach, -reach).holds(middle) for panel in panels)
    return window.inset(reach, reach).holds(middle) and not is_covered
