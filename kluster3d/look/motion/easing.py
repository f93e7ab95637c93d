"""How things speed up, slow down and arc."""

from math import exp, hypot

from kluster3d.model.geometry import MM, Vec3

_LOW = 30 * MM  # from below this, or down to it, a path runs straight up and down


def eased(value: float, start: float = 0.0, end: float = 1.0) -> float:
    """From 0 at `start` to 1 at `end`, with the least jerk, as a person moves."""
    share = max(0.0, min(1.0, (value - start) / (end - start)))
    return share**3 * (10 + share * (6 * share - 15))


def approach(value: float, goal: float, rate: float, elapsed_s: float, near: float) -> float:
    """It arrives once it is `near`, so that a still table comes to rest."""
    left = (value - goal) * exp(-rate * elapsed_s)
    return goal if abs(left) < near else goal + left


def along_arc(start: Vec3, end: Vec3, progress: float, least_top: float) -> Vec3:
    """Up, across and down, in one movement. A long way rises to `least_top` or more."""
    if progress >= 1:
        return end
    (x, y, z) = start
    way = hypot(end[0] - start[0], end[1] - start[1])
    higher = max(z, end[2])
    top = higher + max(0.0, least_top - higher) * min(1.0, way / (12 * MM)) + 0.04 * way
    turn = 0.25 + 0.5 * (top - z + MM) / (2 * top - z - end[2] + 2 * MM)
    across = eased(progress, 0.14 * (z < _LOW), 1 - 0.14 * (end[2] < _LOW))
    height = z + (top - z) * eased(progress, 0, turn + 0.05) - (top - end[2]) * eased(progress, turn - 0.05)
    return x + (end[0] - x) * across, y + (end[1] - y) * across, height
