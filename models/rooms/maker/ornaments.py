"""Builds books, pots, plants and pictures: the clutter that makes a room look lived in."""

from collections.abc import Sequence

import numpy as np

from kluster3d.model.geometry import Vec3
from models.rooms.maker.shapes import ball, drum, lathe, leaves, points, smoothed, spread
from models.rooms.maker.stage import Paint, Stage, linear

_SPINES = (
    "d9d0bd e4ded2 c9b99c 2b2c30 33404f 7d3a30 a8663f 4b5a4c 8a8f8a b8964f 5a4032 566f80 cfc6b8 1f2429 96503f"
)
_GLAZES = ("ddd6c8", "ab7f66", "56696b", "c9b89c", "33383d", "8e9b8a", "e6e2da")
_DRINKS = ("b9741f", "c98f3a", "42602c", "2d3f22", "7a2a1c", "cfc7ae", "8a4a18", "d8c58a", "35201a", "7f9c94")
_POTS = (
    ((0.2, 0), (0.42, 0.25), (0.38, 0.6), (0.1, 0.78), (0.13, 1)),
    ((0.16, 0), (0.22, 0.4), (0.2, 0.62), (0.06, 0.75), (0.07, 1)),
    ((0.2, 0), (0.45, 0.12), (0.55, 0.42)),
    ((0.24, 0), (0.34, 0.3), (0.2, 0.7), (0.27, 0.9)),
)


def books(stage: Stage, left: float, right: float, tallest: float) -> None:
    """Add a row of books, in runs of like size. The last one leans."""
    x = left
    while x < right - 0.07:
        height = tallest * stage.between(0.62, 1)
        thickness = stage.between(0.012, 0.036)
        y = stage.between(-0.03, 0.015)
        for _ in range(min(stage.pick((1, 1, 1, 2, 3)), int((right - 0.03 - x) / thickness))):
            stage.box((x + thickness / 2, y, 0), (thickness - 0.002, 0.17, height), _spine(stage))
            if stage.between(0, 1) < 0.5:
                label = (thickness * 0.6, 0.004, height * stage.between(0.1, 0.4))
                stage.box((x + thickness / 2, y - 0.085, height * 0.5), label, _spine(stage))
            x += thickness
    with stage.at(x + 0.06, roll=-15):
        stage.box((0, 0, 0), (0.02, 0.16, tallest * 0.78), _spine(stage))


def book_pile(stage: Stage, at: Vec3, count: int) -> Vec3:
    """Add a pile of books, and give the middle of its top."""
    x, y, z = at
    for _ in range(count):
        width = stage.between(0.17, 0.23)
        thickness = stage.between(0.016, 0.036)
        with stage.at(x, y, z, stage.between(-14, 14)):
            stage.box((0, 0, 0), (width, 0.16, thickness), _spine(stage))
        z += thickness
    return x, y, z


def _spine(stage: Stage) -> Paint:
    return Paint(stage.pick(_SPINES.split()), stage.pick(("matt", "satin")))


def pot(stage: Stage, at: Vec3, height: float) -> None:
    glaze = Paint(stage.pick(_GLAZES), stage.pick(("gloss", "gloss", "matt")))
    stage.add(lathe(smoothed(stage.pick(_POTS)) * height), glaze, at)


def bottles(stage: Stage, left: float, right: float, z: float, y: float) -> None:
    x = left
    while x < right:
        radius = stage.between(0.028, 0.043)
        height = stage.between(0.19, 0.3)
        shoulder = stage.between(0.5, 0.68)
        profile = [
            (1, 0),
            (1, 0.25),
            (1, shoulder),
            (0.8, shoulder + 0.08),
            (0.34, shoulder + 0.16),
            (0.32, 1),
        ]
        at = (x, y + stage.between(-0.04, 0.04), z)
        glass = Paint(stage.pick(_DRINKS), "gloss", stage.between(0.1, 0.9))  # it glows as if lit through
        stage.add(
            lathe(np.multiply(profile, (radius, height)), 10),
            glass,
            at,
            np.c_[[1, 0.9, 0.5, 0.5, 0.3, 0.1]][..., None],
        )
        label = lathe(
            [(radius + 0.001, height * 0.17), (radius + 0.001, height * stage.between(0.3, 0.45))], 10
        )
        stage.add(label, Paint(stage.pick(("e2d8c0", "e2d8c0", "2a2622", "b89a55"))), at)
        x += radius + stage.pick((0.04, 0.045, 0.055, 0.09))


def cup(stage: Stage, at: Vec3) -> None:
    profile = [(0, 0), (0.065, 0.008), (0.02, 0.009), (0.038, 0.03), (0.043, 0.07)]
    stage.add(lathe(profile, 12), Paint("e8e4dc", "gloss"), at)


def basket(stage: Stage, at: Vec3, radius: float, height: float) -> None:
    rise = np.linspace(0, 1, 26)
    shape = lathe(np.column_stack([radius * (0.82 + 0.18 * np.sin(rise * 2.4)), rise * height]), 40)
    row, column = np.mgrid[: len(shape), : shape.shape[1]]
    stage.add(shape, Paint("ab9372", mottle=0.12), at, 0.7 + 0.5 * ((row // 2 + column // 2) % 2)[..., None])


def pouffe(stage: Stage, at: Vec3, paint: Paint) -> None:
    """Add a pouffe that is knitted in thick ribs."""
    ribs = (np.arange(61) % 2)[:, None]
    stage.add(ball(0.28, 30) * (1 + 0.06 * ribs) * (1, 1, 0.62) + (0, 0, 0.16), paint, at, 0.65 + 0.45 * ribs)


def plant(
    stage: Stage, at: Vec3, height: float, leaf: float, slimness: float = 1.8, trails: bool = False
) -> None:
    random = stage.random
    radius = 0.04 + (0.05 if trails else 0.09) * height
    green = Paint(stage.pick(("4a6636", "3f5c38", "5a7340")), "satin", 0.06)
    with stage.at(*at):
        stage.add(drum(radius, radius * 1.8), Paint(stage.pick(_GLAZES[:4]), "satin"))
        for _ in range(9):
            x, y = random.normal(0, 0.16 * height, 2)
            top = height * stage.between(0.45, 1)
            upright = [(0, 0, radius), (x * 0.2, y * 0.2, top * 0.6), (x, y, top)]
            hanging = [(0, 0, radius), (x * 0.6, -0.1, radius * 3), (x, -0.19, 0), (x * 1.1, -0.2, -top)]
            stem = smoothed(hanging if trails else upright)
            stage.rod(stem, 0.002 + 0.003 * height, Paint("4f4a2e"))
            count = int(1.6 * top / leaf) + 2
            roots = stem[random.integers(len(stem) // 3, len(stem), count)] + random.normal(
                0, 0.012, (count, 3)
            )
            headings = random.normal(size=(count, 3)) * (1, 1, 0.6) + (0, 0, -0.4 if trails else 0.4)
            shade = np.exp(random.normal(0, 0.3, (count, 1, 1, 1)) * (1.3, 1, 0.7))
            stage.add(
                leaves(roots, headings, random.uniform(0.6, 1.2, count) * leaf, slimness), green, tint=shade
            )


def picture(stage: Stage, at: Vec3, width: float, height: float, frame: Paint, inks: Sequence[str]) -> None:
    """Add a landscape of overlapping hills, in a mount. It leans back a little."""
    with stage.at(*at, tilt=-3):
        stage.box((0, 0, 0), (width, 0.025, height), frame)
        stage.box((0, -0.012, 0.016), (width - 0.032, 0.006, height - 0.032), Paint("e4dfd4"), 0.001)
        u, v = spread((-0.5, 0.5), (0, 1), 0.035)
        hills = v * len(inks) + 0.6 * np.sin(u * stage.between(3, 8) + v * 7 + stage.between(0, 6))
        colours = np.array([linear(ink) for ink in inks])[np.clip(hills, 0, len(inks) - 1).astype(int)]
        mount = 0.17 * min(width, height)
        sheet = points(u * (width - 2 * mount), -0.017, mount + v * (height - 2 * mount))
        stage.add(sheet, Paint("ffffff", mottle=0.15), tint=colours)


def shelf_clutter(stage: Stage, width: float, headroom: float) -> None:
    x = 0.025 - width / 2
    while (room := width / 2 - 0.02 - x) > 0.1:
        kind = stage.between(0, 1)
        run = 0.24
        if room < run or kind < 0.16:
            run = min(room, 0.16)
            pot(stage, (x + run / 2, -0.03, 0), min(headroom * stage.between(0.5, 0.8), run * 1.3))
        elif kind < 0.32:
            pot(stage, book_pile(stage, (x + run / 2, -0.02, 0), stage.pick((2, 3, 5))), 0.1)
        elif kind < 0.4:
            picture(
                stage, (x + run / 2, -0.05, 0), 0.16, 0.2, Paint("3a2e26"), ("4d5348", "a08668", "b9c2c6")
            )
        else:
            run = min(room, stage.between(0.22, 0.5))
            books(stage, x, x + run, min(headroom - 0.04, 0.28))
        x += run
