"""Letters on the table at the poles of each stone that stands, since its own are on its sides."""

from collections.abc import Iterable
from math import cos, hypot, radians, sin

from kluster3d.app.gui import theme
from kluster3d.model.geometry import MM, Pose, axes_of, tilt_deg
from kluster3d.model.stance import STANDS_FROM_DEG
from kluster3d.view.marks import Mark, Sign

_FROM_MIDDLE = 15 * MM
_FURTHER_BEHIND = 9 * MM
_RADIUS = 5.5 * MM
_LINE = 1.3 * MM


def pole_marks(poses: Iterable[Pose], view_yaw_deg: float) -> list[Mark]:
    """They read upright from the camera, and one behind its stone lies further out, so that it shows."""
    marks = []
    heading = round(radians(view_yaw_deg), 2)
    for pose in poses:
        if tilt_deg(pose.orientation) > STANDS_FROM_DEG and pose.position[2] < 4 * _FROM_MIDDLE:
            x, y, _ = axes_of(pose.orientation)[2].tolist()
            for sign, tint, side in ((Sign.NORTH, theme.NORTH, 1), (Sign.SOUTH, theme.SOUTH, -1)):
                dx, dy = side * x / hypot(x, y), side * y / hypot(x, y)
                reach = _FROM_MIDDLE + _FURTHER_BEHIND * max(0.0, dy * cos(heading) - dx * sin(heading))
                at = round(pose.position[0] + dx * reach, 4), round(pose.position[1] + dy * reach, 4)
                marks.append(Mark(sign, at, _RADIUS, tint, heading, _LINE))
    return marks
