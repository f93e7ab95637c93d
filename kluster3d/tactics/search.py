"""Searches for the turns that give the best chance of winning.

The danger map proposes placements and ranks them. The best are then simulated with an unsteady hand. Where
room is short, the same is done after pulling the cord out for more, or in over the next player's.
"""

from collections.abc import Collection, Iterator
from concurrent.futures import CancelledError
from dataclasses import dataclass, replace
from itertools import islice

from kluster3d.formats.scene import Drag, Place
from kluster3d.game.look_ahead import try_move
from kluster3d.tactics import cord_play
from kluster3d.tactics.findings import Advice
from kluster3d.tactics.hand_jitter import UNSTEADY, HandJitter
from kluster3d.tactics.ideas import TOOLS, Tool, ideas
from kluster3d.tactics.judge import is_plainly_safe, repeat_of, repeated
from kluster3d.tactics.outlook import Outlook
from kluster3d.tactics.position import Position

ROOMY = 7.0  # With so many places left, no one placement matters much.
_SPOTS_WHEN_ROOMY = 2  # for each way up
_SPOTS = 5
_SPARE_TRIES = 5  # So many ideas may fail in the simulation before the rest are given up.
_SPARE_CHECKS = 1  # So many more are judged in full than were asked for.
_PULLS_OUT = 2
_WORTH_DENTING = (0.5, 3.0)  # places that are left to the next player


@dataclass(frozen=True)
class Search:
    hand: HandJitter = UNSTEADY
    tools: Collection[Tool] = TOOLS
    stone: int | None = None  # the only one that may be played
    is_hasty: bool = False  # The judge takes fewer repeats, which will do for choosing a move.

    def best_turns(self, outlook: Outlook, count: int = 1) -> list[Advice]:
        """Return up to so many different turns, the best first. Each is clean when it is made exactly."""
        if not outlook.position.hand:
            return []
        found = self._placements(outlook, count)
        if "cord" in self.tools and not any(advice.evaluation.fault_chance == 0 for advice in found):
            for drags, opened in _opened(outlook):
                found += [replace(advice, drags=drags) for advice in self._placements(opened, count)]
                if any(advice.evaluation.fault_chance == 0 for advice in found):
                    break
        elif "cord" in self.tools:
            found += self._with_a_dent(outlook, max(found, key=_worth))
        return sorted(found, key=_worth, reverse=True)[:count]

    def hopes(self, outlook: Outlook, count: int = 1) -> list[Advice]:
        """Return placements as the danger map alone values them, the most promising first."""
        position = outlook.position
        stones = position.hand if self.stone is None else [self.stone]
        spots = max(count, _SPOTS_WHEN_ROOMY if outlook.places > ROOMY else _SPOTS)
        hopes = [
            Advice((), idea.move, outlook.estimate(idea.move, idea.fault_chance))
            for idea in ideas(position, stones, self.tools, spots)
        ]
        return sorted(hopes, key=_worth, reverse=True)

    def _placements(self, outlook: Outlook, count: int) -> list[Advice]:
        """Judge the hopes in order, until no other can be among the best."""
        found: list[Advice] = []
        for hope in self.hopes(outlook, count)[: count + _SPARE_TRIES]:
            as_good = sum(
                advice.evaluation.fault_chance == 0 or _worth(advice) >= _worth(hope) for advice in found
            )
            if as_good >= count or len(found) >= count + _SPARE_CHECKS:
                break
            if advice := self._judged(outlook, hope.place):
                found.append(advice)
        return found

    def _judged(self, outlook: Outlook, move: Place) -> Advice | None:
        """Return a placement with its evaluation, or None if it faults even when it is made exactly."""
        position = outlook.position
        if position.is_unwanted():
            raise CancelledError
        if is_plainly_safe(position.record, [move], self.hand):
            return Advice((), move, outlook.estimate(move, 0.0))
        exact = try_move(position.record, [move])
        if not exact or not exact.clean:
            return None
        chance, _ = repeated(repeat_of(position.record, [move]), self.hand, False, self.is_hasty)
        return Advice((), move, outlook.evaluate(chance, exact.record))

    def _with_a_dent(self, outlook: Outlook, advice: Advice) -> Iterator[Advice]:
        """Yield the same placement, after a pull that draws the cord over the next player's best ground."""
        position = outlook.position
        least, most = _WORTH_DENTING
        if position.is_solo or len(position.hand) == 1 or not least < advice.evaluation.places_left < most:
            return
        for drag in islice(cord_play.dents(position, advice.place), 1):
            dented = _after(outlook, drag)
            if not dented or dented.estimate(advice.place, 0.0).win_chance <= _worth(advice):
                continue
            if judged := self._judged(dented, advice.place):
                yield replace(judged, drags=(drag,))


def advise(position: Position, stone: int | None = None) -> Advice | None:
    """Return the best turn with that stone, or with any. It is None if nothing that was tried is clean."""
    return next(iter(Search(stone=stone).best_turns(Outlook.of(position))), None)


def _worth(advice: Advice) -> float:
    return advice.evaluation.win_chance


def _opened(outlook: Outlook) -> Iterator[tuple[tuple[Drag, ...], Outlook]]:
    """Yield pulls on the cord that may make room, with the outlook after them."""
    rounding, rounded = cord_play.rounded(outlook.position)
    if rounding:
        yield tuple(rounding), outlook.after_drags(rounded.record)
    for drag in cord_play.bulges(outlook.position, _PULLS_OUT):
        if opened := _after(outlook, drag):
            yield (drag,), opened


def _after(outlook: Outlook, drag: Drag) -> Outlook | None:
    pulled = cord_play.after_drag(outlook.position, drag)
    return outlook.after_drags(pulled.record) if pulled else None
