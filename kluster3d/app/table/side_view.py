"""The held stone from the side, as it will meet the table and the cord."""

from dataclasses import replace
from functools import lru_cache
from math import cos, radians, sin

import numpy as np
import shapely

from kluster3d.app.gui import theme
from kluster3d.app.gui.canvas import MIDDLE, Rect
from kluster3d.app.gui.corner import CORNER_BOTTOM
from kluster3d.app.gui.widgets import Ui
from kluster3d.model.geometry import MM, Floats, Vec2, axes_of, tilt_deg
from kluster3d.model.loop import Loop
from kluster3d.model.stance import Attitude
from kluster3d.model.table import CORD_RADIUS
from kluster3d.stones.shape import Shape
from kluster3d.stones.stances import lasting_orientation, resting_pose
from kluster3d.text import tr

_WIDTH = 150
_HEIGHT = 132
_CARD_GAP = 6
_TABLE_BELOW = 104
_POINTS_A_METRE = 2600
_IN_VIEW = 25 * MM
_LASTS_WITHIN_DEG = 8
_PROPS_WITHIN = 1.5 * MM


def draw_side_view(ui: Ui, shape: Shape, attitude: Attitude, at: Vec2, cord: Floats, poles: bool) -> None:
    """It looks across the way that the stone leans, which is to the right."""
    panel = Rect(ui.width - _WIDTH - 14, CORNER_BOTTOM, _WIDTH, _HEIGHT)
    for other in ui.panels:  # In a narrow window, a lesson's card reaches across this corner.
        if other.holds((panel.x + _WIDTH / 2, panel.y + _CARD_GAP)):
            panel = panel._replace(y=other.bottom + _CARD_GAP)
    ui.panel(panel, theme.GLASS, 10)
    outline, north, tilt, lasts = _profile(shape, attitude)

    def on_panel(points: Floats) -> Floats:
        return points * (_POINTS_A_METRE, -_POINTS_A_METRE) + (panel.x + _WIDTH / 2, panel.y + _TABLE_BELOW)

    ui.box(Rect(panel.x + 8, panel.y + _TABLE_BELOW, _WIDTH - 16, 2), theme.FAINT, 0)
    ui.figure(on_panel(np.array(outline.exterior.coords)), theme.faded(theme.INK, 0.75))
    for side, letter, tint in ((1, "N", theme.NORTH), (-1, "S", theme.SOUTH)) if poles else ():
        x, y = on_panel(np.array(outline.centroid.coords[0]) + side * north * 11 * MM)
        ui.text(Rect(x - 8, min(y, panel.y + _TABLE_BELOW - 8) - 8, 16, 16), letter, 14, tint, MIDDLE, True)
    words, tint = (tr("Alone, it stays so."), theme.SAFE) if lasts else (tr("It will fall."), theme.CAUTION)
    if (ahead := _cord_ahead(cord, at, attitude.yaw_deg)) is not None:
        x, y = on_panel(np.array((ahead, CORD_RADIUS)))
        size = CORD_RADIUS * _POINTS_A_METRE
        ui.box(Rect(x - size, y - size, 2 * size, 2 * size), theme.ORANGE)
        if outline.distance(shapely.Point(ahead, CORD_RADIUS)) < CORD_RADIUS + _PROPS_WITHIN:
            words = tr("It meets the cord.")
            tint = theme.ORANGE
        if Loop(cord).overhang(resting_pose(shape, attitude, at).carry(shape.hull)):
            words = tr("It would be out.")
            tint = theme.ALARM
    ui.text(Rect(panel.x, panel.y + 4, _WIDTH, 18), tr("Tilt {angle}°", angle=round(tilt)), 13, align=MIDDLE)
    ui.text(Rect(panel.x + 4, panel.bottom - 23, _WIDTH - 8, 18), words, 13, tint, MIDDLE)


@lru_cache(maxsize=4)
def _profile(shape: Shape, attitude: Attitude) -> tuple[shapely.Polygon, Floats, float, bool]:
    """Its outline and its north in that plane, its tilt, and whether that would last on a bare table."""
    pose = resting_pose(shape, replace(attitude, yaw_deg=0.0), (0, 0))
    tilt = tilt_deg(pose.orientation)
    lasting = tilt_deg(lasting_orientation(shape, pose.orientation))
    outline = shapely.Polygon(
        shapely.get_coordinates(shapely.MultiPoint(pose.carry(shape.hull)[:, ::2]).convex_hull)
    )
    return outline, axes_of(pose.orientation)[2, ::2], tilt, abs(lasting - tilt) < _LASTS_WITHIN_DEG


def _cord_ahead(cord: Floats, at: Vec2, yaw_deg: float) -> float | None:
    """How far along the view's plane the cord crosses it, if that is in view."""
    return (
        Loop(cord).crossing(at, (cos(radians(yaw_deg)), sin(radians(yaw_deg))), _IN_VIEW)
        if len(cord)
        else None
    )
