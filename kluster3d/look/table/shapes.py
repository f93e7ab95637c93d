"""The two shapes that a table is built from: a moulding round a square, and a post."""

from dataclasses import replace

import numpy as np

from kluster3d.look.solids import Solid, grid_faces, smooth_normals
from kluster3d.model.geometry import Floats


def sheet(points: Floats, uvs: Floats) -> Solid:
    """From a grid of points. It faces along the cross product of a row's heading and a column's."""
    vertices = points.reshape(-1, 3)
    faces = grid_faces(*points.shape[:2])
    return Solid(vertices, smooth_normals(vertices, faces), faces, uvs.reshape(-1, 2))


def moved(solid: Solid, axes: Floats, shift: Floats) -> Solid:
    """The rows of `axes` are where x, y and z go."""
    return replace(solid, vertices=solid.vertices @ axes + shift, normals=solid.normals @ axes)


def quarter_turned(solid: Solid, quarters: int) -> Solid:
    turn = np.linalg.matrix_power(np.array([[0.0, 1, 0], [-1, 0, 0], [0, 0, 1]]), quarters)
    return moved(solid, turn, np.zeros(3))


def moulding(half_size: float, profile: Floats, corner_steps: int) -> Solid:
    """The +x side of a square's edge, with half of each corner. `profile` runs outward and down from it.

    Its UVs are in metres: along the side, and round the profile.
    """
    bend = np.linspace(0, np.pi / 4, corner_steps + 1)
    bearing = np.concatenate([-bend[::-1], bend])[:, None]
    along = np.repeat((-half_size, half_size), len(bend))[:, None]
    out, z = profile.T
    x, y = half_size + out * np.cos(bearing), along + out * np.sin(bearing)
    run = np.append(0, np.cumsum(np.linalg.norm(np.diff(profile, axis=0), axis=1)))
    return sheet(np.dstack([x, y, z + 0 * x]), np.dstack([y, run + 0 * x]))


def post(profile: Floats, corner_steps: int, depth: float = 0.0) -> Solid:
    """About the z axis. From the foot up, `profile` has z, half the width, and the corners' radius.

    With that radius as large as the half width it is round; `depth` stretches it along y into a rail.
    Its UVs are in metres: up it, and round it.
    """
    z, half, corner = profile.T[..., None]
    quarter = np.arange(4 * corner_steps + 5) // (corner_steps + 1)
    bearing = (np.arange(len(quarter)) - quarter) * np.pi / 2 / corner_steps
    east, north = np.array([(1, -1, -1, 1, 1), (1, 1, -1, -1, 1)])[:, quarter]
    x = east * (half - corner) + corner * np.cos(bearing)
    y = north * (half - corner + depth) + corner * np.sin(bearing)
    widest = half.argmax()
    run = np.append(0, np.cumsum(np.hypot(np.diff(x[widest]), np.diff(y[widest]))))
    solid = sheet(np.dstack([x, y, z + 0 * x]), np.dstack([z + 0 * x, run + 0 * x]))
    rise = solid.normals[:, 2].reshape(x.shape).mean(axis=1, keepdims=True)
    level = np.sqrt(np.maximum(1 - rise**2, 0))
    normals = np.dstack([level * np.cos(bearing), level * np.sin(bearing), rise + 0 * x])
    return replace(solid, normals=normals.reshape(-1, 3))
