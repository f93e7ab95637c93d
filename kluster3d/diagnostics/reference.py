"""This module works out magnetic loads independently of our kernel, from magpylib's exact field of a mesh."""

from functools import lru_cache
from typing import Any

import numpy as np
import trimesh

from kluster3d.model.errors import KlusterError
from kluster3d.model.geometry import Floats, Ints, Pose, axes_of
from kluster3d.runtime.system import extra_advice
from kluster3d.stones.shape import MU_0, Stone

SPHERE_CORNERS = (12, 42, 162, 642, 2562)  # a pebble is a sphere, subdivided four times
COARSE = SPHERE_CORNERS[-2]
FINE = SPHERE_CORNERS[-1]
_POINTS_AT_ONCE = 64  # magpylib holds points × triangles values


def exact_load(
    source: Stone, source_pose: Pose, target: Stone, target_pose: Pose, corners: int = COARSE
) -> tuple[Floats, Floats]:
    """Return the force and torque on `target`, as the field summed over the magnetic charge on its surface.

    A pebble is the mesh of its first `corners` vertices, and a tablet its own level of detail that is
    nearest to that. Each is scaled to the whole mesh's volume.
    """
    vertices, faces = _mesh(source, corners)
    magnet = _magpylib().magnet.TriangularMesh(
        polarization=axes_of(source_pose.orientation)[2] * source.remanence_t,
        vertices=source_pose.carry(vertices),
        faces=faces,
        **dict.fromkeys(("check_disconnected", "check_selfintersecting", "reorient_faces"), "skip"),
    )
    vertices, faces = _mesh(target, corners)
    a, b, c = target_pose.carry(vertices)[faces.T]
    charges = np.cross(b - a, c - a) / 2 @ axes_of(target_pose.orientation)[2] * target.remanence_t / MU_0
    # A triangle's charge is shared among the middles of its sides, which is exact for a quadratic field.
    edges, sides = np.unique(np.sort(trimesh.geometry.faces_to_edges(faces)), axis=0, return_inverse=True)
    charges = np.bincount(sides.ravel(), np.repeat(charges / 3, 3))
    points = target_pose.carry(vertices)[edges].mean(axis=1)
    batches = np.array_split(points, max(1, len(points) // _POINTS_AT_ONCE))
    forces = charges[:, None] * np.vstack([magnet.getB(batch) for batch in batches])
    return forces.sum(axis=0), np.cross(points - target_pose.position, forces).sum(axis=0)


@lru_cache(maxsize=64)
def _mesh(stone: Stone, corners: int) -> tuple[Floats, Ints]:
    if len(stone.shape.vertices) == FINE:
        vertices = stone.shape.vertices[:corners]
        faces = np.array(trimesh.creation.icosphere(SPHERE_CORNERS.index(corners)).faces)
    else:
        vertices, _, faces = stone.shape.surface({FINE: 2, COARSE: 1}.get(corners, 0))
    solid = trimesh.triangles.mass_properties(vertices[faces], skip_inertia=True)
    return (vertices - solid.center_mass) * np.cbrt(stone.shape.volume / solid.volume), faces


def _magpylib() -> Any:
    try:
        import magpylib
    except ImportError:
        raise KlusterError(f"this needs the extra 'bench': {extra_advice('bench')}") from None
    return magpylib
