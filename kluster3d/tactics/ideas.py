"""The placements that the search considers, each with the danger map's guess at its chance of a fault."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from typing import Literal, get_args

import numpy as np

from kluster3d.formats.scene import Place
from kluster3d.model.geometry import MM
from kluster3d.model.stance import Attitude
from kluster3d.tactics.candidates import slid_in
from kluster3d.tactics.danger import DangerSurvey
from kluster3d.tactics.position import FLAT, Position, placing

Tool = Literal["standing", "pushing", "cord"]
TOOLS: frozenset[Tool] = frozenset(get_args(Tool))

SAFE_CHANCE = 0.97  # of a clean placement, by the map
_SAFE_APART = 28 * MM  # Nearer spots are the same idea twice.
_RISKY_APART = 14 * MM
_RISKY_SPOTS = 3
_TURNS_OF_A_STANDING_STONE = 3


@dataclass(frozen=True)
class Idea:
    move: Place
    fault_chance: float


def ideas(position: Position, stones: list[int], tools: Collection[Tool], spots: int) -> list[Idea]:
    """Return safe placements of the strongest stone that has any, or else the weakest's least bad ones.

    `stones` begins with the weakest. Those are kept for the tight places that are to come.
    """
    for stone in dict.fromkeys((stones[-1], stones[len(stones) // 2], stones[0])):
        maps = {face: position.danger(stone, face) for face in FLAT}
        safe = [idea for face in FLAT for idea in _safe(stone, face, maps[face], spots)]
        if safe and "standing" in tools and not position.is_solo and len(position.hand) > 1:
            for attitude in _standing(position, stone):
                safe += _safe(stone, attitude, position.danger(stone, attitude), spots // 2)
        if safe:
            return safe
    risky = [idea for face in FLAT for idea in _least_bad(stones[0], face, maps[face])]
    risky.sort(key=lambda idea: idea.fault_chance)
    if "pushing" in tools and len(position.lying):
        risky += [Idea(slid_in(position, idea.move), idea.fault_chance) for idea in risky[:2]]
    return risky


def _safe(stone: int, attitude: Attitude, danger: DangerSurvey, count: int) -> Iterator[Idea]:
    chances = danger.clean_chances
    for at, _ in danger.peaks(np.where(chances > SAFE_CHANCE, chances, 0), count, _SAFE_APART):
        yield Idea(placing(stone, attitude, at), 0.0)


def _least_bad(stone: int, attitude: Attitude, danger: DangerSurvey) -> Iterator[Idea]:
    chances = danger.clean_chances
    for at, cell in danger.peaks(chances, _RISKY_SPOTS, _RISKY_APART):
        yield Idea(placing(stone, attitude, at), 1 - float(chances[cell]))


def _standing(position: Position, stone: int) -> Iterator[Attitude]:
    """Yield ways to stand a stone, with its pole turned evenly round the table, each on its next side."""
    sides = len(position.situation.stones[stone].shape.sides)
    first_yaw_deg = position.rng("standing").between(-180, -60)
    for index in range(_TURNS_OF_A_STANDING_STONE):
        yaw_deg = round(first_yaw_deg + index * 360 / _TURNS_OF_A_STANDING_STONE)
        yield Attitude("edge", "north", yaw_deg, side=index % sides if sides else None)
