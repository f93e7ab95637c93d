"""What each rule of thumb and each tool is worth, as `tests.studies.worth` has measured it."""

from kluster3d.model.teachings import Rule, Tool
from kluster3d.text import tr

# These are the points of wins that a player loses without it, and half the width of their interval at 95 %.
WORTH: dict[Rule | Tool, tuple[int, int]] = {
    "size": (0, 0),
    "rim": (0, 0),
    "berth": (0, 0),
    "feel": (0, 0),
    "pull": (0, 0),
    "standing": (0, 0),
    "leaning": (0, 0),
    "pushing": (0, 0),
    "cord": (0, 0),
}


def worth_words(teaching: Rule | Tool) -> str:
    points, either_way = WORTH[teaching]
    if points <= either_way:
        return tr(
            "Between equal computer players, this is worth at most {most} wins in 100 games, and maybe none.",
            most=points + either_way,
        )
    return tr(
        "Between equal computer players, this is worth {least} to {most} wins in 100 games.",
        least=points - either_way,
        most=points + either_way,
    )
