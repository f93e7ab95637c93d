"""Release 2 stored scores before games had an identity, under ids that cannot be worked out again.

No migration of scores.toml alone can mend that, since it takes the game itself. So when such a game is
reopened, its entry is found by its players and its result, and the game still counts once.
"""

from collections.abc import Sequence

from kluster3d.formats.scores import Score

_ID_DIGITS = 16  # later ids are longer
_NOT_OF_THE_RESULT = {"id", "difficulty", "old_table"}  # A later release may work these out differently.


def unidentified_entry(score: Score, games: Sequence[Score]) -> Score | None:
    """Return the entry that was stored for this game without an identity, or None if there is none."""
    result = score.model_dump(exclude=_NOT_OF_THE_RESULT)
    for game in games:
        if len(game.id) == _ID_DIGITS and game.model_dump(exclude=_NOT_OF_THE_RESULT) == result:
            return game
    return None
