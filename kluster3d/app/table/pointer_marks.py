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
from kluster3d.text import tr
from kluster3d.view.camera import OrbitCamera
from kluster3d.view.marks import Mark, Sign

_RING = 15 * MM
FELT_BELOW = 100 * MM
_FELT_FROM = 0.015  # stone weights
_ARROWS_FROM = (0.006, 0.05, 0.15)  # stone weights of level pull
_FELT_FULLY = 0.35  # stone weights


def signs(
    frame: Frame, placement: PlacementController, tint: Tint
) -> tuple[list[Mark], tuple[int, StoneStyle] | None]:
    """The marks at the pointer, and the ghost of the stone where it would land."""
    target = placement.target()
    held = frame.snapshot.held
    if frame.phase is not Phase.PLAYING or frame.by_computer:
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
        Mark(Sign.RING, at, _RING, theme.INK, line=1.8 * MM)
        if is_down
        else Mark(Sign.RING, at, _RING, tint, line=1.3 * MM)
    ]
    # A ghost would blur the stone that has just been set down there.
    if held is None or placement.stone is None or (placement.lingering and not placement.doing):
        return marks, None
    height = frame.snapshot.stones[held].position[2]
    if height < FELT_BELOW:
        marks += _load_signs(frame.load, at)
    return marks, (placement.stone, StoneStyle(placement.resting(), opacity=min(0.42, 6 * height - 0.08)))


def upright_feel(frame: Frame) -> str | None:
    """Gives a word for what the fingers feel of a stone right below theirs, where no arrow can show it."""
    upwards = 0 if frame.by_computer else felt_upwards(frame.load)
    return {1: tr("Pushed up"), -1: tr("Pulled down")}.get(upwards)


def felt_upwards(load: Load | None) -> int:
    """Gives 1 if a stone is plainly pushed up, −1 if it is plainly pulled down, and otherwise 0."""
    if not load or abs(load.upwards) < max(_FELT_FROM, 2 * load.level):
        return 0
    return 1 if load.upwards > 0 else -1


def draw_plumb_line(ui: Ui, camera: OrbitCamera, stone: Vec3, tint: Tint) -> None:
    """Dots from the held stone to the table below it."""
    last = ui.in_points(camera.pixel_of(stone))
    for height in np.arange(stone[2] - 22 * MM, 14 * MM, -11 * MM).tolist():
        x, y = ui.in_points(camera.pixel_of((*vec2(stone), height)))
        if dist((x, y), last) > 7:
            ui.box(Rect(x - 1.5, y - 1.5, 3, 3), theme.faded(tint, 0.8))
        last = x, y


def _load_signs(load: Load | None, at: Vec2) -> list[Mark]:
    """Gives what the fingers would feel: a ring that swells with the load, and arrows along its pull."""
    if not load or load.total < _FELT_FROM:
        return []
    strength = round(min(1.0, load.total / _FELT_FULLY), 2)
    ring_tint = theme.faded(theme.CAUTION, 0.55 + 2 * strength)
    marks = [
        Mark(Sign.DASHED, at, _RING + 4 * MM, ring_tint, line=(0.6 + 1.4 * strength) * MM, is_on_top=True)
    ]
    for index, least_pull in enumerate(_ARROWS_FROM):
        if load.level >= least_pull:
            radius = _RING + (8 + 5.5 * index) * MM
            marks.append(Mark(Sign.ARROW, at, radius, theme.CAUTION, round(load.heading, 2), 2.4 * MM, True))
    return marks
