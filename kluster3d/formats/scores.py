"""scores.toml: each finished game in a line or two, from which head-to-head records and solo bests follow."""

from typing import Literal

from pydantic import Field

from kluster3d.formats.scene import MOST_PLAYERS, Name, Section
from kluster3d.formats.toml_format import TomlFormat
from kluster3d.model.levels import Difficulty


class Score(Section):
    id: str  # so that a game which is reopened counts once
    players: tuple[Name, ...] = Field(min_length=1, max_length=MOST_PLAYERS)
    winner: int | None = Field(None, ge=0, lt=MOST_PLAYERS)
    difficulty: Difficulty | None = None  # None with house rules, aids or a ruling, which make no solo best
    seed: int = 0
    stones_down: int = Field(0, ge=0)  # the most that lay on the table between two turns
    faults: int = Field(0, ge=0)


class Scores(Section):
    format: Literal[1] = 1
    games: tuple[Score, ...] = ()


SCORES = TomlFormat(Scores, migrations={})
