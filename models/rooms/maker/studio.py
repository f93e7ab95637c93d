"""Builds a photographer's studio, painted dark or white."""

from dataclasses import dataclass

import numpy as np

from models.rooms.maker import equipment, furniture, lamps, ornaments, shell
from models.rooms.maker.equipment import Softbox
from models.rooms.maker.floors import floorboards
from models.rooms.maker.furniture import IRON, STEEL
from models.rooms.maker.shapes import drum, points, smoothed, swag
from models.rooms.maker.stage import CEILING, Paint, Stage


@dataclass(frozen=True)
class Scheme:
    wall: str
    ceiling: Paint
    floor: str
    grain: float
    wood: Paint
    papers: tuple[str, str, str]
    sofa: Paint
    bulbs: str
    softboxes: tuple[Softbox, ...]
    wash: float  # the intensity of the lamps that light the walls


DARK = Scheme(
    "8b8c8f",
    Paint("9a9b9e", glow=0.4),
    "5d5853",
    0.15,
    Paint("937a60", "satin", mottle=0.16),
    ("6c777e", "a9805f", "cfcac0"),
    Paint("7a553c", "satin", mottle=0.22),
    lamps.TUNGSTEN,
    (
        Softbox(-44, 50, 1.9, (1.15, 0.85), 12.5),
        Softbox(112, 27, 2.3, (0.4, 1.4), 6),
        Softbox(-105, 20, 2.4, (0.3, 1.2), 4),
        Softbox(34, 25, 2.6, (1.3, 0.3), 7),
        Softbox(-165, 33, 2.4, (1.4, 1.0), 3.4),
        Softbox(150, 80, 1.5, (0.8, 0.5), 1.7),
    ),
    0.9,
)
WHITE = Scheme(
    "e4e4e4",
    Paint("cdcdcd", glow=0.05, mottle=0.02),
    "d8d8d8",
    0.03,
    Paint("d5d2cd", "satin"),
    ("efefef", "c4c4c4", "e2e2e2"),
    Paint("c6c5c3"),
    "fff6ea",
    (
        Softbox(-36, 56, 1.85, (1.15, 0.95), 8.5),
        Softbox(100, 30, 2.3, (0.7, 1.2), 3),
        Softbox(-108, 28, 2.3, (0.7, 1.2), 2.4),
        Softbox(172, 33, 2.4, (1.4, 1.0), 2.4),
    ),
    1.2,
)


def studio(scheme: Scheme) -> Stage:
    stage = Stage(8)
    floorboards(stage, Paint(scheme.floor, "waxed"), scheme.grain)
    shell.boarded_ceiling(stage, scheme.ceiling, IRON)
    for bearing, side in ((0, _set_side), (90, _desk_side), (180, _sofa_side), (270, _store_side)):
        with stage.facing(bearing):
            shell.wall(stage, Paint(scheme.wall), [])
            shell.bricks(stage, Paint(scheme.wall, mottle=0.04), 0.04)
            stage.point_lamp((0.3, -0.9, 1.7), "ffffff", scheme.wash)
            for x in (-1.5, 0, 1.4):
                stage.spot_lamp((x, -1.15, 2.5), scheme.bulbs if x else "ffffff", stage.between(7, 18), 24)
            side(stage, scheme)
    for softbox in scheme.softboxes:
        equipment.softbox(stage, softbox)
    for bearing, elevation in ((62, 52), (-128, 45)):
        lamps.spotlight(stage, bearing, elevation, "ffffff")
    for bearing, elevation in ((70, 18), (-72, 24), (140, 22)):
        equipment.flag(stage, bearing, elevation)
    for bearing in (-42, 40, 112, -160):
        with stage.facing(bearing, 0):
            equipment.cable(stage, Paint(stage.pick(("18181a", "18181a", scheme.papers[1])), "satin"))
        with stage.facing(bearing + 22, stage.between(1.3, 2)):
            equipment.tape_mark(stage, stage.pick(scheme.papers))
    return stage


def _paper_rolls(stage: Stage, x: float, scheme: Scheme) -> None:
    for index in range(6):
        with stage.at(x + index * 0.11, -0.3, tilt=-6, roll=stage.between(-2, 2)):
            stage.add(drum(0.045, stage.between(1.2, 2.2)), Paint(stage.pick(scheme.papers)))


def _set_side(stage: Stage, scheme: Scheme) -> None:
    y, z = smoothed(smoothed([(-0.2, 2.5), (-0.2, 0.6), (-0.2, 0.004), (-0.8, 0.004), (-1.25, 0.004)])).T[
        ..., None
    ]
    stage.add(points(np.linspace(-1.05, 0.75, 40), y, z), Paint(scheme.papers[0], mottle=0.04))
    stage.point_lamp((-0.1, -0.62, 0.55), "ffffff", 0.45)
    for index, paper in enumerate(scheme.papers):
        with stage.at(-1.1, -0.16, CEILING - 0.22 - 0.13 * index, roll=90):
            stage.add(drum(0.05, 1.9), Paint(paper), (0, -0.1 * index, 0))
    equipment.work_lamp(stage, (0.38, -0.55, 0.7), scheme.bulbs)
    with stage.at(-0.5, -0.75):
        furniture.stool(stage, 0.6, scheme.wood, scheme.wood)
        ornaments.plant(stage, (0, 0, 0.61), 0.36, 0.07)
    _paper_rolls(stage, 0.95, scheme)
    equipment.case(stage, (1.3, -0.8, 0), (0.6, 0.4, 0.4), Paint(scheme.papers[0], "satin"))
    equipment.case(stage, (1.3, -0.8, 0.4), (0.45, 0.32, 0.22), scheme.wood)
    equipment.work_lamp(stage, (2.0, -0.7, 1.0), "ffffff")
    lamps.string_of_bulbs(stage, swag((0.7, -0.4, 0.8), (2.9, -0.15, 1.3), 0.4, 14), 0.009, 22)
    with stage.at(-1.55, -0.6, tilt=-12):
        for x in (-0.2, 0.2):
            stage.box((x, 0, 0), (0.03, 0.07, 2), scheme.wood)
        for rung in np.arange(0.25, 2, 0.27):
            stage.box((0, 0, rung), (0.4, 0.08, 0.025), scheme.wood)
    ornaments.plant(stage, (-2.4, -0.55, 0), 1.5, 0.22)
    lamps.string_of_bulbs(stage, swag((-1.35, -0.45, 1.1), (-0.55, -0.5, 0.62), 0.2, 9), 0.008, 26)


def _desk_side(stage: Stage, scheme: Scheme) -> None:
    with stage.at(-0.3, -0.42):
        furniture.legs(stage, 1.6, 0.6, 0.66, IRON)
        stage.box((0, 0, 0.65), (1.7, 0.65, 0.035), scheme.wood)
        stage.box((0, 0.1, 0.76), (0.62, 0.03, 0.38), IRON)
        stage.box((0, 0.13, 0.68), (0.08, 0.03, 0.2), STEEL)
        for x, z in np.mgrid[-0.21:0.22:0.14, 0.78:1.1:0.115].reshape(2, -1).T:
            stage.box((x, 0.08, z), (0.125, 0.004, 0.1), Paint(stage.pick(scheme.papers), "light", 1))
        lamps.shaded_lamp(stage, (0.62, 0.1, 0.685), 0.42, 0.12, STEEL, 0.06)
        ornaments.cup(stage, ornaments.book_pile(stage, (-0.6, -0.05, 0.685), 4))
        with stage.at(0.15, -0.5, turn=150):
            furniture.bentwood_chair(stage, IRON)
    for x in (-1, -0.35, 0.3):
        ornaments.picture(stage, (x, -0.05, 1.3), 0.5, 0.65, IRON, ("2a2a2a", "777777", "c8c8c8"))
    with stage.at(1.6, -0.3):
        furniture.sideboard(stage, 1.2, 0.72, scheme.wood)
        ornaments.plant(stage, (0.3, 0, 0.72), 0.45, 0.1)
    equipment.work_lamp(stage, (-1.35, -0.6, 0.85), scheme.bulbs)
    equipment.reflector(stage, (-1.95, -0.4, 0), "dcdcdc")


def _sofa_side(stage: Stage, scheme: Scheme) -> None:
    shell.curtain(stage, -2.6, -1, Paint(scheme.papers[2]))
    with stage.at(0.4, -0.55):
        furniture.sofa(stage, 2, scheme.sofa, scheme.papers[::2])
    lamps.string_of_bulbs(stage, swag((-0.9, -0.06, 1.3), (2.2, -0.06, 1.35), 0.36, 18), 0.009, 22)
    ornaments.plant(stage, (1.65, -0.55, 0), 1.3, 0.3, 6)
    equipment.case(stage, (-0.85, -0.6, 0), (0.5, 0.4, 0.5), scheme.wood)
    equipment.work_lamp(stage, (-1.5, -0.7, 0.9), scheme.bulbs)
    _paper_rolls(stage, 2.1, scheme)


def _store_side(stage: Stage, scheme: Scheme) -> None:
    heights = (0.1, 0.48, 0.84, 1.2, 1.56, 1.9)
    for x in (-1.1, -0.05, 1.0):
        with stage.at(x, -0.02):
            furniture.shelving(stage, 1.0, heights, scheme.wood, None)
            for z in heights[:-1]:
                for slot in (-0.32, 0, 0.32):
                    paint = Paint(stage.pick((*scheme.papers, scheme.wall, "333335")), "satin")
                    size = (stage.between(0.16, 0.28), 0.22, stage.between(0.1, 0.28))
                    if stage.between(0, 1) < 0.6:
                        equipment.case(stage, (slot, -0.17, z), size, paint)
                    else:
                        ornaments.pot(stage, (slot, -0.2, z), size[0])
    equipment.work_lamp(stage, (-1.75, -0.7, 0.9), scheme.bulbs)
    equipment.reflector(stage, (-2.25, -0.4, 0), scheme.papers[1])
    _paper_rolls(stage, 1.75, scheme)
