"""A snap ends in a rattle of simulated blows, which quickens as it dies."""

import numpy as np
import pytest
import trimesh
from tables import NO_CORD, at_mm, drag, laid, place, played, stone, trials

from kluster3d.physics.materials import REBOUND
from kluster3d.physics.tolerances import Tuning
from kluster3d.sound.cues import blows
from kluster3d.sound.voices import CLACK

TABLETS = {"generator": 3}


def snapping_pair(seed):
    """Gives two tablets that are near enough to snap. In every second pair, one of them stands."""
    random = np.random.default_rng(seed)
    first, second = random.choice(24, 2, replace=False).tolist()
    yaws = random.uniform(0, 360, 2)
    if seed % 2:
        return [
            stone(0, 0, id=first, yaw_deg=yaws[0]),
            stone(34, 0, id=second, pole="south", yaw_deg=yaws[1]),
        ]
    return [stone(0, 0, id=first, stance="edge", yaw_deg=yaws[0] / 18), stone(36, 0, id=second, pole="south")]


def knocks_between_stones(world, until_s=4):
    knocks = []
    while world.time_s < until_s and world.advance():
        knocks += [knock for knock in world.knocks if isinstance(knock.against, int)]
    return knocks


@trials(16, 100)
def test_two_tablets_that_snap_rattle_faster_and_more_softly_after_the_first_bounce(count, figure):
    rattles = [
        knocks_between_stones(laid(set=TABLETS, cord=NO_CORD, stones=snapping_pair(seed)).world)
        for seed in range(count)
    ]
    lengths = [len(knocks) for knocks in rattles]
    assert min(lengths) >= 8
    waits_ms = (
        np.median([np.diff([knock.time_s for knock in knocks[:8]]) for knocks in rattles], axis=0) * 1000
    )
    shares = np.median(
        [[knock.impulse / knocks[0].impulse for knock in knocks[:8]] for knocks in rattles], axis=0
    )
    spans_ms = [(knocks[-1].time_s - knocks[0].time_s) * 1000 for knocks in rattles]
    figure(
        f"{np.median(lengths)} knocks in {np.median(spans_ms):.0f} ms; waits {waits_ms}; impulses {shares}"
    )
    assert waits_ms[0] > 3
    assert waits_ms[1:].mean() < 0.6 * waits_ms[0]
    assert 1 > shares[1] > shares[2] > shares[4:].mean()
    assert max(spans_ms) < 400


@pytest.fixture
def balls(tmp_path):
    trimesh.creation.icosphere(3, 9).export(tmp_path / "ball.stl")
    return {"meshes": [str(tmp_path / "ball.stl")] * 2, "remanence_t": 0.2, "pole_axis": "z"}


def test_two_balls_that_meet_squarely_bounce_by_newtons_law(balls):
    """They fall side by side with their poles in line, so that nothing else takes a share of a blow."""
    in_line = {"quaternion_xyzw": (0, 1, 0, 1)}
    stones = [{"position_mm": (x, 0, 400), **in_line} for x in (0, 30)]
    knocks = knocks_between_stones(
        laid(Tuning(step_divisor=8), set=balls, cord=NO_CORD, stones=stones).world, 0.25
    )
    waits = np.diff([knock.time_s for knock in knocks[:6]])
    impulses = np.array([knock.impulse for knock in knocks[:6]])
    assert np.all(np.diff(waits) < 0)
    assert np.median(impulses[1:] / impulses[:-1]) == pytest.approx(REBOUND, abs=0.06)


@pytest.mark.parametrize("grip", ["steady", "real"])
@pytest.mark.parametrize("generator", [1, 3])
def test_a_careful_landing_is_one_tap(generator, grip):
    for index in range(6):
        game = {"grip": grip, "hands": [[index, 22], [23]]}
        (turn,) = played(set={"generator": generator}, game=game, moves=[place(0, 0, stone=index)]).turns
        assert [knock.against for knock in turn.knocks] == ["table"]


def test_a_stone_that_the_cord_slides_along_makes_no_tap():
    game = played(set=TABLETS, stones=[stone(120, 0)], moves=[drag((143, 0), (80, 0))])
    assert at_mm(game, 0)[0] < 80
    assert game.turn.knocks == []


def test_the_rattle_is_heard_in_the_rhythm_of_its_contacts():
    knocks = knocks_between_stones(laid(set=TABLETS, cord=NO_CORD, stones=snapping_pair(1)).world)[:4]
    cues = sorted(blows(knocks, "oak"), key=lambda cue: cue.delay_s)
    assert [cue.voice for cue in cues] == [CLACK] * 4
    assert [cue.delay_s for cue in cues] == pytest.approx(
        [knock.time_s - knocks[0].time_s for knock in knocks]
    )
