"""Forces and torques between stones, summed over their dipole clouds."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from kluster3d.model.compiled import compiled
from kluster3d.model.geometry import Vec3
from kluster3d.physics.records import ABSENT, ASLEEP, Records
from kluster3d.physics.tolerances import BLEND_FROM, BLEND_TO, CORE
from kluster3d.physics.vectors import ZERO, add, cross, get3, get4, length, put3, rotate, scale, sub
from kluster3d.stones.clouds import CLOUD_SIZES, CLOUD_STARTS

MU_0_OVER_4_PI = 1e-7
FINEST = len(CLOUD_STARTS) - 2
f4 = np.float32  # single precision doubles the SIMD width, and its error is far below the clouds'
f8 = np.float64
u4: Any = np.uint32  # an unsigned index needs no check for wrapping round
_FORCE, _FIELD = 4, 7  # the first of three rows of the lanes
_FEWEST_LANES = 16


@compiled
def turn_cloud(stones: Records, i: int) -> None:
    stone = stones[i]
    q = get4(stone["orientation"])
    x, y, z = rotate(q, (1.0, 0.0, 0.0)), rotate(q, (0.0, 1.0, 0.0)), rotate(q, (0.0, 0.0, 1.0))
    put3(stone["north"], z)
    own, cloud = stone["own_cloud"], stone["cloud"]
    for k in range(CLOUD_STARTS[-1]):
        a, b, c = own[0, k], own[1, k], own[2, k]
        cloud[0, k] = a * f4(x[0]) + b * f4(y[0]) + c * f4(z[0])
        cloud[1, k] = a * f4(x[1]) + b * f4(y[1]) + c * f4(z[1])
        cloud[2, k] = a * f4(x[2]) + b * f4(y[2]) + c * f4(z[2])
        cloud[3, k] = own[3, k] * f4(stone["moment"])


@compiled
def cloud_load(stones: Records, i: int, j: int, level: int) -> tuple[Vec3, Vec3]:
    """Force and torque on stone j from stone i.

    Pairs of dipoles lie side by side in lanes, each with its own sums, so that SIMD reorders no addition.
    """
    source, target, lanes = stones[i]["cloud"], stones[j]["cloud"], stones[j]["lanes"]
    apart = sub(get3(stones[j]["position"]), get3(stones[i]["position"]))
    first, size = u4(CLOUD_STARTS[level]), u4(CLOUD_SIZES[level])
    abreast = size if size * size <= _FEWEST_LANES else u4(1)  # a small cloud fills the lanes in one go
    for lane in range(size * abreast):
        for row in range(_FORCE, _FIELD + 3):
            lanes[row, lane] = 0
    for start in range(first, first + size, abreast):
        for k in range(abreast):
            a = start + k
            dx, dy, dz = f4(apart[0]) - source[0, a], f4(apart[1]) - source[1, a], f4(apart[2]) - source[2, a]
            weight = source[3, a]
            for b in range(size):
                lane, at = k * size + b, first + b
                lanes[0, lane], lanes[1, lane] = dx + target[0, at], dy + target[1, at]
                lanes[2, lane], lanes[3, lane] = dz + target[2, at], weight * target[3, at]
        _add_dipole_loads(stones, i, j, size * abreast)
    force = torque = field = ZERO
    for k in range(abreast):
        for b in range(size):
            pull = _column(lanes, _FORCE, k * size + b)
            force, field = add(force, pull), add(field, _column(lanes, _FIELD, k * size + b))
            torque = add(torque, cross(_column(target, 0, first + b), pull))
    torque = add(torque, cross(get3(stones[j]["north"]), field))
    return scale(force, MU_0_OVER_4_PI), scale(torque, MU_0_OVER_4_PI)


@compiled
def _add_dipole_loads(stones: Records, i: int, j: int, count: int) -> None:
    """Each lane comes with its two dipoles' offset and the product of their weights.

    Force and field derive from the energy m·n / s³ − 3 (m·r)(n·r) / s⁵, where s = |r| outside the core and
    s² = r² + (c² − r²)² / 2c² within it, so that overlapping stones gain no energy from nowhere.
    """
    m, n, lanes = stones[i]["north"], stones[j]["north"], stones[j]["lanes"]
    mx, my, mz, nx, ny, nz = f4(m[0]), f4(m[1]), f4(m[2]), f4(n[0]), f4(n[1]), f4(n[2])
    mn = mx * nx + my * ny + mz * nz
    for lane in range(count):
        rx, ry, rz = lanes[0, lane], lanes[1, lane], lanes[2, lane]
        r2 = rx * rx + ry * ry + rz * rz
        inside = max(f4(1) - r2 * f4(1 / CORE**2), f4(0))
        inverse = f4(1) / np.sqrt(r2 + inside * inside * f4(CORE**2 / 2))
        over_s2 = inverse * inverse
        over_s3 = lanes[3, lane] * over_s2 * inverse
        over_s5 = f4(3) * over_s3 * over_s2
        mr, nr = mx * rx + my * ry + mz * rz, nx * rx + ny * ry + nz * rz
        along_r = over_s5 * (f4(1) - inside) * (mn - f4(5) * mr * nr * over_s2)
        along_m, along_n = over_s5 * nr, over_s5 * mr
        lanes[_FORCE, lane] += along_r * rx + along_m * mx + along_n * nx
        lanes[_FORCE + 1, lane] += along_r * ry + along_m * my + along_n * ny
        lanes[_FORCE + 2, lane] += along_r * rz + along_m * mz + along_n * nz
        lanes[_FIELD, lane] += along_n * rx - over_s3 * mx
        lanes[_FIELD + 1, lane] += along_n * ry - over_s3 * my
        lanes[_FIELD + 2, lane] += along_n * rz - over_s3 * mz


@compiled
def _column(table: NDArray[np.float32], row: int, column: int) -> Vec3:
    return f8(table[row, column]), f8(table[row + 1, column]), f8(table[row + 2, column])


@compiled
def pair_load(stones: Records, i: int, j: int) -> tuple[Vec3, Vec3]:
    """Force and torque on stone j from stone i, from the coarsest clouds that their distance allows."""
    distance = length(sub(get3(stones[j]["position"]), get3(stones[i]["position"])))
    reach = distance / (stones[i]["radius"] + stones[j]["radius"])
    passed = 0
    while passed < FINEST and reach >= BLEND_TO[passed]:
        passed += 1
    force, torque = cloud_load(stones, i, j, FINEST - passed)
    if passed < FINEST and reach > BLEND_FROM[passed]:
        t = (reach - BLEND_FROM[passed]) / (BLEND_TO[passed] - BLEND_FROM[passed])
        share = t * t * (3 - 2 * t)
        far_force, far_torque = cloud_load(stones, i, j, FINEST - passed - 1)
        force = add(force, scale(sub(far_force, force), share))
        torque = add(torque, scale(sub(far_torque, torque), share))
    return force, torque


@compiled
def update_loads(stones: Records, sleepers_changed: bool) -> None:
    """Set every stone's magnetic load. What sleepers do to each other is kept until they change."""
    if sleepers_changed:
        for i in range(len(stones)):
            put3(stones[i]["force"], ZERO)
            put3(stones[i]["torque"], ZERO)
        _add_pairs(stones, True)
        for i in range(len(stones)):
            put3(stones[i]["sleepers_force"], get3(stones[i]["force"]))
            put3(stones[i]["sleepers_torque"], get3(stones[i]["torque"]))
    for i in range(len(stones)):
        put3(stones[i]["force"], get3(stones[i]["sleepers_force"]))
        put3(stones[i]["torque"], get3(stones[i]["sleepers_torque"]))
    _add_pairs(stones, False)


@compiled
def _add_pairs(stones: Records, of_sleepers: bool) -> None:
    for i in range(len(stones)):
        first = stones[i]
        if first["status"] == ABSENT:
            continue
        for j in range(i + 1, len(stones)):
            second = stones[j]
            both_asleep = first["status"] == ASLEEP and second["status"] == ASLEEP
            if second["status"] == ABSENT or both_asleep != of_sleepers:
                continue
            if first["body"] == second["body"] and not both_asleep:
                continue  # loads within a welded clump cancel
            force, torque = pair_load(stones, i, j)
            # The reaction follows from the conservation of momentum and of angular momentum.
            reaction = add(torque, cross(sub(get3(second["position"]), get3(first["position"])), force))
            put3(second["force"], add(get3(second["force"]), force))
            put3(second["torque"], add(get3(second["torque"]), torque))
            put3(first["force"], sub(get3(first["force"]), force))
            put3(first["torque"], sub(get3(first["torque"]), reaction))
