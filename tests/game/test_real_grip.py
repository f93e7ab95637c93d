"""The real grip is skill, and never dice."""

import numpy as np
import pytest
from tables import at_mm, events, hover, kinds, laid, make, place, played, stone, tilt_deg

from kluster3d import BadInputError, Game, Place
from kluster3d.game import gestures
from kluster3d.model.commands import Aim, Release
from kluster3d.model.geometry import MM, UPRIGHT, Pose
from kluster3d.stones.stances import resting_height

HANDS = [[10, 11], [12, 13]]
REAL = {"hands": HANDS, "grip": "real"}
STEADY = {"hands": HANDS}


def holding(game, x_mm, clearance_mm):
    """The first stone in hand, north up, once the hand has come to that spot."""
    gestures.take(game.turn, 10, UPRIGHT, (x_mm * MM, 0))
    height = resting_height(game.setup.stones[10].shape, UPRIGHT) + clearance_mm * MM
    game.turn.do(Aim(Pose((x_mm * MM, 0, height), UPRIGHT), 0.2))
    while not game.world.hand.arrived:
        game.advance()
    return game


def xs_mm(game, seconds):
    return np.array([game.advance() or at_mm(game, 10)[0] for _ in gestures.pause(game.turn, seconds)])


@pytest.mark.parametrize(("pole", "way"), [("north", 1), ("south", -1)])
def test_real_fingers_give_under_a_push_and_a_pull_and_steady_ones_do_not(pole, way):
    real, steady = (
        xs_mm(holding(laid(game=game, stones=[stone(0, 0, pole=pole)]), 54, 0), 0.5).mean() - 54
        for game in (REAL, STEADY)
    )
    assert 1 < way * real < 5
    assert abs(steady) < 0.05


def test_a_careful_placement_steers_against_the_pull_and_a_quick_one_is_drawn_in():
    careful, quick = (
        played(game=REAL, stones=[stone(0, 0)], moves=[place(55, 0, pole="south", pace=pace)])
        for pace in ("careful", "quick")
    )
    assert abs(at_mm(careful, 10)[0] - 55) < 0.5 < 1 < 55 - at_mm(quick, 10)[0]


def test_the_pace_changes_nothing_with_the_steady_grip():
    careful, quick = (
        played(game=STEADY, stones=[stone(0, 0)], moves=[place(50, 0, pace=pace)]).turns
        for pace in ("careful", "quick")
    )
    assert careful == quick


def test_the_same_move_always_comes_out_the_same():
    scene = {"game": REAL, "stones": [stone(0, 0)], "moves": [place(44, 0, pace="quick")]}
    assert played(**scene).turns == played(**scene).turns


def test_a_stone_let_go_high_falls_freely_and_bounces():
    game = holding(laid(game=REAL), 0, 30)
    game.turn.do(Release())
    start = at_mm(game, 10)[2]
    heights = (
        np.array([game.advance() or at_mm(game, 10)[2] for _ in gestures.pause(game.turn, 0.12)]) - start + 30
    )
    landing = int((heights < 0.3).argmax())
    assert 0.002 * (landing + 1) == pytest.approx(np.sqrt(2 * 0.030 / 9.81), abs=0.006)
    assert heights[landing:].max() > 0.3


def test_a_stone_let_go_moving_slides_on_as_far_as_friction_allows():
    game = holding(laid(game=REAL), -90, 0)
    game.turn.do(Aim(Pose((0.1, 0, game.world.hand.pose.position[2]), UPRIGHT), 0.25))
    let_go_at = xs_mm(game, 0.4)[-1]
    game.turn.do(Release())
    assert at_mm(make(game), 10)[0] - let_go_at == pytest.approx(0.25**2 / (2 * 0.35 * 9.81) / MM, rel=0.2)


@pytest.mark.parametrize("seed", range(4))
def test_standing_a_stone_takes_care(seed):
    careful, quick = (
        played(set={"generator": 2, "seed": seed}, game=REAL, moves=[place(0, 0, stance="edge", pace=pace)])
        for pace in ("careful", "quick")
    )
    assert tilt_deg(careful, 10) > 80 > 10 > tilt_deg(quick, 10)


def test_a_hand_held_long_in_a_strong_field_begins_to_shake_and_recovers_out_of_it():
    game = holding(laid(game=REAL, stones=[stone(0, 0)]), 52, 0)
    xs_mm(game, 0.5)
    fresh = np.ptp(xs_mm(game, 0.5))
    xs_mm(game, 7)
    assert np.ptp(xs_mm(game, 0.5)) > 1 > 0.2 > fresh
    low = game.world.hand.pose
    for pose in (Pose((*low.position[:2], 0.12), UPRIGHT), low):
        game.turn.do(Aim(pose, 0.4))
        xs_mm(game, 0.9)
    assert np.ptp(xs_mm(game, 0.5)) < 0.2


def test_too_hard_a_pull_twists_the_stone_out_of_real_fingers_only():
    nearing = hover((0, 0, 70), (0, 0, 25), speed_mm_s=30, pole="south")
    real, steady = (played(stones=[stone(0, 0)], game=game, moves=[nearing]) for game in (REAL, STEADY))
    assert events(real)[0] == ("placed", 0, (10,))
    assert "release" not in [command.do for _, command in real.turns[0].commands]
    assert kinds(steady) == []


def test_each_seat_has_its_own_grip():
    quick = {"stance": "edge", "pace": "quick"}
    game = played(
        game={"hands": HANDS, "grips": ["steady", "real"]},
        moves=[place(-70, 0, **quick), place(70, 0, **quick)],
    )
    assert tilt_deg(game, 10) > 80 > tilt_deg(game, 12)


def test_a_difficulty_is_ordinary_scene_values_and_gentle_is_the_default():
    scene = {"set": {"generator": 3}, "cord": {"length_mm": 700}, "game": {"grip": "real"}}
    pairs = [
        (Game(), Game(difficulty="gentle")),
        (Game.from_scene(scene), Game(difficulty="classic", cord_length_mm=700)),
    ]
    for pair in pairs:
        for game in pair:
            game.play(Place(stance="edge", pace="quick"))
        assert pair[0].report() == pair[1].report()
    with pytest.raises(BadInputError, match="gentle, classic, tight"):
        Game(difficulty="hard")
