"""These functions draw mid-game positions and placements in them, for checking the danger map."""

from math import cos, dist, pi, sin

from kluster3d.files.opening import new_record
from kluster3d.formats.scene import GameSection, Place, Scene, SetSection
from kluster3d.game.moves import play_moves
from kluster3d.game.simulation import Simulation
from kluster3d.model.geometry import MM, Vec2, vec2
from kluster3d.model.random_stream import RandomStream
from kluster3d.model.stance import Attitude, Grip, Stance
from kluster3d.record.game_record import GameRecord


def spot_in_loop(rng: RandomStream, radius_mm: float = 142) -> Vec2:
    way = rng.between(0, 2 * pi)
    reach = radius_mm * rng.between(0, 1) ** 0.5
    return reach * cos(way), reach * sin(way)


def random_attitude(rng: RandomStream, upright: bool) -> Attitude:
    stances: tuple[Stance, ...] = ("edge", "edge", "end", "slant", "flat")
    stance = stances[rng.index(len(stances))] if upright else "flat"
    tilt_deg = rng.between(10, 50) if upright and stance == "flat" else 0.0
    return Attitude(stance, "north" if rng.sign() > 0 else "south", rng.between(0, 360), tilt_deg)


def mid_game(seed: int, generator: int = 1, grip: Grip = "steady") -> GameRecord:
    """Return a game with six to sixteen stones down, a few of them standing.

    Each was put by eye, in the widest of some gaps.
    """
    rng = RandomStream("mid-game", seed)
    stones = SetSection().with_values(generator=generator, seed=seed % 4)
    game = Simulation(
        new_record(Scene(set=stones, game=GameSection(players=("Solo",), solo_faults="unlimited", grip=grip)))
    )
    wanted = 6 + rng.index(11)
    while len(game.world.placed) < wanted and len(game.turns) < 30:
        lying = [vec2(pose.position, 1 / MM) for pose in game.start.layout.stones.values()]
        spots = (spot_in_loop(rng, 124) for _ in range(40))
        at_mm = max(spots, key=lambda spot: min((dist(spot, other) for other in lying), default=0))
        if game.turn.may_let_go_at(vec2(at_mm, MM)):
            attitude = random_attitude(rng, upright=rng.index(6) == 0)
            play_moves(game, [Place(at_mm=at_mm, **vars(attitude))])
    return game.record
