"""Points and poses are given in the table's frame, where the top is z = 0 and z points up."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]
Vec2 = tuple[float, float]
Vec3 = tuple[float, float, float]
Quat = tuple[float, float, float, float]  # x, y, z, w

MM = 1e-3  # m
UPRIGHT: Quat = (0.0, 0.0, 0.0, 1.0)


@dataclass(frozen=True)
class Pose:
    """A pose is a stone's centre of mass, and the turn from its own frame into the table's."""

    position: Vec3
    orientation: Quat = UPRIGHT

    def carry(self, points: Floats) -> Floats:
        """Return points of the stone's own frame in the table's frame."""
        return turned(points, self.orientation) + self.position


def turned(points: Floats, orientation: Quat) -> Floats:
    return points @ axes_of(orientation)


def axes_of(orientation: Quat) -> Floats:
    """Return a turned body's own x, y and z axes, as rows.

    SciPy's `Rotation` takes ten times as long, and is slow to import.
    """
    x, y, z, w = orientation
    return np.array(
        [
            [1 - 2 * (y * y + z * z), 2 * (x * y + z * w), 2 * (x * z - y * w)],
            [2 * (x * y - z * w), 1 - 2 * (x * x + z * z), 2 * (y * z + x * w)],
            [2 * (x * z + y * w), 2 * (y * z - x * w), 1 - 2 * (x * x + y * y)],
        ]
    )


def cross(a: Floats, b: Floats) -> Floats:
    """Return the cross product of one pair of vectors, for which NumPy takes twenty times as long."""
    ax, ay, az = a.tolist()
    bx, by, bz = b.tolist()
    return np.array([ay * bz - az * by, az * bx - ax * bz, ax * by - ay * bx])


def tilt_deg(orientation: Quat) -> float:
    """Return the angle of a stone's face against the table: 0 when it lies flat, and 90 when it stands."""
    return float(np.degrees(np.arccos(min(1.0, abs(axes_of(orientation)[2, 2])))))


def vec2(values: ArrayLike, scale: float = 1.0) -> Vec2:
    x, y = (np.asarray(values, float)[:2] * scale).tolist()
    return x, y


def vec3(values: ArrayLike, scale: float = 1.0) -> Vec3:
    x, y, z = (np.asarray(values, float) * scale).tolist()
    return x, y, z


def quat(values: ArrayLike) -> Quat:
    x, y, z, w = np.asarray(values, float).tolist()
    return x, y, z, w


def between(start: Pose, end: Pose, share: float) -> Pose:
    """Return the pose that is a share of the way from one pose to another, by the shorter turn."""
    first = np.array(start.orientation)
    second = np.array(end.orientation)
    if first @ second < 0:
        second = -second  # This is the same orientation, reached the shorter way round.
    mixed = first * (1 - share) + second * share
    position = np.array(start.position) * (1 - share) + np.array(end.position) * share
    return Pose(vec3(position), quat(mixed / np.linalg.norm(mixed)))
