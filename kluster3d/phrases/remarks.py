"""These are the remarks that the computer players make at the table."""

from typing import Literal

from kluster3d.model.levels import Level
from kluster3d.text import tr

Occasion = Literal["own fault", "other's fault", "near miss"]


def remark(level: Level, occasion: Occasion) -> str:
    lines: dict[Occasion, dict[Level, str]] = {
        "own fault": {
            "novice": tr("Oops! Was that me?"),
            "casual": tr("It felt fine, honestly."),
            "thumb": tr("Every rule has its exception."),
            "club": tr("Hm. I misread that one."),
            "expert": tr("Interesting."),
            "master": tr("It was still the best chance."),
        },
        "other's fault": {
            "novice": tr("Whoa! Do that again!"),
            "casual": tr("Ouch. Bad luck."),
            "thumb": tr("Always feel the gap first."),
            "club": tr("I was hoping you would go there."),
            "expert": tr("As I thought."),
            "master": tr("That changes the odds."),
        },
        "near miss": {
            "novice": tr("It moved! Did you see?"),
            "casual": tr("Phew."),
            "thumb": tr("A finger’s width less would have done it."),
            "club": tr("Steady now."),
            "expert": tr("There was room."),
            "master": tr("Close is enough."),
        },
    }
    return lines[occasion][level]
