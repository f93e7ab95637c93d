"""The computer players' names. A seat with such a name is played by the computer."""

from typing import Literal, get_args

Level = Literal["novice", "club", "expert"]
LEVELS: tuple[Level, ...] = get_args(Level)
BOT_PREFIX, OWN_PREFIX = "bot:", "py:"


def level_of(name: str) -> Level | None:
    return next((level for level in LEVELS if "".join(name.lower().split()) == BOT_PREFIX + level), None)
