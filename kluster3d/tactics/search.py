"""Searches for the turns that give the best chance of winning.

The danger map proposes placements and ranks them. The best are then sketched with an unsteady hand. Where
room is short, the same is done after pulling the cord out for more, or in over the next player's. Last, the
real simulation confirms what is to be advised.
"""

from collections.abc import Collection, Iterator
from concurrent.futures import CancelledError
from dataclasses import dataclass, replace
from itertools import chain, islice
from math import dist

from kluster3d.formats.scene import Drag
from kluster3d.game.look_ahead import stones_gained, try_move
from kluster3d.model.teachings import Tool
from kluster3d.tactics import cord_play
from kluster3d.tactics.findings import Advice
from kluster3d.tactics.hand_jitter import UNSTEADY, HandJitter
from kluster3d.tactics.ideas import TOOLS, ideas
from kluster3d.tactics.judge import is_plainly_safe, repeat_of, repeated, rough_fault_chance, sketched_fault
from kluster3d.tactics.outlook import Outlook
from kluster3d.tactics.position import Position

ROOMY = 7.0  # With so many places left, no one placement matters much.
_SPOTS_WHEN_ROOMY = 2  # for each way up
_SPOTS = 5
_SPARE_SKETCHES = 9  # So many more ideas may be sketched than turns were asked for.
_SPARE_CANDIDATES = 2  # So many more are kept.
_SPARE_TRIALS = 3  # So many may fail in the real simulation before the rest are given up.
_LONGEST_TRIAL_S = 2.2  # A table that is still restless by then is taken for a fault.
_GAIN_IF_RESTLESS = 1  # stones; such a table faults about every other time
_SAME_SPOT_MM = 12
_PULLS_OUT = 2
_ROUNDING_PULLS = 2
_WORTH_DENTING = (0.5, 3.0)  # places that are left to the next player

# A candidate is a turn, with the outlook once its drags are made.
_Candidate = tuple[Advice, Outlook]


@dataclass(frozen=True)
class Search:
    hand: HandJitter = UNSTEADY
    tools: Collection[Tool] = TOOLS
    stone: int | None = None  # the only one that may be played

    def best_turns(self, outlook: Outlook, count: int = 1) -> list[Advice]:
        """Return up to so many different turns, the best first. Each is clean when it is made exactly."""
        candidates = self._ranked(outlook, count)[: count + _SPARE_TRIALS]
        confirmed = (self._confirmed(*candidate) for candidate in candidates)
        return sorted(islice(filter(None, confirmed), count), key=_worth, reverse=True)

    def sketched_turns(self, outlook: Outlook, count: int = 1) -> list[Advice]:
        """Return the best turns by their sketches alone, which is far quicker."""
        return [advice for advice, _ in self._ranked(outlook, count)[:count]]

    def hopes(self, outlook: Outlook, count: int = 1) -> list[Advice]:
        """Return placements as the danger map alone values them, the most promising first."""
        position = outlook.position
        stones = position.hand if self.stone is None else [self.stone]
        spots = max(count, _SPOTS_WHEN_ROOMY if outlook.places > ROOMY else _SPOTS)
        hopes = [
            Advice((), idea.move, outlook.estimate(idea.move, idea.fault_chance), idea.tool)
            for idea in ideas(position, stones, self.tools, spots)
        ]
        return sorted(hopes, key=_worth, reverse=True)

    def turn_to_play(self, outlook: Outlook) -> Advice | None:
        """Return the best turn by its sketches. The real simulation is asked only where those are in doubt.

        If every turn that it tries faults, it returns the one that takes fewest stones.
        """
        gains: dict[Advice, int] = {}
        for advice, then in islice(chain(self._ranked(outlook, 1), self._lost_hopes(outlook)), _SPARE_TRIALS):
            record = then.position.record
            if not advice.evaluation.fault_chance or not sketched_fault(record, advice.place):
                return advice
            gain = stones_gained(record, advice.place, _LONGEST_TRIAL_S)
            if gain is not None and gain < 0:
                return advice
            gains[advice] = _GAIN_IF_RESTLESS if gain is None else gain
        return min(gains, key=gains.__getitem__, default=None)

    def _lost_hopes(self, outlook: Outlook) -> Iterator[_Candidate]:
        """Yield the weakest stone's placements whatever their sketches say, those at the cord first."""
        hand = outlook.position.hand
        hopes = replace(self, stone=hand[0]).hopes(outlook) if hand else []
        for hope in sorted(hopes, key=lambda hope: hope.tool != "leaning"):
            yield replace(hope, evaluation=outlook.weighed(1.0, 0.0)), outlook

    def _ranked(self, outlook: Outlook, count: int) -> list[_Candidate]:
        candidates = self._candidates(outlook, count) if outlook.position.hand else ()
        return sorted(candidates, key=lambda candidate: _worth(candidate[0]), reverse=True)

    def _candidates(self, outlook: Outlook, count: int) -> Iterator[_Candidate]:
        found = self._with_any_stone(outlook, count)
        yield from ((advice, outlook) for advice in found)
        if "cord" not in self.tools:
            return
        if _has_a_sure_one(found):
            yield from self._with_a_dent(outlook, max(found, key=_worth))
            return
        for drags, opened in _opened(outlook):
            found = self._with_any_stone(opened, count)
            yield from ((replace(advice, drags=drags), opened) for advice in found)
            if _has_a_sure_one(found):
                return

    def _with_any_stone(self, outlook: Outlook, count: int) -> list[Advice]:
        """If the map's choice of stone proves unsure, the weakest is tried too."""
        hopes = self.hopes(outlook, count)
        found = self._placements(outlook, hopes, count)
        weakest = outlook.position.hand[0]
        if (
            self.stone is None
            and not _has_a_sure_one(found)
            and any(hope.place.stone != weakest for hope in hopes)
        ):
            found += self._placements(outlook, replace(self, stone=weakest).hopes(outlook, count), count)
        return found

    def _placements(self, outlook: Outlook, hopes: list[Advice], count: int) -> list[Advice]:
        """Sketch the hopes in order, until enough of them are sure."""
        found: list[Advice] = []
        sure: list[Advice] = []
        for hope in hopes[: count + _SPARE_SKETCHES]:
            if any(dist(hope.place.at_mm, other.place.at_mm) < _SAME_SPOT_MM for other in sure):
                continue
            found += self._sketched(outlook, hope)
            sure = [advice for advice in found if advice.evaluation.fault_chance == 0]
            if len(sure) >= count or len(found) >= count + _SPARE_CANDIDATES:
                break
        return found

    def _sketched(self, outlook: Outlook, hope: Advice) -> Iterator[Advice]:
        """Yield the hope with its rough chance of a fault, unless it faults even when it is made exactly."""
        if outlook.position.is_unwanted():
            raise CancelledError
        record = outlook.position.record
        chance = 0.0
        if not is_plainly_safe(record, [hope.place], self.hand):
            exact = sketched_fault(record, hope.place)
            if exact == 1:
                return
            chance = rough_fault_chance(record, hope.place, self.hand, exact)
        yield replace(hope, evaluation=outlook.weighed(chance, hope.evaluation.places_left))

    def _confirmed(self, advice: Advice, outlook: Outlook) -> Advice | None:
        """Return a turn as the real simulation values it, or None if it faults even when made exactly."""
        record = outlook.position.record
        exact = try_move(record, [advice.place], longest_s=_LONGEST_TRIAL_S)
        if not exact or not exact.clean:
            return None
        chance, _ = repeated(repeat_of(record, [advice.place]), self.hand, known=False)
        return replace(advice, evaluation=outlook.evaluate(chance, exact.record))

    def _with_a_dent(self, outlook: Outlook, advice: Advice) -> Iterator[_Candidate]:
        """Yield the same placement, after a pull that draws the cord over the next player's best ground."""
        position = outlook.position
        least, most = _WORTH_DENTING
        if position.is_solo or len(position.hand) == 1 or not least < advice.evaluation.places_left < most:
            return
        for drag in islice(cord_play.dents(position, advice.place), 1):
            if dented := _after(outlook, drag):
                hope = replace(
                    advice, drags=(drag,), squeezes=True, evaluation=dented.estimate(advice.place, 0.0)
                )
                if _worth(hope) > _worth(advice):
                    yield from ((sketched, dented) for sketched in self._sketched(dented, hope))


def advise(position: Position, stone: int | None = None) -> Advice | None:
    """Return the best turn with that stone, or with any. It is None if nothing that was tried is clean."""
    return next(iter(Search(stone=stone).best_turns(Outlook.of(position))), None)


def _worth(advice: Advice) -> float:
    return advice.evaluation.win_chance


def _has_a_sure_one(found: list[Advice]) -> bool:
    return any(advice.evaluation.fault_chance == 0 for advice in found)


def _opened(outlook: Outlook) -> Iterator[tuple[tuple[Drag, ...], Outlook]]:
    """Yield pulls on the cord that may make room, with the outlook after them."""
    rounding, rounded = cord_play.rounded(outlook.position, _ROUNDING_PULLS, _LONGEST_TRIAL_S)
    if rounding:
        yield tuple(rounding), outlook.after_drags(rounded.record)
    for drag in cord_play.bulges(outlook.position, _PULLS_OUT):
        if opened := _after(outlook, drag):
            yield (drag,), opened


def _after(outlook: Outlook, drag: Drag) -> Outlook | None:
    pulled = cord_play.after_drag(outlook.position, drag, _LONGEST_TRIAL_S)
    return outlook.after_drags(pulled.record) if pulled else None
