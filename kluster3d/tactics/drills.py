"""Whether a drill's goal has been reached, and whether its stored moves do what they claim."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import cos, dist, pi, sin

import numpy as np

from kluster3d.formats.drill import Drill, Goal
from kluster3d.formats.scene import Move, Place, Wait
from kluster3d.game.look_ahead import try_move
from kluster3d.model.geometry import MM, Vec2, tilt_deg, vec2
from kluster3d.model.loop import Loop
from kluster3d.model.random_stream import RandomStream
from kluster3d.model.stance import Attitude
from kluster3d.record.game_record import GameRecord
from kluster3d.tactics.by_eye import gap_around, widest_gap
from kluster3d.tactics.danger import room
from kluster3d.tactics.findings import CM2, TEMPTING_GAP_MM, Outcome
from kluster3d.tactics.hand_jitter import Miss
from kluster3d.tactics.position import FLAT, Position, placing
from kluster3d.tactics.still_table import StillTable

_REPEATS = 10
_JITTER_MM = 1.0
_JITTER_DEG = 3.0
_FLAT_BELOW_DEG = 20


@dataclass(frozen=True)
class Check:
    solved: bool
    robustness: float
    naive_fails: bool | None  # None if the drill has no obvious move
    gaps_fail: bool | None = None  # the middle of the loop and the widest gap; asked after chapter 1


def outcome(goal: Goal, record: GameRecord) -> Outcome:
    tally = record.end.tally
    assert tally
    if not tally.over:
        return "turns" if goal.turns and len(record.turns) >= goal.turns else "open"
    if not tally.winners or record.turns[-1].placed is None:
        return "fault"
    return next((part for part, _, is_met in measures(goal, record) if not is_met), "solved")


def measures(goal: Goal, record: GameRecord) -> Iterator[tuple[Outcome, float, bool]]:
    """Once the hand is empty: each part of the goal, its figure, and whether it is met."""
    poses = record.end.layout.stones
    last = record.turns[-1].placed
    assert last is not None
    if goal.tilt_deg:
        tilt = tilt_deg(poses[last].orientation)
        yield "tilt", tilt, goal.tilt_deg[0] <= tilt <= goal.tilt_deg[1]
    if zone := goal.zone:
        pose = poses.get(last if zone.stone is None else zone.stone)
        off_mm = dist(vec2(pose.position, 1 / MM), zone.at_mm) if pose else 0.0
        yield "zone", off_mm, bool(pose) and off_mm <= zone.radius_mm
    if goal.flatten is not None:
        tilt = tilt_deg(poses[goal.flatten].orientation) if goal.flatten in poses else 90.0
        yield "flatten", tilt, tilt < _FLAT_BELOW_DEG
    if goal.room_under_cm2 or goal.room_over_cm2:
        area = room(StillTable.of(record)) / CM2
        yield "room", area, (goal.room_over_cm2 or -1) < area < (goal.room_under_cm2 or np.inf)
    if goal.trap:
        gap = widest_gap(position := Position.of(record))
        width_mm = gap_around(position, gap) / MM
        yield "trap", width_mm, width_mm >= TEMPTING_GAP_MM and _snaps(record, gap)


def solves(moves: Sequence[Move], goal: Goal, start: GameRecord) -> bool:
    game = start.setup.scene.game
    trial = try_move(start, moves, through_faults=bool(game and game.solo_faults))
    return trial is not None and outcome(goal, trial.record) == "solved"


def robustness(moves: Sequence[Move], goal: Goal, start: GameRecord, repeats: int = _REPEATS) -> float:
    """The share of repeats that succeed with every move 1 mm and 3° off."""
    rng = RandomStream("jitter")
    return (
        sum(solves([_jittered(move, rng) for move in moves], goal, start) for _ in range(repeats)) / repeats
    )


def check(drill: Drill, start: GameRecord) -> Check:
    return Check(
        solves(drill.solution, drill.goal, start),
        robustness(drill.solution, drill.goal, start),
        not solves(drill.naive, drill.goal, start) if drill.naive else None,
        gaps_fail(drill, start) if (drill.chapter or 0) > 1 else None,
    )


def gaps_fail(drill: Drill, start: GameRecord) -> bool:
    """With either face up, and in the solution's stance, both unturned and turned as the solution is."""
    last = next((move for move in reversed(drill.solution) if isinstance(move, Place)), Place())
    attitudes = dict.fromkeys((*FLAT, Attitude(last.stance), Attitude(last.stance, "south"), last.attitude))
    cord = start.end.layout.cord
    middle = Loop(np.array(cord)).centre if cord else (0.0, 0.0)
    return not any(
        _solves_by_gaps(drill.goal, start, attitude, first)
        for first in (middle, widest_gap(Position.of(start)))
        for attitude in attitudes
    )


def _solves_by_gaps(goal: Goal, record: GameRecord, attitude: Attitude, at: Vec2) -> bool:
    """The first stone goes there, and any others in the widest gap."""
    while (result := outcome(goal, record)) == "open":
        trial = try_move(record, [placing(record.available[0], attitude, at)])
        if not trial or not trial.clean:
            return False
        record = trial.record
        at = widest_gap(Position.of(record))
    return result == "solved"


def _snaps(record: GameRecord, at: Vec2) -> bool:
    """A spare stone of middling strength, laid there with one face up or the other."""
    table = record.sandbox_at(record.end.layout)
    spare = Position.of(table).hand
    moves = (placing(stone, face, at) for stone in spare[len(spare) // 2 :][:1] for face in FLAT)
    trials = (try_move(table, [move], through_faults=True) for move in moves)
    return any(turn.klusters for trial in trials if trial for turn in trial.record.turns)


def _jittered(move: Move, rng: RandomStream) -> Move:
    if isinstance(move, Wait):
        return move
    way = rng.between(0, 2 * pi)
    twist = rng.between(0, 2 * pi)
    return Miss(
        _JITTER_MM * cos(way), _JITTER_MM * sin(way), _JITTER_DEG * cos(twist), _JITTER_DEG * sin(twist)
    ).of(move)
