"""Builds the floors, which are what the players see past the table's edge."""

from functools import cache
from itertools import product

import numpy as np

from kluster3d.look.noise import Noise
from kluster3d.model.geometry import Floats, Vec2
from models.rooms.maker.shapes import points, spread
from models.rooms.maker.stage import WALL, Paint, Stage, linear


def floorboards(stage: Stage, paint: Paint, grain: float) -> None:
    _screed(stage, paint)
    for x in np.arange(-WALL, WALL, 0.15):
        ends = np.cumsum(stage.random.uniform(0.9, 1.9, 9)) - WALL - 1.9
        for start, end in zip(ends[ends < WALL], ends[1:], strict=False):
            with stage.at(x, start):
                _board(stage, (0.15, end - start), paint, grain)


def herringbone(stage: Stage, paint: Paint, grain: float) -> None:
    _screed(stage, paint)
    width = 0.09
    length = 0.54
    for column, row in product(range(-4, 5), range(-28, 26)):
        x = np.sqrt(2) * column * length
        y = np.sqrt(2) * row * width
        for turn, back in ((45, 0), (-45, width)):
            with stage.at(x, y, turn=turn), stage.at(-back, back):
                _board(stage, (width, length), paint, grain)


def _board(stage: Stage, size: Vec2, paint: Paint, grain: float) -> None:
    """Add a board. No two lie quite level, which breaks up what they mirror."""
    across, along = np.meshgrid(
        np.linspace(0, size[0] - 0.003, 10), np.linspace(0, size[1] - 0.003, int(size[1] * 20))
    )
    row, column = stage.random.integers(350, size=2)
    figure = _figure()[row::2, column::4].T[: len(along), :10]
    shade = grain * (figure + stage.random.normal())
    rise = (across - size[0] / 2) * stage.random.normal(0, 0.012)
    stage.add(points(across, along, rise), paint, tint=np.exp(shade[..., None] * (0.9, 1, 1.15)))


@cache
def _figure() -> Floats:
    noise = Noise(1, (6000, 3000), 512)
    return np.asarray(0.6 * noise(500, 14) + 0.5 * noise(900, 60) + 0.3 * noise(90, 30))


def rug(stage: Stage, half_size: Vec2) -> None:
    """Add a worn Persian rug, with mirrored tendrils and blooms within borders."""
    x, y = spread((-half_size[0], half_size[0]), (-half_size[1], half_size[1]), 0.008)
    inward = np.minimum(half_size[0] - abs(x), half_size[1] - abs(y))
    dyes = np.array([linear(dye) for dye in ("b3a48e", "4f5c68", "8f5a49", "39424f", "a68d68")])
    noise = Noise(2, (4096, 4096), 512)
    mirrored = tuple(
        (abs(axis % period - period / 2) / 0.008).astype(int) for axis, period in ((x, 0.8), (y, 1.1))
    )
    tendrils = noise(110, 110)[mirrored]
    blooms = noise(150, 150)[mirrored]
    field = np.select(
        [blooms > 1.7, blooms > 0.95, blooms > 0.8, blooms < -1.3, abs(tendrils) < 0.2], [0, 2, 0, 3, 4], 1
    )
    sprigs = np.sin(x * 71 + 2 * np.sin(y * 45)) * np.sin(y * 67 + 2 * np.sin(x * 43))
    along = np.where(half_size[0] - abs(x) < half_size[1] - abs(y), y, x)
    rosette = np.hypot(along % 0.2 - 0.1, inward - 0.2) + 0.014 * sprigs
    border = np.array([4, 3, 0, 1, 2])[np.minimum(rosette / 0.018, 4).clip(0).astype(int)]
    guard = np.where(np.sin(along * 110) > 0.2, 4, 0)
    bands = [inward < limit for limit in (0.035, 0.08, 0.1, 0.3, 0.32, 0.37, 0.385)]
    colours = dyes[np.select(bands, [3, guard, 3, border, 3, guard, 3], field)]
    crop = np.s_[: x.shape[0], : x.shape[1], None]
    wear = np.clip(0.3 + 0.1 * noise(350, 350) + 0.12 * noise(60, 10) + 0.1 * noise(10, 50), 0, 1)[crop]
    pile = np.exp(0.07 * noise(9, 9) + 0.05 * noise(2000, 90))[crop]
    colours = (colours + wear * (linear("9a9183") - colours)) * pile
    stage.add(points(x, y, np.minimum(inward, 0.008) + 0.001), Paint("ffffff", mottle=0.03), tint=colours)


def _screed(stage: Stage, boards: Paint) -> None:
    x, y = spread((-WALL, WALL), (-WALL, WALL), 1)
    stage.add(points(x, y, -0.003), Paint(boards.srgb), tint=0.35)
