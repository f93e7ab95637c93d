"""Players count turns differently from a record, in which a turn that was stopped is stored in parts."""

from collections.abc import Iterator

from kluster3d.record.game_record import GameRecord


def whole_turns(record: GameRecord) -> Iterator[range]:
    """Yield the indices of the recorded turns that make up each whole turn.

    A turn that was stopped, as by a save, goes on in the next recorded one.
    """
    first = 0
    for index, turn in enumerate(record.turns):
        is_last = index == len(record.turns) - 1
        if (turn.events and not turn.end.ending) or is_last:
            yield range(first, index + 1)
            first = index + 1


def only(record: GameRecord, span: range) -> GameRecord:
    """Return a record of those turns, with no others before or after."""
    part = slice(span.start, span.stop)
    setup = record.starting_at(record.turns[span.start].start).setup
    return GameRecord(setup, record.turns[part], record.tracks[part])
