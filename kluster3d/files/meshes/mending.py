"""Mending makes one closed solid of a scan."""

from collections.abc import Callable

import numpy as np
import trimesh
from scipy.spatial import KDTree
from trimesh.graph import connected_component_labels

from kluster3d.model.errors import BadInputError
from kluster3d.model.geometry import Floats, Ints
from kluster3d.text import decimal, tr, trn

Tell = Callable[[str], None]  # It is given a phrase for each thing that was mended.

_KEPT_TRIANGLES = 30_000  # a tenth of a millimetre or so each; more only cost time and memory
_REDUCED_AT = 300  # the size to which a mesh is scaled while its triangles are reduced
_REDUCING_PASSES = 2  # The first can stop well short on the densest scans, and a third gains little.
_SAME_POINT = 5e-7  # of its size
_CRACK = 1e-3  # of its size
_MOST_ACROSS_A_CRACK = 12  # points that one point is joined to
_STRAY_SHARE = 0.1  # of the largest piece's area; a smaller piece is removed
_MOST_MISSING = 0.48  # of its area


def mended(mesh: trimesh.Trimesh, tell: Tell) -> trimesh.Trimesh:
    """Return a mesh as one closed piece whose faces point outwards, or raise BadInputError."""
    size = float(np.sqrt(mesh.area)) or 1.0  # which a far speck does not change
    mesh.merge_vertices(
        merge_tex=True, merge_norm=True, digits_vertex=int(np.ceil(-np.log10(_SAME_POINT * size)))
    )
    mesh = _tidied(mesh.vertices, mesh.faces)
    mesh = _welded(mesh, _CRACK * size, tell)
    mesh = _largest_piece(mesh, tell)
    if len(mesh.faces) > _KEPT_TRIANGLES:
        count = len(mesh.faces)
        mesh = _reduced(mesh, size)
        tell(tr("reduced from {count:,} triangles to {kept:,}", count=count, kept=len(mesh.faces)))
    if not mesh.is_winding_consistent:
        trimesh.repair.fix_winding(mesh)
    mesh = _closed(mesh, tell)
    if mesh.volume < 0:
        mesh.invert()
    return mesh


def _reduced(mesh: trimesh.Trimesh, size: float) -> trimesh.Trimesh:
    # The library's thresholds are absolute. Smaller or bolder, it eats into long thin triangles.
    large = trimesh.Trimesh(mesh.vertices * (_REDUCED_AT / size), mesh.faces, process=False)
    for _ in range(_REDUCING_PASSES):
        if len(large.faces) > _KEPT_TRIANGLES:
            large = large.simplify_quadric_decimation(face_count=_KEPT_TRIANGLES, aggression=4)
    return trimesh.Trimesh(large.vertices * (size / _REDUCED_AT), large.faces, process=False)


def _tidied(vertices: Floats, faces: Ints) -> trimesh.Trimesh:
    """Return a mesh without repeated faces, faces that use a vertex twice, or unused vertices."""
    mesh = trimesh.Trimesh(vertices, faces, process=False)
    has_three_corners = (np.diff(np.sort(faces, axis=1), axis=1) > 0).all(axis=1)
    mesh.update_faces(mesh.unique_faces() & has_three_corners)
    mesh.remove_unreferenced_vertices()
    if len(mesh.faces) < 4:
        raise BadInputError(tr("is flat; a stone needs a closed mesh with some thickness"))
    return mesh


def _uses(mesh: trimesh.Trimesh) -> Ints:
    """Return, for each edge of each face, how many faces have that edge."""
    keys = mesh.edges_sorted @ (len(mesh.vertices), 1)
    _, edge, counts = np.unique(keys, return_inverse=True, return_counts=True)
    return np.asarray(counts[edge])


def _welded(mesh: trimesh.Trimesh, crack: float, tell: Tell) -> trimesh.Trimesh:
    """Return a mesh with its cracks closed, if that joins some of its parts and crowds no edge."""
    rim = np.unique(mesh.edges[_uses(mesh) == 1])
    if len(rim) == 0:
        return mesh
    near = _near_pairs(mesh.vertices[rim], crack)
    if len(near) == 0:
        return mesh
    groups = connected_component_labels(near, len(rim))
    _, first_of_group = np.unique(groups, return_index=True)
    same = np.arange(len(mesh.vertices))
    same[rim] = rim[first_of_group][groups]
    welded = _tidied(mesh.vertices, same[mesh.faces])
    if _uses(welded).max() > _uses(mesh).max() or welded.body_count >= mesh.body_count:
        return mesh
    tell(tr("closed the cracks between its parts"))
    return welded


def _largest_piece(mesh: trimesh.Trimesh, tell: Tell) -> trimesh.Trimesh:
    """Return a mesh's largest piece. Faces belong together across an edge that only the two of them have."""
    labels = connected_component_labels(mesh.face_adjacency, len(mesh.faces))
    areas = np.bincount(labels, mesh.area_faces)
    large = areas > _STRAY_SHARE * areas.max()
    if large.sum() > 1:
        if _uses(mesh).max() > 2:
            raise BadInputError(
                tr("has an edge that more than two faces share; join its parts in a mesh editor")
            )
        raise BadInputError(
            tr("has {count} separate pieces; join them, or delete all but the stone", count=large.sum())
        )
    if len(areas) == 1:
        return mesh
    tell(
        trn(
            "removed {count} loose piece or stray face",
            "removed {count} loose pieces or stray faces",
            len(areas) - 1,
        )
    )
    return _tidied(mesh.vertices, mesh.faces[labels == areas.argmax()])


def _near_pairs(points: Floats, distance: float) -> Ints:
    """Pair each point with its nearest few within the distance. All such pairs could be billions."""
    _, others = KDTree(points).query(points, _MOST_ACROSS_A_CRACK, distance_upper_bound=distance)
    pairs = np.column_stack([np.arange(len(points)).repeat(_MOST_ACROSS_A_CRACK), np.ravel(others)])
    is_found = pairs[:, 1] < len(points)
    return np.asarray(pairs[is_found & (pairs[:, 0] != pairs[:, 1])])


def _closed(mesh: trimesh.Trimesh, tell: Tell) -> trimesh.Trimesh:
    """Close each hole with a fan from its middle. trimesh's own filling leaves holes whose rims touch."""
    rim = mesh.edges[_uses(mesh) == 1]
    if not len(rim):
        return mesh
    starts = rim[:, 0]
    labels = connected_component_labels(rim, len(mesh.vertices))[starts]
    _, holes = np.unique(labels, return_inverse=True)  # for each edge of a rim, the number of its hole
    sums = np.column_stack([np.bincount(holes, axis) for axis in mesh.vertices[starts].T])
    middles = sums / np.bincount(holes)[:, None]
    fans = np.column_stack([rim[:, ::-1], len(mesh.vertices) + holes])
    closed = trimesh.Trimesh(
        np.vstack([mesh.vertices, middles]), np.vstack([mesh.faces, fans]), process=False
    )
    missing = 1 - mesh.area / (closed.area or 1)
    if missing > _MOST_MISSING:
        raise BadInputError(tr("is open: about half of its surface is missing; scan the other side too"))
    tell(
        trn(
            "closed {count} hole, {share} % of its surface",
            "closed {count} holes, {share} % of its surface",
            len(middles),
            share=decimal(max(0.1, 100 * missing)),
        )
    )
    return closed
