"""Builds a café in the evening: brick, bottles and bulbs, with the blue dusk outside."""

from itertools import pairwise

import numpy as np

from kluster3d.model.geometry import Vec3
from models.rooms.maker import furniture, lamps, ornaments, outdoors, shell
from models.rooms.maker.floors import herringbone
from models.rooms.maker.furniture import BRASS, IRON, OAK, STEEL, WALNUT
from models.rooms.maker.lamps import TUNGSTEN
from models.rooms.maker.shapes import ball, drum, lathe, swag
from models.rooms.maker.shell import Opening
from models.rooms.maker.stage import Paint, Stage

_GREEN = Paint("43605a", "satin", mottle=0.05)
_LEATHER = Paint("7f4c36", "satin", mottle=0.15)
_OPAL = "ffeedb"


def cafe() -> Stage:
    stage = Stage(5)
    herringbone(stage, Paint("725a48", "waxed", mottle=0.1), 0.17)
    _ceiling(stage)
    for bearing, side in ((0, _bar_side), (90, _street_side), (180, _bench_side), (270, _counter_side)):
        with stage.facing(bearing):
            side(stage)
            stage.point_lamp((stage.between(-1, 1), -1.1, 1.75), _OPAL, 0.55)
    outdoors.sky(stage, "a9bde6", "93a8d2", (0.7, 1.3), 0.25)
    outdoors.street_at_dusk(stage)
    return stage


def _ceiling(stage: Stage) -> None:
    skylight = Opening(-0.15, 1.25, 1.3, 3.6)
    shell.boarded_ceiling(stage, Paint("c9c0b2", glow=0.1), WALNUT, [skylight])
    with shell.overhead(stage):
        shell.window(stage, skylight, (3, 4), _GREEN, 0.04)
    with stage.facing(-40, 0):
        for index in range(7):
            angle = index * np.pi / 3 + 0.3
            reach = 0.31 if index < 6 else 0.0  # six globes ring the seventh
            x = reach * np.cos(angle)
            up = reach * np.sin(angle)
            at = np.array([x, 1.17 - 0.79 * up, 1.5 + 0.62 * up]) * stage.between(0.9, 1.06) + (0, 0, 0.74)
            lamps.globe_pendant(stage, tuple(at), stage.between(0.125, 0.15), _OPAL, 19)
        stage.point_lamp((0, 1.1, 1.9), _OPAL, 1.2)
    for x, y in ((0.9, -1.5), (-0.7, -1.9), (2.0, 0.5)):
        lamps.globe_pendant(stage, (x, y, 2.05), 0.17, _OPAL, 14)
        stage.point_lamp((x, y, 2.0), _OPAL, 0.55)
    corners = [(-2.9, -2.6), (2.9, -1.6), (-2.9, -0.4), (2.9, 0.9), (-0.4, 2.9), (2.9, 2.6)]
    for start, end in pairwise(corners):
        lamps.string_of_bulbs(stage, swag((*start, 2.58), (*end, 2.58), 0.28, 16), 0.022, 26)
    for bearing in (-12, -52, 52, 95, 160, 205, 262):
        with stage.facing(bearing, stage.between(1.5, 1.9)):
            stage.spot_lamp((0, 0, 2.5), "ffe2bd", stage.between(5, 11), 14)
    lamps.spotlight(stage, 40, 44, _OPAL)
    lamps.spotlight(stage, -130, 48, _OPAL)


def _brick_wall(stage: Stage, windows: list[Opening]) -> None:
    shell.wall(stage, Paint("8f8476"), windows)
    shell.bricks(stage, Paint("a07e68", mottle=0.16), 0.24, windows)
    for opening in windows:
        left, right, bottom, _ = opening
        shell.window(stage, opening, (round((right - left) / 0.55), 3), _GREEN, 0.14)
        shell.daylight(stage, opening, "9db8ee", 0.9)
        shell.panelling(stage, left - 0.05, right + 0.05, bottom - 0.04, _GREEN)
        lamps.string_of_bulbs(stage, swag((left, -0.08, 2.1), (right, -0.08, 2.1), 0.3, 9), 0.018, 22)


def _table_for_two(stage: Stage, at: Vec3, turn: float, chairs: tuple[int, ...] = (-1, 1)) -> None:
    with stage.at(*at, turn):
        furniture.bistro_table(stage, 0.68)
        lamps.candle(stage, (0.02, -0.08, 0.68), stage.between(0.05, 0.11))
        stage.point_lamp((0.02, -0.08, 0.86), "ffb870", 0.025)
        ornaments.cup(stage, (-0.17, -0.05, 0.68))
        ornaments.plant(stage, (0.14, 0.1, 0.68), 0.17, 0.05)
        for side in chairs:
            with stage.at(side * 0.46, turn=-side * 90 + stage.between(-25, 25)):
                furniture.bentwood_chair(stage, WALNUT)


def _bar_side(stage: Stage) -> None:
    _brick_wall(stage, [Opening(0.3, 2.5, 0.42, 2.35)])
    with stage.at(-0.85, -0.22):
        furniture.sideboard(stage, 1.9, 0.52, _GREEN)
    for x in (-1.32, -0.38):
        with stage.at(x):
            furniture.shelving(stage, 0.92, (0.55, 0.9, 1.25, 1.6, 1.95), WALNUT, None)
            for z in (0.55, 0.9, 1.25, 1.6):
                ornaments.bottles(stage, -0.39, 0.4, z, -0.21)
    for z in (0.86, 1.21, 1.56, 1.91):
        with stage.at(-0.85, -0.09, z, tilt=90):
            stage.panel_lamp((0, 0, 0), (1.8, 0.04), TUNGSTEN, 14)
    lamps.string_of_bulbs(stage, swag((-0.84, -0.36, 1.22), (0.2, -0.2, 1.1), 0.3, 9), 0.008, 34)
    lamps.string_of_bulbs(stage, swag((0.2, -0.2, 1.1), (1.5, -0.1, 1.3), 0.36, 10), 0.008, 34)
    lamps.string_of_bulbs(stage, swag((-1.75, -0.45, 0.6), (0.3, -0.4, 0.66), 0.1, 15), 0.007, 34)
    ornaments.plant(stage, (-1.4, -0.2, 1.95), 0.7, 0.08, trails=True)
    _table_for_two(stage, (0.85, -0.75, 0), -10)
    lamps.dome_pendant(stage, (0.7, -0.8, 1.62), 2.2)
    lamps.dome_pendant(stage, (-0.7, -0.9, 1.75), 4)
    ornaments.plant(stage, (2.2, -0.6, 0), 1.7, 0.22)
    stage.box((-2.35, -0.03, 0.85), (0.8, 0.04, 1.1), OAK)
    stage.box((-2.35, -0.05, 0.9), (0.7, 0.02, 1.0), Paint("2b2e2d", mottle=0.2))
    for z in np.arange(1, 1.8, 0.09):
        stage.box((-2.4, -0.06, z), (stage.between(0.25, 0.5), 0.004, 0.018), Paint("bdb9ae"))
    for x in (-1.5, -0.95):
        with stage.at(x, -0.95):
            furniture.stool(stage, 0.66, IRON, _LEATHER)


def _street_side(stage: Stage) -> None:
    _brick_wall(stage, [Opening(-2.4, -0.3, 0.42, 2.35), Opening(0.3, 2.4, 0.42, 2.35)])
    for x in (-1.3, 1.2):
        _table_for_two(stage, (x, -0.7, 0), x * 8)
        lamps.dome_pendant(stage, (x, -0.85, 1.55), 2.4)
        lamps.string_of_bulbs(stage, swag((x - 1, -0.1, 1.15), (x + 1.1, -0.1, 1.2), 0.3, 14), 0.008, 30)
    with stage.at(0, -0.35):
        furniture.side_table(stage, 0.2, 0.55, WALNUT)
        lamps.shaded_lamp(stage, (0, 0, 0.55), 0.45, 0.14, BRASS, 0.16)
    ornaments.plant(stage, (2.45, -0.55, 0), 1.4, 0.32, 6)


def _bench_side(stage: Stage) -> None:
    shell.wall(stage, Paint("bfa987"))
    shell.panelling(stage, -3, 3, 1.0, _GREEN)
    stage.box((0, -0.3, 0), (4.4, 0.46, 0.33), WALNUT)
    stage.box((0, -0.32, 0.33), (4.4, 0.54, 0.12), _LEATHER, 0.05)
    for x in np.arange(-2.12, 2.2, 0.16):
        stage.box((x, -0.12, 0.44), (0.165, 0.13, 0.44), _LEATHER, 0.055)
    for x in (-1.45, 0, 1.45):
        _table_for_two(stage, (x, -0.85, 0), 0, (1,))
        with stage.at(x - 0.45, -0.32, 0.45, tilt=-18, roll=stage.between(-9, 9)):
            furniture.cushion(stage, 0.38, Paint(stage.pick(("c29b52", "d2c4a8", "56706a"))))
        ornaments.picture(
            stage, (x, -0.04, 1.12), stage.between(0.5, 0.8), 0.85, IRON, ("26343c", "a5522f", "d9b36a")
        )
    for x in (-2.2, -0.72, 0.72, 2.2):
        stage.add(ball(0.07), Paint(_OPAL, "light", 7), (x, -0.16, 1.42))
        stage.rod([(x, 0, 1.28), (x, -0.16, 1.3), (x, -0.16, 1.36)], 0.01, BRASS)
        stage.point_lamp((x, -0.22, 1.44), TUNGSTEN, 0.2)
    lamps.string_of_bulbs(stage, swag((-2.2, -0.13, 1.03), (2.2, -0.13, 1.03), 0.05, 26), 0.007, 26)


def _espresso_machine(stage: Stage, at: Vec3) -> None:
    with stage.at(*at):
        stage.box((0, 0, 0), (0.7, 0.44, 0.06), STEEL, 0.015)
        stage.box((0, 0.08, 0), (0.66, 0.25, 0.3), IRON)
        stage.box((0, 0, 0.27), (0.7, 0.42, 0.135), STEEL, 0.05)
        for x in (-0.2, 0, 0.2):
            stage.add(drum(0.04, 0.09), STEEL, (x, -0.15, 0.18))
            ornaments.cup(stage, (x, -0.14, 0.06))


def _counter_side(stage: Stage) -> None:
    _brick_wall(stage, [])
    with stage.at(0.5, -0.75):
        shell.panelling(stage, -1.4, 1.4, 0.86, _GREEN)
        stage.box((0, 0.16, 0.87), (2.95, 0.6, 0.045), OAK, 0.015)
        stage.rod([(-1.4, -0.16, 0.18), (1.4, -0.16, 0.18)], 0.018, BRASS)
        with stage.at(0, -0.1, 0.84, tilt=90):
            stage.panel_lamp((0, 0, 0), (2.7, 0.03), TUNGSTEN, 14)
        lamps.string_of_bulbs(stage, swag((-1.4, -0.16, 0.86), (1.4, -0.16, 0.86), 0.1, 18), 0.007, 26)
        _espresso_machine(stage, (0.55, 0.2, 0.915))
        for x in (0.3, 0.46, 0.62, 0.78):
            ornaments.cup(stage, (x, 0.06, 1.32))
        for x in (-0.55, -0.15):
            stage.add(
                lathe([(0.07, 0), (0.015, 0.02), (0.015, 0.08), (0.15, 0.09)]),
                Paint("e8e4dc", "gloss"),
                (x, 0, 0.915),
            )
            stage.add(drum(0.11, 0.08), Paint(stage.pick(("c99a5b", "5c3622", "e2cfa8"))), (x, 0, 1.005))
        lamps.shaded_lamp(stage, (-1.15, 0.05, 0.915), 0.4, 0.13, BRASS, 0.14)
        ornaments.bottles(stage, 1.05, 1.35, 0.915, 0.05)
        for x in (-0.9, -0.1, 0.7):
            with stage.at(x, -0.38, turn=x * 30):
                furniture.stool(stage, 0.64, IRON, _LEATHER)
            lamps.dome_pendant(stage, (x, -0.1, 1.8), 1.5)
    for z in (1.35, 1.72):
        stage.point_lamp((2.2 * z - 2.9, -0.4, z + 0.3), TUNGSTEN, 0.2)
        stage.box((0.5, -0.12, z - 0.035), (2.6, 0.24, 0.035), OAK)
        ornaments.bottles(stage, -0.7, 1.7, z, -0.12)
    with stage.at(-1.7):
        furniture.shelving(stage, 1.0, (0.1, 0.45, 0.8, 1.15, 1.5), WALNUT, None)
        for z in (0.1, 0.45, 0.8, 1.15):
            with stage.at(0, -0.19, z):
                ornaments.shelf_clutter(stage, 1.0, 0.32)
    lamps.shaded_lamp(stage, (-2.45, -0.55, 0), 1.25, 0.18, BRASS, 0.3)
