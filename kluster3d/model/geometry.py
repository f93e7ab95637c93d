"""Points and poses. The table top is z = 0 and z is up."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.spatial.transform import Rotation

Floats = NDArray[np.float64]
Singles = NDArray[np.float32]
Ints = NDArray[np.int64]
Flags = NDArray[np.bool_]
Vec2 = tuple[float, float]
Vec3 = tuple[float, float, float]
Quat = tuple[float, float, float, float]  # x, y, z, w

MM = 1e-3
UPRIGHT: Quat = (0.0, 0.0, 0.0, 1.0)


@dataclass(frozen=True)
class Pose:
    """A stone's centre of mass, and the turn from its own frame into the table's."""

    position: Vec3
    orientation: Quat = UPRIGHT

    def carry(self, points: Floats) -> Floats:
        """Points of the stone's own frame, in the table's."""
        return turned(points, self.orientation) + self.position


def turned(points: Floats, orientation: Quat) -> Floats:
    return points @ Rotation.from_quat(orientation).as_matrix().T


def vec2(values: ArrayLike, scale: float = 1.0) -> Vec2:
    x, y = (np.asarray(values, float)[:2] * scale).tolist()
    return x, y


def vec3(values: ArrayLike, scale: float = 1.0) -> Vec3:
    x, y, z = (np.asarray(values, float) * scale).tolist()
    return x, y, z


def quat(values: ArrayLike) -> Quat:
    x, y, z, w = np.asarray(values, float).tolist()
    return x, y, z, w
