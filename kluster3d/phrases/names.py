"""These are the names that players see for the computer players, the difficulties and the rooms."""

from kluster3d.model.characters import character_of
from kluster3d.model.display import RoomName
from kluster3d.model.furnishings import Surface
from kluster3d.model.levels import Difficulty, Level
from kluster3d.text import tr


def level_names() -> dict[Level, str]:
    return {
        "novice": tr("Novice bot"),
        "casual": tr("Casual bot"),
        "thumb": tr("Thumb bot"),
        "club": tr("Club bot"),
        "expert": tr("Expert bot"),
        "master": tr("Master bot"),
    }


def difficulty_names() -> dict[Difficulty, str]:
    return {"gentle": tr("Gentle"), "classic": tr("Classic"), "tight": tr("Tight")}


def surface_names() -> dict[Surface, str]:
    return {"oak": tr("Oak"), "felt": tr("Felt"), "slate": tr("Slate"), "glass": tr("Glass")}


def room_names() -> dict[RoomName, str]:
    return {
        "living-room": tr("Living room"),
        "cafe": tr("Café"),
        "studio": tr("Studio"),
        "white-studio": tr("White studio"),
    }


def shown_name(name: str) -> str:
    """Return a seat's name as players see it. A bot goes by its character's name."""
    character = character_of(name)
    return character.name if character else name
