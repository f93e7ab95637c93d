"""Joins stones that hold each other and have stopped shifting, so that they move as one body."""

from collections.abc import Container

from kluster3d.model.events import Pair
from kluster3d.physics import tolerances as tol
from kluster3d.physics.bodies import Bodies
from kluster3d.physics.bullet import Bullet
from kluster3d.physics.contacts import Meeting, hold, meetings_without_a_step, shifting
from kluster3d.physics.magnets import update_loads
from kluster3d.physics.stone_array import AWAKE, HELD, StoneArray


class Welder:
    def __init__(self, bullet: Bullet, bodies: Bodies, records: StoneArray) -> None:
        self._bullet = bullet
        self._bodies = bodies
        self._records = records
        self._steady_beats: dict[Pair, int] = {}

    def after_beat(self, meetings: dict[Pair, Meeting], holds: dict[Pair, float]) -> None:
        """Weld the pairs that have been steady for long enough, though the solver's noise parts them."""
        records = self._records
        steady = self._steady_beats
        if not (steady or meetings):
            return
        for pair in steady.keys() - meetings.keys():
            if min(records["status"][list(pair)]) < AWAKE or shifting(records, *pair) > tol.WELD_SPEED:
                del steady[pair]
        for pair, meeting in meetings.items():
            first, second = map(self._bodies.of, pair)
            if first is second or HELD in (records["status"][pair[0]], records["status"][pair[1]]):
                continue
            steady[pair] = steady.get(pair, 0) + 1 if shifting(records, *pair) < tol.WELD_SPEED else 0
            if steady[pair] >= tol.WELD_BEATS and self._weld_if_holding(pair, meeting, holds[pair]):
                del steady[pair]

    def weld_as_they_lie(self, stones: Container[int], have_rested: bool = False) -> dict[Pair, float]:
        """Join those of these awake stones that hold each other, since a loose clump would shift anew.

        Returns how hard each touching pair holds.
        """
        found = meetings_without_a_step(self._bullet, self._bodies)
        meetings = {pair: found[pair] for pair in found if pair[0] in stones and pair[1] in stones}
        holds_alone = {}
        if have_rested:  # Two stones may have been joined before others came, whose pulls cancel theirs.
            holds_alone = {pair: hold(self._records, *pair, meetings[pair].normal) for pair in meetings}
        holds = {}
        for pair, meeting in meetings.items():
            pull = holds[pair] = hold(self._records, *pair, meeting.normal)
            if have_rested:
                pull = max(pull, holds_alone[pair]) + tol.REWELD_SLACK
            self._weld_if_holding(pair, meeting, pull)
        return holds

    def _weld_if_holding(self, pair: Pair, meeting: Meeting, pull: float) -> bool:
        first, second = map(self._bodies.of, pair)
        holding = first is not second and pull > tol.WELD_HOLD and meeting.gap > -tol.WELD_DEPTH
        if holding:
            self._bodies.weld(first.stones + second.stones)
            update_loads(self._records, False)
        return holding
