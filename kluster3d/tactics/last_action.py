"""The last thing that a player really did in a turn, in a form that can be repeated with a shaken hand."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

from kluster3d.game import gestures
from kluster3d.game.live_turn import Gesture, LiveTurn
from kluster3d.game.look_ahead import Trial, try_gesture
from kluster3d.model.commands import FIELD_BEGINS, Aim, Command, Pinch, Pull, Take, Unpinch, can_disturb
from kluster3d.model.geometry import MM, Pose, Vec2, vec2
from kluster3d.model.history import Turn
from kluster3d.model.table import BEAT_S, Layout
from kluster3d.record.game_record import GameRecord
from kluster3d.stones.stances import leaning, resting_height
from kluster3d.tactics.hand_jitter import Miss

_LONGEST_BEATS = round(3 / BEAT_S)  # of a stone's last descent; a longer one is taken up from there

_Timed = Sequence[tuple[int, Command]]


@dataclass(frozen=True, eq=False)
class LastAction:
    start: GameRecord  # the table as it began
    commands: _Timed
    held: tuple[int, Pose] | None  # as it began; None for a drag of the cord

    @property
    def aimed(self) -> tuple[int, Pose] | None:
        """The stone, as it would rest below the last point that it was sent to, corrections aside."""
        if not self.held:
            return None
        stone, pose = self.held
        aims = [command for _, command in self.commands if isinstance(command, Aim)]
        meant = [aim for aim in aims if aim.speed != gestures.STEERING_SPEED] or aims
        pose = meant[-1].pose if meant else pose
        height = resting_height(self.start.setup.stones[stone].shape, pose.orientation)
        return stone, Pose((*vec2(pose.position), height), pose.orientation)

    @property
    def _ends_low(self) -> bool:
        return all(can_disturb(command) for _, command in self.commands[-1:])

    def repeat(self, miss: Miss) -> Trial | None:
        return try_gesture(self.start, partial(self._gesture, miss))

    def _gesture(self, miss: Miss, turn: LiveTurn) -> Gesture:
        """A fault cuts the commands short, so a repeat that is still clean then finishes the job."""
        if self.held:
            pose = _missed_pose(self.held[1], miss)
            gestures.take(turn, self.held[0], pose.orientation, vec2(pose.position))
            yield from gestures.move_to(turn, pose, gestures.LOWERING_SPEED)
        delay = turn.world.beat - self.start.end.beat
        for due, command in self.commands:
            yield from gestures.pause(turn, (due + delay - turn.world.beat) * BEAT_S)
            turn.do(_missed(command, miss))
        if turn.held is not None and self._ends_low and (aimed := self.aimed):
            pose = _missed_pose(aimed[1], miss)
            yield from gestures.set_down(turn, vec2(pose.position), pose.orientation, gestures.LANDING_SPEED)
        elif (pinch := turn.world.cord.pinch) is not None:
            yield from gestures.pause(turn, pinch.seconds_needed)
            turn.do(Unpinch())


def last_action(record: GameRecord, index: int) -> LastAction | None:
    """None unless a stone was set down in that turn, or a move of stone or cord made a fault."""
    turn = record.turns[index]
    first = _beginning(turn)
    if first is None or (turn.placed is None and all(fault.kind == "timeout" for fault in turn.faults)):
        return None
    beat, opening = turn.commands[first]
    commands = turn.commands[first:]
    is_drag = isinstance(opening, Pinch)
    if not is_drag and commands[-1][0] - beat > _LONGEST_BEATS:
        beat = commands[-1][0] - _LONGEST_BEATS
        commands = commands[sum(due <= beat for due, _ in commands) - 1 :]
    snapshot = record.tracks[index].at(beat * BEAT_S)
    layout = turn.start.layout
    if any(can_disturb(command) for due, command in turn.commands if due < beat):
        lying = {stone: snapshot.stones[stone] for stone in layout.stones if stone in snapshot.stones}
        layout = Layout(lying, tuple(map(vec2, snapshot.cord)), settled=False)
    start = record.starting_at(replace(turn.start, beat=beat, layout=layout))
    if is_drag:
        return LastAction(start, [c for c in commands if isinstance(c[1], Pinch | Pull | Unpinch)], None)
    taken = [command for _, command in turn.commands[:first] if isinstance(command, Take)][-1]
    return LastAction(start, commands, (taken.stone, snapshot.stones.get(taken.stone, taken.pose)))


def _beginning(turn: Turn) -> int | None:
    """Which command last pinched the cord, or sent a carried stone down."""
    first = None
    is_low = False
    for index, (_, command) in enumerate(turn.commands):
        if isinstance(command, Pinch) or (can_disturb(command) and not is_low):
            first = index
        if isinstance(command, Take | Aim):
            is_low = command.pose.position[2] < FIELD_BEGINS
    return first


def _missed(command: Command, miss: Miss) -> Command:
    match command:
        case Aim(pose, speed):
            return Aim(_missed_pose(pose, miss), speed)
        case Pinch(at):
            return Pinch(_shifted(at, miss))
        case Pull(to, speed):
            return Pull(_shifted(to, miss), speed)
    return command


def _missed_pose(pose: Pose, miss: Miss) -> Pose:
    position = (*_shifted(vec2(pose.position), miss), pose.position[2])
    return Pose(position, leaning(pose.orientation, miss.yaw_deg, miss.tilt_deg))


def _shifted(point: Vec2, miss: Miss) -> Vec2:
    return point[0] + miss.x_mm * MM, point[1] + miss.y_mm * MM
