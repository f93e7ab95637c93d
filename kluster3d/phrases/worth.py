"""What each rule of thumb is worth, as `tests.studies.worth` has measured it."""

from kluster3d.model.teachings import Teaching
from kluster3d.text import tr

# These are the points of wins that a player loses without it, and half the width of their interval at 95 %.
WORTH: dict[Teaching, tuple[int, int]] = {
    "size": (3, 18),
    "rim": (11, 16),
    "feel": (31, 15),
    "pull": (33, 12),
}


def worth_words(teaching: Teaching) -> str:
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
