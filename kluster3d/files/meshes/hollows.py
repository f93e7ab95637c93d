"""A mesh is refused if its convex hull, which is what collides, would misrepresent it."""

import numpy as np
import trimesh
from scipy.spatial import ConvexHull, KDTree

from kluster3d.formats.scene import SHORTEST_STONE_MM
from kluster3d.model.errors import BadInputError
from kluster3d.model.geometry import Floats, Ints
from kluster3d.stones.creases import unfolded
from kluster3d.text import decimal, tr

_WIDEST_GAP_MM = SHORTEST_STONE_MM  # beyond it, a whole stone could lie between the hull and the surface
_WIDEST_GAP_SHARE = 0.2  # of its length, which is the stricter limit for a stone under 25 mm
_POINTS = 20_000  # on each surface: they find the gap to within 0.5 mm on the largest stone


def refuse_hollow(vertices_mm: Floats, faces: Ints) -> None:
    gap_mm = widest_gap(vertices_mm, faces)
    length_mm = float(np.ptp(vertices_mm, axis=0).max())
    limit_mm = min(_WIDEST_GAP_MM, _WIDEST_GAP_SHARE * length_mm)
    if gap_mm > limit_mm:
        raise BadInputError(
            tr(
                "has a hole or a hollow, and a stone collides as its convex hull, so others would touch it"
                " {gap} mm from its surface; the limit at its size is {limit} mm. Fill it in a mesh editor",
                gap=decimal(gap_mm),
                limit=decimal(limit_mm),
            )
        )


def widest_gap(vertices: Floats, faces: Ints) -> float:
    """Return the furthest that any point of the convex hull's surface lies from the mesh.

    That is the error which a player would see. The share of the hull that the mesh fills does not tell it:
    a wide disc can fill nine tenths of its hull, and still have a hole that takes a stone.
    """
    on_mesh = _points_on(vertices, unfolded(vertices, faces))
    on_hull = _points_on(vertices, ConvexHull(vertices).simplices.astype(np.int64))
    distances, _ = KDTree(np.vstack([vertices, on_mesh]), balanced_tree=False).query(on_hull)
    return float(np.max(distances))


def _points_on(vertices: Floats, faces: Ints) -> Floats:
    surface = trimesh.Trimesh(vertices, faces, process=False)
    return np.asarray(trimesh.sample.sample_surface(surface, _POINTS, seed=0)[0])
