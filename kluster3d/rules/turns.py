"""Every variant shares these rules: who holds what during a turn, and who is charged with a late fault."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from kluster3d.model.events import Event, faults_in
from kluster3d.model.history import Hand, Tally, Turn


def initial_tally(hands: Sequence[Hand], first: int) -> Tally:
    return Tally(tuple(tuple(sorted(hand)) for hand in hands), (0,) * len(hands), first)


def during_turn(start: Tally, events: Iterable[Event]) -> Tally:
    """Return the tally with the mover's hand and faults as the turn's events so far have left them."""
    mover = start.to_play
    own = [event for event in events if event.player == mover]
    own_faults = faults_in(own)
    placed = {stone for event in own if event.kind == "placed" for stone in event.stones}
    taken = {stone for event in own_faults for stone in event.stones}
    hands = list(start.hands)
    hands[mover] = tuple(sorted((set(hands[mover]) - placed) | taken))
    faults = list(start.faults)
    if own_faults:
        faults[mover] += 1
    return replace(start, hands=tuple(hands), faults=tuple(faults))


def last_to_disturb(turns: Sequence[Turn]) -> Turn | None:
    """Return the last turn whose player lowered a stone, touched the cord or was charged with a fault.

    Stones sometimes snap by themselves before the next player has acted, and that fault is charged to this
    turn. A void turn does not count. Before anyone has acted there is no such turn, and the result is None.
    """
    for turn in reversed(turns):
        was_blamed = any(fault.player is not None for fault in turn.faults)
        if turn.ruling != "void" and (turn.has_acted or was_blamed):
            return turn
    return None


def reopened(turn: Turn, now: Tally) -> Tally:
    """Return the tally with which a finished turn goes on, because a late fault is charged to it.

    The hands stay as they are `now`. All else, such as who is to play and the counts of faults, goes back to
    the start of that turn. Its end is then judged again, so it still counts as one turn with one fault at
    most.
    """
    assert turn.start.tally
    return replace(turn.start.tally, hands=now.hands)


def timer_start(turns: Sequence[Turn], beat: int) -> int:
    """Return the beat at which the timer started for the turn that goes on at `beat`.

    A recorded turn with no event was only stopped and has not ended, so its time counts too.
    """
    for turn in reversed(turns):
        if turn.events:
            break
        beat = turn.start.beat
    return beat


def seats_with(best: Callable[[Sequence[int]], int], counts: Sequence[int]) -> list[int]:
    """Return the seats whose count is the best, where `best` is `min` or `max`."""
    return [seat for seat, count in enumerate(counts) if count == best(counts)]


def is_alone(tally: Tally | None) -> bool:
    """Tell whether this is a solo game or a sandbox."""
    return not tally or len(tally.hands) == 1
