"""What casts a shadow on the table, apart from the hands."""

from collections.abc import Container, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Protocol

import numpy as np

from kluster3d.model.geometry import Floats, Ints, Pose, Vec3, axes_of


@dataclass(frozen=True, eq=False)
class Caster:
    """A convex body."""

    corners: Floats  # in its own frame
    bounce: Vec3 = (0.07, 0.07, 0.075)  # the light that it gives back, for the light that it takes
    square_edged: bool = False  # it is more like a drum than an ellipsoid, as a tablet is

    @cached_property
    def ellipsoid(self) -> tuple[Floats, Floats, Floats]:
        """Give the middle, the axes as columns, and the half lengths of one that fits, shortest first."""
        axes = np.linalg.eigh(np.cov(self.corners.T))[1]
        along = self.corners @ axes
        low = along.min(axis=0)
        high = along.max(axis=0)
        return axes @ (low + high) / 2, axes, (high - low) / 2 * 1.04 + 1e-5

    @cached_property
    def edges(self) -> Ints:
        """Give the edges of its hull, each as two of its corners."""
        from scipy.spatial import ConvexHull  # slow to import, and the window does without

        faces = ConvexHull(self.corners).simplices
        return np.unique(np.sort(np.vstack([faces[:, :2], faces[:, 1:], faces[:, ::2]])), axis=0).astype(int)

    def placed(self, pose: Pose) -> tuple[Floats, Floats]:
        """Return the ellipsoid's centre, and the matrix that takes it to the unit sphere."""
        middle, axes, half_size = self.ellipsoid
        turn = axes_of(pose.orientation)
        matrix = np.eye(4)
        centre = middle @ turn + pose.position
        matrix[:3, :3] = turn.T @ axes / half_size
        matrix[3, :3] = -centre @ matrix[:3, :3]
        return centre, matrix


class Shadows(Protocol):
    def lay_cord(self, line: Floats) -> None: ...

    def cast(self, casters: Mapping[Caster, Pose]) -> None: ...

    def keep(self, resting: Container[object]) -> None:
        """Move the shadows of these to the background, where they are things of their own."""
        return
