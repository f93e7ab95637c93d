"""The signs that show what the pointer will do, and what the hand feels."""

from math import atan2, dist

import numpy as np

from kluster3d.app.gui import theme
from kluster3d.app.gui.canvas import Rect
from kluster3d.app.gui.widgets import Ui
from kluster3d.app.table.placement import PlacementController, Target
from kluster3d.engine.frames import Frame
from kluster3d.look.description import StoneStyle, Tint
from kluster3d.model.geometry import MM, Vec2, Vec3, vec2
from kluster3d.model.history import Phase
from kluster3d.model.loop import Loop
from kluster3d.model.snapshot import Load
from kluster3d.view.camera import OrbitCamera
from kluster3d.view.marks import Mark, Sign

_RING = 15 * MM
_FELT_BELOW = 100 * MM
_FELT_FROM = 0.015
_FELT_FULLY = 0.35  # stone weights


def signs(
    frame: Frame, placement: PlacementController, tint: Tint
) -> tuple[list[Mark], tuple[int, StoneStyle] | None]:
    """The marks at the pointer, and the ghost of the stone where it would land."""
    target = placement.target()
    held = frame.snapshot.held
    if frame.phase is not Phase.PLAYING or frame.by_computer or (placement.lingering and not placement.doing):
        return [], None
    if target is Target.CORD and not placement.landing:
        joints = frame.snapshot.cord
        pinch = frame.pinched_at
        at = pinch or Loop(joints).nearest(placement.point)
        dx, dy = np.subtract(*joints[np.argsort(np.linalg.norm(joints - at, axis=1))[:2]]).tolist()
        return [Mark(Sign.PINCH, at, (5 if pinch else 8) * MM, theme.INK, atan2(dy, dx), 1.6 * MM)], None
    at = placement.landing or placement.point
    if target is Target.OUTSIDE and not placement.landing:
        return [Mark(Sign.CROSS, at, 7 * MM, theme.faded(theme.INK, 0.5))], None
    is_down = placement.doing and placement.is_touching
    marks = [
        Mark(Sign.RING, at, _RING, theme.INK, line=1.8 * MM) if is_down else Mark(Sign.RING, at, _RING, tint)
    ]
    if held is None or placement.stone is None:
        return marks, None
    height = frame.snapshot.stones[held].position[2]
    return marks + _load_signs(frame.load, at) * (height < _FELT_BELOW), (
        placement.stone,
        StoneStyle(placement.resting(), opacity=min(0.42, 6 * height - 0.08)),
    )


def draw_plumb_line(ui: Ui, camera: OrbitCamera, stone: Vec3, tint: Tint) -> None:
    """Dots from the held stone to the table below it."""
    last = ui.in_points(camera.pixel_of(stone))
    for height in np.arange(stone[2] - 22 * MM, 14 * MM, -11 * MM).tolist():
        x, y = ui.in_points(camera.pixel_of((*vec2(stone), height)))
        if dist((x, y), last) > 7:
            ui.box(Rect(x - 1.5, y - 1.5, 3, 3), theme.faded(tint, 0.8))
        last = x, y


def _load_signs(load: Load | None, at: Vec2) -> list[Mark]:
    """What the fingers would feel: a ring that swells with the load, and arrows along its pull."""
    if not load or load.total < _FELT_FROM:
        return []
    strength = round(min(1.0, load.total / _FELT_FULLY), 2)
    marks = [
        Mark(
            Sign.DASHED,
            at,
            _RING + 3 * MM,
            theme.faded(theme.CAUTION, 0.2 + strength),
            line=(0.3 + 1.4 * strength) * MM,
        )
    ]
    for arrow, threshold in enumerate((0.004, 0.04, 0.12)):
        tint = theme.faded(theme.CAUTION, round(load.level / threshold - 1, 1))
        marks += [
            Mark(Sign.ARROW, at, _RING + (7 + 4 * arrow) * MM, tint, round(load.heading, 2), 1.1 * MM)
        ] * (tint[3] > 0)
    return marks
