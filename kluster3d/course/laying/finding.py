"""Finds tasks among tables: a recipe proposes them, and the checks of a drill sift them."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import TypeVar

import numpy as np

from kluster3d.course.cases import Case
from kluster3d.course.checks import gaps_fail, robustness
from kluster3d.course.claims import CLAIMS
from kluster3d.course.goals import solves
from kluster3d.course.laying.tables import WrittenTable
from kluster3d.formats.drill import Claim, Goal, Task, Zone
from kluster3d.formats.scene import Drag, Move, Place
from kluster3d.model.geometry import MM
from kluster3d.model.levels import Level
from kluster3d.model.stance import Attitude
from kluster3d.tactics.hand_jitter import HandJitter
from kluster3d.tactics.judge import rough_fault_chance, sketched_fault
from kluster3d.tactics.position import FLAT, Position
from kluster3d.tactics.sites import Sites, open_sites

Rounded = TypeVar("Rounded", Place, Drag)

STANDS = (70.0, 90.0)  # degrees of tilt
UPRIGHTS = [Attitude("edge", "north", yaw_deg) for yaw_deg in range(-180, 180, 45)]
_LEAST_ROBUSTNESS = 0.9
_PROPOSALS_A_TABLE = 2
_CAREFUL_HAND = HandJitter(0.8, 2.0)
_HOPEFUL = 0.1  # a chance of being clean, by the map
_HOPELESS = 0.7
# A sketch of strong stones is seldom free of doubt, and the real simulation checks every proposal anyway.
_SOME_DOUBT = 0.45
_RING_MM = 7


@dataclass(frozen=True)
class Recipe:
    propose: Callable[[WrittenTable], Iterator[Task]]
    down: range  # how many stones lie on the table
    standing: range = range(99)  # how many of those stand
    opponent: Level = "thumb"

    def suits(self, table: WrittenTable) -> bool:
        return len(table.scene.stones) in self.down and len(table.standing) in self.standing


def found(
    recipe: Recipe, tables: Iterable[WrittenTable], claims: Sequence[Claim], needs_more_than_a_gap: bool
) -> Iterator[Task]:
    """Yield at most one task from each table, of which all that a drill is checked for holds."""
    for source in filter(recipe.suits, tables):
        table = source.against(recipe.opponent)
        for task in islice(recipe.propose(table), _PROPOSALS_A_TABLE) if table.is_sound else ():
            case = Case(task, WrittenTable(task.scene).position.record)
            if _holds(case, claims, needs_more_than_a_gap):
                yield task
                break


def _holds(case: Case, claims: Sequence[Claim], needs_more_than_a_gap: bool) -> bool:
    task = case.task
    return (
        solves(task.solution, task.goal, case.start)
        and not solves(task.naive, task.goal, case.start)
        and all(CLAIMS[claim](case) for claim in claims)
        and (not needs_more_than_a_gap or gaps_fail(task, case.start))
        and robustness(task.solution, task.goal, case.start) >= _LEAST_ROBUSTNESS
    )


def task_of(table: WrittenTable, solution: Sequence[Move], naive: Sequence[Move], **goal: object) -> Task:
    return Task(
        scene=table.scene, goal=Goal.model_validate(goal), solution=tuple(solution), naive=tuple(naive)
    )


def with_poles_hidden(task: Task) -> Task:
    assert task.scene.game
    return task.with_values(scene=task.scene.with_values(game=task.scene.game.with_values(show_poles=False)))


def sure(position: Position, all_sites: Iterable[Sites], count: int = 1) -> Iterator[Place]:
    """Yield the least risky placements of each set of sites that look clean with a careful hand."""
    hopes = [hope for sites in all_sites for hope in sites.best(count, 20 * MM, _HOPEFUL)]
    for move, _ in sorted(hopes, key=lambda hope: -hope[1]):
        move = rounded(move)
        record = position.record
        exact = sketched_fault(record, move)
        if exact < _SOME_DOUBT and rough_fault_chance(record, move, _CAREFUL_HAND, exact) < _SOME_DOUBT:
            yield move


def sites_of(position: Position, stone: int, attitudes: Sequence[Attitude] = FLAT) -> list[Sites]:
    return [open_sites(position, stone, attitude) for attitude in attitudes]


def is_hopeless(all_sites: Iterable[Sites]) -> bool:
    """Tell whether the map sees no likely place. It is far quicker to ask than the simulation."""
    return all(sites.chances.max(initial=0) < _HOPELESS for sites in all_sites)


def least_bad(all_sites: Iterable[Sites]) -> list[Move]:
    """Return the least risky placement, or with none at all, one in the middle of the table."""
    hopes = [hope for sites in all_sites for hope in sites.best(1, 0)]
    return [rounded(max(hopes, key=lambda hope: hope[1])[0]) if hopes else Place()]


def ring_round(move: Place) -> Zone:
    return Zone(at_mm=move.at_mm, radius_mm=_RING_MM)


def rounded(move: Rounded) -> Rounded:
    """Return a move with figures that are short to write."""
    if isinstance(move, Drag):
        return move.with_values(path_mm=np.round(move.path_mm).tolist())
    return move.with_values(at_mm=np.round(move.at_mm, 1).tolist(), yaw_deg=round(move.yaw_deg))
