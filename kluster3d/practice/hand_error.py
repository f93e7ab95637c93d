"""A player's hand error is measured by how far from the middles of some rings their stones come to rest."""

from math import cos, dist, log, pi, sin, sqrt
from statistics import median

from kluster3d.formats.progress import LEAST_HAND_ERROR_MM, MOST_HAND_ERROR_MM
from kluster3d.formats.scene import Scene
from kluster3d.model.geometry import MM, vec2
from kluster3d.record.game_record import GameRecord
from kluster3d.rules.difficulty import new_game_values

_COUNT = 8
_RADIUS_MM = 92  # The rings are then 70 mm apart, where no stone stirs another.
TARGETS_MM = [
    (_RADIUS_MM * cos(2 * pi * k / _COUNT), _RADIUS_MM * sin(2 * pi * k / _COUNT)) for k in range(_COUNT)
]
_MEDIAN_MISS = sqrt(2 * log(2))  # in standard deviations, for normal errors in the plane


def trial_scene(name: str) -> Scene:
    values = new_game_values([name], 0, "classic", None)
    values["game"] |= {"hands": [list(range(_COUNT))], "solo_faults": "unlimited"}
    return Scene.model_validate(values)


def misses_mm(record: GameRecord) -> list[float]:
    """Return how far each cleanly placed stone lay from its ring's middle. A fault is tried again."""
    spots = (
        vec2(turn.end.layout.stones[turn.placed].position, 1 / MM)
        for turn in record.turns
        if turn.placed is not None and not turn.faults
    )
    return [dist(spot, target) for spot, target in zip(spots, TARGETS_MM, strict=False)]


def hand_error_mm(misses: list[float]) -> float:
    """Return the standard deviation along each axis. It goes by the median, so one slip does not count."""
    return round(min(MOST_HAND_ERROR_MM, max(LEAST_HAND_ERROR_MM, median(misses) / _MEDIAN_MISS)), 1)
