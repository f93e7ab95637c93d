"""Forces and torques between stones, summed over their dipole clouds."""

from math import sqrt

import numpy as np

from kluster3d.model.commands import FIELD_BEGINS, FIELD_IS_WHOLE
from kluster3d.model.geometry import Vec3
from kluster3d.physics.simd import WIDTH, filled, larger, loaded, root, total
from kluster3d.physics.stone_array import ABSENT, ASLEEP, HELD, StoneArray
from kluster3d.physics.tolerances import BLEND_FROM, BLEND_TO, CORE, CORE_SHARE
from kluster3d.physics.vectors import ZERO, add, cross, dot, get3, get4, length, put3, rotate, scale, sub
from kluster3d.physics.wire_forces import wire_load
from kluster3d.runtime.compiled import compiled
from kluster3d.runtime.kernel_part import kernel_part
from kluster3d.stones.clouds import CLOUD_STARTS

MU_0_OVER_4_PI = 1e-7
FINEST = len(CLOUD_STARTS) - 2
f4 = np.float32  # single precision doubles the SIMD width, and its error is far below the clouds'


@kernel_part
def field_share(height: float) -> float:
    """How much of a held stone's field counts."""
    t = min(1.0, max(0.0, (FIELD_BEGINS - height) / (FIELD_BEGINS - FIELD_IS_WHOLE)))
    return t * t * (3 - 2 * t)


@compiled
def turn_cloud(stones: StoneArray, i: int) -> None:
    """Bring a stone's dipoles up to date with its pose."""
    stone = stones[i]
    share = field_share(stone["position"][2]) if stone["status"] == HELD else 1.0
    stone["moment"] = stone["whole_moment"] * share
    q = get4(stone["orientation"])
    x, y, z = rotate(q, (1.0, 0.0, 0.0)), rotate(q, (0.0, 1.0, 0.0)), rotate(q, (0.0, 0.0, 1.0))
    put3(stone["north"], z)
    own = stone["own_cloud"]
    cloud = stone["cloud"]
    for k in range(CLOUD_STARTS[-1]):
        a, b, c = own[0, k], own[1, k], own[2, k]
        cloud[0, k] = a * f4(x[0]) + b * f4(y[0]) + c * f4(z[0])
        cloud[1, k] = a * f4(x[1]) + b * f4(y[1]) + c * f4(z[1])
        cloud[2, k] = a * f4(x[2]) + b * f4(y[2]) + c * f4(z[2])
        cloud[3, k] = own[3, k] * f4(stone["moment"])


@kernel_part
def cloud_load(stones: StoneArray, i: int, j: int, level: int) -> tuple[Vec3, Vec3]:
    """Force and torque on stone j from stone i."""
    if level == FINEST and (stones[i]["needs_wires"] or stones[j]["needs_wires"]):
        force, torque = wire_load(stones, i, j)
        strength = MU_0_OVER_4_PI * stones[i]["moment"] * stones[j]["moment"]
        return scale(force, strength), scale(torque, strength)
    return _load_of_many(stones, i, j, level) if level else _load_of_one(stones, i, j)


@kernel_part
def _load_of_one(stones: StoneArray, i: int, j: int) -> tuple[Vec3, Vec3]:
    """Each stone as one dipole. Most pairs of a large set are this far apart, and would leave lanes empty."""
    m, n = get3(stones[i]["north"]), get3(stones[j]["north"])
    r = sub(get3(stones[j]["position"]), get3(stones[i]["position"]))
    over_r2 = 1 / dot(r, r)
    mr = dot(m, r)
    nr = dot(n, r)
    strength = MU_0_OVER_4_PI * stones[i]["moment"] * stones[j]["moment"] * over_r2 * sqrt(over_r2)
    pull = add(scale(r, dot(m, n) - 5 * mr * nr * over_r2), add(scale(m, nr), scale(n, mr)))
    field = sub(scale(r, 3 * mr * over_r2), m)
    return scale(pull, 3 * strength * over_r2), scale(cross(n, field), strength)


@kernel_part
def _load_of_many(stones: StoneArray, i: int, j: int, level: int) -> tuple[Vec3, Vec3]:
    """Each lane holds one of stone j's dipoles.

    Force and field derive from the energy m·n / s³ − 3 (m·r)(n·r) / s⁵, where s = |r| outside the core and
    s² = r² + (c² − r²)² / 2c² within it, so that overlapping stones gain no energy from nowhere.
    """
    source = stones[i]["cloud"]
    target = stones[j]["cloud"]
    (mx, my, mz) = get3(stones[i]["north"])
    (nx, ny, nz) = get3(stones[j]["north"])
    mn = dot((mx, my, mz), (nx, ny, nz))
    dx, dy, dz = sub(get3(stones[j]["position"]), get3(stones[i]["position"]))
    first = CLOUD_STARTS[level]
    end = CLOUD_STARTS[level + 1]
    core2 = min(CORE, CORE_SHARE * (stones[i]["radius"] + stones[j]["radius"])) ** 2
    over_core2 = f4(1 / core2)
    half_core2 = f4(core2 / 2)
    force = torque = ZERO
    for start in range(first, end, WIDTH):
        count = end - start
        x, y, z = (
            loaded(target[0], start, count),
            loaded(target[1], start, count),
            loaded(target[2], start, count),
        )
        fx = fy = fz = bx = by = bz = along_m = along_n = against_m = filled(0)
        for k in range(first, end):
            rx, ry, rz = x + dx - source[0, k], y + dy - source[1, k], z + dz - source[2, k]
            r2 = rx * rx + ry * ry + rz * rz
            inside = larger(1 - r2 * over_core2, 0)
            over_s = 1 / root(r2 + inside * inside * half_core2)
            over_s2 = over_s * over_s
            over_s3 = source[3, k] * over_s2 * over_s
            over_s5 = 3 * over_s3 * over_s2
            mr, nr = mx * rx + my * ry + mz * rz, nx * rx + ny * ry + nz * rz
            pull = over_s5 * (1 - inside) * (mn - 5 * mr * nr * over_s2)
            field = over_s5 * mr
            fx, fy, fz = fx + pull * rx, fy + pull * ry, fz + pull * rz
            bx, by, bz = bx + field * rx, by + field * ry, bz + field * rz
            along_m = along_m + over_s5 * nr
            along_n = along_n + field
            against_m = against_m + over_s3
        weight = loaded(target[3], start, count)
        fx, bx = weight * (fx + along_m * mx + along_n * nx), weight * (bx - against_m * mx)
        fy, by = weight * (fy + along_m * my + along_n * ny), weight * (by - against_m * my)
        fz, bz = weight * (fz + along_m * mz + along_n * nz), weight * (bz - against_m * mz)
        force = add(force, (total(fx), total(fy), total(fz)))
        twist = (  # each dipole's lever arm, and n × B
            total(y * fz - z * fy + ny * bz - nz * by),
            total(z * fx - x * fz + nz * bx - nx * bz),
            total(x * fy - y * fx + nx * by - ny * bx),
        )
        torque = add(torque, twist)
    return scale(force, MU_0_OVER_4_PI), scale(torque, MU_0_OVER_4_PI)


@compiled
def pair_load(stones: StoneArray, i: int, j: int) -> tuple[Vec3, Vec3]:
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
def update_loads(stones: StoneArray, sleepers_changed: bool) -> None:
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


@kernel_part
def _add_pairs(stones: StoneArray, of_sleepers: bool) -> None:
    for i in range(len(stones)):
        first = stones[i]
        if first["status"] == ABSENT:
            continue
        for j in range(i + 1, len(stones)):
            second = stones[j]
            both_asleep = first["status"] == ASLEEP and second["status"] == ASLEEP
            if second["status"] == ABSENT or both_asleep != of_sleepers:
                continue
            if first["body"] == second["body"] >= 0:
                continue  # loads within a welded clump cancel
            force, torque = pair_load(stones, i, j)
            # The reaction follows from the conservation of momentum and of angular momentum.
            reaction = add(torque, cross(sub(get3(second["position"]), get3(first["position"])), force))
            put3(second["force"], add(get3(second["force"]), force))
            put3(second["torque"], add(get3(second["torque"]), torque))
            put3(first["force"], sub(get3(first["force"]), force))
            put3(first["torque"], sub(get3(first["torque"]), reaction))
