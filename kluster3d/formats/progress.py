"""progress.toml holds how each player has done in practice."""

from datetime import date
from typing import Literal

from pydantic import Field

from kluster3d.formats.puzzle import FIRST_RATING
from kluster3d.formats.scene import Name, Section
from kluster3d.formats.toml_format import TomlFormat
from kluster3d.formats.versions import Data, only_adds_keys
from kluster3d.model.teachings import Flaw

LEAST_HAND_ERROR_MM = 0.3
MOST_HAND_ERROR_MM = 6.0


class Result(Section):
    """A result is how a player has done in one drill."""

    attempts: int = Field(0, ge=0)
    best_seconds: float | None = Field(None, ge=0)  # of the quickest success, so None until it is solved
    stars: int = Field(0, ge=0, le=3)  # the most earned without aids


class OwnDrill(Section):
    file: str  # from the data folder if it lies there, and else the whole path
    result: Result


class Skill(Section):
    """A skill is how a player has done in one kind of puzzle or eye round."""

    tries: int = Field(0, ge=0)
    solved: int = Field(0, ge=0)
    rating: float = Field(FIRST_RATING, ge=-10_000, le=10_000)


class Return(Section):
    """A return says when a missed puzzle or a blunder comes back."""

    due: date
    step: int = Field(0, ge=0)  # how often in a row it has been solved since the miss


class Day(Section):
    """A day is how a player stood when they last practised on it."""

    day: date
    rating: int = Field(ge=-10_000, le=10_000)
    stars: int = Field(ge=0)


class PlayedGame(Section):
    id: str  # so that a game which is reopened counts once
    day: date
    against: tuple[Name, ...] = ()
    won: bool = False
    faults: int = Field(0, ge=0)
    accuracy: float | None = Field(None, ge=0, le=1)  # once the coach has reviewed it
    lessons: tuple[Flaw, ...] = ()
    ladder: bool = False


class Learner(Section):
    """A learner is one player, with all that they have done in practice."""

    name: Name | None = None
    # These are the course's drills by name. Up to version 2 the user's own were here too, and no migration
    # can tell which files those were, so each stays until a drill of its name is played.
    drills: dict[str, Result] = Field(default_factory=dict)
    own_drills: tuple[OwnDrill, ...] = ()
    # By "puzzles", by each theme, and by each kind of eye round.
    skills: dict[str, Skill] = Field(default_factory=dict)
    puzzles_seen: tuple[int, ...] = ()
    streak: int = Field(0, ge=0)
    best_streak: int = Field(0, ge=0)
    dailies_solved: tuple[date, ...] = ()
    returns: dict[str, Return] = Field(default_factory=dict)  # by a puzzle's number, or a blunder's file
    returns_dated: date | None = None  # the day on which `returns` was last brought up to date
    blunders_seen: tuple[str, ...] = ()
    hand_error_mm: float | None = Field(None, ge=LEAST_HAND_ERROR_MM, le=MOST_HAND_ERROR_MM)
    days: tuple[Day, ...] = ()
    games: tuple[PlayedGame, ...] = ()


class Progress(Section):
    format: Literal[3] = 3
    current: int = Field(0, ge=0)  # the index of the player who is practising
    players: tuple[Learner, ...] = Field(default_factory=lambda: (Learner(),), min_length=1)


def _from_2(data: Data) -> Data:
    """Version 2 had the first player's keys at its top level, and the rest under `others`."""
    first = {key: value for key, value in data.items() if key not in ("format", "current", "others")}
    players = [_with_dailies(player) for player in (first, *data.get("others", ()))]
    return {"current": data.get("current", 0), "players": players}


def _with_dailies(player: Data) -> Data:
    """Version 2 had only the last day of the daily streak, and its length."""
    player = dict(player)
    last_day = player.pop("daily_solved", None)
    length = player.pop("daily_streak", 0)
    if last_day is None:
        return player
    last = date.fromisoformat(str(last_day)).toordinal()
    days = [date.fromordinal(day) for day in range(last + 1 - max(int(length), 1), last + 1)]
    return player | {"dailies_solved": days, "returns_dated": days[-1]}


PROGRESS = TomlFormat(Progress, migrations={1: only_adds_keys, 2: _from_2})
