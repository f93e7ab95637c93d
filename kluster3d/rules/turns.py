"""What every variant shares: who holds what during a turn, and which turn answers for the table."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from kluster3d.model.events import Event, faults_in
from kluster3d.model.history import Hand, Tally, Turn


def initial_tally(hands: Sequence[Hand], first: int) -> Tally:
    return Tally(tuple(tuple(sorted(hand)) for hand in hands), (0,) * len(hands), first)


def during_turn(start: Tally, events: Iterable[Event]) -> Tally:
    """The mover's hand and faults, given the turn's events so far."""
    mover = start.to_play
    own = [event for event in events if event.player == mover]
    placed = {stone for event in own if event.kind == "placed" for stone in event.stones}
    taken = {stone for event in faults_in(own) for stone in event.stones}
    fault = bool(faults_in(own))
    hand = set(start.hands[mover]) - placed | taken
    return replace(
        start,
        hands=(*start.hands[:mover], tuple(sorted(hand)), *start.hands[mover + 1 :]),
        faults=tuple(count + (fault and seat == mover) for seat, count in enumerate(start.faults)),
    )


def last_to_disturb(turns: Sequence[Turn]) -> Turn | None:
    """The turn that answers for what the table does by itself. Before the first stone, none does."""
    for turn in reversed(turns):
        if turn.ruling != "void" and (
            turn.has_acted or any(fault.player is not None for fault in turn.faults)
        ):
            return turn
    return None


def reopened(turn: Turn, now: Tally) -> Tally:
    """For a turn to go on after play had passed from it. It still counts as one, with one fault at most."""
    assert turn.start.tally
    return replace(turn.start.tally, hands=now.hands)


def timer_start(turns: Sequence[Turn], beat: int) -> int:
    """Of the turn that goes on at `beat`. A turn with no event was only stopped, and has not ended."""
    for turn in reversed(turns):
        if turn.events:
            break
        beat = turn.start.beat
    return beat


def seats_with(best: Callable[[Sequence[int]], int], counts: Sequence[int]) -> list[int]:
    return [seat for seat, count in enumerate(counts) if count == best(counts)]


def is_alone(tally: Tally | None) -> bool:
    """In a solo game, or a sandbox."""
    return not tally or len(tally.hands) == 1
