"""Builds furniture. Each piece stands on the origin and faces −y."""

from collections.abc import Sequence
from itertools import pairwise, product

import numpy as np

from models.rooms.maker.shapes import ball, drum, lathe, pad, pillow, points, smoothed
from models.rooms.maker.stage import Paint, Stage

OAK = Paint("a57e56", "satin", mottle=0.12)
WALNUT = Paint("62432e", "satin", mottle=0.14)
BRASS = Paint("dcb876", "metal")
STEEL = Paint("c4c6c9", "metal")
IRON = Paint("28282a", "satin")


def legs(
    stage: Stage, width: float, depth: float, height: float, paint: Paint, radius: float = 0.017
) -> None:
    for x, y in product((-width / 2, width / 2), (-depth / 2, depth / 2)):
        stage.rod([(x, y, 0), (x * 0.88, y * 0.8, height)], radius, paint)


def cushion(stage: Stage, side: float, paint: Paint) -> None:
    shape = pillow(side, side * stage.between(0.8, 1), side * 0.36)
    x, _, z = np.moveaxis(shape, -1, 0)
    weave = stage.pick((0 * x, np.sin(x * 75), np.sin(z * 60), np.sin(x * 45) * np.sin(z * 45) * 2))
    stage.add(shape, paint, tint=1 + 0.25 * np.tanh(2 * weave)[..., None])


def sofa(stage: Stage, seats: int, cover: Paint, cushions: Sequence[str]) -> None:
    width = seats * 0.62
    legs(stage, width + 0.16, 0.7, 0.16, WALNUT, 0.022)
    stage.box((0, 0, 0.14), (width + 0.1, 0.8, 0.17), cover, 0.04)
    stage.box((0, 0.34, 0.16), (width + 0.2, 0.16, 0.6), cover, 0.07)
    for side in (-1, 1):
        with stage.at(side * (width / 2 + 0.06), 0, 0.14, roll=side * 5):
            stage.add(pad((0.17, 0.86, 0.48), stage.between(0, 6)), cover)
    for x in (np.arange(seats) - (seats - 1) / 2) * 0.62:
        stage.add(pad((0.64, 0.7, stage.between(0.15, 0.18)), stage.between(0, 6)), cover, (x, -0.09, 0.29))
        with stage.at(x, 0.15, 0.4, tilt=-13, roll=stage.between(-3, 3)):
            stage.add(pillow(0.68, 0.5, 0.28), cover)
    for x, dye in zip(np.linspace(0.22 - width / 2, width / 2 - 0.22, len(cushions)), cushions, strict=True):
        with stage.at(x, stage.between(-0.14, -0.06), 0.44, -x * 35, -24, stage.between(-12, 12)):
            cushion(stage, stage.between(0.36, 0.46), Paint(dye))


def blanket(stage: Stage, paint: Paint) -> None:
    """Add a blanket that is thrown over a sofa's back and seat."""
    line = [(0.45, 0.5), (0.42, 0.92), (0.1, 0.95), (-0.03, 0.5), (-0.2, 0.48), (-0.47, 0.49), (-0.47, 0.12)]
    y, z = smoothed(line).T[..., None]
    across = np.linspace(-1, 1, 40)
    run = np.linspace(0, 1, len(y))[:, None]
    fold = 0.014 * (1 + np.sin(across * 11 + 2 * np.sin(run * 6 + across * 3)))
    check = 1 - np.where(np.sin(across * 13) > 0.3, 0.22, 0) - np.where(np.sin(run * 45) > 0.3, 0.22, 0)
    cloth = points(across * (0.2 + 0.04 * np.sin(run * 7)) + 0.1 * run, y - fold, z + fold)
    stage.add(cloth, paint, tint=check[..., None])


def shelving(stage: Stage, width: float, heights: Sequence[float], paint: Paint, back: Paint | None) -> None:
    """Add shelving with its back at y = 0. `heights` are the tops of its shelves."""
    for x in (-width / 2, width / 2):
        stage.box((x, -0.16, 0), (0.028, 0.32, heights[-1]), paint)
    for z in heights:
        stage.box((0, -0.155, z - 0.026), (width, 0.31, 0.026), paint)
    if back:
        stage.box((0, -0.02, 0), (width, 0.012, heights[-1]), back)


def sideboard(stage: Stage, width: float, height: float, paint: Paint) -> None:
    legs(stage, width - 0.1, 0.34, 0.18, paint)
    stage.box((0, 0, 0.17), (width, 0.4, height - 0.17), paint, 0.014)
    for left, right in pairwise(np.linspace(0.02 - width / 2, width / 2 - 0.02, round(width / 0.42) + 1)):
        stage.box(((left + right) / 2, -0.2, 0.195), (right - left - 0.012, 0.025, height - 0.22), paint)
        stage.add(ball(0.014, 5), BRASS, (right - 0.05, -0.23, height - 0.12))


def side_table(stage: Stage, radius: float, height: float, paint: Paint) -> None:
    legs(stage, radius * 1.4, radius * 1.4, height - 0.02, paint, 0.014)
    stage.add(drum(radius, 0.025), paint, (0, 0, height - 0.025))


def bistro_table(stage: Stage, height: float) -> None:
    stage.add(
        lathe([(0.2, 0), (0.19, 0.02), (0.04, 0.06), (0.022, 0.2), (0.035, 0.3), (0.02, height - 0.03)]), IRON
    )
    stage.add(drum(0.31, 0.028), Paint("d6cfc4", "gloss"), (0, 0, height - 0.028))


def bentwood_chair(stage: Stage, paint: Paint) -> None:
    stool(stage, 0.46, paint, Paint("b8925e"))
    for half, top in ((0.2, 0.9), (0.1, 0.82)):
        side = [(half * 0.8, 0.15, 0.44), (half * 1.1, 0.21, top - 0.16), (half * 0.75, 0.25, top)]
        stage.rod(smoothed(side + [(-x, y, z) for x, y, z in reversed(side)]), 0.013, paint)


def stool(stage: Stage, height: float, frame: Paint, seat: Paint) -> None:
    legs(stage, 0.33, 0.34, height - 0.03, frame, 0.014)
    turn = np.linspace(0, 2 * np.pi, 20)
    stage.rod(points(0.19 * np.cos(turn), 0.19 * np.sin(turn), height * 0.5), 0.009, frame)
    stage.add(drum(0.2, 0.035), frame, (0, 0, height - 0.05))
    stage.add(ball(0.185) * (1, 1, 0.16), seat, (0, 0, height - 0.012))


def radiator(stage: Stage, width: float, paint: Paint) -> None:
    for x in np.arange(-width / 2, width / 2, 0.055):
        stage.box((x, 0, 0.08), (0.036, 0.11, 0.48), paint, 0.018)
