"""Whose turn it is, who holds what, and who has won."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from kluster3d.formats.scene import SoloFaults
from kluster3d.model.events import Event, faults_in
from kluster3d.model.history import Hand, Tally, Turn

IDLE_ROUNDS = 3


def initial_tally(hands: Sequence[Hand], first: int) -> Tally:
    return Tally(tuple(tuple(sorted(hand)) for hand in hands), (0,) * len(hands), first)


def during_turn(start: Tally, events: Iterable[Event]) -> Tally:
    """The mover's hand and faults, given the turn's events so far."""
    mover = start.to_play
    own = [event for event in events if event.player == mover]
    placed = {stone for event in own if event.kind == "placed" for stone in event.stones}
    taken, fault = {stone for event in faults_in(own) for stone in event.stones}, bool(faults_in(own))
    hand = set(start.hands[mover]) - placed | taken
    return replace(
        start,
        hands=(*start.hands[:mover], tuple(sorted(hand)), *start.hands[mover + 1 :]),
        faults=tuple(count + (fault and seat == mover) for seat, count in enumerate(start.faults)),
    )


def after_turn(
    start: Tally, events: Iterable[Event], solo_faults: SoloFaults, play_on: bool = False
) -> Tally:
    tally, mover, players = during_turn(start, events), start.to_play, len(start.hands)
    tally = replace(tally, idle_turns=start.idle_turns + 1 if tally.hands == start.hands else 0)
    if not tally.hands[mover] and tally.faults == start.faults:
        if not play_on:
            return replace(tally, winner=mover, over=True)
        tally = replace(tally, places=(*tally.places, mover))
        if len(tally.places) >= players - 1:
            return replace(tally, winner=tally.places[0], over=True)
    if players == 1:
        return replace(tally, over=solo_faults != "unlimited" and tally.faults[0] > solo_faults)
    if tally.idle_turns >= IDLE_ROUNDS * (players - len(tally.places)):
        fewest = tally.places[:1] or seats_with(min, [len(hand) for hand in tally.hands])
        return replace(tally, winner=fewest[0] if len(fewest) == 1 else None, over=True)
    return replace(tally, to_play=next_seat(tally))


def next_seat(tally: Tally) -> int:
    """Clockwise from the mover, past those who are out."""
    seats = ((tally.to_play + step) % len(tally.hands) for step in range(1, len(tally.hands)))
    return next((seat for seat in seats if seat not in tally.places), tally.to_play)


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
