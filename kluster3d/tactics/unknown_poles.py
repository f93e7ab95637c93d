"""A photograph shows no poles. But the table lay still, and only some arrangements of them allow that."""

from dataclasses import dataclass
from math import exp

from kluster3d.formats.scene import Scene, SetSection
from kluster3d.model.furnishings import SURFACE_FRICTION
from kluster3d.model.geometry import MM, vec2
from kluster3d.model.random_stream import RandomStream
from kluster3d.model.table import Layout, Table
from kluster3d.model.tracing import Tracing
from kluster3d.record.tracings import attitudes_for, scene_for, stones_for
from kluster3d.stones.sets import StoneSet
from kluster3d.stones.stances import resting_pose
from kluster3d.tactics.field import stone_loads
from kluster3d.tactics.still_table import StillTable

_STILL_BELOW = 0.92  # of the load that would move a stone
_LENIENCE = 0.04  # A tracing is a little off, so an arrangement is only less likely for so much more load.
_NEARLY_STILL_BELOW = 1.25
_MOST_COUNTED = 5
_FIRST_SWEEPS = 8  # over all the stones, before any arrangement is kept
_TABLE = Table(1.0, SURFACE_FRICTION["oak"])


@dataclass(frozen=True)
class Arrangements:
    scenes: list[Scene]  # the calmest first
    restless: tuple[int, ...]  # the traced stones that would move even then
    is_nearly_still: bool  # so nearly that the stand-ins, or the tracing's error, may be the cause


def arrangements_of(tracing: Tracing, stone_set: SetSection, count: int) -> Arrangements:
    """Draw so many arrangements of what is unknown, each as often as it would leave the table still.

    It changes one stone after another, and keeps each change with a chance that follows from the loads.
    """
    stones = StoneSet(stone_set, ())
    ids = stones_for(tracing, stones)
    attitudes = [
        attitudes_for(traced, stones[stone].shape) for stone, traced in zip(ids, tracing.stones, strict=True)
    ]
    poses = [
        [resting_pose(stones[stone].shape, attitude, vec2(traced.at_mm, MM)) for attitude in own]
        for stone, traced, own in zip(ids, tracing.stones, attitudes, strict=True)
    ]

    def loads_of(picks: list[int]) -> list[float]:
        lying = {stone: own[pick] for stone, own, pick in zip(ids, poses, picks, strict=True)}
        loads = stone_loads(StillTable(stones, Layout(lying, (), False), _TABLE))
        return [max(loads[stone].sliding, loads[stone].tipping) for stone in ids]

    def overload(picks: list[int]) -> float:
        return sum(min(max(load, _STILL_BELOW), _MOST_COUNTED) - _STILL_BELOW for load in loads_of(picks))

    random = RandomStream("poles")
    unknown = [index for index, own in enumerate(attitudes) if len(own) > 1]
    picks = [random.index(len(own)) for own in attitudes]
    present = overload(picks)
    drawn = []
    for sweep in range(_FIRST_SWEEPS + count if unknown else 1):
        lenience = _LENIENCE * 2 ** max(0, _FIRST_SWEEPS - 1 - sweep)  # At first it roams more freely.
        for index in unknown:
            choices = len(attitudes[index])
            changed = [
                *picks[:index],
                (picks[index] + 1 + random.index(choices - 1)) % choices,
                *picks[index + 1 :],
            ]
            other = overload(changed)
            if random.between(0, 1) < 1 / (1 + exp(min((other - present) / lenience, 50))):
                picks, present = changed, other
        drawn.append((present, picks))
    kept = [picks for _, picks in sorted(drawn[-count:])]
    scenes = [
        scene_for(tracing, stone_set, stones, [own[pick] for own, pick in zip(attitudes, picks, strict=True)])
        for picks in kept
    ]
    loads = loads_of(kept[0])
    restless = tuple(index for index, load in enumerate(loads) if load >= 1)
    return Arrangements(scenes, restless, max(loads, default=0) < _NEARLY_STILL_BELOW)
