"""The light convex hull that the physics collides, and the facets that it can rest on."""

import numpy as np
from scipy.spatial import ConvexHull

from kluster3d.model.geometry import MM, Floats, Ints
from kluster3d.stones.facets import FLATNESS, Facet, facet_towards, rim_towards

HULL_ERROR = 0.18 * MM  # furthest that the mesh may stick out of its hull
FLAT_AREA = 6 * MM**2  # smaller flats are just part of the rounding
_BLOCK = 64  # points at a time: more would leave the processor's cache, and set BLAS's threads spinning


def simplified_hull(vertices: Floats) -> Floats:
    """Keep the rims of the flats exactly, then add whatever sticks out furthest."""
    full = ConvexHull(vertices)
    chosen = {*vertices.argmin(axis=0).tolist(), *vertices.argmax(axis=0).tolist()}
    chosen.update(full.vertices[:: max(1, len(full.vertices) // 8)].tolist())
    for normal in _flat_normals(full):
        chosen.update(rim_towards(vertices, normal).tolist())
    outside = full.vertices
    while True:
        kept = vertices[sorted(chosen)]
        hull = ConvexHull(kept)
        face, excess = _furthest_beyond(vertices[outside], hull.equations)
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
    foot_is_on_hull = _furthest_beyond(feet, planes)[1] < FLATNESS
    normals = planes[foot_is_on_hull, :3]
    normals = normals[np.unique(np.round(normals, 5) + 0.0, axis=0, return_index=True)[1]]
    facets: list[Facet] = []
    for facet in sorted((facet_towards(hull, normal) for normal in normals), key=lambda f: -f.steadiness):
        if all(facet.normal @ known.normal < 1 - 1e-4 for known in facets):
            facets.append(facet)
    return tuple(facets)


def overlap_depth(first: Floats, second: Floats) -> float:
    """How far two convex bodies, given by their corners, must move to part; negative if they are apart."""
    differences = (first[:, None] - second).reshape(-1, 3)
    return -float(ConvexHull(differences).equations[:, 3].max())


def _furthest_beyond(points: Floats, planes: Floats) -> tuple[Ints, Floats]:
    """For each point, the plane that it lies furthest beyond, and how far."""
    normals = planes[:, :3].T.copy()
    offsets = planes[:, 3].copy()
    faces = []
    distances = []
    for start in range(0, len(points), _BLOCK):
        beyond = points[start : start + _BLOCK] @ normals
        beyond += offsets
        faces.append(beyond.argmax(axis=1))
        distances.append(beyond[np.arange(len(beyond)), faces[-1]])
    return np.concatenate(faces), np.concatenate(distances)


def _flat_normals(hull: ConvexHull) -> Floats:
    corners = hull.points[hull.simplices]
    areas = np.linalg.norm(np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0]), axis=1) / 2
    largest_first = np.argsort(-areas, kind="stable")
    normals = hull.equations[largest_first, :3]
    keys = np.round(normals * 500) @ (1, 1001, 1001**2)
    _, first, group = np.unique(keys, return_index=True, return_inverse=True)
    return np.asarray(normals[first[np.bincount(group, areas[largest_first]) > FLAT_AREA]])
