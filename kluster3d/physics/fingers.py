"""The real grip: fingers that trail the arm, give under the field, tire, and can lose the stone.

Nothing here is random. The steady grip leaves all of it at zero.
"""

import numpy as np

from kluster3d.model.geometry import Vec3
from kluster3d.physics import tolerances as tol
from kluster3d.physics.stone_array import StructArray
from kluster3d.physics.vectors import add, capped, get3, length, put3, scale, sub
from kluster3d.runtime.kernel_part import kernel_part

FINGER_FIELDS = [
    ("lag", np.float64, 3),  # from the arm to the fingers, because the arm has just moved
    ("give", np.float64, 3),  # the same, because of the field
    ("twist", np.float64, 3),  # axis times angle
    ("strained_s", np.float64, ()),
    ("slip", np.float64, ()),  # at 1, the stone is gone
]


@kernel_part
def give_way(state: StructArray, move: Vec3, pull: Vec3, torque: Vec3, step_s: float) -> Vec3:
    """Returns how far the fingers move while the arm makes `move`. Loads are in the stone's weights."""
    hand = state[0]
    share = step_s / tol.FINGER_LAG_S
    before = add(get3(hand["lag"]), get3(hand["give"]))
    give = capped(scale((pull[0], pull[1], 0.0), tol.FINGER_GIVE), tol.MOST_GIVE)
    twist = capped(scale(torque, tol.FINGER_TWIST), tol.MOST_TWIST)
    put3(hand["lag"], scale(sub(get3(hand["lag"]), move), 1 - share))
    put3(hand["give"], _towards(get3(hand["give"]), give, share))
    put3(hand["twist"], _towards(get3(hand["twist"]), twist, share))
    return add(move, sub(add(get3(hand["lag"]), get3(hand["give"])), before))


@kernel_part
def tire(state: StructArray, load: float, step_s: float) -> float:
    """Returns how tired the hand is, from 0 to 1. Lifting the stone out of the field rests it."""
    hand = state[0]
    hand["slip"] = max(0.0, hand["slip"] + (load / tol.SLIP_LOAD - 1) * step_s / tol.SLIP_S)
    effort = min(1.0, load / tol.TIRING_LOAD)
    hand["strained_s"] = hand["strained_s"] + effort * step_s if load > tol.TREMOR_FROM else 0.0
    return float(min(1.0, max(0.0, (hand["strained_s"] - tol.FRESH_S) / tol.TIRING_S)))


@kernel_part
def has_caught_up(state: StructArray) -> bool:
    return length(get3(state[0]["lag"])) < tol.FINGERS_ARRIVED


@kernel_part
def _towards(value: Vec3, goal: Vec3, share: float) -> Vec3:
    return add(value, scale(sub(goal, value), share))
