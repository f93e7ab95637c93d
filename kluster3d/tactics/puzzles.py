"""Puzzles without end: a table filled until one last stone only just fits."""

from itertools import count

from kluster3d.game.game import Game, Phase
from kluster3d.game.moves import play_moves
from kluster3d.game.record import Record
from kluster3d.game.setup import scene_of, set_up
from kluster3d.model.chance import Chance
from kluster3d.model.drill import Drill, Goal
from kluster3d.model.scene import CordSection, GameSection, Place, Scene, SetSection
from kluster3d.model.stance import Attitude
from kluster3d.stones.stances import orientation_of
from kluster3d.tactics.coach import FLAT, STANDING, placing
from kluster3d.tactics.danger import COARSE, DangerMap, danger_map
from kluster3d.tactics.drills import CM2, robustness, solves
from kluster3d.tactics.situation import Situation

SAFE_AREA_CM2 = {1: 45.0, 2: 16.0, 3: 6.0}  # by difficulty: the most that either face may have
_SOLO = GameSection(players=("Solo",), solo_faults=0)


def puzzle(seed: int, difficulty: int) -> Drill:
    """Its solution has been played on the real physics, exactly and jittered."""
    drills = (_attempt(Chance("puzzle", seed, difficulty, attempt), difficulty) for attempt in count())
    return next(filter(None, drills)).with_values(title=f"{difficulty}-{seed}")


def _attempt(chance: Chance, difficulty: int) -> Drill | None:
    cord = CordSection(
        shape=("circle", "oval", "wavy")[chance.index(3)], length_mm=650 + 50 * chance.index(5)
    )
    game = Game(Record(set_up(Scene(set=SetSection(seed=chance.index(4)), cord=cord, game=_SOLO))))
    while game.phase is not Phase.OVER:
        stone = game.available[chance.index(len(game.available))]
        maps = {attitude: _map(game, stone, attitude) for attitude in FLAT}
        face = max(FLAT, key=lambda attitude: maps[attitude].safe_area)
        if maps[face].safe_area < SAFE_AREA_CM2[difficulty] * CM2:
            spots = maps[face].safest_spots(1)
            return _checked(game, placing(stone, face, spots[0][0]), difficulty) if spots else None
        attitude = (
            STANDING[chance.index(len(STANDING))]
            if chance.index(6) < difficulty - 1
            else FLAT[chance.index(2)]
        )
        if spots := _map(game, stone, attitude).safest_spots(4):
            play_moves(game, [placing(stone, attitude, spots[chance.index(len(spots))][0])])
    return None


def _checked(game: Game, move: Place, difficulty: int) -> Drill | None:
    options = _SOLO.with_values(hands=[[move.stone]], show_poles=difficulty < 3)
    scene = scene_of(game.setup.scene, game.start.layout).with_values(game=options)
    start = Record(set_up(scene))
    if solves([move], Goal(), start) and robustness([move], Goal(), start, repeats=4) == 1:
        return Drill(title="puzzle", grade=difficulty, tags=("puzzle",), scene=scene, solution=(move,))
    return None


def _map(game: Game, stone: int, attitude: Attitude) -> DangerMap:
    held = game.setup.stones[stone]
    return danger_map(Situation.of(game.record), held, orientation_of(held.shape, attitude), COARSE)
