from datetime import date, timedelta

import pytest

from kluster3d.files.puzzles import bank, daily_puzzle, every_puzzle
from kluster3d.formats.progress import Learner
from kluster3d.model.random_stream import RandomStream
from kluster3d.practice.ratings import after_puzzle, next_puzzle, rating_of
from kluster3d.practice.repetition import due
from kluster3d.practice.streaks import daily_streak

TODAY = date(2027, 1, 1)


def test_a_miss_comes_back_after_longer_each_time_and_is_rated_once():
    puzzle, day, waits = every_puzzle()[1], TODAY, []
    learner = after_puzzle(Learner(), puzzle, False, day, False)
    rating = rating_of(learner)
    assert after_puzzle(learner, puzzle, True, day, False).returns == learner.returns
    while learner.returns:
        waits.append(next(n for n in range(99) if due(learner, day + timedelta(n))))
        day += timedelta(waits[-1])
        learner = after_puzzle(learner, puzzle, True, day, False)
    assert (waits, rating < 1200, rating_of(learner)) == ([1, 3, 7, 21], True, rating)


def test_a_streak_ends_at_a_miss_and_the_daily_one_at_a_day_left_out():
    learner = Learner()
    for number, solved in enumerate([True, True, False, True], 1):
        learner = after_puzzle(learner, every_puzzle()[number], solved, TODAY, False)
    assert (learner.streak, learner.best_streak) == (1, 2)
    for day in (TODAY, TODAY, TODAY + timedelta(1)):
        learner = after_puzzle(learner, daily_puzzle(day), True, day, True)
    assert [daily_streak(learner, TODAY + timedelta(n)) for n in (1, 2, 3)] == [2, 2, 0]
    assert len({daily_puzzle(TODAY + timedelta(n)).number for n in range(len(bank()))}) == len(bank())


@pytest.mark.parametrize("solved", [False, True])
def test_puzzles_follow_the_rating_and_none_repeats_while_others_are_unseen(solved):
    learner, rng, ratings = Learner(), RandomStream(0), []
    for _ in range(12):
        puzzle = next_puzzle(learner, bank().values(), None, rng)
        learner = after_puzzle(learner, puzzle, solved, TODAY, False)
        ratings.append(puzzle.rating)
    assert (len(set(learner.puzzles_seen)), ratings[-1] > ratings[0]) == (12, solved)
