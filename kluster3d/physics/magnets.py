"""Forces and torques between stones, summed over their dipole clouds."""

import numpy as np

from kluster3d.model.compiled import compiled, vectorised
from kluster3d.model.geometry import Vec3
from kluster3d.physics.records import ABSENT, ASLEEP, Records
from kluster3d.physics.tolerances import BLEND_FROM, BLEND_TO, CORE
from kluster3d.physics.vectors import ZERO, add, cross, get3, get4, length, put3, rotate, scale, sub
from kluster3d.stones.clouds import CLOUD_STARTS

MU_0_OVER_4_PI = 1e-7
FINEST = len(CLOUD_STARTS) - 2
f4 = np.float32  # single precision doubles the SIMD width, and its error is far below the clouds'


@vectorised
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


@vectorised
def cloud_load(stones: Records, i: int, j: int, level: int) -> tuple[Vec3, Vec3]:
    """Force and torque on stone j from stone i.

    Both derive from the energy m·n / s³ − 3 (m·r)(n·r) / s⁵, where s = |r| outside the core and
    s² = r² + (c² − r²)² / 2c² within it, so that overlapping stones gain no energy from nowhere.
    """
    source, target = stones[i]["cloud"], stones[j]["cloud"]
    m, n = get3(stones[i]["north"]), get3(stones[j]["north"])
    apart = sub(get3(stones[j]["position"]), get3(stones[i]["position"]))
    mx, my, mz, nx, ny, nz = f4(m[0]), f4(m[1]), f4(m[2]), f4(n[0]), f4(n[1]), f4(n[2])
    mn = mx * nx + my * ny + mz * nz
    fx = fy = fz = tx = ty = tz = bx = by = bz = f4(0)
    dipoles = range(np.uint32(CLOUD_STARTS[level]), np.uint32(CLOUD_STARTS[level + 1]))
    for a in dipoles:
        dx, dy, dz = f4(apart[0]) - source[0, a], f4(apart[1]) - source[1, a], f4(apart[2]) - source[2, a]
        weight = source[3, a]
        for b in dipoles:
            x, y, z = target[0, b], target[1, b], target[2, b]
            rx, ry, rz = dx + x, dy + y, dz + z
            r2 = rx * rx + ry * ry + rz * rz
            inside = max(f4(1) - r2 * f4(1 / CORE**2), f4(0))
            inverse = f4(1) / np.sqrt(r2 + inside * inside * f4(CORE**2 / 2))
            over_s2 = inverse * inverse
            over_s3 = weight * target[3, b] * over_s2 * inverse
            over_s5 = f4(3) * over_s3 * over_s2
            mr, nr = mx * rx + my * ry + mz * rz, nx * rx + ny * ry + nz * rz
            along_r = over_s5 * (f4(1) - inside) * (mn - f4(5) * mr * nr * over_s2)
            along_m, along_n = over_s5 * nr, over_s5 * mr
            px = along_r * rx + along_m * mx + along_n * nx
            py = along_r * ry + along_m * my + along_n * ny
            pz = along_r * rz + along_m * mz + along_n * nz
            fx, fy, fz = fx + px, fy + py, fz + pz
            tx, ty, tz = tx + (y * pz - z * py), ty + (z * px - x * pz), tz + (x * py - y * px)
            bx += along_n * rx - over_s3 * mx
            by += along_n * ry - over_s3 * my
            bz += along_n * rz - over_s3 * mz
    f8 = np.float64
    torque = add((f8(tx), f8(ty), f8(tz)), cross(n, (f8(bx), f8(by), f8(bz))))
    return scale((f8(fx), f8(fy), f8(fz)), MU_0_OVER_4_PI), scale(torque, MU_0_OVER_4_PI)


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
