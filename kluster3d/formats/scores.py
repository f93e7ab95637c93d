"""scores.toml: each finished game in a line or two, from which head-to-head records and solo bests follow."""

from datetime import date
from typing import Literal

from pydantic import Field

from kluster3d.formats.scene import MOST_PLAYERS, Name, Seat, Section
from kluster3d.formats.toml_format import TomlFormat
from kluster3d.formats.versions import Data
from kluster3d.formats.winners import with_winners
from kluster3d.model.levels import Difficulty


class Score(Section):
    id: str  # so that a game which is reopened counts once
    players: tuple[Name, ...] = Field(min_length=1, max_length=MOST_PLAYERS)
    winners: tuple[Seat, ...] = ()
    difficulty: Difficulty | None = None  # None with house rules, aids or a ruling, which make no solo best
    old_table: bool = False  # The difficulty was as release 2 had it, so the game is ranked apart.
    seed: int = 0
    stones_down: int = Field(0, ge=0)  # the most that lay on the table between two turns
    faults: int = Field(0, ge=0)
    daily: date | None = None  # whose table it was the counted try at
    placed: int | None = Field(None, ge=0)  # how many stones went down cleanly in that try


class Scores(Section):
    format: Literal[2] = 2
    games: tuple[Score, ...] = ()


def _from_1(scores: Data) -> Data:
    """Version 1 gave each game one `winner` at most, and its `classic` and `tight` had other stones."""
    games = [
        with_winners(game) | {"old_table": game.get("difficulty") in ("classic", "tight")}
        for game in scores.get("games", ())
    ]
    return scores | {"games": games}


SCORES = TomlFormat(Scores, migrations={1: _from_1})
