"""What to tell a player about a try at a drill."""

from dataclasses import replace

from kluster3d.course.goals import (
    awaits_an_answer,
    before_the_answer,
    has_snared,
    is_solved,
    measures,
    outcome,
)
from kluster3d.formats.drill import Goal
from kluster3d.record.game_record import GameRecord
from kluster3d.tactics.by_eye import widest_gap
from kluster3d.tactics.causes import cause_in
from kluster3d.tactics.danger import FACES, average_stone, danger_map
from kluster3d.tactics.findings import Attempt, DangerGrids
from kluster3d.tactics.flaws import flaw_of_a_risk
from kluster3d.tactics.hand_jitter import UNSTEADY
from kluster3d.tactics.last_action import LastAction, last_action
from kluster3d.tactics.position import Position
from kluster3d.tactics.still_table import StillTable


def attempt_at(goal: Goal, record: GameRecord) -> Attempt:
    """A try that has gone well stays open until the opponent has answered it."""
    result = outcome(goal, record)
    if result == "solved" and awaits_an_answer(record):
        return Attempt("open")
    if result in ("open", "turns"):
        return Attempt(result)
    own = before_the_answer(record)
    last = len(own.turns) - 1
    action = last_action(own, last)
    attempt = Attempt(result, aimed=action.aimed if action else None)
    if result == "fault":
        cause = cause_in(own, last)
        flaw = flaw_of_a_risk(action, not cause, cause, None, UNSTEADY) if action else None
        overhang = max((stray.overhang for stray in own.turns[last].evidence.strays), default=0.0)
        return _with_ground(replace(attempt, cause=cause, overhang=overhang, flaw=flaw), action)
    attempt = replace(attempt, measured={part: figure for part, figure, _ in measures(goal, own)})
    if len(record.turns) > len(own.turns):
        attempt = replace(attempt, has_snared=has_snared(record))
    if "room" in attempt.measured:
        after = StillTable.of(own)
        ground = danger_map(after, average_stone(after), FACES[0])
        attempt = replace(attempt, ground=DangerGrids(**vars(ground)))
    if goal.trap:
        attempt = replace(attempt, gap=widest_gap(Position.of(own)))
    return replace(attempt, margin=_margin(goal, action)) if result == "solved" and action else attempt


def _with_ground(attempt: Attempt, action: LastAction | None) -> Attempt:
    if not action or not action.aimed:
        return attempt
    (stone, pose) = action.aimed
    before = StillTable.of(action.start)
    ground = danger_map(before, before.stones[stone], pose.orientation)
    return replace(attempt, before=before.layout, ground=DangerGrids(**vars(ground)))


def _margin(goal: Goal, action: LastAction) -> float:
    trials = [action.repeat(miss) for miss in UNSTEADY.spread()]
    solved = [bool(trial and trial.clean and is_solved(goal, trial.record)) for trial in trials]
    return sum(solved) / len(solved)
