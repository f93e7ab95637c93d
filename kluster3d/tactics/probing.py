"""Lowers a stone over every spot in thought, with nothing else moving, and notes the worst that it does."""

from math import sqrt

import numpy as np

from kluster3d.model.geometry import MM, Floats, Vec3
from kluster3d.physics.magnets import cloud_load
from kluster3d.physics.materials import GRAVITY
from kluster3d.physics.rest import strains
from kluster3d.physics.stone_array import StoneArray
from kluster3d.physics.vectors import ZERO, add, cross, get3, length, put3, sub
from kluster3d.runtime.compiled import compiled
from kluster3d.runtime.kernel_part import kernel_part

PULL, PUSH, TIP, OWN_SLIDE, OWN_TIP, NEAREST = range(6)
_HEIGHTS = (0.0, 9 * MM, 19 * MM, 31 * MM, 46 * MM)  # above the landing
_FELT_WITHIN = 95 * MM
_HOPELESS_WITHIN = 20 * MM
_SLIDING = 6
_TIPPING = 7  # a stone's strains before the probe comes, after its force and torque
_MOST = 9.0


@compiled
def probe(stones: StoneArray, hulls: Floats, friction: float, spots: Floats, found: Floats) -> None:
    """The last two records are the probing stone: as it is carried, and as it will lie."""
    count = len(stones) - 2
    carried = count
    lying = count + 1
    base = np.empty((count, 8))
    for j in range(count):
        sliding, tipping = strains(stones, hulls, j, friction)
        base[j, 0:3] = stones[j]["force"]
        base[j, 3:6] = stones[j]["torque"]
        base[j, 6] = sliding
        base[j, 7] = tipping
    carried_z = stones[carried]["position"][2]
    lying_z = stones[lying]["position"][2]
    for k in range(len(spots)):
        x = spots[k, 0]
        y = spots[k, 1]
        row = found[k]
        row[:] = 0.0
        row[NEAREST] = 1.0
        own_force = own_torque = ZERO
        put3(stones[lying]["position"], (x, y, lying_z))
        for j in range(count):
            apart = sub(get3(stones[j]["position"]), (x, y, lying_z))
            row[NEAREST] = min(row[NEAREST], length(apart))
            force, torque = cloud_load(stones, lying, j, 1 if length(apart) < _FELT_WITHIN else 0)
            own_force = sub(own_force, force)
            own_torque = sub(own_torque, add(torque, cross(apart, force)))
            if length(apart) >= _FELT_WITHIN or row[NEAREST] < _HOPELESS_WITHIN:
                continue
            _note(stones, hulls, j, friction, base[j], force, torque, apart, row)
            for height in _HEIGHTS:
                put3(stones[carried]["position"], (x, y, carried_z + height))
                force, torque = cloud_load(stones, carried, j, 1)
                _note(stones, hulls, j, friction, base[j], force, torque, apart, row)
        put3(stones[lying]["force"], own_force)
        put3(stones[lying]["torque"], own_torque)
        sliding, tipping = strains(stones, hulls, lying, friction)
        row[OWN_SLIDE] = min(sliding, _MOST)
        row[OWN_TIP] = min(tipping, _MOST)


@kernel_part
def _note(
    stones: StoneArray,
    hulls: Floats,
    j: int,
    friction: float,
    base: Floats,
    force: Vec3,
    torque: Vec3,
    apart: Vec3,
    row: Floats,
) -> None:
    total = add(get3(base), force)
    put3(stones[j]["force"], total)
    put3(stones[j]["torque"], add((base[3], base[4], base[5]), torque))
    if base[_SLIDING] == np.inf:  # it leans on something, so it has no footing to judge by
        weight = stones[j]["mass"] * GRAVITY
        sliding = length(force) / (friction * weight)
        tipping = length(torque) / (weight * 2 * MM)
    else:  # a stone that is known to rest is not past its limit, whatever the estimate says
        sliding, tipping = strains(stones, hulls, j, friction)
        sliding = sliding - max(0.0, base[_SLIDING] - 0.9)
        tipping = tipping - max(0.0, base[_TIPPING] - 0.9)
    drawn = force[0] * apart[0] + force[1] * apart[1] < 0
    row[PULL if drawn else PUSH] = max(row[PULL if drawn else PUSH], min(sliding, _MOST))
    row[TIP] = max(row[TIP], min(tipping, _MOST))


@compiled
def overhangs(joints: Floats, outline: Floats, spots: Floats, found: Floats) -> None:
    """How far the outline, centred on each spot, would reach past the centre line; NaN for a spot outside."""
    for k in range(len(spots)):
        x, y = spots[k, 0], spots[k, 1]
        inside = False
        least = np.inf
        to_x = 0.0
        to_y = 0.0
        for i in range(len(joints)):
            ax, ay, dx, dy = (
                joints[i - 1, 0] - x,
                joints[i - 1, 1] - y,
                joints[i, 0] - joints[i - 1, 0],
                joints[i, 1] - joints[i - 1, 1],
            )
            if (ay > 0) != (ay + dy > 0) and ax - ay * dx / dy > 0:
                inside = not inside
            share = min(1.0, max(0.0, -(ax * dx + ay * dy) / (dx * dx + dy * dy)))
            if (ax + share * dx) ** 2 + (ay + share * dy) ** 2 < least:
                to_x = ax + share * dx
                to_y = ay + share * dy
                least = to_x**2 + to_y**2
        reach = 0.0
        for c in range(len(outline)):
            reach = max(reach, (outline[c, 0] * to_x + outline[c, 1] * to_y) / sqrt(least + 1e-18))
        found[k] = reach - sqrt(least) if inside else np.nan
