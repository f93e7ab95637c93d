"""Whose turn it is, who holds what, and who has won."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from kluster3d.model.events import FAULT_KINDS, Event
from kluster3d.model.history import Hand, Tally
from kluster3d.model.scene import SoloFaults

IDLE_ROUNDS = 3


def opening(hands: Sequence[Hand], first: int) -> Tally:
    return Tally(tuple(tuple(sorted(hand)) for hand in hands), (0,) * len(hands), first)


def during_turn(start: Tally, events: Iterable[Event]) -> Tally:
    """The mover's hand and faults, given the turn's events so far."""
    mover = start.to_play
    hand, fault = set(start.hands[mover]), False
    for event in events:
        if event.kind == "placed":
            hand.difference_update(event.stones)
        elif event.kind in FAULT_KINDS:
            hand.update(event.stones)
            fault = True
    return replace(
        start,
        hands=(*start.hands[:mover], tuple(sorted(hand)), *start.hands[mover + 1 :]),
        faults=tuple(count + (fault and seat == mover) for seat, count in enumerate(start.faults)),
    )


def after_turn(start: Tally, events: Iterable[Event], solo_faults: SoloFaults) -> Tally:
    tally, mover, players = during_turn(start, events), start.to_play, len(start.hands)
    tally = replace(tally, idle_turns=start.idle_turns + 1 if tally.hands == start.hands else 0)
    if not tally.hands[mover] and tally.faults == start.faults:
        return replace(tally, winner=mover, over=True)
    if players == 1:
        return replace(tally, over=solo_faults != "unlimited" and tally.faults[0] > solo_faults)
    if tally.idle_turns >= IDLE_ROUNDS * players:
        fewest = seats_with(min, [len(hand) for hand in tally.hands])
        return replace(tally, winner=fewest[0] if len(fewest) == 1 else None, over=True)
    return replace(tally, to_play=(mover + 1) % players)


def closing_events(tally: Tally, time_s: float) -> list[Event]:
    if not tally.over:
        return []
    if tally.winner is not None:
        return [Event(time_s, "won", tally.winner)]
    return [Event(time_s, "lost", 0) if len(tally.hands) == 1 else Event(time_s, "drawn", None)]


def solo_faults_left(tally: Tally, solo_faults: SoloFaults) -> int | None:
    """How many more a lone player may make; None with company, or with no limit."""
    if len(tally.hands) > 1 or solo_faults == "unlimited":
        return None
    return max(0, solo_faults - tally.faults[0])


def seats_with(best: Callable[[Sequence[int]], int], counts: Sequence[int]) -> list[int]:
    return [seat for seat, count in enumerate(counts) if count == best(counts)]


def is_alone(tally: Tally | None) -> bool:
    """In a solo game, or a sandbox."""
    return not tally or len(tally.hands) == 1
