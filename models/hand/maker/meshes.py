"""Makes the hand's meshes. The coarse one is unwrapped, and the finer ones keep its vertices and UVs."""

from dataclasses import dataclass, replace

import fast_simplification
import numpy as np
import xatlas
from scipy import sparse
from scipy.spatial import KDTree

from kluster3d.look.noise import Field
from kluster3d.look.solids import unit
from kluster3d.model.geometry import Ints
from models.hand.maker.digits import DIGITS
from models.hand.maker.flesh import FOREARM_AXES, SKIN_ENDS
from models.hand.maker.shapes import dot, norm
from models.hand.maker.volume import Volume

_FINGERTIP_MM = 14.0  # from the end of a digit


@dataclass(frozen=True)
class Mesh:
    """A mesh shares its vertices across seams, so its UVs belong to the corners of its faces."""

    vertices: Field
    faces: Ints
    corner_uvs: Field


def hand_meshes(volume: Volume, triangles: int) -> tuple[Mesh, Mesh, Mesh]:
    """Give a coarse mesh of at most that many triangles, a medium one and a fine one."""
    coarse = _unwrapped(*_decimated(volume, triangles))
    medium = _split(coarse, np.ones(coarse.faces.shape, bool), volume)
    fine = _split(medium, np.ones(medium.faces.shape, bool), volume)
    for longest in (0.9, 0.5):
        corners = fine.vertices[fine.faces]
        lengths = norm(corners - np.roll(corners, -1, 1))
        wanted = (lengths > longest) & _beside_nail(fine.vertices)[fine.faces]
        fine = _split(fine, wanted | (lengths > 2.9), volume)
    return coarse, medium, fine


def with_round_fingertips(coarse: Mesh, medium: Mesh, volume: Volume) -> tuple[Mesh, Ints]:
    """Give the coarse mesh with the medium one's fingertips, and the number of each vertex in the medium one.

    Decimation leaves a fingertip a few broad facets, so that from close by it looks cut off flat.
    """
    tips = np.array([digit.point(2, 0, 1, 0) for digit in DIGITS])
    is_at_a_tip = norm(coarse.vertices[:, None] - tips).min(axis=1) < _FINGERTIP_MM
    wanted = is_at_a_tip[coarse.faces] & is_at_a_tip[np.roll(coarse.faces, -1, 1)]
    mesh = _split(coarse, wanted, volume)
    return mesh, np.asarray(KDTree(medium.vertices).query(mesh.vertices)[1], np.int64)


def _decimated(volume: Volume, triangles: int) -> tuple[Field, Ints]:
    vertices, faces = volume.surface()
    vertices, faces = fast_simplification.simplify(vertices, faces, target_count=triangles)
    faces = faces.astype(np.int64)
    assert len(faces) <= triangles
    # Decimation leaves slivers, which would shade and bend badly.
    for _ in range(8):
        faces = _flipped(vertices, faces, volume)
        links = sparse.csr_matrix((np.ones(faces.size), (faces.ravel(), np.roll(faces, 1, 1).ravel())))
        pull = links @ vertices / np.asarray(links.sum(1)) - vertices
        normals = volume.normals(vertices)
        vertices = volume.settled(vertices + 0.2 * (pull - normals * dot(pull, normals)[:, None]))
    on_stump = (vertices @ FOREARM_AXES[1] < 2 - SKIN_ENDS)[faces].all(axis=1)
    kept, renumbered = np.unique(faces[~on_stump], return_inverse=True)
    return vertices[kept], renumbered.reshape(-1, 3)


def _flipped(vertices: Field, faces: Ints, volume: Volume) -> Ints:
    """Give faces in which each pair of triangles has the diagonal that is shorter and nearer the surface."""
    faces = faces.copy()
    sides = {
        (face[k], face[k - 2]): (row, face[k - 1])
        for row, face in enumerate(faces.tolist())
        for k in range(3)
    }
    quads = np.array([(a, b, *sides[a, b], *sides[b, a]) for a, b in sides if a < b and (b, a) in sides])
    pa, pb, pc, pd = vertices[quads[:, [0, 1, 3, 5]].T]
    old, new = (norm(p - q) + 4 * abs(volume.distance((p + q) / 2)) for p, q in ((pa, pb), (pc, pd)))
    convex = dot(unit(np.cross(pd - pa, pc - pa)), unit(np.cross(pc - pb, pd - pb))) > 0.5
    used: set[int] = set()
    for a, b, one, c, other, d in quads[(new < 0.97 * old) & convex].tolist():
        if not used & {one, other} and (c, d) not in sides:
            faces[one] = (a, d, c)
            faces[other] = (b, c, d)
            sides[c, d] = sides[d, c] = (one, a)
            used |= {one, other}
    return faces


def _unwrapped(vertices: Field, faces: Ints) -> Mesh:
    atlas = xatlas.Atlas()
    charts = xatlas.ChartOptions()
    packing = xatlas.PackOptions()
    charts.max_cost = 6
    charts.max_iterations = 3
    charts.fix_winding = True
    packing.padding = 5
    packing.bruteForce = True
    packing.texels_per_unit = 3
    packing.rotate_charts = False  # which would mirror them, and a path tracer would misread their relief
    atlas.add_mesh(vertices, faces)
    atlas.generate(charts, packing)
    _, corners, uvs = atlas[0]
    uvs = 0.006 + 0.988 * uvs.astype(float)  # clear of the borders, where the maps repeat
    return Mesh(vertices, faces, uvs[corners])


def _beside_nail(p: Field) -> Field:
    beside = np.zeros(len(p), bool)
    for digit in DIGITS:
        x, y, z = digit.local(p, 2).T
        beside |= (abs(digit.outside_nail(x, y, z) - 0.1) < 0.8) & (abs(digit.above_nail(x, y, z)) < 3)
    return beside


def _split(mesh: Mesh, wanted: Field, volume: Volume) -> Mesh:
    """Halve the edge that follows each `wanted` corner, and move its middle onto the surface."""
    count = len(mesh.vertices)
    following = np.roll(mesh.faces, -1, 1)
    edges = np.minimum(mesh.faces, following) * count + np.maximum(mesh.faces, following)
    halved = np.unique(edges[wanted])
    middles = volume.settled((mesh.vertices[halved // count] + mesh.vertices[halved % count]) / 2, 4)
    nodes = np.c_[mesh.faces, count + np.searchsorted(halved, edges)]
    uvs = np.concatenate([mesh.corner_uvs, (mesh.corner_uvs + np.roll(mesh.corner_uvs, -1, 1)) / 2], axis=1)
    # By which edges are halved. Nodes 0 to 2 are corners, and 3 to 5 the middles that follow them.
    patterns = {
        (0, 0, 0): [(0, 1, 2)],
        (1, 0, 0): [(0, 3, 2), (3, 1, 2)],
        (1, 1, 0): [(3, 1, 4), (0, 3, 4), (0, 4, 2)],
        (1, 1, 1): [(0, 3, 5), (1, 4, 3), (2, 5, 4), (3, 4, 5)],
    }
    is_halved = np.isin(edges, halved)
    faces = []
    corner_uvs = []
    for which, triangles in patterns.items():
        for turn in range(3 if len(set(which)) > 1 else 1):
            rows = (is_halved == np.roll(which, turn)).all(axis=1)
            picks = np.array(triangles) // 3 * 3 + (np.array(triangles) + turn) % 3
            faces.append(nodes[rows][:, picks].reshape(-1, 3))
            corner_uvs.append(uvs[rows][:, picks].reshape(-1, 3, 2))
    return Mesh(np.vstack([mesh.vertices, middles]), np.vstack(faces), np.vstack(corner_uvs))


def straddling(mesh: Mesh, volume: Volume) -> Mesh:
    """Give the mesh lifted outwards, since flat triangles cut inside a finger and would make it thin."""
    sag = volume.distance(mesh.vertices[mesh.faces].mean(axis=1))
    lift = -np.bincount(mesh.faces.ravel(), sag.repeat(3)) / np.bincount(mesh.faces.ravel())
    return replace(mesh, vertices=mesh.vertices + volume.normals(mesh.vertices) * 0.7 * lift[:, None])
