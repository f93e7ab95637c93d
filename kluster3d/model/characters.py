"""Each computer player has a character: a name, a look and a pace at the table."""

from dataclasses import dataclass

from kluster3d.model.display import SkinTone
from kluster3d.model.levels import Level, level_of


@dataclass(frozen=True)
class Character:
    name: str  # the same in every language
    skin: SkinTone
    left_handed: bool
    thinking_s: float  # the least time that it takes, so that people can follow whose turn it is
    aiming_s: float  # how long it holds the stone over the spot


CHARACTERS: dict[Level, Character] = {
    "novice": Character("Pebble", "fair", left_handed=False, thinking_s=0.5, aiming_s=0.4),
    "casual": Character("Flint", "brown", left_handed=True, thinking_s=0.8, aiming_s=0.6),
    "thumb": Character("Agate", "tan", left_handed=False, thinking_s=0.9, aiming_s=0.6),
    "club": Character("Jasper", "olive", left_handed=False, thinking_s=1.0, aiming_s=0.7),
    "expert": Character("Onyx", "dark", left_handed=False, thinking_s=1.3, aiming_s=0.9),
    "master": Character("Basalt", "pale", left_handed=True, thinking_s=1.3, aiming_s=0.9),
}


def character_of(player: str) -> Character | None:
    """Return the character that plays under a seat's name, or None if the name is no bot's."""
    level = level_of(player)
    return CHARACTERS[level] if level else None
