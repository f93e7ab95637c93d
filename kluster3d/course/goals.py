"""Whether a drill's goal has been reached."""

from collections.abc import Iterator, Sequence
from math import dist, inf

from kluster3d.bots.playing import with_turn_of
from kluster3d.formats.drill import Goal
from kluster3d.formats.scene import Move
from kluster3d.game.look_ahead import try_move
from kluster3d.model.geometry import MM, Vec2, tilt_deg, vec2
from kluster3d.model.levels import level_of
from kluster3d.record.game_record import GameRecord
from kluster3d.record.whole_turns import whole_turns
from kluster3d.rules.turns import is_alone
from kluster3d.tactics.by_eye import gap_around, widest_gap
from kluster3d.tactics.danger import room
from kluster3d.tactics.findings import CM2, TEMPTING_GAP_MM, Outcome
from kluster3d.tactics.position import FLAT, Position, placing
from kluster3d.tactics.still_table import StillTable

LEARNER = 0  # the seat
_FLAT_BELOW_DEG = 20


def outcome(goal: Goal, record: GameRecord) -> Outcome:
    """Judge a try. Alone, the learner must empty their hand. Against an opponent, they have one turn."""
    own = before_the_answer(record)
    tally = own.end.tally
    assert tally
    if is_alone(tally):
        if not tally.over:
            return "turns" if goal.turns and len(own.turns) >= goal.turns else "open"
        if not tally.winners or own.turns[-1].placed is None:
            return "fault"
    elif any(fault.player == LEARNER for turn in record.turns for fault in turn.faults):
        return "fault"
    elif tally.to_play == LEARNER and not tally.over:
        return "open"
    missed = next((part for part, _, is_met in measures(goal, own) if not is_met), None)
    if missed or not goal.snares or tally.over:
        return missed or "solved"
    if awaits_an_answer(record):
        return "open"
    return "solved" if has_snared(record) else "answered"


def before_the_answer(record: GameRecord) -> GameRecord:
    """Return the record up to the end of the learner's part."""
    if is_alone(record.end.tally) or not record.turns:
        return record
    count = next(whole_turns(record)).stop
    return GameRecord(record.setup, record.turns[:count], record.tracks[:count])


def awaits_an_answer(record: GameRecord) -> bool:
    tally = record.end.tally
    return bool(tally and tally.to_play != LEARNER and not tally.over)


def has_snared(record: GameRecord) -> bool:
    return any(fault.player != LEARNER for turn in record.turns for fault in turn.faults)


def answered(record: GameRecord) -> GameRecord:
    """Return the record once the opponent has had their turn, if it is theirs."""
    game = record.setup.scene.game
    level = level_of(game.players[-1]) if game else None
    return with_turn_of(level, record) if level and awaits_an_answer(record) else record


def is_solved(goal: Goal, record: GameRecord) -> bool:
    """Tell whether the learner's moves have met the goal. The opponent answers if that matters."""
    result = outcome(goal, record)
    if result == "open" and goal.snares:
        result = outcome(goal, answered(record))
    return result == "solved"


def solves(moves: Sequence[Move], goal: Goal, start: GameRecord) -> bool:
    game = start.setup.scene.game
    may_fault = bool(game and game.solo_faults and is_alone(start.end.tally))
    trial = try_move(start, moves, through_faults=may_fault)
    return trial is not None and is_solved(goal, trial.record)


def measures(goal: Goal, record: GameRecord) -> Iterator[tuple[Outcome, float, bool]]:
    """Yield each part of the goal, its figure, and whether it is met, once the learner's part is over."""
    poses = record.end.layout.stones
    last = next(turn.placed for turn in reversed(record.turns) if turn.placed is not None)
    if goal.stone is not None:
        yield "stone", last, last == goal.stone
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
        yield "room", area, (goal.room_over_cm2 or -1) < area < (goal.room_under_cm2 or inf)
    if goal.trap:
        gap = widest_gap(position := Position.of(record))
        width_mm = gap_around(position, gap) / MM
        yield "trap", width_mm, width_mm >= TEMPTING_GAP_MM and _snaps(record, gap)


def _snaps(record: GameRecord, at: Vec2) -> bool:
    """Tell whether a spare stone of middling strength snaps there, with one face up or the other."""
    table = record.sandbox_at(record.end.layout)
    spare = Position.of(table).hand
    moves = (placing(stone, face, at) for stone in spare[len(spare) // 2 :][:1] for face in FLAT)
    trials = (try_move(table, [move], through_faults=True) for move in moves)
    return any(turn.klusters for trial in trials if trial for turn in trial.record.turns)
