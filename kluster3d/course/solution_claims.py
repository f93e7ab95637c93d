"""The claims that describe a drill's solution, and which need no search."""

from collections.abc import Callable
from math import cos, dist, radians

import numpy as np

from kluster3d.course.cases import Case
from kluster3d.formats.drill import Claim
from kluster3d.formats.scene import Drag, Hover, Place
from kluster3d.model.geometry import MM, Floats, axes_of, tilt_deg, turned, vec2
from kluster3d.model.loop import Loop
from kluster3d.model.stance import STANDS_FROM_DEG
from kluster3d.stones.stances import orientation_of, resting_height
from kluster3d.tactics.by_eye import gaps_around, widest_gap

_THREE_FINGERS = 54 * MM
_BORDERING = 58 * MM
_FURTHEST_SHARE = 0.2  # of the cord


def _outline_clearance_mm(case: Case) -> float:
    """Return how far inside the cord's centre line the solution's stone would lie."""
    shape = case.start.setup.stones[case.place.stone or 0].shape
    corners = turned(shape.hull, orientation_of(shape, case.place.attitude))[:, :2] + vec2(
        case.place.at_mm, MM
    )
    loop = Loop(np.array(case.start.end.layout.cord))
    return float(loop.clearances(corners).min() - max(0, loop.overhang(corners))) / MM


def _pulls_a_stones_length(case: Case) -> bool:
    pull = case.task.solution[0]
    return isinstance(pull, Drag) and 12 <= dist(pull.path_mm[0], pull.path_mm[-1]) <= 26


def _pinches_far_from_stones(case: Case) -> bool:
    pull = case.task.solution[0]
    if not isinstance(pull, Drag):
        return False
    gaps = gaps_around(case.position, np.array(case.start.end.layout.cord), most=1)
    (at_the_pinch,) = gaps_around(case.position, np.array(pull.path_mm[:1]) * MM, most=1)
    return bool(at_the_pinch >= np.quantile(gaps, 1 - _FURTHEST_SHARE))


def _hovers_at_three_fingers(case: Case) -> bool:
    hover = case.task.solution[0]
    if not isinstance(hover, Hover):
        return False
    return abs(hover.path_mm[-1][2] * MM / case.position.reach - _THREE_FINGERS) <= 12 * MM


def _only_lying_stones_border_it(case: Case) -> bool:
    at = vec2(case.place.at_mm, MM)
    return all(
        tilt_deg(pose.orientation) < STANDS_FROM_DEG
        for pose in case.start.end.layout.stones.values()
        if dist(vec2(pose.position), at) < _BORDERING * case.position.reach
    )


def _stands_lower_than_the_obvious_move(case: Case) -> bool:
    shape = case.start.setup.stones[case.place.stone or 0].shape
    moves = [case.place, *(move for move in case.task.naive if isinstance(move, Place))]
    solved, *naive = (resting_height(shape, orientation_of(shape, move.attitude)) for move in moves)
    return solved < min(naive, default=0)


def _stands_three_fingers_from_the_gap(case: Case) -> bool:
    after = case.after_solution()
    if not after:
        return False
    return abs(dist(widest_gap(after), vec2(case.place.at_mm, MM)) / after.reach - _THREE_FINGERS) < 18 * MM


def _points_an_end_at_the_gap(case: Case) -> bool:
    after = case.after_solution()
    if not after or not _stands_three_fingers_from_the_gap(case):
        return False
    return not _is_pole_along(case, np.subtract(widest_gap(after), vec2(case.place.at_mm, MM)))


def _is_turned_to_suit_the_nearest(case: Case) -> bool:
    """Tell whether it stands parallel to its nearest neighbour, or end on to it if that one lies."""
    at = vec2(case.place.at_mm, MM)
    nearest = min(case.start.end.layout.stones.values(), key=lambda pose: dist(vec2(pose.position), at))
    if tilt_deg(nearest.orientation) > STANDS_FROM_DEG:
        return _is_pole_along(case, axes_of(nearest.orientation)[2, :2])
    return not _is_pole_along(case, np.subtract(vec2(nearest.position), at))


def _is_pole_along(case: Case, way: Floats) -> bool:
    """Tell whether the solution's stone has its poles more along a direction than across it."""
    shape = case.start.setup.stones[case.place.stone or 0].shape
    pole = axes_of(orientation_of(shape, case.place.attitude))[2, :2]
    return bool(abs(pole @ way) > cos(radians(45)) * np.linalg.norm(pole) * np.linalg.norm(way))


SOLUTION_CLAIMS: dict[Claim, Callable[[Case], bool]] = {
    "lies-just-clear-of-the-cord": lambda case: 2 < _outline_clearance_mm(case) < 6,
    "lies-on-the-cord": lambda case: -1 < _outline_clearance_mm(case) < 1.5,
    "pulls-a-stones-length": _pulls_a_stones_length,
    "pinches-far-from-stones": _pinches_far_from_stones,
    "hovers-at-three-fingers": _hovers_at_three_fingers,
    "only-lying-stones-border-it": _only_lying_stones_border_it,
    "stands-low": _stands_lower_than_the_obvious_move,
    "stands-three-fingers-from-the-gap": _stands_three_fingers_from_the_gap,
    "points-an-end-at-the-gap": _points_an_end_at_the_gap,
    "turned-to-suit-the-nearest": _is_turned_to_suit_the_nearest,
}
