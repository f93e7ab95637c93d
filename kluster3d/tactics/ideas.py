"""The placements that the search considers, each with the danger map's guess at its chance of a fault."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from typing import get_args

from kluster3d.formats.scene import Place
from kluster3d.model.geometry import MM
from kluster3d.model.stance import Attitude
from kluster3d.model.teachings import Tool
from kluster3d.tactics.candidates import slid_in
from kluster3d.tactics.position import FLAT, Position
from kluster3d.tactics.sites import Sites, leaning_sites, open_sites

TOOLS: frozenset[Tool] = frozenset(get_args(Tool))

_SAFE_CHANCE = 0.97  # of a clean placement, by the map
_SAFE_APART = 28 * MM  # Nearer spots are the same idea twice.
_RISKY_APART = 12 * MM
_RISKY_SPOTS = 3  # for each way up
_TURNS_OF_A_STANDING_STONE = 4
_SLIDES = 2


@dataclass(frozen=True)
class Idea:
    move: Place
    fault_chance: float
    tool: Tool | None = None


def ideas(position: Position, stones: list[int], tools: Collection[Tool], spots: int) -> list[Idea]:
    """Return safe placements of the strongest stone that has any, or else the weakest's least bad ones.

    `stones` begins with the weakest. Those are kept for the tight places that are to come.
    """
    for stone in dict.fromkeys((stones[-1], stones[len(stones) // 2], stones[0])):
        flat = [open_sites(position, stone, face) for face in FLAT]
        safe = [idea for sites in flat for idea in _safe(sites, spots)]
        if safe and "standing" in tools and not position.is_solo and len(position.hand) > 1:
            for attitude in standing_attitudes(position, stone):
                safe += _safe(open_sites(position, stone, attitude), spots // 2, "standing")
        if safe:
            return safe
    return _last_resorts(position, flat, tools)


def _last_resorts(position: Position, flat: list[Sites], tools: Collection[Tool]) -> list[Idea]:
    stone = flat[0].stone
    found = _least_bad(flat, _RISKY_SPOTS)
    if "pushing" in tools and len(position.lying):
        found += [
            Idea(slid_in(position, idea.move), idea.fault_chance, "pushing") for idea in found[:_SLIDES]
        ]
    if "leaning" in tools:
        found += _least_bad([leaning_sites(position, stone, face) for face in FLAT], 1, "leaning")
    if "standing" in tools:
        upright = [open_sites(position, stone, attitude) for attitude in standing_attitudes(position, stone)]
        found += _least_bad(upright, 1, "standing")[:2]
    return found


def _safe(sites: Sites, count: int, tool: Tool | None = None) -> Iterator[Idea]:
    return (Idea(move, 0.0, tool) for move, _ in sites.best(count, _SAFE_APART, _SAFE_CHANCE))


def _least_bad(all_sites: list[Sites], count: int, tool: Tool | None = None) -> list[Idea]:
    found = (
        Idea(move, 1 - chance, tool)
        for sites in all_sites
        for move, chance in sites.best(count, _RISKY_APART)
    )
    return sorted(found, key=lambda idea: idea.fault_chance)


def standing_attitudes(position: Position, stone: int) -> Iterator[Attitude]:
    """Yield ways to stand a stone, with its pole turned evenly round the table, each on its next side."""
    sides = len(position.situation.stones[stone].shape.sides)
    first_yaw_deg = position.rng("standing").between(-180, -90)
    for index in range(_TURNS_OF_A_STANDING_STONE):
        yaw_deg = round(first_yaw_deg + index * 360 / _TURNS_OF_A_STANDING_STONE)
        yield Attitude("edge", "north", yaw_deg, side=index % sides if sides else None)
