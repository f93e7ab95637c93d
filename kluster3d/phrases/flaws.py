"""Each kind of error has a sentence, a lesson to draw from it, and a drill that teaches that."""

from typing import NamedTuple

from kluster3d.model.teachings import Flaw
from kluster3d.text import tr


class FlawWords(NamedTuple):
    seen: str  # what was done, in one turn
    lesson: str
    drill: str  # its name in the course


def flaw_words() -> dict[Flaw, FlawWords]:
    return {
        "too-near": FlawWords(
            tr("You set it down too near other stones."),
            tr("Take the widest gap, and keep well clear of every stone."),
            "first-gap",
        ),
        "haste": FlawWords(
            tr("The spot was safe for a stone that comes straight down with care."),
            tr("Near other stones, lower yours slowly before you let go."),
            "last-gap",
        ),
        "too-big": FlawWords(
            tr("With the right face up, your smallest stone would have been safe there."),
            tr("In a tight gap, play your smallest stone."),
            "small-last",
        ),
        "wrong-face": FlawWords(
            tr("With its other face up, it would have been safe there."),
            tr("In a tight gap, feel the poles first."),
            "pole-by-feel",
        ),
        "facing-a-pole": FlawWords(
            tr("You set it down in front of a standing stone’s pole."),
            tr("Before a standing stone’s broad face, the wrong face up snaps. Keep well away."),
            "two-guards",
        ),
        "beside-a-stander": FlawWords(
            tr("You set it down too near a standing stone."),
            tr("Give a standing stone more room than a lying one, and most at its narrow ends."),
            "false-gap",
        ),
        "stood-badly": FlawWords(
            tr("You stood it where a flat stone would have been safe."),
            tr("Stand a stone only with room to spare, and mind its turn."),
            "stand-beside",
        ),
        "over-the-cord": FlawWords(
            tr("A stone went too far over the cord."),
            tr("At the rim, lay a stone along the cord and just clear of it."),
            "hug-the-cord",
        ),
        "no-pull": FlawWords(
            tr("A pull on the cord would have made a safe place."),
            tr("With no gap left, make one with the cord."),
            "make-room",
        ),
        "hard-pull": FlawWords(
            tr("The drag of the cord made the fault."),
            tr("Stop pulling before the cord comes tight round the stones."),
            "open-a-corner",
        ),
        "kept-the-biggest": FlawWords(
            tr("Your biggest stone would have been safe there too."),
            tr("Play your biggest stone while there is room."),
            "big-first",
        ),
        "left-room": FlawWords(
            tr("Another spot gave a better count of the places that are left."),
            tr("Count the places, and see to it that the last is yours."),
            "take-room",
        ),
        "no-trap": FlawWords(
            tr("A standing stone would have served you better here."),
            tr("Late in a game, stand a stone to spoil the next player’s place."),
            "first-trap",
        ),
        "no-squeeze": FlawWords(
            tr("The cord could have covered the next player’s place."),
            tr("Draw the cord over the last place before you play."),
            "squeeze",
        ),
    }
