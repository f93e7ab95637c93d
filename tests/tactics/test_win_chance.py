"""The chance of winning follows from the learnt odds, and answers to the hands and the table."""

import random
from argparse import Namespace

import numpy as np
import pytest
from tables import place, stone

from kluster3d import Game
from kluster3d.api.game import record_of
from kluster3d.tactics.odds import HAND_CHANGES, PLACES, shipped_odds, weights_of
from kluster3d.tactics.win_chance import Race, places_left
from tests.studies import duels
from tests.studies.forecasts import judged_forecasts
from tests.studies.games import UNSEEN_SEED

TABLETS = {"generator": 3}
FULL_TABLE = {"cord": {"length_mm": 400}, "stones": [stone(0, 0, stance="edge")]}


def game_with(hands, first=0, **scene):
    players = {"players": list("ABCD"[: len(hands)]), "hands": hands, "first": first}
    return Game.from_scene({"set": TABLETS, **scene, "game": players | scene.get("game", {})})


def winner_of_one_draw(hands, level, faults_left, draw):
    """Plays the odds forward turn by turn, which shares nothing with how the game solves them."""
    steps = shipped_odds().steps
    hands = list(hands)
    seat = 0
    while True:
        (drawn,) = draw.choices(range(steps[:, level].size), steps[:, level].ravel().tolist())
        change, level = divmod(drawn, len(PLACES))
        hands[seat] += HAND_CHANGES[change]
        if HAND_CHANGES[change] >= 0 and len(hands) == 1:
            faults_left -= 1
        if not hands[seat] or faults_left < 0:
            return seat if faults_left >= 0 else None
        seat = (seat + 1) % len(hands)


@pytest.mark.parametrize(("hands", "level"), [((5, 4), 5), ((3, 2, 3), 3), ((2, 3, 2, 2), 6), ((6,), 7)])
def test_the_chances_are_those_of_playing_the_odds_forward(hands, level):
    draw = random.Random(1)
    winners = [winner_of_one_draw(hands, level, 1, draw) for _ in range(3000)]
    shares = [winners.count(seat) / len(winners) for seat in range(len(hands))]
    assert Race(hands, 1).chances(PLACES[level]) == pytest.approx(shares, abs=0.03)


@pytest.mark.parametrize("hands", [(4, 5), (2, 3, 3), (1, 2), (7,)])
def test_a_turn_is_worth_the_mean_of_its_clean_and_its_faulty_ends(hands):
    race = Race(hands, 1)
    clean_steps = weights_of(1.1) @ race.odds.steps[0]
    clean = sum(step * race.after_clean_turn(after) for step, after in zip(clean_steps, PLACES, strict=True))
    faulty = race.fault_chance(1.1) * race.after_fault(1.1)
    assert clean + faulty == pytest.approx(race.chances(1.1)[0], abs=1e-3)


def test_players_fault_far_more_on_a_full_table_but_never_for_certain():
    race = Race((5, 5))
    assert race.fault_chance(12) < 0.03
    assert 0.3 < race.fault_chance(0) < 0.95


def test_alone_more_places_never_lessen_the_chance_by_more_than_noise():
    chances = [Race((6,), 2).chances(places)[0] for places in PLACES]
    assert np.diff(chances).min() > -0.01


def test_places_are_counted_as_stones_fit():
    tables = (game_with([[10], [11]], **scene) for scene in ({}, {"cord": {"length_mm": 400}}, FULL_TABLE))
    empty, small, full = (places_left(record_of(game)) for game in tables)
    assert 20 < empty < 32
    assert 4 < small < 9
    assert full < small / 2


def test_the_chances_belong_to_their_seats_whoever_is_to_play():
    hands = [[1, 2, 3, 4], [5, 6, 7, 8], [9]]
    for first in range(3):
        chances = game_with(hands, first).win_chance()
        assert sum(chances) == pytest.approx(1, abs=1e-3)
        assert chances[2] > 0.9


def test_having_to_play_is_a_gain_on_an_open_table_and_none_on_a_full_one():
    hands = [[10, 11], [12, 13]]
    stronger = {"set": TABLETS | {"remanence_t": 0.85}}
    assert game_with(hands).win_chance()[0] > 0.9
    assert game_with(hands, **FULL_TABLE | stronger).win_chance()[0] < 0.6


def test_alone_each_fault_that_is_allowed_adds_to_the_chance():
    scene = {"cord": {"length_mm": 500}}
    chances = [
        game_with([list(range(10))], game={"solo_faults": faults}, **scene).win_chance()[0]
        for faults in (0, 2, "unlimited")
    ]
    assert 0 < chances[0] < chances[1] < chances[2] < 1


def test_a_winner_is_certain_even_while_others_play_on_and_a_sandbox_has_no_seats():
    assert game_with([[1], [2]], first=1, moves=[place(0, 0)]).win_chance() == [0, 1]
    playing_on = game_with([[1], [2, 3], [4, 5]], game={"play_on": True}, moves=[place(0, 0)])
    assert (playing_on.over, playing_on.win_chance()) == (False, [1, 0, 0])
    assert Game([]).win_chance() == []


@pytest.mark.slow
def test_the_chance_is_within_7_points_in_each_fifth_and_beats_a_guess_from_the_hands(figure):
    options = Namespace(players=["thumb", "thumb"], seed=UNSEEN_SEED, turns=200, forecasts=True)
    results = [duels.play(options, number) for number in range(400)]
    fifths, score, by_hands = judged_forecasts(results)
    figure(f"fifths: {fifths}, Brier score: {score:.3f}, by the hands alone: {by_hands:.3f}")
    assert len(fifths) == 5
    assert np.abs([said - won for _, said, won in fifths]).max() < 0.07
    assert score < by_hands
