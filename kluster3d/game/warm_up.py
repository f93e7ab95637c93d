"""Does the slow first-time work before play, so that no frame has to."""

from functools import cache

from kluster3d.formats.scene import GAME_STONES, Drag, GameSection, Place, Scene, TableStone
from kluster3d.game.feedback import rocking_poses
from kluster3d.game.moves import play_moves
from kluster3d.game.simulation import Simulation
from kluster3d.physics.contacts import shifting
from kluster3d.record.game_record import GameRecord
from kluster3d.record.setup import set_up
from kluster3d.stones import clouds


@cache
def load_kernels() -> None:
    """A short game with a cord drag and a kluster calls nearly all of them."""
    clouds.load_kernels()
    simulation = Simulation(
        GameRecord(set_up(Scene(game=GameSection(hands=((1,), (2,))), stones=(TableStone(),))))
    )
    play_moves(simulation, [Drag(path_mm=((143, 0), (146, 0)))])
    play_moves(simulation, [Place(at_mm=(28, 0), pole="south")], simulation.world.time_s + 0.2)
    while not simulation.turns:
        rocking_poses(simulation.world)
        simulation.advance()
    shifting(simulation.world.states.records, 0, 0)  # a stone that snaps to the held one is never welded


def prepare_stones(record: GameRecord) -> None:
    for stone in record.setup.stones[:GAME_STONES]:
        _ = stone.shape.clouds, stone.shape.facets
