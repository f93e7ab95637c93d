"""The cord wound into a hank, as it lies in a shop's picture."""

from functools import cache

import numpy as np
from scipy.ndimage import gaussian_filter1d, maximum_filter1d

from kluster3d.look.cord.shape import KNOT_AT
from kluster3d.look.cord.strand import distances_along
from kluster3d.model.geometry import MM, Floats
from kluster3d.model.table import CORD_RADIUS

_TURN_LENGTH = 0.3  # m, or as near to it as whole turns allow
_JOINTS_A_TURN = 72


@cache
def coiled(length: float) -> Floats:
    """Joints round the origin, each with its lift. The knot lies on the outer turn, towards +x."""
    turns = round(length / _TURN_LENGTH)
    count = turns * _JOINTS_A_TURN
    share = np.linspace(0, 2 * np.pi, 2000)
    radii = 1 + 0.125 * np.cos(share) + 0.05 * np.cos(2 * share + 0.5) + 0.035 * np.sin(4 * share + 1)
    places = radii * np.exp(1j * turns * share) * (1 + 0.05 * np.cos(2 * turns * share + 2))
    path = np.column_stack([places.real, places.imag])
    run = distances_along(path)
    steps = np.arange(count) / count * run[-1]
    joints = np.column_stack([np.interp(steps, run, axis) for axis in path.T]) * length / run[-1]
    return np.roll(np.column_stack([joints, _lifts(joints)]), round(KNOT_AT * count), axis=0)


def _lifts(joints: Floats) -> Floats:
    """Where two turns meet, the later rides over the earlier."""
    gaps = np.linalg.norm(joints[:, None] - joints, axis=2)
    lifts = np.zeros(len(joints))
    thickness = 2 * CORD_RADIUS + 0.6 * MM
    apart = _JOINTS_A_TURN // 2
    for index in range(apart, len(joints)):
        under = slice(max(0, index + apart - len(joints)), index - apart + 1)
        rise = np.sqrt(np.maximum(thickness**2 - gaps[index, under] ** 2, 0))
        lifts[index] = np.where(rise > 0, lifts[under] + 0.85 * rise, 0).max(initial=0)
    return np.asarray(gaussian_filter1d(maximum_filter1d(lifts, 3, mode="wrap"), 1.3, mode="wrap"))
