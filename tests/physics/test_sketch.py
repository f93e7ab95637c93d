"""A sketch tells what the real simulation would, or else says that it is in doubt."""

import numpy as np
import pytest
from tables import played, slow, stone

from kluster3d.formats.scene import Drag, Place
from kluster3d.game.look_ahead import at_rest, sketch_move, stones_gained, try_move, try_quickly
from kluster3d.model.geometry import MM
from kluster3d.physics.sketch import BeyondSketchError
from kluster3d.tactics.hand_jitter import UNSTEADY
from tests.studies.games import new_duel, turns_of

TABLE = {"set": {"generator": 3}, "game": {"hands": [[8, 16], [12, 13]], "grip": "real"}}
UNSEEN_SEED = 6000
MISSES = UNSTEADY.spread()[::4]


def table_with(*stones):
    return at_rest(played(stones=stones, **TABLE).record)


@pytest.mark.parametrize("games", [4, slow(24)])
def test_99_in_100_quick_trials_of_real_moves_agree_with_the_plain_simulation(games, figure):
    """The moves are those of games, from the eighth turn on, each with three of the hand's errors."""
    lineups = (("novice", "casual"), ("plain", "thumb"))
    calls = []
    for number in range(games):
        start = new_duel(["A", "B"], UNSEEN_SEED, 2 * number)
        for before, plan, *_ in list(turns_of(start, lineups[number % 2], 26))[7:]:
            for miss in MISSES if not any(isinstance(move, Drag) for move in plan) else ():
                moves = [miss.of(plan[-1].with_values(path_mm=()))]
                trials = try_quickly(before, moves), try_move(before, moves)
                calls.append([bool(trial and trial.clean) for trial in trials])
    quick, plain = np.array(calls).T
    figure(f"{(quick == plain).sum()} of {len(calls)} agree, and {(~plain).sum()} of them fault")
    assert 0.05 < np.mean(~plain) < 0.95
    assert np.mean(quick == plain) >= 0.99


def test_a_stone_that_is_pushed_along_ends_where_it_really_would():
    start = table_with(stone(0, 0, id=7))
    move = Place(stone=16, at_mm=(-70, 0), path_mm=[(-70, 0, 6), (-10, 0, 6)])
    sketched, real = (
        play(start, [move]).record.end.layout.stones[7].position for play in (sketch_move, try_move)
    )
    assert real[0] > 20 * MM
    assert sketched == pytest.approx(real, abs=2 * MM)


def test_it_is_in_doubt_where_a_stone_meets_the_cord_and_the_quick_trial_then_finds_it_out():
    start = table_with()
    clear, over = (Place(stone=16, at_mm=(x, 0)) for x in (100, 140))
    assert [sketch_move(start, [move]).doubt > 0 for move in (clear, over)] == [False, True]
    assert [try_quickly(start, [move]).clean for move in (clear, over)] == [True, False]


def test_it_is_in_doubt_once_a_stone_has_toppled_since_where_that_ends_is_chaotic():
    move = Place(stone=16, stance="edge", at_mm=(0, 50))
    trial = sketch_move(table_with(stone(0, 0, id=7)), [move])
    assert not trial.clean or trial.doubt > 0


def test_it_refuses_a_drag_and_the_quick_trial_then_makes_it():
    pull = Drag(path_mm=[(143, 0), (170, 0)])
    with pytest.raises(BeyondSketchError):
        sketch_move(table_with(), [pull])
    assert np.max(try_quickly(table_with(), [pull]).record.end.layout.cord) > 165 * MM


def test_the_stones_gained_are_none_for_a_stone_that_is_out_and_one_for_a_pair():
    start = table_with(stone(0, 0, id=7))
    spots = ((80, 0), (140, 0), (30, 0))
    assert [stones_gained(start, Place(stone=16, pole="south", at_mm=at), 3) for at in spots] == [-1, 0, 1]
