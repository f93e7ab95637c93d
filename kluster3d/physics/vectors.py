"""Vector and quaternion arithmetic for compiled code, on tuples so that nothing is allocated."""

from math import atan2, cos, sin, sqrt

from kluster3d.model.geometry import Floats, Quat, Vec3
from kluster3d.runtime.kernel_part import kernel_part

ZERO = (0.0, 0.0, 0.0)


@kernel_part
def get3(a: Floats) -> Vec3:
    return a[0], a[1], a[2]


@kernel_part
def get4(a: Floats) -> Quat:
    return a[0], a[1], a[2], a[3]


@kernel_part
def put3(a: Floats, v: Vec3) -> None:
    a[0], a[1], a[2] = v


@kernel_part
def put4(a: Floats, q: Quat) -> None:
    a[0], a[1], a[2], a[3] = q


@kernel_part
def add(a: Vec3, b: Vec3) -> Vec3:
    return a[0] + b[0], a[1] + b[1], a[2] + b[2]


@kernel_part
def sub(a: Vec3, b: Vec3) -> Vec3:
    return a[0] - b[0], a[1] - b[1], a[2] - b[2]


@kernel_part
def scale(a: Vec3, k: float) -> Vec3:
    return a[0] * k, a[1] * k, a[2] * k


@kernel_part
def dot(a: Vec3, b: Vec3) -> float:
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]


@kernel_part
def cross(a: Vec3, b: Vec3) -> Vec3:
    return a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]


@kernel_part
def length(a: Vec3) -> float:
    return sqrt(dot(a, a))


@kernel_part
def capped(a: Vec3, most: float) -> Vec3:
    size = length(a)
    return scale(a, most / size) if size > most else a


@kernel_part
def rotate(q: Quat, v: Vec3) -> Vec3:
    axis = (q[0], q[1], q[2])
    t = scale(cross(axis, v), 2.0)
    return add(add(v, scale(t, q[3])), cross(axis, t))


@kernel_part
def compose(a: Quat, b: Quat) -> Quat:
    """The turn b followed by a."""
    u, v = (a[0], a[1], a[2]), (b[0], b[1], b[2])
    x, y, z = add(add(scale(v, a[3]), scale(u, b[3])), cross(u, v))
    return x, y, z, a[3] * b[3] - dot(u, v)


@kernel_part
def turn_between(start: Quat, end: Quat) -> Vec3:
    """The shortest turn from one orientation to another, as axis times angle in the table's frame."""
    x, y, z, w = compose(end, (-start[0], -start[1], -start[2], start[3]))
    size = length((x, y, z))
    if size == 0:
        return ZERO
    return scale((x, y, z), (2.0 if w >= 0 else -2.0) * atan2(size, abs(w)) / size)


@kernel_part
def turned_by(q: Quat, turn: Vec3) -> Quat:
    angle = length(turn)
    if angle == 0:
        return q
    x, y, z = scale(turn, sin(angle / 2) / angle)
    return compose((x, y, z, cos(angle / 2)), q)


@kernel_part
def heading(q: Quat) -> float:
    """The bearing of one of a body's own axes that lies fairly level. It turns with the body's yaw."""
    own_x = rotate(q, (1.0, 0.0, 0.0))
    own_y = rotate(q, (0.0, 1.0, 0.0))
    level = own_x if abs(own_x[2]) < 0.7 else own_y
    return atan2(level[1], level[0])


@kernel_part
def furthest(hull: Floats, q: Quat, way: Vec3) -> float:
    """How far a turned hull reaches from its centre, along a unit vector."""
    x, y, z = rotate((-q[0], -q[1], -q[2], q[3]), way)
    most = 0.0
    for k in range(len(hull)):
        most = max(most, hull[k, 0] * x + hull[k, 1] * y + hull[k, 2] * z)
    return most


@kernel_part
def lowest(hull: Floats, q: Quat) -> float:
    """Height of a turned hull's lowest corner, from its centre."""
    return -furthest(hull, q, (0.0, 0.0, -1.0))
