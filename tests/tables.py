"""Short ways to lay a table and play on it."""

from math import dist

import numpy as np
import pytest

from kluster3d.files.opening import new_record
from kluster3d.formats.scene import Scene
from kluster3d.game.moves import moves_gesture, play_moves
from kluster3d.game.simulation import Simulation
from kluster3d.model import geometry
from kluster3d.model.geometry import MM
from kluster3d.model.loop import Loop
from kluster3d.stones.generators import GENERATORS

NO_CORD = {"shape": "none"}


def trials(sample, full):
    """Run a test with a seeded sample by default, and in full under `-m slow`."""
    return pytest.mark.parametrize("count", [sample, slow(full)])


def slow(*values):
    """A case that only `-m slow` runs."""
    return pytest.param(*values, marks=pytest.mark.slow)


each_generator = pytest.mark.parametrize("generator", GENERATORS)


def laid(tuning=None, **scene):
    return Simulation(new_record(Scene.model_validate(scene)), tuning)


def played(tuning=None, **scene):
    game = laid(tuning, **scene)
    play_moves(game, game.setup.scene.moves)
    return game


def make(game, *moves):
    play_moves(game, Scene.model_validate({"moves": moves}).moves)
    return game


def is_fault(game, move):
    """Makes the move, as far as the turn's end or the first sight of a fault."""
    turns = len(game.turns)
    game.turn.gesture = moves_gesture(game.turn, Scene(moves=[move]).moves)
    while len(game.turns) == turns and not game.turn.referee.sees_fault:
        game.advance()
    return game.turn.referee.sees_fault or any(turn.faults for turn in game.turns[turns:])


def stone(x, y, **more):
    return {"at_mm": (x, y), **more}


def place(x, y, **more):
    return {"do": "place", "at_mm": (x, y), **more}


def drag(*path, **more):
    return {"do": "drag", "path_mm": path, **more}


def hover(*path, **more):
    return {"do": "hover", "path_mm": path, **more}


def wait(seconds):
    return {"do": "wait", "seconds": seconds}


def events(game):
    every = [event for turn in game.turns for event in turn.events] + game.turn.events
    return [(event.kind, event.player, event.stones) for event in every]


def kinds(game):
    return [kind for kind, _, _ in events(game)]


def at_mm(game, stone_id):
    return np.array(game.world.states.pose(stone_id).position) / MM


def tilt_deg(game, stone_id):
    return geometry.tilt_deg(game.world.states.pose(stone_id).orientation)


def widest_gap_mm(game, margin_mm=14):
    """The spot furthest from every stone, far enough inside the cord for any stone."""
    grid = np.mgrid[-150:150:3, -150:150:3].reshape(2, -1).T.astype(float)
    spots = grid[Loop(game.world.cord.points).clearances(grid * MM) > margin_mm * MM]
    lying = np.array([at_mm(game, stone_id)[:2] for stone_id in game.world.placed] or [(0.0, 0.0)])
    return tuple(spots[np.linalg.norm(spots[:, None] - lying, axis=2).min(axis=1).argmax()].tolist())


def spot_inside(game, random, margin_mm=0):
    while dist(
        spot := (random.uniform(-145, 145), random.uniform(-145, 145)), (0, 0)
    ) > 143 - margin_mm or not game.turn.may_let_go_at((spot[0] * MM, spot[1] * MM)):
        pass
    return spot
