"""Lays a table that is tense from the first stone."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from kluster3d.formats.scene import Scene, TableStone
from kluster3d.game.look_ahead import at_rest
from kluster3d.model.errors import BadInputError
from kluster3d.model.geometry import vec2
from kluster3d.model.random_stream import RandomStream
from kluster3d.record.game_record import GameRecord
from kluster3d.record.setup import set_up
from kluster3d.rules.deal import deal
from kluster3d.stones.shape import Shape
from kluster3d.tactics.danger import average_stone
from kluster3d.tactics.ground import Ground
from kluster3d.tactics.position import FLAT, Position, placing
from kluster3d.tactics.sites import open_sites
from kluster3d.text import tr

_TENSE_PLACES = 1.5
_HAND_SIZES = {1: 6, 2: 5, 3: 4, 4: 3}  # by the number of players
_SURE = 0.9  # a chance of being clean
_TRIES = 6
_ROUNDS = 2  # through the spare stones


def crowded(
    scene: Scene, own_shapes: Sequence[Shape] = (), places: float = _TENSE_PLACES, draw: int = 0
) -> Scene:
    """Return a game with small hands, on a table that is filled until only so many places are left."""
    assert scene.game
    players = len(scene.game.players)
    bare = Scene(set=scene.set, table=scene.table, cord=scene.cord)
    empty = GameRecord(set_up(bare, own_shapes))
    stones = empty.setup.stones
    rng = RandomStream("crowding", scene.set.seed, draw)
    for _ in range(_TRIES if empty.end.layout.cord else 0):
        shuffled = sorted(range(len(stones)), key=lambda _: rng.between(0, 1))
        size = min(_HAND_SIZES[players], len(stones) // players)
        held, spare = shuffled[: players * size], shuffled[players * size :]
        lying = _lying(Position.of(empty), spare, places, rng)
        if at_rest(GameRecord(set_up(bare.with_values(stones=lying), own_shapes))).end.layout.settled:
            hands = deal({stone: stones[stone].moment for stone in held}, [size] * players, scene.set.seed)
            return scene.with_values(stones=lying, game=scene.game.with_values(hands=hands, hand_sizes=None))
    raise BadInputError(tr("A crowded start needs a loop in which stones lie still."))


def _lying(position: Position, spare: list[int], places: float, rng: RandomStream) -> list[TableStone]:
    """Lay stones where the danger map says that they are safe, as careful players might have."""
    lying: list[TableStone] = []
    for stone in spare * _ROUNDS:
        if any(stone == laid.id for laid in lying):
            continue
        table = position.situation
        sites = open_sites(position, stone, FLAT[rng.index(2)])
        sure = np.flatnonzero(sites.chances > _SURE)
        if not len(sure):
            continue
        index = sure[rng.index(len(sure))]
        attitude = replace(sites.attitude, yaw_deg=round(sites.yaws_deg[index] or rng.between(-180, 180)))
        move = placing(stone, attitude, vec2(sites.spots[index].round(4)))
        after = position.with_move(move)
        if Ground.of(after.situation, average_stone(table)).places_left < places:
            continue
        position = after
        lying.append(
            TableStone(
                id=stone, at_mm=vec2(np.round(move.at_mm, 1)), pole=attitude.pole, yaw_deg=attitude.yaw_deg
            )
        )
    return lying
