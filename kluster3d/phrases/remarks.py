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
            "club": tr("Hm. I misread that one."),
            "expert": tr("Interesting."),
        },
        "other's fault": {
            "novice": tr("Whoa! Do that again!"),
            "casual": tr("Ouch. Bad luck."),
            "club": tr("I was hoping you would go there."),
            "expert": tr("As I thought."),
        },
        "near miss": {
            "novice": tr("It moved! Did you see?"),
            "casual": tr("Phew."),
            "club": tr("Steady now."),
            "expert": tr("There was room."),
        },
    }
    return lines[occasion][level]
