"""The rules, played out on the real physics."""

import random

import numpy as np
import pytest
from tables import (
    NO_CORD,
    at_mm,
    drag,
    events,
    hover,
    kinds,
    laid,
    make,
    place,
    played,
    spot_inside,
    stone,
    trials,
    wait,
)

from kluster3d.diagnostics.scenes import solo_win
from kluster3d.files.opening import new_record
from kluster3d.game import gestures
from kluster3d.game.moves import play_moves
from kluster3d.game.simulation import Simulation
from kluster3d.model.commands import Aim, Pinch, Release, Take, Unpinch
from kluster3d.model.errors import IllegalMoveError
from kluster3d.model.geometry import MM, UPRIGHT, Pose
from kluster3d.model.history import Phase
from kluster3d.record.game_record import GameRecord

TWO = {"hands": [[10, 11], [12, 13]]}


def test_a_clean_turn_leaves_the_stone_where_it_was_put_and_passes_play_on():
    game = played(game=TWO, stones=[stone(0, 0)], moves=[place(-70, 20)])
    assert events(game) == [("placed", 0, (10,))]
    assert at_mm(game, 10)[:2] == pytest.approx((-70, 20), abs=0.3)
    assert (game.turn.tally.hands, game.turn.tally.to_play, game.turn.tally.faults) == (
        ((11,), (12, 13)),
        1,
        (0, 0),
    )


def test_a_kluster_just_after_letting_go_still_counts():
    game = played(game=TWO, stones=[stone(0, 0)], moves=[place(47, 0, stance="end", yaw_deg=180)])
    placed, kluster = game.turns[0].events
    assert (placed.kind, kluster.kind, kluster.stones) == ("placed", "kluster", (0, 10))
    assert kluster.time_s > placed.time_s
    assert game.turn.tally.hands[0] == (0, 10, 11)


def test_a_stone_that_jumps_to_the_held_one_is_a_kluster_and_both_end_in_the_hand():
    game = played(game=TWO, stones=[stone(0, 0)], moves=[hover((0, 0, 26))])
    assert events(game) == [("kluster", 0, (0, 10))]
    assert game.tracks[0].at(game.turns[0].events[0].time_s).stones[0].position[2] > 12 * MM
    assert (game.turn.tally.hands[0], game.turn.tally.to_play, game.world.placed) == ((0, 10, 11), 1, [])


def test_a_kluster_made_by_the_cord_ends_the_turn_before_any_placement():
    stones = [stone(115, 0), stone(55, 0, pole="south")]
    game = played(game=TWO, stones=stones, moves=[drag((143, 0), (80, 0)), place(-60, 0)])
    assert events(game) == [("kluster", 0, (0, 1)), ("placed", 1, (12,))]
    assert game.turn.tally.hands == ((0, 1, 10, 11), (13,))


def test_a_stone_can_be_pushed_by_repulsion_alone():
    game = played(game=TWO, stones=[stone(0, 0)], moves=[hover((0, -90, 6), (0, -15, 6))])
    assert at_mm(game, 0)[1] > 15
    assert (events(game), game.turn.referee.evidence.touches, game.turn.tally.to_play) == ([], (), 0)


def test_a_stone_across_the_cord_is_out():
    game = played(game=TWO, moves=[place(142, 0)])
    assert events(game) == [("placed", 0, (10,)), ("out", 0, (10,))]
    assert (game.turn.tally.hands[0], game.turn.tally.faults) == ((10, 11), (1, 0))


def test_a_stone_touching_the_cord_is_inside():
    game = played(game=TWO, stones=[stone(120, 0)], moves=[drag((143, 0), (120, 0)), place(0, 0)])
    assert at_mm(game, 0)[0] < 112
    assert kinds(game) == ["placed"]


def test_a_stone_over_the_line_is_only_a_warning_while_the_cord_is_held():
    game = laid(game=TWO, stones=[stone(160, 0)])
    game.turn.do(Pinch((-0.143, 0)))
    for _ in range(300):
        game.advance()
    assert (list(game.turn.referee.over_line), game.turn.phase) == ([0], Phase.PLAYING)
    game.turn.do(Unpinch())
    assert events(make(game, wait(0.5))) == [("out", 0, (0,))]


def test_stones_that_fall_off_the_table_are_out():
    game = played(game=TWO, cord=NO_CORD, table={"friction": 0}, stones=[stone(-28, 0)], moves=[place(28, 0)])
    assert sorted(events(game)) == [("out", 0, (0,)), ("out", 0, (10,)), ("placed", 0, (10,))]
    assert game.turn.tally.hands[0] == (0, 10, 11)


def test_a_stone_that_has_fallen_is_no_longer_warned_of():
    game = laid(table={"friction": 0}, stones=[stone(160, 0), stone(195, 0)])
    warned = set()
    while 1 in game.world.placed:
        warned |= set(game.turn.referee.over_line)
        game.advance()
    assert 1 in warned
    assert 1 not in game.turn.referee.over_line


def test_a_chain_reaction_runs_out_and_is_one_fault():
    stones = [stone(x, 0, stance="edge") for x in (-70, 0)] + [stone(-30, 56, stance="edge", yaw_deg=180)]
    assert kinds(played(game=TWO, stones=stones)) == []
    game = played(game=TWO, stones=stones, moves=[place(-38, 8, stance="edge")])
    assert {stone_id for _, _, taken in events(game) for stone_id in taken} >= {0, 1, 2}
    assert len({touch.time_s for touch in game.turns[0].evidence.touches}) > 1
    assert (game.turn.tally.faults, len(game.turns)) == ((1, 0), 1)


def test_after_a_fault_on_the_last_stone_play_goes_on_and_the_other_player_can_win():
    game = played(
        game={"hands": [[10], [12]]}, stones=[stone(0, 0)], moves=[place(26, 0, pole="south"), place(0, 0)]
    )
    assert events(game)[-2:] == [("placed", 1, (12,)), ("won", 1, ())]
    assert (game.turn.tally.hands[0], game.turn.tally.winners) == ((0, 10), {1})


def test_the_shipped_scene_wins_solo_on_the_default_cord():
    game = Simulation(new_record(solo_win()))
    play_moves(game, game.setup.scene.moves)
    assert kinds(game) == ["placed"] * 24 + ["won"]


def test_the_third_fault_loses_solo_and_later_moves_are_ignored():
    game = laid(game={"players": ["Solo"]}, moves=[place(0, 0), place(24, 0, pole="south")] * 4)
    assert play_moves(game, game.setup.scene.moves) == 2
    assert [kind for kind in kinds(game) if kind != "placed"] == ["kluster"] * 3 + ["lost"]
    assert (game.turn.tally.over, game.turn.tally.winners) == (True, set())


@pytest.mark.parametrize(("rule", "faults"), [("lift", 0), ("touch", 1)])
def test_a_touch_that_does_not_hold_is_a_kluster_only_under_the_touch_rule(rule, faults):
    scene = {"set": {"remanence_t": 0.0}, "stones": [stone(125, 0), stone(98, 0)]}
    game = played(game=TWO | {"kluster": rule}, moves=[drag((143, 0), (120, 0)), place(0, 0)], **scene)
    assert game.turns[0].evidence.touches[0].stones == (0, 1)
    assert game.turn.tally.faults[0] == faults


def test_a_table_stone_cannot_be_shoved_with_the_held_one():
    game = played(
        set={"remanence_t": 0.0}, game=TWO, stones=[stone(0, 0)], moves=[hover((-40, 0, 5), (20, 0, 5))]
    )
    assert events(game) == [("kluster", 0, (0, 10))]


def test_only_a_stone_from_the_movers_hand_can_be_taken():
    game = laid(game=TWO, stones=[stone(0, 0)])
    for stone_id in (0, 12):
        with pytest.raises(IllegalMoveError, match="not in the mover's hand"):
            game.turn.do(Take(stone_id, Pose((0, 0, 0.12))))


def test_there_is_no_passing_by_letting_go_outside():
    game = laid(game=TWO)
    gestures.take(game.turn, 10, UPRIGHT, (0.2, 0))
    with pytest.raises(IllegalMoveError, match="inside the loop"):
        game.turn.do(Release())


def test_once_the_stone_is_let_go_the_controls_are_off():
    game = laid(game=TWO)
    gestures.take(game.turn, 10, UPRIGHT, (0, 0))
    game.turn.do(Release())
    for command in (Pinch((0.143, 0)), Aim(Pose((0, 0, 0.1)), 1)):
        with pytest.raises(IllegalMoveError, match="controls are off"):
            game.turn.do(command)


def test_the_held_stone_may_nudge_the_cord_and_be_exchanged():
    game = played(game=TWO, moves=[hover((110, 0, 5), (150, 0, 5)), place(0, 0, stone=11)])
    assert game.world.cord.points[:, 0].max() > 152 * MM
    assert events(game) == [("placed", 0, (11,))]


def test_a_table_still_moving_after_ten_seconds_is_judged_as_it_stands():
    stones = [stone(0, 0), stone(60, 0)]
    game = played(
        set={"remanence_t": 0.02}, table={"friction": 0}, cord=NO_CORD, game=TWO, moves=[], stones=stones
    )
    make(game, place(-200, 0))
    placed = game.turns[0].events[0]
    assert game.turns[0].end.time_s - placed.time_s == pytest.approx(10, abs=0.01)
    assert not game.turns[0].end.layout.settled


def test_running_out_of_time_costs_the_latest_stone():
    game = played(game=TWO | {"turn_seconds": 2}, stones=[stone(60, 0)], moves=[place(-60, 0), wait(3)])
    assert events(game) == [("placed", 0, (10,)), ("timeout", 1, (10,))]
    assert (game.turn.tally.hands[1], game.turn.tally.faults, game.turn.tally.to_play) == (
        (10, 12, 13),
        (0, 1),
        0,
    )


def test_a_sandbox_reports_each_kluster_once_and_collects_nothing():
    game = played(
        stones=[stone(0, 0), stone(30, 0, pole="south")], moves=[place(-90, 0), wait(1), place(0, 90)]
    )
    assert events(game) == [("kluster", None, (0, 1)), ("placed", None, (2,)), ("placed", None, (3,))]
    assert game.world.placed == [0, 1, 2, 3]


def test_the_held_stone_trembles_in_a_field_and_not_far_from_one():
    def wobble_mm(x_mm):
        game = laid(game=TWO, stones=[stone(0, 0)])
        gestures.take(game.turn, 10, UPRIGHT, (x_mm * MM, 0))
        game.turn.do(Aim(Pose((x_mm * MM, 0, 8 * MM)), 0.4))
        return np.ptp([(game.advance(), at_mm(game, 10)[0])[1] for _ in range(500)][300:])

    assert wobble_mm(48) > 0.2 > 0.01 > wobble_mm(130)


@trials(2, 25)
def test_forty_random_turns_of_four_players_never_lose_a_stone(count):
    for seed in range(count):
        game, rng, turns = laid(set={"seed": seed}, game={"players": list("abcd")}), random.Random(seed), 0
        while turns < 40:
            if game.turn.phase is Phase.OVER:
                game = Simulation(GameRecord(game.setup))
            turned = {
                "stance": rng.choice(["flat", "flat", "edge", "end"]),
                "pole": rng.choice(["north", "south"]),
            }
            make(game, place(*spot_inside(game, rng), yaw_deg=rng.uniform(0, 360), **turned))
            turns += 1
            assert sorted(game.world.placed + [s for hand in game.turn.tally.hands for s in hand]) == list(
                range(24)
            )
            assert game.turns[-1].end.layout.settled
            assert all(0 < at_mm(game, stone_id)[2] < 15 for stone_id in game.world.placed)


def test_a_stone_carried_past_the_edge_and_back_lands_on_the_table():
    game = played(
        game={}, moves=[place(0, 0, path_mm=[(0, 0, 120), (440, 0, 120), (0, 0, 120)], speed_mm_s=900)]
    )
    assert 2 < at_mm(game, game.turns[0].placed)[2] < 8
