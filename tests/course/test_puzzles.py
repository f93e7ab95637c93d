import numpy as np
import pytest
from tables import trials

from kluster3d.course.laying.recipes import THEME_CLAIMS
from kluster3d.files.puzzles import bank, every_puzzle, puzzle_of, retired
from kluster3d.formats.puzzle import THEMES
from kluster3d.model.random_stream import RandomStream
from kluster3d.practice.ratings import chance_to_solve
from kluster3d.tactics.eye import eye_round
from models.puzzles.maker.__main__ import fits_its_theme, holds_with_sleeping_off
from models.puzzles.maker.ratings import fit_ratings, solved_shares

PLAYERS_RATINGS = (1741, 1400, 1107)  # as the bank's maker printed them


def of_theme(puzzles, theme):
    return [puzzle for puzzle in puzzles.values() if puzzle.theme == theme]


@trials(1, 100)
@pytest.mark.parametrize("theme", THEMES)
@pytest.mark.parametrize("puzzles", [bank, retired])
def test_a_puzzles_solution_holds_with_sleeping_off(puzzles, theme, count):
    for puzzle in of_theme(puzzles(), theme)[:count]:
        assert holds_with_sleeping_off(puzzle), puzzle.number


@trials(3, 100)
@pytest.mark.parametrize("theme", [theme for theme in THEMES if THEME_CLAIMS[theme]])
def test_what_a_themes_words_claim_holds_in_its_puzzles(theme, count):
    for puzzle in of_theme(bank(), theme)[:count]:
        assert fits_its_theme(puzzle), puzzle.number


def test_a_puzzle_does_not_fit_a_theme_whose_words_are_false_of_it():
    puzzle = of_theme(bank(), "stand-it")[0]
    empty_table = puzzle.scene.with_values(stones=[])
    assert not fits_its_theme(puzzle.with_values(scene=empty_table))


def test_the_puzzles_have_tablets_and_an_opponent_and_half_of_each_theme_hide_the_poles():
    assert len(bank()) >= 100
    assert {(p.scene.set.generator, len(p.scene.game.players)) for p in bank().values()} == {(3, 2)}
    for theme in THEMES:
        shown = [puzzle.scene.game.show_poles for puzzle in of_theme(bank(), theme)]
        assert abs(shown.count(True) - shown.count(False)) <= 1 < len(shown)


def test_the_released_puzzles_keep_their_numbers_and_no_new_one_takes_any():
    assert list(retired()) == list(range(1, 101))
    assert len(every_puzzle()) == len(retired()) + len(bank())


def test_the_fit_recovers_known_ratings():
    puzzles, players = np.array([1000, 1300, 1700]), np.array([1800, 1400, 1100])
    shares = np.array([[chance_to_solve(player, puzzle) for player in players] for puzzle in puzzles])
    found = fit_ratings(shares, 1000)
    assert (found[0], found[1]) == (pytest.approx(puzzles, abs=10), pytest.approx(players, abs=10))


@trials(12, 100)
def test_a_rating_predicts_fresh_tries_by_noisy_players(count):
    ranked = sorted(bank().values(), key=lambda puzzle: puzzle.rating)
    puzzles = [ranked[round(index)] for index in np.linspace(0, len(ranked) - 1, count)]
    seen = np.array([solved_shares(p, 4, RandomStream("fresh", p.number)) for p in puzzles])
    said = np.array([[chance_to_solve(player, p.rating) for player in PLAYERS_RATINGS] for p in puzzles])
    thirds = [
        (a.mean(), b.mean()) for a, b in zip(np.array_split(said, 3), np.array_split(seen, 3), strict=True)
    ]
    print("said and seen, easiest third first:", np.round(thirds, 2).tolist())
    assert thirds[0][1] > thirds[2][1]
    assert max(abs(a - b) for a, b in thirds) < 0.1


def test_the_commands_difficulty_and_seed_pick_a_puzzle():
    easy, hard = puzzle_of(1, -7), puzzle_of(3, 10**30)
    assert (easy.rating < hard.rating, puzzle_of(1, -7) == easy, puzzle_of(1, 8) == easy) == (
        True,
        True,
        False,
    )


@pytest.mark.parametrize("kind", ["snap", "gap", "pole"])
def test_an_eye_rounds_answer_is_what_the_simulation_plays(kind):
    rounds = [eye_round(kind, seed) for seed in range(4)]
    for asked in rounds:
        snaps = [bool(play.turns[-1].klusters) for play in asked.plays]
        expected = {
            "snap": [asked.answer == 1],
            "gap": [k != asked.answer for k in range(3)],
            "pole": [True] * 3,
        }
        assert (snaps, asked.start.setup.scene.game.show_poles) == (expected[kind], False)
    assert len({asked.answer for asked in rounds}) > 1
