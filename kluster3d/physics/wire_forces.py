"""The load between two stones near contact, from their current loops. For stones unlike the game's own."""

from kluster3d.model.geometry import Vec3
from kluster3d.physics.simd import WIDTH, filled, loaded, root, total
from kluster3d.physics.stone_array import StoneArray
from kluster3d.physics.vectors import ZERO, add, compose, get3, get4, rotate, sub
from kluster3d.runtime.kernel_part import kernel_part


@kernel_part
def wire_load(stones: StoneArray, i: int, j: int) -> tuple[Vec3, Vec3]:
    """Force and torque on stone j from stone i, for moments of 1 and with μ0 / 4π left out.

    It works in stone i's frame. Each lane holds one of stone j's points, and sums the exact field of each of
    stone i's straight segments there (Biot and Savart).
    """
    segments = stones[i]["wire_segments"]
    points = stones[j]["wire_points"]
    frame = qx, qy, qz, qw = get4(stones[i]["orientation"])
    back = (-qx, -qy, -qz, qw)
    turn = compose(back, get4(stones[j]["orientation"]))
    u, v, w = rotate(turn, (1.0, 0.0, 0.0)), rotate(turn, (0.0, 1.0, 0.0)), rotate(turn, (0.0, 0.0, 1.0))
    dx, dy, dz = rotate(back, sub(get3(stones[j]["position"]), get3(stones[i]["position"])))
    core2 = stones[i]["wire_core"] * stones[j]["wire_core"]
    force = torque = ZERO
    for start in range(0, stones[j]["wire_point_count"], WIDTH):
        p, q, r = (
            loaded(points[0], start, WIDTH),
            loaded(points[1], start, WIDTH),
            loaded(points[2], start, WIDTH),
        )
        x, y, z = (
            p * u[0] + q * v[0] + r * w[0],
            p * u[1] + q * v[1] + r * w[1],
            p * u[2] + q * v[2] + r * w[2],
        )
        px, py, pz = x + dx, y + dy, z + dz
        bx = by = bz = filled(0)
        for k in range(stones[i]["wire_segment_count"]):
            ax, ay, ex, ey = (
                px - segments[0, k],
                py - segments[1, k],
                px - segments[2, k],
                py - segments[3, k],
            )
            up = pz - segments[4, k]
            off2 = up * up + core2
            from_start = root(ax * ax + ay * ay + off2)
            from_end = root(ex * ex + ey * ey + off2)
            both = from_start * from_end
            size = segments[5, k] * (from_start + from_end) / (both * (both + ax * ex + ay * ey + off2))
            bx, by, bz = (
                bx + size * up * (ay - ey),
                by + size * up * (ex - ax),
                bz + size * (ax * ey - ay * ex),
            )
        p, q = loaded(points[3], start, WIDTH), loaded(points[4], start, WIDTH)
        ix, iy, iz = p * u[0] + q * v[0], p * u[1] + q * v[1], p * u[2] + q * v[2]
        fx, fy, fz = iy * bz - iz * by, iz * bx - ix * bz, ix * by - iy * bx
        force = add(force, (total(fx), total(fy), total(fz)))
        torque = add(torque, (total(y * fz - z * fy), total(z * fx - x * fz), total(x * fy - y * fx)))
    return rotate(frame, force), rotate(frame, torque)
