"""Whether a drill's stored moves do what they claim."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import cos, pi, sin

import numpy as np

from kluster3d.course.cases import Case
from kluster3d.course.claims import CLAIMS
from kluster3d.course.goals import awaits_an_answer, is_solved, outcome, solves
from kluster3d.formats.drill import Drill, Goal, Task
from kluster3d.formats.scene import Move, Place, Scene, Wait
from kluster3d.game.look_ahead import at_rest, try_quickly
from kluster3d.model.geometry import Vec2
from kluster3d.model.loop import Loop
from kluster3d.model.random_stream import RandomStream
from kluster3d.model.stance import Attitude
from kluster3d.record.game_record import GameRecord
from kluster3d.tactics.by_eye import widest_gap
from kluster3d.tactics.hand_jitter import Miss
from kluster3d.tactics.position import FLAT, Position, placing

_REPEATS = 10
_JITTER_MM = 1.0
_JITTER_DEG = 3.0


@dataclass(frozen=True)
class Check:
    """Each finding is the worst among a drill's positions."""

    solved: bool
    robustness: float
    naive_fails: bool | None  # None if the drill has no obvious move
    gaps_fail: bool | None  # the middle of the loop and the widest gap; asked after chapter 1
    false_claims: list[str]


def check(drill: Drill, lay: Callable[[Scene], GameRecord]) -> Check:
    cases = [Case(task, at_rest(lay(task.scene))) for task in drill.tasks]
    naive = [solves(case.task.naive, case.task.goal, case.start) for case in cases if case.task.naive]
    return Check(
        all(solves(case.task.solution, case.task.goal, case.start) for case in cases),
        min(robustness(case.task.solution, case.task.goal, case.start) for case in cases),
        not any(naive) if naive else None,
        all(gaps_fail(case.task, case.start) for case in cases) if (drill.chapter or 0) > 1 else None,
        [claim for claim in drill.claims if not all(map(CLAIMS[claim], cases))],
    )


def robustness(moves: Sequence[Move], goal: Goal, start: GameRecord) -> float:
    """Return the share of repeats that succeed with every move 1 mm and 3° off."""
    rng = RandomStream("jitter")
    repeats = ([_jittered(move, rng) for move in moves] for _ in range(_REPEATS))
    return sum(solves(repeat, goal, start) for repeat in repeats) / _REPEATS


def gaps_fail(task: Task, start: GameRecord) -> bool:
    """Try either face up, and the solution's stance, both unturned and turned as the solution is."""
    last = next((move for move in reversed(task.solution) if isinstance(move, Place)), Place())
    attitudes = dict.fromkeys((*FLAT, Attitude(last.stance), Attitude(last.stance, "south"), last.attitude))
    cord = start.end.layout.cord
    middle = Loop(np.array(cord)).centre if cord else (0.0, 0.0)
    return not any(
        _solves_by_gaps(task.goal, start, attitude, first, last.stone)
        for first in (middle, widest_gap(Position.of(start)))
        for attitude in attitudes
    )


def _solves_by_gaps(goal: Goal, record: GameRecord, attitude: Attitude, at: Vec2, stone: int | None) -> bool:
    """The first stone goes there, and any others in the widest gap."""
    while outcome(goal, record) == "open" and not awaits_an_answer(record):
        played = stone if stone is not None and stone in record.available else record.available[0]
        trial = try_quickly(record, [placing(played, attitude, at)])
        if not trial or not trial.clean:
            return False
        record = trial.record
        at = widest_gap(Position.of(record))
    return is_solved(goal, record)


def _jittered(move: Move, rng: RandomStream) -> Move:
    if isinstance(move, Wait):
        return move
    way = rng.between(0, 2 * pi)
    twist = rng.between(0, 2 * pi)
    return Miss(
        _JITTER_MM * cos(way), _JITTER_MM * sin(way), _JITTER_DEG * cos(twist), _JITTER_DEG * sin(twist)
    ).of(move)
