"""Works out how much each bone carries each vertex."""

import numpy as np
from scipy import sparse
from scipy.sparse.linalg import splu

from kluster3d.look.hands.skeleton import BONE_COUNT, DIGIT_BONES, FOREARM, PALM
from kluster3d.look.noise import Field
from kluster3d.look.solids import Skin
from models.hand.maker.digits import DIGITS, FINGERS, THUMB
from models.hand.maker.flesh import FOREARM_AXES, METACARPAL_BASES
from models.hand.maker.meshes import Mesh
from models.hand.maker.shapes import cone, dot, mix, norm, step


def bone_shares(mesh: Mesh) -> Field:
    """Give the bones' shares, with a row for each vertex and a column for each bone."""
    p = mesh.vertices
    shares = np.zeros((len(p), BONE_COUNT))
    rays = [cone(p, base, finger.joints[0]) for base, finger in zip(METACARPAL_BASES, FINGERS, strict=True)]
    nearer_thumb = np.min(rays, axis=0) - cone(p, THUMB.joints[0], THUMB.joints[1])
    thumb = step(-14, 20, nearer_thumb) * step(-14, 16, THUMB.local(p, 0)[:, 1])
    forearm = step(14, -16, p @ FOREARM_AXES[1])
    shares[:, [FOREARM, PALM, DIGIT_BONES[0, 0]]] = np.c_[
        forearm, np.outer(1 - forearm, (1, 1)) * np.c_[1 - thumb, thumb]
    ]

    distances = np.array([digit.field(p) for digit in DIGITS])
    for digit, distance in zip(DIGITS, distances, strict=True):
        own = (distances.argmin(axis=0) == digit.number) & (distance < 6)
        for joint in range(digit.first_joint, 3):
            _, y, z = digit.at_joint(p[own], joint).T
            # The back of a joint turns over a short way, which keeps its knuckle.
            reach = mix((11, 5.5, 4)[joint], (7, 3.5, 2.5)[joint], step(-6, 6, z))
            if digit.is_thumb:
                reach *= 1.3
            beyond = step(-reach, reach, y) * step(6, 1, distance[own])
            shares[own] = mix(
                shares[own], np.eye(BONE_COUNT)[DIGIT_BONES[digit.number, joint]], beyond[:, None]
            )
    return spread(
        shares, mesh, reach=mix(3.5, 1.3, step(0.3, 1, shares[:, DIGIT_BONES[:, 1:]].sum(axis=(1, 2))))
    )


def spread(shares: Field, mesh: Mesh, reach: Field) -> Field:
    """Blur the shares over the surface. Through the air, a finger would drag its neighbour."""
    corners = mesh.vertices[mesh.faces]
    one = np.roll(corners, -1, 1) - corners
    other = np.roll(corners, 1, 1) - corners
    areas = norm(np.cross(one, other)) / 2
    cotangents = np.clip(dot(one, other) / (2 * areas + 1e-9), 0.01, 10)
    ends = np.roll(mesh.faces, -1, 1).ravel(), np.roll(mesh.faces, 1, 1).ravel()
    links = sparse.csr_matrix((cotangents.ravel() / 2, ends), shape=(len(shares),) * 2)
    links = links + links.T
    hold = np.bincount(mesh.faces.ravel(), areas.ravel() / 3) / reach**2
    system = sparse.diags(hold + np.asarray(links.sum(1)).ravel()) - links
    return np.asarray(splu(sparse.csc_matrix(system)).solve(hold[:, None] * shares))


def strongest(shares: Field) -> Skin:
    """Give each vertex's four strongest bones.

    The fifth's share is taken from all four, so that no bone drops out abruptly.
    """
    bones = np.argsort(-shares, axis=1)[:, :5]
    weights = np.take_along_axis(shares, bones, axis=1)
    weights = np.maximum(weights[:, :4] - np.maximum(weights[:, 4:], 0.02), 0)
    return Skin(bones[:, :4], weights / weights.sum(axis=1, keepdims=True))
