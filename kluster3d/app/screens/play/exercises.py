"""A drill, a puzzle or an old blunder, in the one form that the screen plays."""

import secrets
from collections.abc import Callable, Generator
from dataclasses import dataclass, replace
from datetime import date
from functools import partial
from pathlib import Path
from typing import Any

from kluster3d.app import routes
from kluster3d.app.screens.loading import LoadingStage
from kluster3d.engine.client import EngineClient
from kluster3d.engine.queries import RelayDrill, RelayPuzzle
from kluster3d.files.drills import all_drills, is_shipped, read_drill
from kluster3d.files.progress import change_learner, current_learner
from kluster3d.files.puzzles import bank, daily_puzzle, every_puzzle
from kluster3d.formats.drill import Task, Words
from kluster3d.formats.progress import Result
from kluster3d.formats.puzzle import Puzzle
from kluster3d.model.errors import BadInputError
from kluster3d.model.random_stream import RandomStream
from kluster3d.phrases.practice import drill_words, puzzle_words, set_words, theme_words
from kluster3d.phrases.worth import worth_words
from kluster3d.practice import ratings
from kluster3d.practice.blunders import blunder_path, due_now
from kluster3d.practice.drills import after_drill, result_in
from kluster3d.practice.history import with_day
from kluster3d.practice.repetition import after_return
from kluster3d.text import tr


@dataclass(frozen=True)
class Try:
    solved_in_s: float | None
    stars: int
    helped: bool  # by the hint, the solution or an earlier miss


@dataclass(frozen=True)
class Exercise:
    task: Task
    words: Words
    note: Callable[[Try], str]  # keeps it in the player's progress, and says what changed
    following: routes.Route | None
    path: Path | None = None  # only a drill has one, and stages
    stage: routes.Stage = "bare"
    worth: str = ""  # says what the drill's idea is worth
    chapter: int | None = None  # of the course
    puzzle: Puzzle | None = None  # if it is one that may be laid out for another set
    set_words: str = ""  # say which set it has, to a player who has their own

    @property
    def heading(self) -> str:
        return "  ·  ".join(filter(None, (self.words.title, self.set_words)))


def drill_exercise(route: routes.DrillRoute) -> Exercise:
    path = route.path
    drill = read_drill(route.path)
    paths = list(all_drills()[0])
    result = result_in(current_learner(), path)
    stage = route.stage or _stage_after(result)

    def note(made: Try) -> str:
        change_learner(
            lambda learner: with_day(after_drill(learner, path, made.solved_in_s, made.stars), date.today())
        )
        return ""

    following = routes.DrillRoute(paths[paths.index(path) + 1], None) if path in paths[:-1] else None
    task = drill.fresh if stage == "bare" and drill.fresh else drill
    worth = worth_words(drill.teaches) if drill.teaches else ""
    return Exercise(task, drill_words(drill), note, following, path, stage, worth, drill.chapter)


def for_own_set(
    exercise: Exercise, engine: EngineClient, strength_t: float
) -> Generator[LoadingStage, Any, Exercise]:
    """Have a drill of the course, or a puzzle, laid out for stones of that strength."""
    waiting = tr("Laying it out for your set. Only the first time is slow…")
    if exercise.path and is_shipped(exercise.path):
        drill = yield (
            waiting,
            engine.ask(RelayDrill(exercise.path.stem, strength_t, exercise.stage == "bare")),
        )
        exercise = replace(exercise, task=drill, words=drill_words(drill), worth="")
    elif exercise.puzzle:
        exercise = replace(
            exercise, task=(yield waiting, engine.ask(RelayPuzzle(exercise.puzzle, strength_t)))
        )
    remanence_t = exercise.task.scene.set.remanence_t
    return replace(exercise, set_words=set_words(remanence_t) if remanence_t in (strength_t, None) else "")


def instead_of(exercise: Exercise) -> routes.Route | None:
    """Return the first unsolved drill after one that is left out."""
    paths = list(all_drills()[0])
    later = paths[paths.index(exercise.path) + 1 :] if exercise.path in paths else []
    learner = current_learner()
    unsolved = (path for path in later if result_in(learner, path).best_seconds is None)
    return next((routes.DrillRoute(path, None) for path in unsolved), None)


def _stage_after(result: Result) -> routes.Stage:
    if result.best_seconds is not None:
        return "bare"
    return "aids" if result.attempts else "show"


def puzzle_exercise(route: routes.PuzzleRoute) -> Exercise:
    learner = current_learner()
    today = date.today()
    puzzles = every_puzzle()
    match route.pick:
        case "due" if keys := due_now(learner, today):
            return _rated(puzzles[int(keys[0])], route) if keys[0].isdecimal() else _blunder(keys[0])
        case "daily":
            return _rated(daily_puzzle(today), routes.PuzzleRoute("any"))
        case int(number):
            return _rated(puzzles[number], routes.PuzzleRoute("any"))
    theme = next((theme for theme in theme_words() if theme == route.pick), None)
    chosen = ratings.next_puzzle(learner, bank().values(), theme, RandomStream(secrets.randbelow(10**9)))
    return _rated(chosen, routes.PuzzleRoute(theme or "any"))


def _rated(puzzle: Puzzle, following: routes.Route) -> Exercise:
    today = date.today()
    theme = puzzle_words(puzzle)

    def note(made: Try) -> str:
        solved = made.solved_in_s is not None and not made.helped
        before = current_learner()
        is_daily = puzzle == daily_puzzle(today)
        after = change_learner(
            lambda learner: with_day(ratings.after_puzzle(learner, puzzle, solved, today, is_daily), today)
        )
        rating = ratings.rating_of(after)
        change = ratings.rating_of(after) - ratings.rating_of(before)
        if puzzle.number in before.puzzles_seen:
            return ""
        signed = f"{change:+}".replace("-", "−")
        words = tr("Your rating is {rating} ({change}).", rating=rating, change=signed)
        return (
            words
            + " "
            + (tr("Streak: {count}.", count=after.streak) if solved else tr("It comes back tomorrow."))
        )

    title = f"{theme.title}  ·  {puzzle.rating}"
    is_for_any_set = puzzle.number in bank() and puzzle != daily_puzzle(today)
    return Exercise(
        puzzle, theme.with_values(title=title), note, following, puzzle=puzzle if is_for_any_set else None
    )


def _blunder(key: str) -> Exercise:
    def note(made: Try) -> str:
        solved = made.solved_in_s is not None and not made.helped
        change_learner(partial(after_return, key=key, solved=solved, today=date.today()))
        return ""

    try:
        drill = read_drill(blunder_path(key))
    except BadInputError:
        note(Try(None, 0, False))  # or it would stand in the way of the others
        raise
    words = Words(title=tr("From your own game"), lesson=tr("You blundered here. Find a safe move."))
    return Exercise(drill, words, note, routes.PuzzleRoute("due"))
