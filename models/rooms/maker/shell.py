"""Builds walls, windows and ceilings. A wall stands in the plane y = 0, with the room on its −y side."""

from collections.abc import Sequence
from contextlib import AbstractContextManager
from itertools import pairwise, product
from typing import NamedTuple

import numpy as np

from models.rooms.maker.shapes import points, spread
from models.rooms.maker.stage import CEILING, WALL, Paint, Stage


class Opening(NamedTuple):
    left: float
    right: float
    bottom: float
    top: float


def wall(stage: Stage, paint: Paint, openings: Sequence[Opening] = (), height: float = CEILING) -> None:
    xs = sorted({-WALL, WALL, *(x for opening in openings for x in opening[:2])})
    zs = sorted({0, height, *(z for opening in openings for z in opening[2:])})
    for across, up in product(pairwise(xs), pairwise(zs)):
        if not any(o.left < np.mean(across) < o.right and o.bottom < np.mean(up) < o.top for o in openings):
            x, z = spread(across, up, 0.06)
            stage.add(points(x, 0, z), paint)


def overhead(stage: Stage) -> AbstractContextManager[None]:
    """Build on the ceiling as on a wall, whose z runs from the far wall to the near one."""
    return stage.at(0, WALL, CEILING, tilt=90)


def bricks(stage: Stage, paint: Paint, variety: float, openings: Sequence[Opening] = ()) -> None:
    """Add bricks, which are to lie over a wall of mortar."""
    column, course = np.mgrid[-14:14, 0:37].reshape(2, -1, 1, 1)
    x = (column + course % 2 / 2) * 0.225 + np.array([0, 0.213])
    z = course * 0.075 + np.array([[0], [0.064]])
    for o in openings:
        beside = (z.mean(axis=1, keepdims=True) > o.bottom) & (z.mean(axis=1, keepdims=True) < o.top)
        nearer = np.where(x.mean(axis=2, keepdims=True) < (o.left + o.right) / 2, o.left, o.right)
        x = np.where(beside & (x > o.left) & (x < o.right), nearer, x)
    faces = points(x, -stage.random.uniform(0.003, 0.009, (len(x), 2, 2)), z)
    firing = stage.random.normal(0, variety, (len(x), 1, 1, 2))
    stage.add(faces, paint, tint=np.exp(firing[..., :1] + firing[..., 1:] * (0, 0.3, 0.45)))


def panelling(stage: Stage, left: float, right: float, height: float, paint: Paint) -> None:
    middle = (left + right) / 2
    width = right - left
    stage.box((middle, -0.01, 0), (width, 0.02, height), paint)
    for z, depth, rail in ((0, 0.07, 0.13), (height - 0.09, 0.06, 0.08), (height - 0.01, 0.11, 0.025)):
        stage.box((middle, -0.01, z), (width, depth, rail), paint)
    for x in np.linspace(left + 0.04, right - 0.04, int(width / 0.45) + 2):
        stage.box((x, -0.01, 0), (0.08, 0.055, height - 0.02), paint)


def casing(stage: Stage, opening: Opening, paint: Paint) -> None:
    left, right, bottom, top = opening
    for x in (left, right):
        stage.box((x, 0.04, bottom), (0.08, 0.16, top - bottom), paint)
    stage.box(((left + right) / 2, 0.04, top - 0.03), (right - left + 0.1, 0.17, 0.08), paint)


def window(stage: Stage, opening: Opening, panes: tuple[int, int], paint: Paint, sill: float = 0.1) -> None:
    left, right, bottom, top = opening
    middle = (left + right) / 2
    width = right - left
    casing(stage, opening, paint)
    stage.box((middle, 0.06 - sill / 2, bottom - 0.03), (width + 0.14, 0.12 + sill, 0.045), paint, 0.012)
    for index, x in enumerate(np.linspace(left, right, panes[0] + 1)[1:-1], 1):
        stage.box((x, 0.08, bottom), (0.07 if 2 * index == panes[0] else 0.03, 0.04, top - bottom), paint)
    for z in np.linspace(bottom, top, panes[1] + 1)[1:-1]:
        stage.box((middle, 0.08, z), (width, 0.035, 0.03), paint)


def daylight(stage: Stage, opening: Opening, srgb: str, radiance: float) -> None:
    left, right, bottom, top = opening
    stage.panel_lamp(
        ((left + right) / 2, 0.14, (bottom + top) / 2), (right - left, top - bottom), srgb, radiance
    )


def curtain(stage: Stage, left: float, right: float, paint: Paint, bottom: float = 0.02) -> None:
    x, z = spread((left, right), (bottom, 2.5), 0.012)
    x = x[::8]
    z = z[::8]
    phase = x * 52 + 2.2 * np.sin(x * 17 + z * 0.7) + 0.8 * np.sin(z * 2.1 + x * 31)
    fold = np.sin(phase)
    stage.add(
        points(x + 0.008 * np.cos(phase), 0.04 * fold - 0.15, z), paint, tint=1 - 0.12 * fold[..., None]
    )


def boarded_ceiling(stage: Stage, boards: Paint, beams: Paint, skylights: Sequence[Opening] = ()) -> None:
    with overhead(stage):
        wall(stage, boards, skylights, 2 * WALL)
        for x in np.arange(-2.85, WALL, 0.3):
            gaps = sorted(z for o in skylights if o.left < x < o.right for z in o[2:])
            for start, end in np.reshape([0, *gaps, 2 * WALL], (-1, 2)):
                stage.box((x, -0.005, start), (0.03, 0.02, end - start), boards)
        for z in (0.95, 2.62, 3.85, 5.3):
            stage.box((0, -0.07, z), (2 * WALL, 0.15, 0.13), beams, 0.015)
