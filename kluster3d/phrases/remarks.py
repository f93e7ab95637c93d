"""These are the remarks that the computer players make at the table."""

from typing import Literal

from kluster3d.model.levels import Level
from kluster3d.text import tr

Occasion = Literal[
    "own kluster",
    "own collapse",
    "own out",
    "other's kluster",
    "other's collapse",
    "other's out",
    "near miss",
    "won",
    "lost",
]
_Line = tuple[Level | None, Occasion, int]  # whose it is, with None for anybody's, and its number


class Remarks:
    """No remark is made twice while the program runs. With none left that fits, a player is silent."""

    def __init__(self) -> None:
        self._made: set[_Line] = set()

    def make(self, level: Level, occasion: Occasion) -> str | None:
        lines: dict[_Line, str] = {(level, occasion, 0): _in_character()[occasion][level]}
        lines |= {
            (None, occasion, number): words for number, words in enumerate(_anybodys().get(occasion, ()))
        }
        line = next((line for line in lines if line not in self._made), None)
        if line is None:
            return None
        self._made.add(line)
        return lines[line]


def _in_character() -> dict[Occasion, dict[Level, str]]:
    return {
        "own kluster": {
            "novice": tr("Oops! Was that me?"),
            "casual": tr("It felt fine, honestly."),
            "thumb": tr("Every rule has its exception."),
            "club": tr("Hm. I misread that one."),
            "expert": tr("Interesting."),
            "master": tr("It was still the best chance."),
        },
        "own collapse": {
            "novice": tr("Do I get all of those?"),
            "casual": tr("I will need a bigger pocket."),
            "thumb": tr("That was more than three fingers’ worth."),
            "club": tr("Well, that clears the table."),
            "expert": tr("We shall not speak of this."),
            "master": tr("Unlikely is not impossible."),
        },
        "own out": {
            "novice": tr("It is nearly inside!"),
            "casual": tr("Who moved the cord?"),
            "thumb": tr("Along the cord, not over it."),
            "club": tr("I was greedy for the rim."),
            "expert": tr("A millimetre."),
            "master": tr("I misjudged the line."),
        },
        "other's kluster": {
            "novice": tr("Whoa! Do that again!"),
            "casual": tr("Ouch. Bad luck."),
            "thumb": tr("Always feel the gap first."),
            "club": tr("I was hoping you would go there."),
            "expert": tr("As I thought."),
            "master": tr("That changes the odds."),
        },
        "other's collapse": {
            "novice": tr("They all went at once!"),
            "casual": tr("Oh dear. Want a bag for those?"),
            "thumb": tr("One pulls the next."),
            "club": tr("Thank you for the room."),
            "expert": tr("That was waiting to happen."),
            "master": tr("That may decide it."),
        },
        "other's out": {
            "novice": tr("Is that allowed?"),
            "casual": tr("Sorry, that one is out."),
            "thumb": tr("Keep just clear of the cord."),
            "club": tr("The rim is narrower than it looks."),
            "expert": tr("Out."),
            "master": tr("A good idea, a little too far."),
        },
        "near miss": {
            "novice": tr("It moved! Did you see?"),
            "casual": tr("Phew."),
            "thumb": tr("A finger’s width less would have done it."),
            "club": tr("Steady now."),
            "expert": tr("There was room."),
            "master": tr("Close is enough."),
        },
        "won": {
            "novice": tr("I won? I won!"),
            "casual": tr("Good game. Another?"),
            "thumb": tr("Five rules are all it takes."),
            "club": tr("All according to plan."),
            "expert": tr("Thank you for the game."),
            "master": tr("The odds were kind."),
        },
        "lost": {
            "novice": tr("That was fun! Again?"),
            "casual": tr("Fair enough. Nicely done."),
            "thumb": tr("You know the rules better than I do."),
            "club": tr("I shall remember that."),
            "expert": tr("You have been practising."),
            "master": tr("I have nothing left to teach you."),
        },
    }


def _anybodys() -> dict[Occasion, list[str]]:
    return {
        "own kluster": [
            tr("Mine, I suppose."),
            tr("Too near."),
            tr("Back they come."),
            tr("I felt that one go."),
        ],
        "other's kluster": [
            tr("Those are yours."),
            tr("What a click!"),
            tr("It happens."),
            tr("More room for me."),
        ],
        "near miss": [tr("Stay there."), tr("Nobody breathe.")],
    }
