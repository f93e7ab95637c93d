"""How the settings dress the table and the players."""

from dataclasses import replace

from kluster3d.app.gui.theme import player_colour
from kluster3d.files.settings import Settings
from kluster3d.formats.scene import Colour, GameSection
from kluster3d.formats.settings import SeatSettings
from kluster3d.look.description import Scenery
from kluster3d.look.hands.look import HandLook
from kluster3d.look.motion.seats import FOR_THE_PLAYERS, SEAT_LOOKS
from kluster3d.look.motion.table import Manner
from kluster3d.look.room import Room
from kluster3d.model.characters import character_of
from kluster3d.model.display import Sleeve
from kluster3d.practice.ladder import Rung

_SLEEVES: dict[Colour, Sleeve] = {
    "red": "wine",
    "blue": "navy",
    "green": "forest",
    "yellow": "mustard",
    "violet": "violet",
    "white": "cream",
}


def dressed(scene: Scenery, settings: Settings, rung: Rung | None = None) -> Scenery:
    """On the ladder, a character brings their own room and cord."""
    if rung:
        return replace(scene, room=Room(rung.room), cord_colour=rung.cord_colour)
    return replace(scene, room=Room(settings.room), cord_colour=settings.cord_colour)


def seat_settings(settings: Settings) -> list[SeatSettings]:
    """Gives every seat's, with the usual ones for the seats that nobody has changed."""
    usual = [SeatSettings(skin=look.skin, sleeve="seat", hand="right") for look in SEAT_LOOKS]
    return [*settings.seats, *usual[len(settings.seats) :]]


def looks_of(settings: Settings, game: GameSection | None = None) -> tuple[HandLook, ...]:
    """Gives every seat's hand. A computer player brings its own, and wears its seat's colour."""
    players = game.players if game else ()
    looks = []
    for seat, chosen in enumerate(seat_settings(settings)):
        is_taken = seat < len(players)
        sleeve = _SLEEVES[player_colour(game if is_taken else None, seat)]
        if is_taken and (character := character_of(players[seat])):
            looks.append(HandLook(character.skin, sleeve, character.left_handed))
        else:
            own_sleeve = sleeve if chosen.sleeve == "seat" else chosen.sleeve
            looks.append(HandLook(chosen.skin, own_sleeve, chosen.hand == "left"))
    return tuple(looks)


def manner_of(settings: Settings, game: GameSection | None, viewers_seat: int, hands: bool = True) -> Manner:
    return Manner(
        looks_of(settings, game) if settings.hands and hands else (),
        resting=game is not None,
        reduced=settings.reduced_motion,
        seating=FOR_THE_PLAYERS,
        carries_low=True,
        viewers_seat=viewers_seat,
    )
