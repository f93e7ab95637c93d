"""How the settings dress the table and the players."""

from dataclasses import replace

from kluster3d.files.settings import Settings
from kluster3d.formats.scene import GameSection
from kluster3d.look.description import Scenery
from kluster3d.look.hands.look import HandLook
from kluster3d.look.motion.seats import SEAT_LOOKS
from kluster3d.look.motion.table import Manner
from kluster3d.look.room import Room
from kluster3d.model.characters import character_of


def dressed(scene: Scenery, settings: Settings) -> Scenery:
    return replace(scene, room=Room(settings.room), cord_colour=settings.cord_colour)


def looks_of(settings: Settings) -> tuple[HandLook, ...]:
    """For every seat."""
    chosen = [HandLook(seat.skin, seat.sleeve, seat.hand == "left") for seat in settings.seats]
    return *chosen, *SEAT_LOOKS[len(chosen) :]


def manner_of(settings: Settings, game: GameSection | None, hands: bool = True) -> Manner:
    """A computer player has its own hand, wherever it sits."""
    looks = list(looks_of(settings))
    for seat, character in enumerate(map(character_of, game.players if game else ())):
        if character:
            looks[seat] = HandLook(character.skin, character.sleeve, character.left_handed)
    return Manner(tuple(looks) if settings.hands and hands else (), reduced=settings.reduced_motion)
