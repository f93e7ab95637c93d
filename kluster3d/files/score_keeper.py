"""The scores are kept true to a game as it ends, is reopened, or is ruled on."""

from collections.abc import Sequence

from kluster3d.files.kept_file import Trouble
from kluster3d.files.scores import kept_scores, score_of
from kluster3d.formats.scores import Score, Scores
from kluster3d.formats.unidentified_scores import unidentified_entry
from kluster3d.model.errors import NewerFormatError, SaveError
from kluster3d.record.game_record import GameRecord


class ScoreKeeper:
    """A game has one score while it is over, and none while it is not."""

    def __init__(self) -> None:
        self._score: Score | None = None  # of the game as it was last kept
        self._stored_id: str | None = None  # of the entry that stands for it

    def keep(self, record: GameRecord) -> list[SaveError | Trouble]:
        """Store or withdraw the game's score, and return what the player should be told."""
        tally = record.end.tally
        score = score_of(record) if tally and tally.over else None
        if score == self._score:
            return []
        entry = score

        def changed(scores: Scores) -> Scores:
            nonlocal entry
            if score and not record.setup.identity and not self._stored_id:
                entry = unidentified_entry(score, scores.games) or score
            return Scores(games=_replaced(scores.games, self._stored_id, entry))

        try:
            trouble = kept_scores().change(changed)[1]
        except NewerFormatError as error:
            return [Trouble(str(error), "left alone")]
        except SaveError as error:
            return [error]
        self._score = score
        self._stored_id = entry.id if entry else None
        return [trouble] if trouble else []


def _replaced(games: Sequence[Score], old_id: str | None, new: Score | None) -> tuple[Score, ...]:
    """Return the games with one entry replaced, added or removed.

    A game keeps its place, since of two equal solo games the earlier holds the record.
    """
    by_id = {game.id: game for game in games}
    if new:
        by_id[new.id] = new
    if old_id and not (new and new.id == old_id):
        by_id.pop(old_id, None)
    return tuple(by_id.values())
