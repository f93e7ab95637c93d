"""Watches the world for touches and strays. What they mean is for the rules to say."""

from dataclasses import replace
from functools import lru_cache
from math import dist

import numpy as np

from kluster3d.formats.scene import KlusterRule
from kluster3d.model.events import Evidence, Pair, Stray, Touch
from kluster3d.model.geometry import MM, Pose, Quat, Vec3
from kluster3d.model.history import Excused
from kluster3d.model.loop import Loop
from kluster3d.model.table import CORD_RADIUS
from kluster3d.physics.tolerances import FALLEN_DEPTH
from kluster3d.physics.world import World
from kluster3d.rules.faults import LIFTS, clumps, excusing, is_kluster
from kluster3d.stones.shape import Shape

_LOOK_EVERY = 25  # beats between looks at the line while things move
_FURTHER_OUT = 0.5 * MM  # a waived stone that creeps this much further is out after all
_SETTLING = 0.1 * MM  # one that an earlier turn left right at the line is not out for so slight a shift


class Referee:
    def __init__(self, world: World, rule: KlusterRule, excused: Excused, sandbox: bool) -> None:
        self._world = world
        self._rule = rule
        self._sandbox = sandbox
        self.excused = excused
        self._from_earlier_turns = set(world.placed)
        self.clump_of = self._old_clumps()
        self._touches: dict[Pair, Touch] = {}
        self._strays: dict[int, Stray] = {}
        self.over_line: dict[int, float] = {}  # each one's overhang; only a warning until it rests
        self.sees_fault = False
        self._beats_since_look = 0
        self._was_at_rest = False

    @property
    def evidence(self) -> Evidence:
        """What has been seen since the last `forget`."""
        return Evidence(tuple(self._touches.values()), tuple(self._strays.values()))

    def watch(self) -> None:
        """After each beat in which something moved."""
        world = self._world
        for pair, hold in world.touches.items():
            self._note_touch(pair, hold)
        while world.fallen:
            self.over_line.pop(world.fallen[-1], None)
            self._note_stray(world.fallen.pop(), FALLEN_DEPTH, at_line=False)
        self._beats_since_look += 1
        at_rest = world.at_rest
        if self._beats_since_look >= _LOOK_EVERY or (at_rest and not self._was_at_rest):
            self.look_at_line()
        self._was_at_rest = at_rest

    def look_at_line(self, as_it_stands: bool = False) -> None:
        world = self._world
        self._beats_since_look = 0
        self.over_line = {}
        if not (world.placed and len(world.cord.points) and world.can_cross_cord):
            return
        cord = world.cord.points.tobytes()
        stones = world.states.set
        records = world.states.records
        positions = records["position"].tolist()
        orientations = records["orientation"].tolist()
        for stone in world.placed:
            measured = _at_line(
                stones[stone].shape, tuple(positions[stone]), tuple(orientations[stone]), cord
            )
            if not measured:
                continue
            overhang, at_line = measured
            if overhang <= self._allowance(stone):
                if not overhang and stone in self.excused.overhangs:
                    self.excused = _without(self.excused, stone)
                continue
            self.over_line[stone] = overhang
            if as_it_stands or (world.cord_at_rest and world.stone_at_rest(stone)):
                self._note_stray(stone, overhang, at_line)

    def forget(self) -> None:
        self._touches = {}
        self._strays = {}
        self.over_line = {}
        self.sees_fault = False

    def excuse(self) -> None:
        """Let what has been seen stand, and do not call it again."""
        bonds = [pair for pair, touch in self._touches.items() if is_kluster(touch, self._rule)]
        self.excused = excusing(self.excused, bonds, self.evidence.strays)
        self.clump_of = self._old_clumps()
        self.forget()

    def excuse_as_it_lies(self, holds: dict[Pair, float]) -> None:
        for pair, hold in holds.items():
            self._note_touch(pair, hold)
        self.look_at_line(as_it_stands=True)
        self.excuse()

    def lasting_excuses(self) -> Excused:
        """An excuse lapses once its stones have parted or left the table."""
        records = self._world.states.records
        placed = self._world.placed
        pairs = tuple(
            (a, b)
            for a, b in self.excused.pairs
            if a in placed
            and b in placed
            and dist(*records["position"][[a, b]]) < sum(records["radius"][[a, b]])
        )
        return Excused(
            pairs, {stone: far for stone, far in self.excused.overhangs.items() if stone in placed}
        )

    def _old_clumps(self) -> dict[int, frozenset[int]]:
        """In a sandbox, stones that shift within a clump make no new kluster."""
        known = clumps(self.excused.pairs) if self._sandbox else []
        return {stone: clump for clump in known for stone in clump}

    def _allowance(self, stone: int) -> float:
        if stone not in self.excused.overhangs:
            return _SETTLING if stone in self._from_earlier_turns else 0.0
        return float("inf") if self._sandbox else self.excused.overhangs[stone] + _FURTHER_OUT

    def _note_touch(self, pair: Pair, hold: float) -> None:
        known = self._touches.get(pair)
        hand = self._world.hand
        waived = pair in self.excused.pairs and hold < LIFTS
        if waived or (known and known.hold >= hold) or pair[1] in self.clump_of.get(pair[0], ()):
            return
        first = known or Touch(
            pair, self._world.time_s, hold, by_hand=hand is not None and hand.stone in pair
        )
        self._touches[pair] = touch = replace(first, hold=hold)
        self.sees_fault |= is_kluster(touch, self._rule)

    def _note_stray(self, stone: int, overhang: float, at_line: bool) -> None:
        time_s = self._strays[stone].time_s if stone in self._strays else self._world.time_s
        self._strays[stone] = Stray(stone, time_s, overhang, at_line)
        self.sees_fault = True


@lru_cache(maxsize=512)  # most stones, and the cord, lie still from look to look and from turn to turn
def _at_line(shape: Shape, position: Vec3, orientation: Quat, cord: bytes) -> tuple[float, bool] | None:
    """A stone's overhang, and whether it is at the line. None if it is well inside."""
    loop = _loop(cord)
    if loop.holds(position[:2]) and loop.distance(position[:2]) >= shape.radius:
        return None
    corners = Pose(position, orientation).carry(shape.hull)
    overhang = loop.overhang(corners)
    return overhang, not overhang or loop.gap(corners) <= CORD_RADIUS


@lru_cache(maxsize=4)
def _loop(cord: bytes) -> Loop:
    return Loop(np.frombuffer(cord).reshape(-1, 2))


def _without(excused: Excused, stone: int) -> Excused:
    return replace(
        excused, overhangs={other: far for other, far in excused.overhangs.items() if other != stone}
    )
