"""Moves one stone on the bare table for one step, by sequential impulses. Only a sketch uses this."""

from math import hypot

import numpy as np

from kluster3d.model.geometry import MM, Floats, Quat, Vec3
from kluster3d.physics import materials
from kluster3d.physics.bullet import FORCE, TORQUE
from kluster3d.physics.stone_array import StoneArray, StructArray
from kluster3d.physics.vectors import (
    add,
    cross,
    dot,
    get3,
    get4,
    length,
    put3,
    put4,
    rotate,
    scale,
    turned_by,
)
from kluster3d.runtime.kernel_part import kernel_part

MOST_FEET = 24
# A foot is a corner of the hull that is on the table, or will reach it within the step.
FOOT = np.dtype(
    [
        ("corner", "i8"),
        ("arm", "f8", 3),
        ("least_rise", "f8"),  # the least upward speed that it may have after the step
        ("pressing_mass", "f8"),
        ("sliding_mass", "f8"),
    ]
)

_ITERATIONS = 30
_SOLVED_SPEED = 2e-6  # m/s
_NEAR = 0.02 * MM
_MENDED_SHARE = 0.2  # of an overlap with the table, in each step
_BOUNCES_FROM = 0.1  # m/s, as in Bullet
_BOUNCE = materials.STONE_RESTITUTION * materials.TABLE_RESTITUTION


@kernel_part
def move_on_table(
    stones: StoneArray,
    i: int,
    hull: Floats,
    compliance: Floats,
    wrench: Floats,
    impulses: Floats,
    feet: StructArray,
    friction: float,
    step_s: float,
) -> None:
    """Move stone i under its wrench, which is in Bullet's units.

    `compliance` is its inverse inertia in its own frame. `impulses` keeps what the table gave each corner in
    the last step, which is where the solver starts from, and `feet` is room to work in.
    """
    stone = stones[i]
    gain = scale(get3(wrench[0]), step_s / (FORCE * stone["mass"]))
    put3(
        stone["velocity"],
        add(get3(stone["velocity"]), (gain[0], gain[1], gain[2] - materials.GRAVITY * step_s)),
    )
    orientation = get4(stone["orientation"])
    twist = _spin_from(compliance, orientation, scale(get3(wrench[1]), step_s / TORQUE))
    put3(stone["spin"], add(get3(stone["spin"]), twist))

    if stone["position"][2] < stone["radius"] + length(get3(stone["velocity"])) * step_s:
        count = _find_feet(stones, i, hull, compliance, impulses, feet, step_s)
        for k in range(count):
            _strike(stones, i, compliance, get3(feet[k]["arm"]), get3(impulses[feet[k]["corner"]]))
        for _ in range(_ITERATIONS):
            if _solve_once(stones, i, compliance, impulses, feet, count, friction) < _SOLVED_SPEED:
                break

    put3(stone["position"], add(get3(stone["position"]), scale(get3(stone["velocity"]), step_s)))
    put4(stone["orientation"], turned_by(orientation, scale(get3(stone["spin"]), step_s)))


@kernel_part
def _find_feet(
    stones: StoneArray,
    i: int,
    hull: Floats,
    compliance: Floats,
    impulses: Floats,
    feet: StructArray,
    step_s: float,
) -> int:
    """Fill in `feet`, and return how many there are."""
    stone = stones[i]
    q = get4(stone["orientation"])
    up = rotate((-q[0], -q[1], -q[2], q[3]), (0.0, 0.0, 1.0))
    reach = _NEAR + (abs(stone["velocity"][2]) + length(get3(stone["spin"])) * stone["radius"]) * step_s
    count = 0
    for corner in range(len(hull)):
        gap = stone["position"][2] + dot(up, get3(hull[corner]))
        if gap < reach and count < MOST_FEET:
            arm = rotate(q, get3(hull[corner]))
            rise = _speed_at(stones, i, arm)[2]
            if gap + rise * step_s < _NEAR or impulses[corner, 2] > 0:
                foot = feet[count]
                count += 1
                foot["corner"] = corner
                put3(foot["arm"], arm)
                foot["least_rise"] = -gap / step_s * (1.0 if gap > 0 else _MENDED_SHARE)
                if rise < -_BOUNCES_FROM:
                    foot["least_rise"] -= _BOUNCE * rise
                foot["pressing_mass"] = _mass_along(stones, i, compliance, arm, (0.0, 0.0, 1.0))
                # One mass for both ways keeps friction opposite to the slip.
                foot["sliding_mass"] = min(
                    _mass_along(stones, i, compliance, arm, (1.0, 0.0, 0.0)),
                    _mass_along(stones, i, compliance, arm, (0.0, 1.0, 0.0)),
                )
                continue
        put3(impulses[corner], (0.0, 0.0, 0.0))
    return count


@kernel_part
def _solve_once(
    stones: StoneArray,
    i: int,
    compliance: Floats,
    impulses: Floats,
    feet: StructArray,
    count: int,
    friction: float,
) -> float:
    """Correct each foot's impulse in turn, and return the most speed that this changed."""
    most = 0.0
    for k in range(count):
        foot = feet[k]
        arm = get3(foot["arm"])
        old_x, old_y, old_z = get3(impulses[foot["corner"]])
        z = max(0.0, old_z + (foot["least_rise"] - _speed_at(stones, i, arm)[2]) * foot["pressing_mass"])
        if z == old_z == 0:
            continue
        _strike(stones, i, compliance, arm, (0.0, 0.0, z - old_z))
        slip = _speed_at(stones, i, arm)
        x = old_x - slip[0] * foot["sliding_mass"]
        y = old_y - slip[1] * foot["sliding_mass"]
        held = min(1.0, friction * z / (hypot(x, y) + 1e-30))
        _strike(stones, i, compliance, arm, (x * held - old_x, y * held - old_y, 0.0))
        put3(impulses[foot["corner"]], (x * held, y * held, z))
        most = max(most, length((x * held - old_x, y * held - old_y, z - old_z)) / stones[i]["mass"])
    return most


@kernel_part
def _strike(stones: StoneArray, i: int, compliance: Floats, arm: Vec3, impulse: Vec3) -> None:
    stone = stones[i]
    twist = _spin_from(compliance, get4(stone["orientation"]), cross(arm, impulse))
    put3(stone["velocity"], add(get3(stone["velocity"]), scale(impulse, 1 / stone["mass"])))
    put3(stone["spin"], add(get3(stone["spin"]), twist))


@kernel_part
def _mass_along(stones: StoneArray, i: int, compliance: Floats, arm: Vec3, way: Vec3) -> float:
    """Return the impulse that gives a corner a unit of speed that way."""
    lever = cross(arm, way)
    twist = _spin_from(compliance, get4(stones[i]["orientation"]), lever)
    return float(1 / (1 / stones[i]["mass"] + dot(lever, twist)))


@kernel_part
def _speed_at(stones: StoneArray, i: int, arm: Vec3) -> Vec3:
    return add(get3(stones[i]["velocity"]), cross(get3(stones[i]["spin"]), arm))


@kernel_part
def _spin_from(compliance: Floats, q: Quat, momentum: Vec3) -> Vec3:
    own = rotate((-q[0], -q[1], -q[2], q[3]), momentum)
    return rotate(
        q, (dot(get3(compliance[0]), own), dot(get3(compliance[1]), own), dot(get3(compliance[2]), own))
    )
