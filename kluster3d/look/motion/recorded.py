"""The hands' movement in a recording. Times are on its `Timeline`'s clock, which leaves out the thinking."""

from bisect import bisect_right
from dataclasses import dataclass, replace
from itertools import pairwise
from math import floor, inf, pi

import numpy as np

from kluster3d.look.motion.activity import LOWERING_S, Activity, Task
from kluster3d.look.motion.shown import Shown
from kluster3d.look.motion.stacks import Stacks
from kluster3d.look.motion.table import Manner, TableMotion
from kluster3d.model.commands import Aim, Pinch, Take, Unpinch, can_disturb
from kluster3d.model.geometry import Floats, Vec2, Vec3, axes_of, vec2
from kluster3d.model.snapshot import Snapshot
from kluster3d.model.table import BEAT_S
from kluster3d.record.game_record import GameRecord
from kluster3d.record.timeline import Timeline
from kluster3d.stones.mesh import Mesh
from kluster3d.stones.shape import MU_0

_AHEAD_S = 0.8  # a hand sets out this long before it is due
_STEP_S = 1 / 30
_MEMORY_S = 3.2  # no movement, from a fault to the next stone, lasts longer
_GRAVITY = 9.81


@dataclass(frozen=True)
class _Cue:
    """A stone taken, or the cord pinched."""

    seat: int
    task: Task
    time_s: float  # in the record
    until_s: float
    start_s: float  # on the clock
    due_s: float


class RecordedMotion:
    def __init__(
        self, record: GameRecord, manner: Manner, eye: Vec3 | None = None, first_turn: int = 0
    ) -> None:
        self.record = record
        self.manner = manner
        self._eye = eye
        self.timeline = Timeline(record, first_turn)
        self._cues = [cue for index in range(first_turn, len(record.turns)) for cue in self._cues_of(index)]
        start = record.turns[0].start if record.turns else record.end
        hands = start.tally.hands if start.tally else ()
        cord = np.reshape(start.layout.cord, (-1, 2))
        self._stacks = [Stacks.dealt(self._mesh_of, hands, cord, manner.seating)]
        self._runs: dict[int, tuple[int, TableMotion]] = {}

    def at(self, clock_s: float) -> Shown:
        """The same whatever was asked before, but quickest in order. After the end, the hands finish."""
        clock_s = max(0.0, min(clock_s, self.timeline.length_s + _MEMORY_S))
        starts = self.timeline.turn_starts or [0.0]
        turn = bisect_right(starts, clock_s) - 1
        step = floor(clock_s / _STEP_S) - 1
        done, motion = self._runs.get(turn, (inf, None))
        if motion is None or done > step + 1:
            done = floor((starts[turn] - _MEMORY_S) / _STEP_S)
            motion = self._begun_at(done * _STEP_S)
        for later in range(int(done) + 1, step + 1):  # one step short, for a shutter that opens earlier
            motion.update(self.activity(later * _STEP_S), _STEP_S, self._eye)
        done = int(max(done, step))
        self._runs = {turn: (done, motion), **{k: run for k, run in self._runs.items() if abs(k - turn) == 1}}
        motion = motion.copy()
        if done == step:
            motion.update(self.activity((step + 1) * _STEP_S), _STEP_S, self._eye)
        return motion.update(self.activity(clock_s), max(0.0, clock_s - (step + 1) * _STEP_S), self._eye)

    def motion_at(self, clock_s: float, eye: Vec3 | None) -> TableMotion:
        """Roughly and quickly, to go on from after a jump."""
        steps = np.linspace(clock_s - _MEMORY_S, clock_s, 17).tolist()
        motion = self._begun_at(steps[0])
        for step in steps[1:]:
            motion.update(self.activity(step), steps[1] - steps[0], eye)
        return motion

    def activity(self, clock_s: float) -> Activity:
        time_s = self.timeline.record_time(clock_s)
        snapshot = self.record.snapshot_at(time_s)
        tally = self.record.tally_at(time_s)
        begun = bisect_right(self._cues, time_s, key=lambda cue: cue.time_s)
        pinch = None
        cord_at = None
        due_s = inf
        for cue in self._cues[max(0, begun - 1) : begun]:
            if cue.task.cord_at and time_s < cue.until_s:
                before = self.record.snapshot_at(cue.time_s).cord
                pinch = cue
                cord_at = _followed(before, cue.task.cord_at, snapshot.cord)
            due_s = cue.due_s - clock_s if cue.due_s > clock_s else inf
        now = Activity.of(snapshot, tally, cord_at, self._load(snapshot), due_s)
        if pinch and snapshot.held is None:
            task = replace(pinch.task, cord_at=cord_at, due_s=due_s, begun=clock_s >= pinch.start_s)
            return replace(now, tasks={pinch.seat: task})
        for cue in self._cues[begun : begun + 1]:
            sets_out_s = min(cue.due_s - (_AHEAD_S if cue.task.pose else _AHEAD_S / 2), cue.start_s)
            if clock_s > sets_out_s and cue.seat not in now.tasks and cue.task.stone not in snapshot.stones:
                coming = replace(cue.task, due_s=max(1e-3, cue.due_s - clock_s))
                return replace(now, tasks={**now.tasks, cue.seat: coming})
        return now

    def stacks_at(self, clock_s: float) -> Stacks:
        """Their order and their places depend on all the turns before."""
        turn = self.record.turn_at(self.timeline.record_time(clock_s))
        for done in self.record.turns[len(self._stacks) - 1 : turn]:
            stacks = self._stacks[-1]
            tally = done.end.tally
            if tally:
                stacks = stacks.holding([tuple(set(hand) - {done.placed}) for hand in tally.hands])
                stacks = stacks.holding(tally.hands)
            self._stacks.append(stacks.clear_of(np.reshape(done.end.layout.cord, (-1, 2))))
        return self._stacks[turn]

    def _begun_at(self, clock_s: float) -> TableMotion:
        motion = TableMotion(self.stacks_at(clock_s), self.manner)
        motion.update(self.activity(clock_s), 0.0, self._eye)
        return motion

    def _mesh_of(self, stone: int) -> Mesh:
        return self.record.setup.stones[stone].shape

    def _cues_of(self, index: int) -> list[_Cue]:
        turn = self.record.turns[index]
        cues = list[_Cue]()
        for beat, command in turn.commands:
            time_s = beat * BEAT_S
            if isinstance(command, Take | Pinch):
                clock_s = self.timeline.clock_time(time_s)
                if isinstance(command, Take):
                    task = Task(command.stone, command.pose, begun=False)
                    due_s = inf
                else:
                    task = Task(cord_at=command.at, begun=False)
                    due_s = clock_s
                cues.append(_Cue(turn.player or 0, task, time_s, turn.end.time_s, clock_s, due_s))
            elif cues and isinstance(command, Unpinch):
                cues[-1] = replace(cues[-1], until_s=time_s)
            elif cues and cues[-1].due_s == inf and isinstance(command, Aim) and can_disturb(command):
                cues[-1] = replace(cues[-1], due_s=self.timeline.clock_time(time_s) + LOWERING_S)
        for place, (pinch, take) in enumerate(pairwise(cues)):
            if (
                pinch.task.cord_at
                and take.task.pose
                and take.due_s < self.timeline.clock_time(pinch.until_s) + _AHEAD_S / 2
            ):
                cues[place] = replace(
                    pinch, task=replace(take.task, cord_at=pinch.task.cord_at)
                )  # or it could not be fetched in time
        fault_s = min((fault.time_s for fault in turn.faults), default=inf)
        return [replace(cue, until_s=min(cue.until_s, fault_s)) for cue in cues]

    def _load(self, snapshot: Snapshot) -> float:
        """A recording does not hold it, so this takes each stone as one dipole."""
        stones = self.record.setup.stones
        held = snapshot.held
        if held is None or len(snapshot.stones) < 2:
            return 0.0
        ids = [held, *(stone for stone in snapshot.stones if stone != held)]
        places = np.array([snapshot.stones[stone].position for stone in ids])
        moments = np.array(
            [axes_of(snapshot.stones[stone].orientation)[2] * stones[stone].moment for stone in ids]
        )
        ways = places[0] - places[1:]
        apart = np.linalg.norm(ways, axis=1, keepdims=True).clip(1e-3)
        ways = ways / apart
        own = moments[0]
        others = moments[1:]
        mine = (ways @ own)[:, None]
        theirs = (ways * others).sum(axis=1, keepdims=True)
        force = (
            3
            * (mine * others + theirs * own + ((others @ own)[:, None] - 5 * mine * theirs) * ways)
            / apart**4
        )
        torque = np.cross(own, ((3 * theirs * ways - others) / apart**3).sum(axis=0))
        shape = stones[held].shape
        total = np.linalg.norm(force.sum(axis=0)) + np.linalg.norm(torque) / shape.radius
        return float(MU_0 / (4 * pi) * total / (shape.mass * _GRAVITY))


def _followed(before: Floats, at: Vec2, now: Floats) -> Vec2:
    """Where the piece of cord that lay nearest to `at` has gone."""
    links = np.roll(before, -1, axis=0) - before
    shares = (((at - before) * links).sum(axis=1) / (links**2).sum(axis=1)).clip(0, 1)
    link = int(np.linalg.norm(before + links * shares[:, None] - at, axis=1).argmin())
    return vec2(now[link] + (now[(link + 1) % len(now)] - now[link]) * shares[link])
