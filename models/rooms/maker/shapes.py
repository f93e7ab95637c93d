"""Gives surfaces as grids of points, shaped (rows, columns, 3). A further axis in front holds several."""

from collections.abc import Sequence
from functools import cache

import numpy as np
from numpy.typing import ArrayLike

from kluster3d.look.solids import unit
from kluster3d.model.geometry import Floats, Vec2, Vec3


def points(x: ArrayLike, y: ArrayLike, z: ArrayLike) -> Floats:
    return np.stack(np.broadcast_arrays(x, y, z), axis=-1).astype(float)


def spread(across: Vec2, up: Vec2, step: float) -> tuple[Floats, Floats]:
    """Give the two coordinates of a grid over a rectangle."""
    u, v = np.meshgrid(*(np.linspace(a, b, int(abs(b - a) / step) + 2) for a, b in (across, up)))
    return u, v


def rounded_box(size: Vec3, radius: float) -> Floats:
    """Give a box with rounded edges that stands on the origin."""
    radius = min(radius, min(size) / 2)
    corners, normals = _box_corners(2 if radius < 0.012 else 5)
    return np.asarray(corners * (np.divide(size, 2) - radius) + normals * radius + (0, 0, size[2] / 2))


@cache
def _box_corners(steps: int) -> tuple[Floats, Floats]:
    quarter = np.linspace(0, np.pi / 2, steps)
    sides = np.r_[np.repeat(np.arange(4), steps), 0]
    turn = np.r_[np.tile(quarter, 4), 0] + sides * np.pi / 2
    rise = np.r_[-np.pi / 2, quarter - np.pi / 2, quarter, np.pi / 2][:, None]
    rim = np.r_[0, np.ones(2 * steps), 0][:, None]
    x, y = np.array([[1, -1, -1, 1], [1, 1, -1, -1]])[:, sides]
    corners = points(x * rim, y * rim, np.repeat([-1, 1], steps + 1)[:, None])
    return corners, points(np.cos(turn) * np.cos(rise), np.sin(turn) * np.cos(rise), np.sin(rise))


def pad(size: Vec3, phase: float) -> Floats:
    """Give a stuffed, dented box that stands on the origin."""
    ways = ball(1, 22)
    body = ways / np.linalg.norm(ways, 6, axis=2, keepdims=True) * size / 2
    x, y, z = np.moveaxis(body, -1, 0)
    dents = np.sin(13 * x + 2 * np.sin(11 * y + phase) + 9 * z) + 0.5 * np.sin(
        37 * (x + y) + 3 * np.sin(16 * z + 9 * y + phase)
    )
    return np.asarray(body + 0.006 * ways * dents[..., None] + (0, 0, size[2] / 2))


def lathe(profile: Sequence[Vec2] | Floats, sides: int = 18) -> Floats:
    """Give the surface that a profile of radii and heights sweeps about z."""
    radius, height = np.transpose(profile)[..., None]
    turn = np.linspace(0, 2 * np.pi, sides + 1)
    return points(radius * np.cos(turn), radius * np.sin(turn), height)


def drum(radius: float, height: float) -> Floats:
    edge = min(radius, height) / 10
    lower = [(0, 0), (radius - edge, 0), (radius, edge)]
    return lathe(lower + [(r, height - z) for r, z in reversed(lower)], 22)


def ball(radius: float, rings: int = 8) -> Floats:
    rise = np.linspace(0, np.pi, rings + 1)
    return lathe(np.column_stack([np.sin(rise), -np.cos(rise)]) * radius, 2 * rings)


def smoothed(line: ArrayLike) -> Floats:
    """Give the same line with its corners cut."""
    path = np.asarray(line, float)
    for _ in range(2):
        cuts = np.stack([0.75 * path[:-1] + 0.25 * path[1:], 0.25 * path[:-1] + 0.75 * path[1:]], axis=1)
        path = np.vstack([path[0], *cuts, path[-1]])
    return path


def tube(line: ArrayLike, radius: float) -> Floats:
    path = np.asarray(line, float)
    along = unit(np.gradient(path, axis=0))
    side = unit(np.cross(along, (0.53, 0.71, 0.46)))
    turn = np.linspace(0, 2 * np.pi, 8)[:, None]
    ring = side[:, None] * np.cos(turn) + np.cross(along, side)[:, None] * np.sin(turn)
    return np.asarray(path[:, None] + radius * ring)


def swag(start: Vec3, end: Vec3, sag: float, count: int) -> Floats:
    """Give points along a slack wire."""
    t = np.linspace(0, 1, count)
    return np.asarray(np.linspace(start, end, count) - points(0, 0, 4 * sag * t * (1 - t)))


def pillow(width: float, height: float, depth: float) -> Floats:
    """Give both faces of a pillow that stands on its edge, with pointed corners."""
    u, v = np.sin(np.array(spread((-1, 1), (-1, 1), 0.07)) * np.pi / 2)
    plump = np.abs((1 - u * u) * (1 - v * v)) ** 0.42 * (1 + 0.1 * np.sin(7 * u + 4 * v * v)) * depth / 2
    x = u * (0.91 + 0.09 * v * v) * width / 2
    z = (1 + v * (0.89 + 0.11 * u * u)) * height / 2
    return np.array([points(x, plump, z), points(x, -plump, z)])


def leaves(roots: Floats, headings: Floats, lengths: Floats, slimness: float) -> Floats:
    """Give a leaf for each root. Each droops, and is folded along its rib."""
    t = np.linspace(0, 1, 6)[:, None, None]
    edge = np.array([-1, 0, 1])[:, None]
    along = unit(headings)[:, None, None]
    side = unit(np.cross(along, np.sin(roots * 917)[:, None, None] * 0.9 + (0, 0, 1)))
    width = np.sin(np.pi * (0.02 + 0.96 * t**0.75)) / (2 * slimness)
    blade = along * t + side * edge * width + np.array([0, 0, 1]) * (0.3 * abs(edge) * width - 0.4 * t * t)
    return np.asarray(roots[:, None, None] + blade * lengths[:, None, None, None])
