"""Tables from the middle of classic games, for the studies of what a player sees."""

from itertools import count

from kluster3d.bots import casual
from kluster3d.game.look_ahead import try_move
from kluster3d.model.geometry import tilt_deg
from kluster3d.tactics.position import Position
from tests.studies.games import new_duel

_MOST_TURNS = 60


def is_standing(pose):
    return tilt_deg(pose.orientation) > 45


def mid_games(first_seed, least_stones, standing_share=0.0):
    """Yields each deal's first table with so many stones down, and so many of them standing.

    Two casual players take the turns. They stand a stone whenever too few stand and that is no fault.
    """
    for deal in count():
        record = new_duel(["Ada", "Bo"], first_seed, 2 * deal)
        while not record.end.tally.over and len(record.turns) < _MOST_TURNS:
            poses = record.end.layout.stones.values()
            standing = sum(map(is_standing, poses))
            if len(poses) >= least_stones and standing >= 0.75 * standing_share * len(poses):
                yield record
                break
            record = _after_a_turn(record, should_stand=standing < standing_share * (len(poses) + 1))


def _after_a_turn(record, should_stand):
    position = Position.of(record)
    move = casual.plan(position)[-1]
    if should_stand:
        sides = len(record.setup.stones[move.stone].shape.sides)
        standing = move.with_values(stance="edge", side=position.rng("side").index(sides))
        trial = try_move(record, [standing])
        if trial and trial.clean:
            return trial.record
    return try_move(record, [move], through_faults=True).record
