"""Does the slow first-time work before play, so that no frame has to."""

from functools import cache

from kluster3d.game.feel import rocking_poses
from kluster3d.game.game import Game
from kluster3d.game.moves import play_moves
from kluster3d.game.record import Record
from kluster3d.game.setup import set_up
from kluster3d.model.scene import GAME_STONES, Drag, GameSection, Place, Scene, TableStone
from kluster3d.physics.contacts import shifting


@cache
def load_kernels() -> None:
    """A short game with a cord drag and a kluster calls nearly all of them."""
    game = Game(Record(set_up(Scene(game=GameSection(hands=((1,), (2,))), stones=(TableStone(),)))))
    play_moves(game, [Drag(path_mm=((143, 0), (146, 0)))])
    play_moves(game, [Place(at_mm=(28, 0), pole="south")], game.world.time_s + 0.2)
    while not game.turns:
        rocking_poses(game.world)
        game.advance()
    shifting(game.world.states.records, 0, 0)  # a stone that snaps to the held one is never welded


def prepare_stones(record: Record) -> None:
    for stone in record.setup.stones[:GAME_STONES]:
        _ = stone.shape.clouds, stone.shape.facets
