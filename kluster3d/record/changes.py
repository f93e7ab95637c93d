"""A change keeps a copy of a growing record up to date, as in another process, without sending it whole."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from kluster3d.model.history import Checkpoint, Turn
from kluster3d.model.track import Track
from kluster3d.record.game_record import GameRecord


@dataclass(frozen=True, eq=False)
class RecordChange:
    start: Checkpoint | None  # the new start, if a sandbox has been rearranged
    kept: int  # how many of the old turns stay
    turns: Sequence[Turn]
    tracks: Sequence[Track]

    @staticmethod
    def between(old: GameRecord, new: GameRecord) -> "RecordChange":
        kept = min(len(old.turns), len(new.turns))
        while kept and old.turns[kept - 1] is not new.turns[kept - 1]:  # a ruling only ever changes the last
            kept -= 1
        start = None if old.setup is new.setup else new.setup.start
        return RecordChange(start, kept, new.turns[kept:], new.tracks[kept:])

    def applied_to(self, old: GameRecord) -> GameRecord:
        return GameRecord(
            replace(old.setup, start=self.start) if self.start else old.setup,
            (*old.turns[: self.kept], *self.turns),
            (*old.tracks[: self.kept], *self.tracks),
        )
