"""Measures a shown hand against the stones, by other means than those that pose it."""

from functools import cache

import numpy as np
from scipy.spatial import ConvexHull, KDTree

from kluster3d.look.cord import cord_line, knot_spheres
from kluster3d.look.hands import skeleton
from kluster3d.look.hands.skinned import hand_parts
from kluster3d.model.geometry import MM, axes_of
from kluster3d.model.table import CORD_RADIUS


@cache
def _planes(mesh):
    return ConvexHull(mesh.vertices).equations


@cache
def _skin(mesh):
    shares = np.random.default_rng(0).dirichlet((1, 1, 1), 60_000 // len(mesh.faces) + 1)
    return KDTree(np.vstack([mesh.vertices, *(shares @ mesh.vertices[mesh.faces])]))


def from_stone(points, mesh, pose):
    """Of each point: negative inside, and infinite if it is far off."""
    own = (points - pose.position) @ axes_of(pose.orientation).T
    near = np.flatnonzero(np.linalg.norm(own, axis=1) < mesh.radius + 12 * MM)
    distances = np.full(len(points), np.inf)
    apart, nearest = _skin(mesh).query(own[near])
    outward = own[near] - _skin(mesh).data[nearest]
    inside = (own[near] @ _planes(mesh)[:, :3].T + _planes(mesh)[:, 3]).max(axis=1, initial=-1) < 0
    distances[near] = np.where(inside & (np.einsum("ij,ij->i", outward, own[near]) < 0), -apart, apart)
    return distances


def capsule_balls(hand):
    """Their centres, their radii, and which of them belong to the thumb's and the index finger's tips."""
    ends, radii = skeleton.capsules(hand.bones)
    shares = np.linspace(0, 1, 12)[:, None]
    owner = np.arange(len(radii)).repeat(len(shares))
    centres = (ends[:, :1] * (1 - shares) + ends[:, 1:] * shares).reshape(-1, 3)
    return centres, radii[owner], [owner == tip for tip in skeleton.TIP_CAPSULES[:2]]


def skin_points(hand, detail=1):
    """As `capsule_balls`, for the vertices of the meshes that are drawn."""
    solids = [part.solid for part in hand_parts(hand.look, detail)]
    points = np.vstack([solid.posed(hand.bones).vertices for solid in solids])
    bones = np.concatenate(
        [s.skin.bones[np.arange(len(s.vertices)), s.skin.weights.argmax(1)] for s in solids]
    )
    low = points[:, 2] < 0.16
    return points[low], 0.0, [bones[low] == bone for bone in skeleton.PAD_BONES]


def from_cord(points, cord):
    if not len(cord):
        return np.full(len(points), np.inf)
    (knot, radii), low, distances = knot_spheres(cord), points[:, 2] < 0.06, np.full(len(points), np.inf)
    from_knot = (np.linalg.norm(points[low, None] - knot, axis=2) - radii).min(axis=1)
    distances[low] = np.minimum(KDTree(cord_line(cord)).query(points[low])[0] - CORD_RADIUS, from_knot)
    return distances


def gaps_mm(balls, stones, cord, mesh_of):
    """The least gap to the table, the cord and each stone; negative where the hand is in it."""
    centres, radii = balls[:2]
    gaps = {"table": centres[:, 2], "cord": from_cord(centres, cord)}
    gaps |= {stone: from_stone(centres, mesh_of(stone), pose) for stone, pose in stones.items()}
    return {thing: float((gap - radii).min() / MM) for thing, gap in gaps.items()}


def pad_gaps_mm(balls, mesh, pose):
    """The thumb's and the index finger's."""
    centres, radii, tips = balls
    gaps = from_stone(centres, mesh, pose) - radii
    return [float(gaps[tip].min() / MM) for tip in tips]
