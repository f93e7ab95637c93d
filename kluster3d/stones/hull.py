"""The light convex hull that the physics collides, and the facets that it can rest on."""

from dataclasses import dataclass
from typing import cast

import numpy as np
import shapely
from scipy.spatial import ConvexHull

from kluster3d.model.geometry import MM, Floats, Ints

HULL_ERROR = 0.18 * MM  # furthest that the mesh may stick out of its hull
FLATNESS = 0.003 * MM  # vertices this near a plane lie in it
FLAT_AREA = 6 * MM**2  # smaller flats are just part of the rounding
RIM_ERROR = 0.3 * MM  # how much of a flat's outline may be trimmed


@dataclass(frozen=True, eq=False)
class Facet:
    normal: Floats  # points at the table when the stone rests here
    height: float  # of the centre of mass
    margin: float  # from below the centre of mass to the facet's nearest edge

    @property
    def steadiness(self) -> float:
        """The lean, in radians, at which the stone falls off this facet."""
        return float(np.arctan2(self.margin, self.height))


def simplified_hull(vertices: Floats) -> Floats:
    """Keep the rims of the flats exactly, then add whatever sticks out furthest."""
    full = ConvexHull(vertices)
    chosen = {*vertices.argmin(axis=0).tolist(), *vertices.argmax(axis=0).tolist()}
    chosen.update(full.vertices[:: max(1, len(full.vertices) // 8)].tolist())
    for normal in _flat_normals(full):
        chosen.update(_rim(vertices, normal).tolist())
    outside = full.vertices
    while True:
        kept = vertices[sorted(chosen)]
        hull = ConvexHull(kept)
        beyond = vertices[outside] @ hull.equations[:, :3].T + hull.equations[:, 3]
        face, excess = beyond.argmax(axis=1), beyond.max(axis=1)
        if excess.max() <= HULL_ERROR:
            return np.asarray(kept[hull.vertices])
        worst_first = np.argsort(-excess, kind="stable")
        worst_first = worst_first[excess[worst_first] > max(HULL_ERROR, 0.6 * excess.max())]
        chosen.update(outside[worst_first[np.unique(face[worst_first], return_index=True)[1]]].tolist())
        outside = outside[excess > HULL_ERROR]


def stable_facets(hull: Floats) -> tuple[Facet, ...]:
    """Every side that the stone can rest on, steadiest first."""
    solid = ConvexHull(hull)
    planes = solid.equations
    feet = -planes[:, 3:] * planes[:, :3]
    foot_is_on_hull = (feet @ planes[:, :3].T + planes[:, 3]).max(axis=1) < FLATNESS
    normals = planes[foot_is_on_hull, :3]
    normals = normals[np.unique(np.round(normals, 5) + 0.0, axis=0, return_index=True)[1]]
    facets: list[Facet] = []
    for facet in sorted((facet_towards(hull, normal) for normal in normals), key=lambda f: -f.steadiness):
        if all(facet.normal @ known.normal < 1 - 1e-4 for known in facets):
            facets.append(facet)
    return tuple(facets)


def facet_towards(vertices: Floats, normal: Floats) -> Facet:
    """What the stone stands on with `normal` down. The margin is negative if it would fall."""
    patch = _outline(_flattened(vertices, normal)[1])
    foot = shapely.Point(0, 0)
    margin = patch.boundary.distance(foot) if patch.area and patch.contains(foot) else -patch.distance(foot)
    return Facet(normal, float((vertices @ normal).max()), margin)


def overlap_depth(first: Floats, second: Floats) -> float:
    """How far two convex bodies, given by their corners, must move to part; negative if they are apart."""
    differences = (first[:, None] - second).reshape(-1, 3)
    return -float(ConvexHull(differences).equations[:, 3].max())


def _flat_normals(hull: ConvexHull) -> Floats:
    corners = hull.points[hull.simplices]
    areas = np.linalg.norm(np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0]), axis=1) / 2
    largest_first = np.argsort(-areas, kind="stable")
    normals = hull.equations[largest_first, :3]
    keys = np.round(normals * 500) @ (1, 1001, 1001**2)
    _, first, group = np.unique(keys, return_index=True, return_inverse=True)
    return np.asarray(normals[first[np.bincount(group, areas[largest_first]) > FLAT_AREA]])


def _rim(vertices: Floats, normal: Floats) -> Ints:
    indices, points = _flattened(vertices, normal)
    rim = shapely.get_coordinates(_outline(points).simplify(RIM_ERROR))
    return np.asarray(indices[np.linalg.norm(points - rim[:, None], axis=2).argmin(axis=1)])


def _outline(points: Floats) -> shapely.geometry.base.BaseGeometry:
    return cast(shapely.MultiPoint, shapely.multipoints(points)).convex_hull


def _flattened(vertices: Floats, normal: Floats) -> tuple[Ints, Floats]:
    """The outermost vertices along `normal`, and their places in that plane."""
    heights = vertices @ normal
    indices = np.flatnonzero(heights > heights.max() - FLATNESS)
    across = np.cross(normal, np.eye(3)[np.abs(normal).argmin()])
    across /= np.linalg.norm(across)
    return indices, vertices[indices] @ np.column_stack([across, np.cross(normal, across)])
