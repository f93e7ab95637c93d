"""Lays a drill's or a puzzle's position out anew, for stones of another strength.

Its own table is tried first, spread out or drawn in. If nothing there holds, the tables of the other drills
and puzzles are tried in the same way.
"""

import hashlib
import json
from collections.abc import Iterator, Sequence
from itertools import cycle, islice

from kluster3d.course.laying.finding import Recipe, found, with_poles_hidden
from kluster3d.course.laying.recipes import RECIPES, THEME_CLAIMS, THEME_RECIPES
from kluster3d.course.laying.tables import Table, dealt
from kluster3d.files.drills import read_drill, shipped_path
from kluster3d.files.puzzles import bank
from kluster3d.formats.drill import Claim, Drill, Task
from kluster3d.formats.puzzle import Puzzle
from kluster3d.model.errors import LeftOutError
from kluster3d.model.random_stream import RandomStream
from kluster3d.model.strength import reach_of
from kluster3d.phrases.practice import with_reach
from kluster3d.runtime.cache import Cache
from kluster3d.text import tr

_SPREADS = 1.0, 0.96, 1.04, 0.92, 1.08, 0.88  # beside that of the stones' reach
_MOST_OTHER_TABLES = 180
_CACHE = Cache("arrangements", __file__)


def relaid_drill(name: str, remanence_t: float, is_fresh: bool) -> Drill:
    """Return a drill of the course with only one position, which is its first or its fresh one."""
    drill = read_drill(shipped_path(name))
    old = drill.tasks[-1 if is_fresh else 0]
    needs_more_than_a_gap = (drill.chapter or 0) > 1
    task = _relaid(old, RECIPES[name], drill.claims, needs_more_than_a_gap, remanence_t, is_fresh)
    return with_reach(drill, reach_of(remanence_t)).with_values(**dict(task), fresh=None)


def relaid_puzzle(puzzle: Puzzle, remanence_t: float) -> Puzzle:
    recipe = THEME_RECIPES[puzzle.theme]
    task = _relaid(puzzle, recipe, THEME_CLAIMS[puzzle.theme], False, remanence_t, bool(puzzle.number % 2))
    return puzzle.with_values(**dict(task))


def _relaid(
    old: Task,
    recipe: Recipe,
    claims: Sequence[Claim],
    needs_more_than_a_gap: bool,
    remanence_t: float,
    is_odd: bool,
) -> Task:
    asked = f"{old.model_dump_json()} {claims} {remanence_t}"
    name = "task-" + hashlib.sha256(asked.encode()).hexdigest()[:24]
    text = _CACHE.read(name)
    if text is None:
        tables = _tables(old, recipe, remanence_t, is_odd)
        task = next(found(recipe, tables, claims, needs_more_than_a_gap), None)
        text = json.dumps(task.plain_values()).encode() if task else b""
        _CACHE.write(name, text)
    if not text:
        raise LeftOutError(tr("With your set, no position was found of which its words are true."))
    task = Task.model_validate_json(text)
    assert old.scene.game
    return task if old.scene.game.show_poles else with_poles_hidden(task)


def _tables(old: Task, recipe: Recipe, remanence_t: float, is_odd: bool) -> Iterator[Table]:
    """A drill's two positions draw on different halves of the other tables, so that they never coincide."""
    reach = reach_of(remanence_t)
    assert old.scene.game
    own = Table(old.scene.with_values(game=old.scene.game.with_values(show_poles=True)))
    yield from (own.at_strength(remanence_t, reach * spread) for spread in _SPREADS)
    tasks = [task for name in RECIPES for task in read_drill(shipped_path(name)).tasks] + [*bank().values()]
    scenes = list({task.scene.stones: task.scene for task in tasks}.values())[is_odd::2]
    others = [table for scene in scenes if recipe.suits(table := Table(scene.with_values(game=dealt(scene))))]
    rng = RandomStream("relaying", old.model_dump_json())
    others.sort(key=lambda _: rng.between(0, 1))
    for table in islice(cycle(others), _MOST_OTHER_TABLES):
        yield table.at_strength(remanence_t, reach * rng.between(min(_SPREADS), max(_SPREADS)))
