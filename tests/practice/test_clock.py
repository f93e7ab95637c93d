"""A clock that steps back, as on a flight west, loses nothing in practice."""

from datetime import date, timedelta

import pytest

from kluster3d.files.puzzles import daily_puzzle, every_puzzle
from kluster3d.files.toml_models import parse
from kluster3d.formats.progress import PROGRESS, Learner
from kluster3d.practice.ratings import after_puzzle
from kluster3d.practice.repetition import after_return, due, with_blunder
from kluster3d.practice.streaks import daily_streak


def day(number):
    return date(2027, 1, 1) + timedelta(number)


def with_dailies(learner, *numbers):
    for number in numbers:
        learner = after_puzzle(learner, daily_puzzle(day(number)), True, day(number), is_daily=True)
    return learner


@pytest.mark.parametrize("days_back", [1, 2, 30, 20_000])
def test_a_daily_streak_outlasts_a_step_back_and_goes_on_after_it(days_back):
    learner = with_dailies(Learner(), *range(1, 10))
    assert daily_streak(learner, day(9 - days_back)) == 9
    learner = with_dailies(learner, 9 - days_back)
    assert daily_streak(learner, day(9 - days_back)) == 9
    assert daily_streak(with_dailies(learner, 9, 10), day(10)) == 10


def test_a_daily_puzzle_solved_under_a_clock_that_ran_ahead_neither_ends_nor_freezes_the_streak():
    learner = with_dailies(Learner(), 1, 2, 3, 5000, 4, 5)
    assert daily_streak(learner, day(5)) == 5


def test_a_streak_that_release_2_stored_outlasts_a_step_back():
    (learner,) = parse(f'format = 2\ndaily_solved = "{day(9)}"\ndaily_streak = 9', PROGRESS).players
    assert [daily_streak(learner, day(number)) for number in (8, 9, 10, 11)] == [9, 9, 9, 0]


@pytest.mark.parametrize("days_back", [1, 5000])
def test_what_was_due_stays_due_and_the_rest_keeps_its_wait(days_back):
    learner = with_blunder(Learner(), "blunder", day(0))
    learner = after_return(learner, "missed", False, day(0))
    today = day(-days_back)
    assert due(learner, today) == ["blunder"]
    learner = after_puzzle(learner, every_puzzle()[1], True, today, is_daily=False)
    assert due(learner, today) == ["blunder"]
    assert due(learner, today + timedelta(1)) == ["blunder", "missed"]
    assert due(after_return(learner, "blunder", True, today), today + timedelta(2)) == ["missed"]
