"""Builds a living room on a sunny afternoon, under a skylight."""

from itertools import pairwise

from models.rooms.maker import furniture, lamps, ornaments, outdoors, shell
from models.rooms.maker.floors import floorboards, rug
from models.rooms.maker.furniture import BRASS, IRON, OAK, WALNUT
from models.rooms.maker.shapes import ball, drum, points, spread, swag
from models.rooms.maker.shell import Opening
from models.rooms.maker.stage import Paint, Stage

_PLASTER = Paint("dbd4c7", mottle=0.025)
_SAGE = Paint("8b9486", "satin", mottle=0.03)
_TRIM = Paint("e2ddd2", "satin", mottle=0.02)
_LINEN = Paint("d8cdb9", glow=0.3, mottle=0.03)
_DAYLIGHT = "f4f8ff"
_INKS = (
    ("3f4d55", "7d8b84", "c9b48f", "dcd6c6"),
    ("8f4f38", "c79a62", "e0d4bd"),
    ("2f3d52", "8fa0ab", "d8d2c4"),
)


def living_room() -> Stage:
    stage = Stage(3)
    floorboards(stage, Paint("a38260", "waxed"), 0.13)
    rug(stage, (1.45, 1.6))
    _ceiling(stage)
    for bearing, side in ((0, _garden_side), (90, _sofa_side), (180, _window_side), (270, _hearth_side)):
        with stage.facing(bearing):
            side(stage)
    outdoors.sky(stage, "f2f6ff", "cfe0ff", (2.0, 3.2), 0.7)
    outdoors.garden(stage)
    stage.sun(58, 38, "ffeed6", 7)
    return stage


def _ceiling(stage: Stage) -> None:
    skylights = {Opening(-1.6, -0.4, 1.2, 2.5): 12.5, Opening(0.25, 1.15, 4.15, 5.15): 5.0}
    shell.boarded_ceiling(stage, Paint("e6e2da", glow=0.12, mottle=0.02), OAK, list(skylights))
    with shell.overhead(stage):
        for opening, radiance in skylights.items():
            shell.window(stage, opening, (2, 3), _TRIM, 0.04)
            shell.daylight(stage, opening, "fbfcff", radiance * 0.8)
            x, z = spread(
                (opening.left - 0.3, opening.right + 0.3), (opening.bottom - 0.3, opening.top + 0.3), 0.1
            )
            stage.add(points(x, 0.125, z), Paint("fbfcff", "light", radiance, 0.16))
    lamps.paper_lantern(stage, (0.3, 0.12, 2.42), 0.27)
    lamps.spotlight(stage, 55, 47, "fff0dc")
    lamps.spotlight(stage, -148, 42, "fff0dc")


def _bookcase(stage: Stage, x: float, width: float, heights: tuple[float, ...]) -> None:
    with stage.at(x):
        furniture.shelving(stage, width, heights, OAK, Paint("56604f"))
        for z, above in pairwise(heights):
            with stage.at(0, -0.19, z):
                ornaments.shelf_clutter(stage, width, above - z - 0.03)


def _garden_side(stage: Stage) -> None:
    doors = Opening(0.3, 2.0, 0.12, 2.3)
    shell.wall(stage, _PLASTER, [doors])
    shell.window(stage, doors, (4, 4), _TRIM, 0.03)
    shell.daylight(stage, doors, _DAYLIGHT, 3.4)
    shell.curtain(stage, 0.02, 0.36, _LINEN)
    shell.curtain(stage, 1.9, 2.35, _LINEN)
    stage.rod([(-0.05, -0.15, 2.48), (2.45, -0.15, 2.48)], 0.012, IRON)
    shell.panelling(stage, -3, 0.26, 0.95, _SAGE)
    shell.panelling(stage, 2.04, 3, 0.95, _SAGE)
    with stage.at(y=-0.05):
        _bookcase(stage, -0.6, 0.82, (0.08, 0.4, 0.69, 0.98, 1.3, 1.62, 1.94, 2.2))
        _bookcase(stage, -1.45, 0.82, (0.08, 0.46, 0.8, 1.1, 1.4, 1.7, 1.94, 2.2))
    for start, end in (((-1.86, 1.12), (-1.02, 0.98)), ((-1.02, 0.98), (-0.19, 0.72))):
        lamps.string_of_bulbs(
            stage, swag((start[0], -0.4, start[1]), (end[0], -0.4, end[1]), 0.24, 9), 0.007, 30
        )
    ornaments.plant(stage, (-1.2, -0.24, 2.2), 0.8, 0.08, trails=True)
    with stage.at(0.02, -0.52):
        furniture.side_table(stage, 0.22, 0.5, WALNUT)
        lamps.shaded_lamp(stage, (0, 0.03, 0.5), 0.46, 0.135, Paint("4f6468", "gloss"), 0.1)
        ornaments.cup(stage, (0.13, -0.12, 0.5))
    ornaments.plant(stage, (0.62, -0.55, 0), 1.15, 0.15)
    ornaments.book_pile(stage, (-0.38, -0.58, 0), 7)
    stage.spot_lamp((-0.9, -1.5, 2.6), "fff0dc", 3.5, 34)
    with stage.at(1.6, -0.85, turn=-35):
        furniture.sofa(stage, 1, Paint("8a6042", "satin", mottle=0.22), ["d6cbb6"])
    ornaments.plant(stage, (2.55, -0.5, 0), 1.9, 0.26)
    with stage.at(-2.3, -0.75, turn=40):
        furniture.sofa(stage, 1, Paint("a88d5e"), ["44525c"])
        furniture.blanket(stage, Paint("d9d1c2"))
    lamps.shaded_lamp(stage, (-2.7, -0.28, 0), 1.5, 0.2, BRASS, 0.2)
    ornaments.picture(stage, (-2.3, -0.04, 1.3), 0.45, 0.6, OAK, _INKS[1])


def _sofa_side(stage: Stage) -> None:
    sunny = Opening(-1.9, -0.3, 0.88, 2.3)
    shell.wall(stage, _PLASTER, [sunny])
    shell.window(stage, sunny, (4, 2), _TRIM, 0.14)
    shell.daylight(stage, sunny, _DAYLIGHT, 3.2)
    shell.curtain(stage, -2.25, -1.9, _LINEN)
    shell.curtain(stage, -0.3, 0.02, _LINEN)
    shell.panelling(stage, -3, 3, 0.82, _SAGE)
    for x in (-1.6, -0.62):
        ornaments.plant(stage, (x, -0.06, 0.9), 0.34, 0.09)
    with stage.at(-0.1, -0.64):
        furniture.sofa(stage, 3, Paint("a9a398"), ["96634b", "d8cfbb", "4b5c66", "b59c6a"])
        with stage.at(0.45):
            furniture.blanket(stage, Paint("7a564c"))
    for x, z, width, height, inks in (
        (0.55, 1.1, 0.6, 0.8, 0),
        (1.2, 1.0, 0.42, 0.32, 1),
        (1.2, 1.42, 0.36, 0.46, 2),
    ):
        ornaments.picture(stage, (x, -0.05, z), width, height, WALNUT, _INKS[inks])
    with stage.at(1.35, -0.5):
        furniture.side_table(stage, 0.26, 0.52, OAK)
        lamps.shaded_lamp(stage, ornaments.book_pile(stage, (0, 0.05, 0.52), 2), 0.44, 0.14, BRASS, 0.1)
        lamps.candle(stage, (-0.16, -0.14, 0.52), 0.08)
    ornaments.basket(stage, (-1.45, -0.8, 0), 0.2, 0.36)
    stage.spot_lamp((0.9, -1.6, 2.6), "fff0dc", 4, 32)
    with stage.at(y=-0.05):
        _bookcase(stage, 2.2, 0.9, (0.08, 0.42, 0.76, 1.08))
    ornaments.plant(stage, (2.1, -0.22, 1.08), 0.6, 0.07, trails=True)


def _window_side(stage: Stage) -> None:
    windows = [Opening(-1.75, -0.55, 0.68, 2.35), Opening(0.55, 1.75, 0.68, 2.35)]
    shell.wall(stage, _PLASTER, windows)
    shell.panelling(stage, -3, 3, 0.62, _SAGE)
    for opening in windows:
        shell.window(stage, opening, (2, 3), _TRIM, 0.16)
        shell.daylight(stage, opening, _DAYLIGHT, 3.2)
        shell.curtain(stage, opening.left - 0.25, opening.left + 0.05, _LINEN)
        shell.curtain(stage, opening.right - 0.05, opening.right + 0.25, _LINEN)
        ornaments.plant(stage, (opening.left + 0.3, -0.06, 0.7), 0.4, 0.11)
        ornaments.pot(stage, (opening.right - 0.3, -0.05, 0.7), 0.22)
    with stage.at(1.15, -0.13):
        furniture.radiator(stage, 0.9, _TRIM)
    with stage.at(-0.1, -0.45):
        furniture.sideboard(stage, 1.5, 0.58, WALNUT)
        lamps.shaded_lamp(stage, (0.15, 0.05, 0.58), 0.48, 0.15, Paint("ab7a60", "gloss"), 0.12)
        ornaments.pot(stage, ornaments.book_pile(stage, (0.52, 0, 0.58), 4), 0.14)
        with stage.at(0, 0, 0.58):
            ornaments.books(stage, -0.68, -0.3, 0.24)
        for x, height in ((-0.16, 0.14), (-0.07, 0.08)):
            lamps.candle(stage, (x, -0.1, 0.58), height)
    ornaments.picture(stage, (0, -0.04, 1.3), 0.5, 0.7, OAK, _INKS[2])
    stage.spot_lamp((0.2, -1.7, 2.6), "fff0dc", 5, 32)
    ornaments.plant(stage, (-2.25, -0.7, 0), 1.5, 0.34, 6)
    for x, turn in ((-1.4, 25), (1.55, -40)):
        with stage.at(x, -0.8, turn=turn):
            furniture.bentwood_chair(stage, OAK)
    ornaments.plant(stage, (2.35, -0.55, 0), 1.4, 0.17)


def _hearth_side(stage: Stage) -> None:
    shell.wall(stage, _PLASTER)
    shell.panelling(stage, -3, 3, 0.95, _SAGE)
    stage.box((0, -0.15, 0.78), (1.4, 0.4, 1.97), _PLASTER)
    stage.box((0, -0.06, 0), (1.2, 0.06, 0.8), Paint("3a302b"))
    stage.box((0, -0.35, 0), (1.5, 0.6, 0.04), Paint("55534f", "satin"))
    for x in (-0.55, 0.55):
        stage.box((x, -0.18, 0), (0.3, 0.42, 0.98), _TRIM, 0.012)
    stage.box((0, -0.3, 0.76), (1.3, 0.16, 0.22), _TRIM)
    stage.box((0, -0.3, 0.98), (1.55, 0.34, 0.05), OAK, 0.012)
    for x, y, height in ((-0.22, -0.3, 0.26), (-0.08, -0.22, 0.42), (0.05, -0.34, 0.18), (0.2, -0.25, 0.33)):
        lamps.candle(stage, (x, y, 0.04), height)
    stage.point_lamp((0, -0.3, 0.52), "ffb870", 0.05)
    lamps.string_of_bulbs(stage, swag((-0.75, -0.49, 1), (0.75, -0.49, 1), 0.16, 13), 0.007, 26)
    ornaments.picture(stage, (0.1, -0.41, 1.03), 0.85, 0.68, BRASS, _INKS[0])
    ornaments.plant(stage, (-0.58, -0.4, 1.03), 0.4, 0.07)
    ornaments.pot(stage, (0.63, -0.41, 1.03), 0.2)
    with stage.at(y=-0.05):
        _bookcase(stage, 1.3, 1.0, (0.08, 0.44, 0.76, 1.08, 1.4, 1.75))
        _bookcase(stage, -1.3, 1.0, (0.08, 0.4, 0.72, 1.04, 1.4, 1.75))
    ornaments.basket(stage, (-0.95, -0.65, 0), 0.22, 0.34)
    for _ in range(6):
        with stage.at(-0.95, -0.65, 0.1, stage.between(0, 360), stage.between(10, 24)):
            stage.add(drum(0.04, 0.42), Paint("8d7458", mottle=0.3), (0.06, 0, 0))
    ornaments.pouffe(stage, (0.95, -0.8, 0), Paint("b9ab94", mottle=0.12))
    stage.box((-2.3, -0.05, 0), (0.8, 0.08, 2.05), _TRIM)
    shell.casing(stage, Opening(-2.74, -1.86, 0, 2.08), _TRIM)
    stage.add(ball(0.028), BRASS, (-2.0, -0.13, 1))
