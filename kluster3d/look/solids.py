"""Meshes as every back end needs them. Triangles wind anticlockwise, seen from outside."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from kluster3d.look.materials import Material
from kluster3d.model.geometry import Floats, Ints, Pose, turned

Detail = Literal[0, 1, 2]  # for a software renderer's window, a graphics card's, and a close-up


@dataclass(frozen=True, eq=False)
class Skin:
    """Four bones for each vertex, and their shares of it."""

    bones: Ints
    weights: Floats


@dataclass(frozen=True, eq=False)
class Solid:
    vertices: Floats
    normals: Floats
    faces: Ints
    uvs: Floats
    openness: Floats | None = None  # of each vertex to the light: low in a fold. A path tracer finds its own
    skin: Skin | None = None

    def placed(self, pose: Pose) -> "Solid":
        return replace(
            self, vertices=pose.carry(self.vertices), normals=turned(self.normals, pose.orientation)
        )

    def posed(self, bones: Floats) -> "Solid":
        """`bones` are 4×4 matrices that multiply row vectors, from the mesh's frame into the table's."""
        points, directions = self._by_bone
        used = bones[: points.shape[1] // 4, :, :3].astype(np.float32)
        vertices = points @ used.reshape(-1, 3)
        normals = unit(directions @ used[:, :3].reshape(-1, 3))
        mirrored = np.linalg.det(bones[0]) < 0
        return Solid(
            np.asarray(vertices), normals, self.faces[:, :: -1 if mirrored else 1], self.uvs, self.openness
        )

    @cached_property
    def _by_bone(self) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
        """Each bone's share of each vertex and normal, so that skinning is one product of matrices."""
        assert self.skin
        count = len(self.vertices)
        shares = np.zeros((count, self.skin.bones.max() + 1, 1), np.float32)
        np.add.at(shares[..., 0], (np.arange(count)[:, None], self.skin.bones), self.skin.weights)
        points = shares * np.column_stack([self.vertices, np.ones(count)]).astype(np.float32)[:, None]
        return points.reshape(count, -1), (shares * self.normals.astype(np.float32)[:, None]).reshape(
            count, -1
        )


@dataclass(frozen=True, eq=False)
class Part:
    name: str
    solid: Solid
    material: Material


def unit(vectors: NDArray[Any]) -> Floats:
    return np.asarray(vectors / (np.linalg.norm(vectors, axis=-1, keepdims=True) + 1e-18))


def grid_faces(rows: int, columns: int) -> Ints:
    """Triangles over vertices laid out row by row."""
    corner = (np.arange(rows - 1)[:, None] * columns + np.arange(columns - 1)).reshape(-1, 1)
    return np.asarray(corner + np.array([0, 1, columns + 1, 0, columns + 1, columns])).reshape(-1, 3)


def joined(solids: list[Solid]) -> Solid:
    starts = np.cumsum([0, *(len(solid.vertices) for solid in solids)])
    openness = [np.ones(len(s.vertices)) if s.openness is None else s.openness for s in solids]
    return Solid(
        np.vstack([solid.vertices for solid in solids]),
        np.vstack([solid.normals for solid in solids]),
        np.vstack([solid.faces + start for solid, start in zip(solids, starts, strict=False)]),
        np.vstack([solid.uvs for solid in solids]),
        np.concatenate(openness),
    )


def smooth_normals(vertices: Floats, faces: Ints) -> Floats:
    a, b, c = vertices[faces.T]
    return unit(summed_at_corners(np.cross(b - a, c - a), faces, len(vertices)))


def summed_at_corners(values: Floats, faces: Ints, count: int) -> Floats:
    """For each of `count` vertices, the sum of its faces' rows of `values`."""
    return np.column_stack([np.bincount(faces.ravel(), column.repeat(3), count) for column in values.T])
