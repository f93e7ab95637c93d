"""Makes a user's own mesh fit to draw: its flats flat, its edges sharp and its notches open.

All of it is found from the triangles alone, since they are all that a recording keeps.
"""

from math import cos, radians
from typing import cast

import numpy as np

from kluster3d.model.geometry import Floats, Ints

# Cosines of the bend between two triangles
_LEVEL = cos(radians(0.2))
_CREASE = cos(radians(65))  # a pebble of 80 triangles bends less, and is meant to be round
_CREASE_BY_A_FLAT = cos(radians(33))  # a chamfer bends more, and a rod of 12 sides less
_WARPED = cos(radians(10))  # the most that a polygon may be out of true, and still be cut anew
_SLIVER = 1e-5  # a triangle whose height is less than this share of its length has no sure normal


def split_at_creases(vertices: Floats, faces: Ints) -> tuple[Floats, Floats, Ints]:
    """Vertices, normals and faces, with a vertex of its own for each side of a crease."""
    one, other = _shared_edges(faces)
    normals, areas = _normals_and_areas(vertices, faces, one, other)
    bends = np.einsum("ij,ij->i", normals[one // 3], normals[other // 3])
    flats = _groups(len(faces), one[bends > _LEVEL] // 3, other[bends > _LEVEL] // 3)
    in_a_flat = np.bincount(flats)[flats] > 1
    smooth = bends > np.where(in_a_flat[one // 3] | in_a_flat[other // 3], _CREASE_BY_A_FLAT, _CREASE)
    one = one[smooth]
    other = other[smooth]
    joined = _groups(faces.size, np.append(one, _next(one)), np.append(_next(other), other))
    first, fans = np.unique(joined, return_inverse=True)
    # A wide flat outweighs the narrow strips of its bevel, or it would be drawn as a dome.
    weights = ((_corner_angles(vertices, faces) + 1e-9) * np.bincount(flats, areas)[flats, None]).ravel()
    summed = np.array([np.bincount(fans, weights * column.repeat(3)) for column in normals.T], float).T
    summed[~summed.any(axis=1), 2] = 1  # of triangles with no area at all
    return vertices[faces.ravel()[first]], _unit(summed), fans.reshape(-1, 3)


def unfolded(vertices: Floats, faces: Ints) -> Ints:
    """A concave polygon is read as a fan, which spans its notch and folds back over it. This cuts it anew.

    The fold cancels out of the volume and the field, so only the eye needs it mended.
    """
    one, other = _shared_edges(faces)
    normals, areas = _normals_and_areas(vertices, faces, one, other)
    one = one // 3
    other = other // 3
    bends = np.einsum("ij,ij->i", normals[one], normals[other])
    kept = np.ones(len(faces), bool)
    new = []
    for level in (_LEVEL, _WARPED):
        folds = one[(bends < -level) & kept[one] & kept[other]]
        if not len(folds):
            continue
        joined = (np.abs(bends) > level) & kept[one] & kept[other]
        sheets = _groups(len(faces), one[joined], other[joined])
        order = np.argsort(sheets, kind="stable")
        for start, end in np.searchsorted(sheets[order], np.unique(sheets[folds])[:, None] + (0, 1)):
            sheet = order[start:end]
            cut = _cut_anew(vertices, faces[sheet], areas[sheet] @ normals[sheet])
            if cut is not None:
                kept[sheet] = False
                new.append(cut)
    return np.vstack([faces[kept], *new])


def _cut_anew(vertices: Floats, faces: Ints, area: Floats) -> Ints | None:
    """Triangles that fill a sheet's outline. None if it is no polygon, like the two sides of a blade."""
    import shapely  # few meshes need it

    edges = np.column_stack([faces.ravel(), np.roll(faces, -1, axis=1).ravel()])
    outline = np.delete(edges, np.concatenate(_shared_edges(faces)), axis=0)
    facing = int(np.abs(area).argmax())
    points = vertices[outline][..., [(facing + 1) % 3, (facing + 2) % 3]]
    if not len(points):
        return None
    polygon = cast(shapely.Polygon, shapely.build_area(shapely.multilinestrings(points)))
    if not (
        polygon.is_valid and polygon.area and abs(polygon.area - abs(area[facing])) < 1e-3 * polygon.area
    ):
        return None
    triangles = shapely.get_parts(shapely.constrained_delaunay_triangles(polygon))
    corners = shapely.get_coordinates(shapely.orient_polygons(triangles, exterior_cw=area[facing] < 0))
    index = dict(zip(map(tuple, points.reshape(-1, 2)), outline.ravel(), strict=True))
    return np.array([index[tuple(corner)] for corner in corners]).reshape(-1, 4)[:, :3]


def _normals_and_areas(vertices: Floats, faces: Ints, one: Ints, other: Ints) -> tuple[Floats, Floats]:
    """A sliver has no normal of its own. It belongs to the polygon across its longest side."""
    sides = vertices[np.roll(faces, -1, axis=1)] - vertices[faces]
    doubled = np.cross(sides[:, 0], sides[:, 1])
    squares = np.square(sides).sum(axis=2)
    sizes = np.linalg.norm(doubled, axis=1)
    slivers = np.flatnonzero(sizes <= _SLIVER * squares.max(axis=1))
    across = np.arange(faces.size)
    across[one] = other
    across[other] = one
    parents = np.arange(len(faces))
    parents[slivers] = across[3 * slivers + squares[slivers].argmax(axis=1)] // 3
    for _ in range(len(slivers).bit_length()):
        parents = parents[parents]
    return _unit(doubled)[parents], sizes / 2


def _corner_angles(vertices: Floats, faces: Ints) -> Floats:
    sides = _unit(vertices[np.roll(faces, -1, axis=1)] - vertices[faces])
    return np.asarray(np.arccos(np.clip(-np.einsum("fci,fci->fc", sides, np.roll(sides, 1, axis=1)), -1, 1)))


def _shared_edges(faces: Ints) -> tuple[Ints, Ints]:
    """For each edge, the corners from which its two triangles run along it, as indices into `faces.flat`."""
    starts = faces.ravel().astype(np.int64)
    ends = np.roll(faces, -1, axis=1).ravel()
    keys = np.minimum(starts, ends) << 32 | np.maximum(starts, ends)
    order = np.argsort(keys)
    pairs = np.flatnonzero(np.diff(keys[order]) == 0)
    return order[pairs], order[pairs + 1]


def _next(corners: Ints) -> Ints:
    return corners - corners % 3 + (corners + 1) % 3


def _groups(count: int, one: Ints, other: Ints) -> Ints:
    """For each of `count` things, the first that a chain of pairs joins it to."""
    labels = np.arange(count)
    while len(one):
        np.minimum.at(labels, np.maximum(one, other), np.minimum(one, other))
        while not np.array_equal(labels, roots := labels[labels]):
            labels = roots
        apart = labels[one] != labels[other]
        one = labels[one[apart]]
        other = labels[other[apart]]
    return labels


def _unit(vectors: Floats) -> Floats:
    return np.asarray(vectors / (np.linalg.norm(vectors, axis=-1, keepdims=True) + 1e-300))
