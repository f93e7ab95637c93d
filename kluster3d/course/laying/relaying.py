"""Lays a drill's or a puzzle's position out anew, for stones of another strength.

Its own table is tried first, spread out or drawn in. If nothing there holds, the tables of the other drills
and puzzles are tried in the same way.
"""

import hashlib
import json
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import cycle, islice

import numpy as np

from kluster3d.course.laying import room
from kluster3d.course.laying.finding import Recipe, found, rounded, with_poles_hidden
from kluster3d.course.laying.recipes import RECIPES, THEME_CLAIMS, THEME_RECIPES
from kluster3d.course.laying.tables import WrittenTable, dealt
from kluster3d.files.drills import read_drill, shipped_path
from kluster3d.files.puzzles import bank
from kluster3d.formats.drill import Claim, Drill, Task
from kluster3d.formats.puzzle import Puzzle
from kluster3d.formats.scene import Drag
from kluster3d.model.errors import LeftOutError
from kluster3d.model.random_stream import RandomStream
from kluster3d.model.strength import reach_of
from kluster3d.phrases.practice import with_reach
from kluster3d.record.cord_outline import length_mm
from kluster3d.runtime.cache import Cache
from kluster3d.text import tr

_SPREADS = 1.0, 0.96, 1.04, 0.92, 1.08, 0.88  # beside that of the stones' reach
_MOST_OTHER_TABLES = 120
_CACHE = Cache("arrangements", __file__)


def relaid_drill(name: str, remanence_t: float, is_fresh: bool) -> Drill:
    """Return a drill of the course with only one position, which is its first or its fresh one.

    If only one of the two can be laid out, it serves for both.
    """
    drill = read_drill(shipped_path(name))
    needs_more_than_a_gap = (drill.chapter or 0) > 1
    for is_odd in (is_fresh, not is_fresh):
        old = drill.tasks[-1 if is_odd else 0]
        if task := _relaid(old, RECIPES[name], drill.claims, needs_more_than_a_gap, remanence_t, is_odd):
            task = _shown_like(drill.tasks[-1 if is_fresh else 0], task)
            return with_reach(drill, reach_of(remanence_t)).with_values(**dict(task), fresh=None)
    raise _left_out()


def relaid_puzzle(puzzle: Puzzle, remanence_t: float) -> Puzzle:
    recipe = THEME_RECIPES[puzzle.theme]
    task = _relaid(puzzle, recipe, THEME_CLAIMS[puzzle.theme], False, remanence_t, bool(puzzle.number % 2))
    if not task:
        raise _left_out()
    return puzzle.with_values(**dict(_shown_like(puzzle, task)))


def _left_out() -> LeftOutError:
    return LeftOutError(tr("With your set, no position was found of which its words are true."))


def _shown_like(old: Task, task: Task) -> Task:
    assert old.scene.game
    return task if old.scene.game.show_poles else with_poles_hidden(task)


def _relaid(
    old: Task,
    recipe: Recipe,
    claims: Sequence[Claim],
    needs_more_than_a_gap: bool,
    remanence_t: float,
    is_odd: bool,
) -> Task | None:
    asked = f"{old.model_dump_json()} {claims} {remanence_t}"
    name = "task-" + hashlib.sha256(asked.encode()).hexdigest()[:24]
    text = _CACHE.read(name)
    if text is None:
        searches = [(recipe, _tables(old, recipe, remanence_t, is_odd))]
        if recipe.propose is room.undoing_a_squeeze:  # Its own table has been squeezed already.
            undoing = replace(recipe, propose=partial(_undoing_again, old))
            searches.insert(0, (undoing, _own_tables(old, remanence_t)))
        tasks = (task for search in searches for task in found(*search, claims, needs_more_than_a_gap))
        task = next(tasks, None)
        text = json.dumps(task.plain_values()).encode() if task else b""
        _CACHE.write(name, text)
    return Task.model_validate_json(text) if text else None


def _undoing_again(old: Task, table: WrittenTable) -> Iterator[Task]:
    drag = old.solution[0]
    assert isinstance(drag, Drag)
    path_mm = np.array(drag.path_mm) * length_mm(table.scene.cord) / length_mm(old.scene.cord)
    return room.after_that_pull(table, rounded(drag.with_values(path_mm=path_mm.tolist())))


def _own_tables(old: Task, remanence_t: float) -> Iterator[WrittenTable]:
    assert old.scene.game
    own = WrittenTable(old.scene.with_values(game=old.scene.game.with_values(show_poles=True)))
    return (own.at_strength(remanence_t, reach_of(remanence_t) * spread) for spread in _SPREADS)


def _tables(old: Task, recipe: Recipe, remanence_t: float, is_odd: bool) -> Iterator[WrittenTable]:
    """A drill's two positions draw on different halves of the other tables, so that they never coincide."""
    yield from _own_tables(old, remanence_t)
    tasks = [task for name in RECIPES for task in read_drill(shipped_path(name)).tasks] + [*bank().values()]
    scenes = list({task.scene.stones: task.scene for task in tasks}.values())[is_odd::2]
    others = [
        table for scene in scenes if recipe.suits(table := WrittenTable(scene.with_values(game=dealt(scene))))
    ]
    rng = RandomStream("relaying", old.model_dump_json())
    others.sort(key=lambda _: rng.between(0, 1))
    for table in islice(cycle(others), _MOST_OTHER_TABLES):
        yield table.at_strength(
            remanence_t, reach_of(remanence_t) * rng.between(min(_SPREADS), max(_SPREADS))
        )
