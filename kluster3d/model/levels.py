"""The names of the difficulties and of the computer players. A seat named as one is played by it."""

from typing import Literal, get_args

from kluster3d.model.errors import BadInputError

Difficulty = Literal["gentle", "classic", "tight"]
USUAL_DIFFICULTY: Difficulty = "classic"  # of a new game in the window
Level = Literal["novice", "casual", "thumb", "club", "expert", "master"]
LEVELS: tuple[Level, ...] = get_args(Level)
BOT_PREFIX = "bot:"
OWN_PREFIX = "py:"


def level_of(name: str) -> Level | None:
    return next((level for level in LEVELS if "".join(name.lower().split()) == BOT_PREFIX + level), None)


def no_such_player(name: str) -> BadInputError:
    bots = ", ".join(BOT_PREFIX + level for level in LEVELS)
    return BadInputError(f"{name!r} is no computer player; choose from {bots}, or py:MODULE:CLASS")
