"""Rule 7: no part of the cord ever leaves the table top."""

import json
import random
from math import cos, pi, sin

import numpy as np
import pytest
import trimesh
from recordings import rewritten
from tables import NO_CORD, at_mm, drag, hover, kinds, laid, make, place, played, slow, stone

from kluster3d import Bot
from kluster3d.api.game import game_at
from kluster3d.files.recordings import RecordingWriter, read_recording
from kluster3d.game.simulation import Simulation
from kluster3d.model.geometry import MM
from kluster3d.model.levels import LEVELS
from kluster3d.model.loop import loop_length
from kluster3d.model.table import CORD_RADIUS
from kluster3d.physics.fence import cord_reach

EDGE_MM = 420
OFF_THE_TABLE = hover((0, 0, 0), (700, 0, 0), speed_mm_s=300)


def furthest_mm(game):
    """That the cord's outer side has been from the middle, along either axis."""
    game.stop()
    return (max(abs(track.cords).max() for track in game.tracks) + CORD_RADIUS) / MM


def test_a_loop_that_the_held_stone_pushes_stops_at_the_edge():
    assert EDGE_MM - 4 < furthest_mm(played(game={}, moves=[OFF_THE_TABLE])) <= EDGE_MM


def any_push(rng, folder):
    """By the fingers, by the held stone of any stance or weight, or by both in turn."""
    way = rng.choice([0, pi / 4, rng.uniform(0, 2 * pi)]) + rng.randrange(4) * pi / 2
    x, y, speed = cos(way), sin(way), rng.choice([300, 600, 1200])
    trimesh.creation.box(rng.choice([(40, 40, 1.6), (50, 40, 20)])).export(folder / "block.stl")
    stones = rng.choice([{}, {"remanence_t": 1.5}, {"meshes": [str(folder / "block.stl")] * 2}])
    pull = drag(
        (143 * x, 143 * y), (900 * x, 900 * y), (900 * x - 200 * y, 900 * y + 200 * x), speed_mm_s=350
    )
    shove = hover((0, 0, 0), (800 * x, 800 * y, 0), speed_mm_s=speed, stance=rng.choice(["flat", "edge"]))
    return {"set": stones, "moves": rng.choice([[pull], [shove], [shove], [shove, shove]])}


@pytest.mark.parametrize("seeds", [range(4), slow(range(60))])
def test_no_push_takes_the_cord_off_the_table_or_stretches_it(seeds, tmp_path, figure):
    furthest = []
    for seed in seeds:
        game = played(**any_push(random.Random(seed), tmp_path))
        furthest.append(furthest_mm(game))
        assert loop_length(game.world.cord.points) == pytest.approx(0.9, rel=0.01), seed
    figure(f"the cord's side comes within {EDGE_MM - max(furthest):.2f} mm of the edge")
    assert np.median(furthest) > EDGE_MM - 4
    assert max(furthest) <= EDGE_MM


def test_what_stops_the_cord_does_not_stop_a_stone():
    game = played(table={"friction": 0}, stones=[stone(160, 0), stone(195, 0)])
    assert game.world.placed == [0]


@pytest.mark.parametrize("level", LEVELS)
def test_the_computer_plays_cleanly_in_a_loop_that_was_pushed_to_the_edge(level):
    game = game_at(played(game={}, moves=[OFF_THE_TABLE, place(400, 0)]).record)
    game.undo()
    assert game.play(*Bot(level).choose(game)).reason == "placed"


@pytest.fixture
def hung_over_the_edge(tmp_path):
    """A recording of version 1, in which the cord could be dragged half off the table."""
    path = tmp_path / "hanging.kluster"
    RecordingWriter().save(laid(game={}).record, path)

    def as_version_1(data):
        manifest = json.loads(data) | {"format": 1}
        layout = manifest["start"]["layout"]
        layout["cord"] = [(x + 0.45, y) for x, y in layout["cord"]]
        return json.dumps(manifest).encode()

    path.write_bytes(rewritten(path, "manifest.json", as_version_1))
    return read_recording(path)


def test_a_stored_loop_that_hung_over_the_edge_opens_where_it_lay_on_a_wider_table(hung_over_the_edge):
    reach = max(x for x, _ in hung_over_the_edge.end.layout.cord)
    assert reach == pytest.approx(0.45 + 0.143, abs=0.001)
    assert reach < cord_reach(hung_over_the_edge.setup.table)


@pytest.mark.parametrize("level", LEVELS)
def test_the_computer_plays_on_in_a_stored_loop_that_hung_over_the_edge(hung_over_the_edge, level):
    game = game_at(hung_over_the_edge)
    for _ in range(2):
        assert game.play(*Bot(level).choose(game)).reason == "placed"


def test_a_stored_loop_that_hung_over_the_edge_can_be_pulled_back(hung_over_the_edge):
    game = make(Simulation(hung_over_the_edge), drag((307, 0), (-100, 0), speed_mm_s=350), place(0, 0))
    assert (kinds(game), game.world.cord.points.max() < 0.4) == (["placed"], True)


def test_the_danger_map_knows_the_edge():
    game = laid(cord=NO_CORD, moves=[place(160, 0)])
    make(game, place(400, 0))
    bare = game_at(game.record).danger_map()
    assert [bare.verdict((x, 100)) for x in (390, 440)] == ["safe", "fault"]
    assert at_mm(game, 0)[2] > 0
