"""A ruling is what the players agree when they review a turn: it stands, is waived, or is void."""

from dataclasses import replace

from kluster3d.formats.scene import GameSection
from kluster3d.model.errors import IllegalMoveError
from kluster3d.model.events import Event, Ruling
from kluster3d.model.history import Checkpoint, Turn
from kluster3d.model.levels import OWN_PREFIX, level_of
from kluster3d.rules.faults import excusing, is_close_call
from kluster3d.rules.variants import ruleset_of


def possible_rulings(turn: Turn, options: GameSection) -> list[Ruling]:
    """Return the rulings that the players may give on a turn. There are none once it is waived or void."""
    if turn.ruling not in (None, "stands") or turn.start.tally is None:
        return []
    if turn.faults and not _is_the_movers_doing(turn):
        return ["stands"]
    may_waive = is_close_call(turn) and not has_computer(options)
    may_take_back = options.take_backs or options.teaching
    offered: dict[Ruling, bool] = {"stands": True, "waived": may_waive, "void": may_take_back}
    return [ruling for ruling, allowed in offered.items() if allowed]


def has_computer(options: GameSection) -> bool:
    """Tell whether a seat is a computer player's. A waiver takes everyone's agreement, and it gives none."""
    return any(level_of(name) or name.lower().startswith(OWN_PREFIX) for name in options.players)


def ruled(turn: Turn, ruling: Ruling, options: GameSection) -> Turn:
    """Return a turn as it counts after a ruling, or raise IllegalMoveError if that ruling is not possible."""
    if ruling not in possible_rulings(turn, options):
        raise IllegalMoveError(f"the last turn cannot be ruled '{ruling}'")
    if ruling == "stands":
        return replace(turn, ruling=ruling)
    end = replace(turn.start, beat=turn.end.beat) if ruling == "void" else _waived(turn, options)
    assert end.tally
    events = [event for event in turn.events if event.kind not in ("won", "lost", "drawn")]
    events.append(Event(end.time_s, ruling, turn.player))
    events += ruleset_of(options).closing_events(end.tally, end.time_s)
    return replace(turn, end=end, events=tuple(events), ruling=ruling)


def _is_the_movers_doing(turn: Turn) -> bool:
    """Tell whether the mover caused the turn's fault.

    If not, the table went by itself, and there is no move to waive or to play again.
    """
    return turn.has_acted or turn.start.ending or any(fault.kind == "timeout" for fault in turn.faults)


def _waived(turn: Turn, options: GameSection) -> Checkpoint:
    """Return the end of a waived turn.

    The stones stay where they came to rest. A player who had not let go still has the turn.
    """
    tally = turn.start.tally
    assert tally and turn.before_collecting
    if placings := [event for event in turn.events if event.kind == "placed"]:
        tally = ruleset_of(options).after_turn(tally, placings)
    pairs = [touch.stones for touch in turn.evidence.touches if not touch.by_hand]
    # If no stone was placed, the held stone's field has gone, and the table must settle without it.
    layout = replace(turn.before_collecting, settled=bool(placings))
    return Checkpoint(turn.end.beat, layout, tally, excusing(turn.start.excused, pairs, turn.evidence.strays))


def conceded(turn: Turn, seat: int, options: GameSection) -> Turn:
    """Return a turn that was stopped, as the last of a game that a seat has given up."""
    assert turn.end.tally
    winners = ruleset_of(options).winners_when_conceded(turn.end.tally, seat)
    time_s = turn.end.time_s
    events = Event(time_s, "lost", seat), *(Event(time_s, "won", winner) for winner in sorted(winners))
    end = replace(turn.end, tally=replace(turn.end.tally, winners=winners, over=True))
    return replace(turn, end=end, events=(*turn.events, *events))


def who_conceded(turn: Turn) -> int | None:
    """Return the seat that gave the game up in a turn. Any other loss comes with a fault."""
    return (
        None if turn.faults else next((event.player for event in turn.events if event.kind == "lost"), None)
    )
