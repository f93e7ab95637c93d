"""The benchmarks and the tests share these arrangements of stones."""

from itertools import product
from math import cos, dist, hypot, pi, sin, sqrt
from pathlib import Path

from kluster3d.files.opening import new_record
from kluster3d.files.scenes import read_scene
from kluster3d.formats.scene import CordSection, Scene, SetSection, TableStone
from kluster3d.game.moves import play_moves
from kluster3d.game.simulation import Simulation
from kluster3d.model.geometry import Vec2
from kluster3d.model.random_stream import RandomStream
from kluster3d.model.stance import Stance
from kluster3d.physics.tolerances import Tuning
from kluster3d.physics.world import World
from kluster3d.record.game_record import GameRecord

SOLO_WIN = Path(__file__).parents[1] / "scenes" / "solo-win.toml"
_PITCH_MM = 52  # between neighbours on the honeycomb
_CLEAR_MM = 27  # centres this far apart never overlap


def spread_stones(count: int) -> list[TableStone]:
    """Return stones that lie flat on a honeycomb, from the middle outwards.

    Rows alternate in pole, and 24 stones fill the default loop.
    """
    stones = [
        TableStone(
            at_mm=(_PITCH_MM * (i + j / 2 - 0.5), _PITCH_MM * sqrt(0.75) * (j - 1 / 3)),
            pole="north" if j % 2 == 1 else "south",
            yaw_deg=(i * 67 + j * 29) % 360,
        )
        for i, j in product(range(-12, 13), repeat=2)
    ]
    return sorted(stones, key=lambda stone: round(hypot(*stone.at_mm)))[:count]


def crowded_stones(count: int, seed: int) -> list[TableStone]:
    """Return stones in any stance, each a few millimetres from another, so that they collapse at once."""
    rng = RandomStream("crowd", seed)
    spots = [(0.0, 0.0)]
    while len(spots) < count:
        x, y = spots[rng.index(len(spots))]
        way = rng.between(0, 2 * pi)
        reach = rng.between(_CLEAR_MM, 34)
        spot: Vec2 = x + reach * cos(way), y + reach * sin(way)
        if all(dist(spot, other) >= _CLEAR_MM for other in spots):
            spots.append(spot)
    stances: tuple[Stance, ...] = ("flat", "flat", "flat", "edge", "end")
    return [
        TableStone(
            at_mm=spot,
            stance=stances[rng.index(len(stances))],
            pole="north" if rng.sign() > 0 else "south",
            yaw_deg=rng.between(0, 360),
        )
        for spot in spots
    ]


def spread_world(count: int) -> World:
    """Return a settled world with no cord, whose stones are kept awake and too weak for any to snap."""
    scene = Scene(
        set=SetSection(count=count, remanence_t=0.25),
        cord=CordSection(shape="none"),
        stones=tuple(spread_stones(count)),
    )
    world = Simulation(new_record(scene), Tuning(sleeping=False)).world
    for _ in range(100):
        world.advance()
    return world


def solo_win() -> Scene:
    return read_scene(SOLO_WIN)


def last_stone_to_play() -> GameRecord:
    """Return the solo win as it stands with 23 stones down."""
    game = Simulation(new_record(solo_win()))
    play_moves(game, game.setup.scene.moves[:-1])
    return game.record
