"""A photograph shows no poles. But the table lay still, and only some arrangements of them allow that."""

from dataclasses import dataclass
from math import exp

from kluster3d.formats.scene import Scene, SetSection
from kluster3d.model.geometry import MM, Pose, vec2
from kluster3d.model.random_stream import RandomStream
from kluster3d.model.stance import Pole, opposite
from kluster3d.model.table import SURFACE_FRICTION, Layout, Table
from kluster3d.model.tracing import Tracing
from kluster3d.record.tracings import attitude_for, scene_for, stones_for
from kluster3d.stones.sets import StoneSet
from kluster3d.stones.stances import resting_pose
from kluster3d.tactics.field import stone_loads
from kluster3d.tactics.still_table import StillTable

_POLES: tuple[Pole, Pole] = "north", "south"
_STILL_BELOW = 0.92  # of the load that would move a stone
_LENIENCE = 0.04  # A tracing is a little off, so an arrangement is only less likely for so much more load.
_FIRST_SWEEPS = 3  # over all the stones, before any arrangement is kept
_TABLE = Table(1.0, SURFACE_FRICTION["oak"])


@dataclass(frozen=True)
class Arrangements:
    scenes: list[Scene]  # the calmest first
    can_lie_still: bool


def arrangements_of(tracing: Tracing, stone_set: SetSection, count: int) -> Arrangements:
    """Draw so many arrangements of the unknown poles, each as often as it would leave the table still.

    It flips one stone after another, and keeps each flip with a chance that follows from the loads.
    """
    stones = StoneSet(stone_set, ())
    ids = stones_for(tracing, stones)
    poses: list[dict[Pole, Pose]] = [
        {
            pole: resting_pose(
                stones[stone].shape, attitude_for(traced, stones[stone].shape, pole), vec2(traced.at_mm, MM)
            )
            for pole in _POLES
        }
        for stone, traced in zip(ids, tracing.stones, strict=True)
    ]

    def overload(poles: list[Pole]) -> float:
        layout = Layout(
            {stone: both[pole] for stone, both, pole in zip(ids, poses, poles, strict=True)}, (), False
        )
        loads = stone_loads(StillTable(stones, layout, _TABLE)).values()
        return sum(min(max(load.sliding, load.tipping, _STILL_BELOW), 5) - _STILL_BELOW for load in loads)

    random = RandomStream("poles")
    unknown = [index for index, traced in enumerate(tracing.stones) if not traced.pole]
    poles = [traced.pole or _POLES[random.index(2)] for traced in tracing.stones]
    present = overload(poles)
    drawn = []
    for sweep in range(_FIRST_SWEEPS + count if unknown else 1):
        lenience = _LENIENCE * 4 ** max(0, _FIRST_SWEEPS - 1 - sweep)  # At first it roams more freely.
        for index in unknown:
            flipped = [*poles[:index], opposite(poles[index]), *poles[index + 1 :]]
            other = overload(flipped)
            if random.between(0, 1) < 1 / (1 + exp(min((other - present) / lenience, 50))):
                poles, present = flipped, other
        drawn.append((present, poles))
    kept = sorted(drawn[-count:])
    scenes = [scene_for(tracing, stone_set, stones, poles) for _, poles in kept]
    return Arrangements(scenes, kept[0][0] < 1 - _STILL_BELOW)
