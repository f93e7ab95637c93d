"""The set-up that the studies of one player against another share."""

from kluster3d.files.opening import new_record
from kluster3d.formats.scene import Scene
from kluster3d.rules.difficulty import new_game_values

STUDIED_SEAT = 0


def new_duel(names, first_seed, number):
    """Give the record of a new classic game. Each deal is played twice, so that each seat starts it once."""
    values = new_game_values(names, first_seed + number // 2, "classic", None)
    values["game"]["first"] = number % 2
    return new_record(Scene.model_validate(values))
