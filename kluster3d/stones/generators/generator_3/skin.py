"""A tablet's surface, as rings of points from the middle of its north face to the middle of its south face.

Most of the rings lie on the worn edges, where the light bends. Every second ring and column make the coarse
mesh, and every fourth the rough one, so even the rough mesh keeps the faces flat and the sides straight.
"""

from functools import cache
from math import pi

import numpy as np

from kluster3d.model.geometry import Floats, Ints
from kluster3d.model.random_stream import RandomStream
from kluster3d.stones.generators.generator_3.outline import REFINEMENT, ROUGH_COLUMNS, Walls

_COLUMNS = ROUGH_COLUMNS * REFINEMENT
_FACE_RINGS = 3  # between a face's middle and its rim
_EDGE_STEPS = 8
_SIDE_STEPS = 4
_RINGS = 2 * (_FACE_RINGS + _EDGE_STEPS) + _SIDE_STEPS + 1

_EDGE_SHARE = 0.2  # an edge's radius, as a share of the tablet's height
_EDGE_UNEVENNESS = 0.22  # the share by which that radius varies round the stone
_MOST_FACE_SLOPE = 0.012  # so the two faces are not quite parallel


def tumbled_skin(rng: RandomStream, walls: Walls, height: float) -> tuple[Floats, Floats]:
    """Return the points of a tablet with these walls, and the normal at each."""
    north = _face_and_edge(rng, walls, height, up=1)
    south = _face_and_edge(rng, walls, height, up=-1)
    shares = np.arange(1, _SIDE_STEPS)[:, None] / _SIDE_STEPS
    heights = north[-1, :, 2] * (1 - shares) + south[-1, :, 2] * shares
    rings = np.concatenate([north, walls.at(heights), south[::-1]])

    steps = _unit(np.diff(rings, axis=0))
    downwards = np.concatenate([steps[:1], steps[:-1] + steps[1:], steps[-1:]])
    normals = _unit(np.cross(downwards, _round_about(rings)))

    def with_middles(values: Floats) -> Floats:
        return np.vstack([values.reshape(-1, 3), values[0].mean(axis=0), values[-1].mean(axis=0)])

    return with_middles(rings), _unit(with_middles(normals))


@cache
def skin_faces() -> tuple[Ints, Ints, Ints]:
    """Return the triangles of the fine, the coarse and the rough mesh."""
    return _triangles(1), _triangles(2), _triangles(4)


def _face_and_edge(rng: RandomStream, walls: Walls, height: float, up: int) -> Floats:
    """Return the rings from inside one face, over its worn edge, to where the side begins."""
    slope = np.array([rng.between(-_MOST_FACE_SLOPE, _MOST_FACE_SLOPE) for _ in range(2)])
    centred = walls.points - walls.points.mean(axis=0)
    bearings = np.arctan2(centred[:, 1], centred[:, 0])
    waves = np.mean([np.cos(count * bearings + rng.between(0, 2 * pi)) for count in (1, 2, 3)], axis=0)
    radii = _EDGE_SHARE * height * rng.between(0.9, 1.1) * (1 + _EDGE_UNEVENNESS * waves)

    # The edge is the track of a ball that rolls round inside, touching both the face and the walls.
    face_normal = _unit(np.append(slope, up))
    heights = np.zeros(_COLUMNS)
    for _ in range(3):
        wall_normals = _unit(np.cross(_round_about(walls.at(heights)), walls.rises))
        level_centres = walls.points - radii[:, None] * wall_normals
        heights = (height / 2 - radii - level_centres @ face_normal) / (walls.rises @ face_normal)
    centres = walls.at(heights) - radii[:, None] * wall_normals
    shares = np.linspace(0, 1, _EDGE_STEPS + 1)[:, None, None]
    outwards = _unit(np.cos(shares * pi / 2) * face_normal + np.sin(shares * pi / 2) * wall_normals)
    edge = centres + radii[:, None] * outwards

    rim = edge[0]
    middle = rim.mean(axis=0)
    spreads = np.arange(1, _FACE_RINGS + 1)[:, None, None] / (_FACE_RINGS + 1)
    return np.concatenate([middle + spreads * (rim - middle), edge])


def _triangles(step: int) -> Ints:
    grid = np.arange(_RINGS * _COLUMNS).reshape(_RINGS, _COLUMNS)[step - 1 :: step, ::step]
    beside = np.roll(grid, -1, axis=1)
    north_middle = np.full_like(grid[0], _RINGS * _COLUMNS)
    groups = [
        (north_middle, grid[0], beside[0]),
        (grid[:-1], grid[1:], beside[1:]),
        (grid[:-1], beside[1:], beside[:-1]),
        (north_middle + 1, beside[-1], grid[-1]),
    ]
    return np.vstack([np.stack(corners, axis=-1).reshape(-1, 3) for corners in groups])


def _round_about(rings: Floats) -> Floats:
    """Return the direction in which a ring runs at each of its points."""
    steps = np.roll(rings, -1, axis=-2) - rings
    lengths = np.linalg.norm(steps, axis=-1, keepdims=True)
    # The shorter step counts for more, as it does on a circle through three points.
    return np.asarray(steps / lengths**2 + np.roll(steps / lengths**2, 1, axis=-2))


def _unit(vectors: Floats) -> Floats:
    return np.asarray(vectors / np.linalg.norm(vectors, axis=-1, keepdims=True))
