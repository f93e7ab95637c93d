import random
from math import cos, pi, sin

import numpy as np
import pytest
import shapely
from scipy.spatial import ConvexHull
from tables import at_mm, drag, laid, played, stone, trials

from kluster3d.diagnostics.scenes import spread_stones
from kluster3d.formats.scene import Drag
from kluster3d.game.moves import play_moves
from kluster3d.model.geometry import MM
from kluster3d.model.loop import Loop, loop_length
from kluster3d.model.table import CORD_RADIUS


@pytest.mark.parametrize("shape", ["circle", "oval", "wavy"])
@pytest.mark.parametrize("length_mm", [400, 900, 3000])
def test_the_cord_starts_centred_at_its_length_and_stays_as_laid(shape, length_mm):
    game = laid(cord={"shape": shape, "length_mm": length_mm}, stones=[stone(0, 0)])
    before = game.world.cord.points.copy()
    play_moves(game, [])
    assert loop_length(before) / MM == pytest.approx(length_mm, rel=1e-4)
    assert np.linalg.norm(shapely.Polygon(before).centroid.coords[0]) < 0.01 * length_mm * MM
    assert np.abs(game.world.cord.points - before).max() < 0.2 * MM


def test_the_pinched_spot_follows_the_hand_and_stays_where_it_is_left():
    game = played(moves=[drag((143, 0), (190, 20))])
    assert Loop(game.world.cord.points).distance((190 * MM, 20 * MM)) < 3 * MM


def test_the_cord_pushes_a_stone():
    game = played(stones=[stone(120, 0)], moves=[drag((143, 0), (100, 0))])
    assert at_mm(game, 0)[0] < 95


def is_threaded(world, stone_id):
    """Whether the cord's centre line runs through a stone, or over it."""
    corners = world.states.pose(stone_id).carry(world.states.set[stone_id].shape.hull)
    line = shapely.get_coordinates(shapely.LinearRing(world.cord.points).segmentize(MM))
    planes = ConvexHull(corners).equations
    return (np.column_stack([line, np.full((len(line), 2), (CORD_RADIUS, 1))]) @ planes.T).max(
        axis=1
    ).min() < 0


def yank(seed):
    """Across the loop and back at 2 m/s, through stones. Returns the worst stretch, and what went wrong.

    Once stones have met, one may ride up on another, and the cord can rightly slip out below it.
    """
    rng = random.Random(seed)
    game = laid(set={"remanence_t": 0.34 * (seed % 2)}, stones=spread_stones(rng.choice([1, 3, 8])))
    way = rng.uniform(0, 2 * pi)
    path = [(143 * cos(way), 143 * sin(way))]
    path += [(reach * cos(turn := way + rng.uniform(-0.6, 0.6)), reach * sin(turn)) for reach in (-260, 200)]
    world, stretch, wrongs, step = game.world, 0.0, set(), game.advance

    def watched():
        nonlocal stretch
        step()
        if world.beat % 10 == 0:
            points = world.cord.points
            stretch = max(stretch, abs(loop_length(points) / 0.9 - 1))
            clearances = Loop(points).clearances(world.states.records["position"][world.placed, :2])
            if not shapely.LinearRing(points).is_simple:
                wrongs.add("crossed")
            if any(is_threaded(world, stone_id) for stone_id in np.array(world.placed)[clearances < 13 * MM]):
                wrongs.add("through a stone")
            if not clearances.all() and not game.turn.referee.evidence.touches and not game.turn.events:
                wrongs.add("lost a stone")

    game.advance = watched
    play_moves(game, [Drag(path_mm=path, speed_mm_s=2000)])
    return stretch, wrongs


@trials(4, 60)
def test_yanked_across_itself_the_cord_keeps_its_length_its_order_and_its_stones(count, figure):
    yanks = [yank(seed) for seed in range(count)]
    figure(f"stretch {max(stretch for stretch, _ in yanks):.2%}")
    assert max(stretch for stretch, _ in yanks) < 0.01
    assert {seed: wrongs for seed, (_, wrongs) in enumerate(yanks) if wrongs} == {}
