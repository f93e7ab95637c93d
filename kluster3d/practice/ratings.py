"""Each try moves a player's ratings, and those choose the puzzle that they should try next."""

from collections.abc import Iterable
from datetime import date

from kluster3d.formats.progress import Learner, Skill
from kluster3d.formats.puzzle import FIRST_RATING, Puzzle, Theme
from kluster3d.model.random_stream import RandomStream
from kluster3d.practice.repetition import after_return
from kluster3d.practice.streaks import after_daily

ALL_PUZZLES = "puzzles"
_FIRST_STEP = 120.0  # points of rating that a first try can gain or lose
_TRIES_TO_HALVE_STEP = 5
_LEAST_STEP = 24.0  # points of rating, once the tries have mounted up
_NEAREST = 5  # puzzles, among which the next one is drawn


def chance_to_solve(player_rating: float, puzzle_rating: float) -> float:
    """Return the chance that a player solves a puzzle, by Elo's curve."""
    return float(1 / (1 + 10 ** ((puzzle_rating - player_rating) / 400)))


def after_puzzle(learner: Learner, puzzle: Puzzle, solved: bool, today: date, is_daily: bool) -> Learner:
    """Return the learner after a try at a puzzle. Only a puzzle that is new to them is rated."""
    learner = after_return(learner, str(puzzle.number), solved, today)
    if is_daily and solved:
        learner = after_daily(learner, today)
    if puzzle.number in learner.puzzles_seen:
        return learner
    streak = learner.streak + 1 if solved else 0
    for skill in (ALL_PUZZLES, puzzle.theme):
        learner = after_try(learner, skill, solved, puzzle.rating)
    return learner.with_values(
        puzzles_seen=(*learner.puzzles_seen, puzzle.number),
        streak=streak,
        best_streak=max(streak, learner.best_streak),
    )


def after_try(learner: Learner, skill: str, solved: bool, against: float | None = None) -> Learner:
    """Return the learner after a try in one skill. The rating moves only `against` a puzzle's rating."""
    old = learner.skills.get(skill, Skill())
    points = 1 if solved else 0
    surprise = 0.0 if against is None else points - chance_to_solve(old.rating, against)
    rating = old.rating + surprise * max(_LEAST_STEP, _FIRST_STEP / (1 + old.tries / _TRIES_TO_HALVE_STEP))
    new = Skill(tries=old.tries + 1, solved=old.solved + points, rating=round(rating, 1))
    return learner.with_values(skills=learner.skills | {skill: new})


def rating_of(learner: Learner, skill: str = ALL_PUZZLES) -> int:
    return round(learner.skills[skill].rating if skill in learner.skills else FIRST_RATING)


def next_puzzle(
    learner: Learner, puzzles: Iterable[Puzzle], theme: Theme | None, rng: RandomStream
) -> Puzzle:
    """Draw one of the unseen puzzles nearest the learner's rating or, once all are seen, any puzzle."""
    offered = [puzzle for puzzle in puzzles if theme in (None, puzzle.theme)]
    unseen = [puzzle for puzzle in offered if puzzle.number not in learner.puzzles_seen]
    rating = rating_of(learner, theme or ALL_PUZZLES)
    nearest = sorted(unseen, key=lambda puzzle: abs(puzzle.rating - rating))[:_NEAREST] or offered
    return nearest[rng.index(len(nearest))]
