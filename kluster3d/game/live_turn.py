"""A turn while it is being simulated: what a game's turns and a sandbox's have in common."""

from collections.abc import Container, Iterator, Sequence

from kluster3d.formats.scene import GameSection
from kluster3d.game.apply_command import apply_command
from kluster3d.game.referee import Referee
from kluster3d.game.track_recorder import TrackRecorder
from kluster3d.model.commands import Command, Release, can_disturb, refuse_malformed
from kluster3d.model.errors import IllegalMoveError
from kluster3d.model.events import Event, Evidence, Pair, faults_in, in_order
from kluster3d.model.geometry import Vec2
from kluster3d.model.history import Checkpoint, Phase, Tally, Turn, UnfinishedTurn
from kluster3d.model.snapshot import Snapshot
from kluster3d.model.table import BEAT_S, Knock, Layout
from kluster3d.physics.rest_check import RestCheck
from kluster3d.physics.world import World
from kluster3d.rules.faults import fault_events
from kluster3d.rules.placing import may_let_go_at
from kluster3d.rules.turns import during_turn

_FINISHED = object()
PATIENCE_BEATS = round(10 / BEAT_S)  # A table that still moves after this is judged as it stands.

Gesture = Iterator[None]  # A gesture issues commands, and yields to let a beat pass.


class LiveTurn:
    """Time passes only in `advance`, until the turn has a `result`."""

    def __init__(self, world: World, start: Checkpoint, options: GameSection, recorded: bool) -> None:
        self.world = world
        self.start = start
        self._options = options
        self.referee = Referee(world, options.kluster, start.excused, sandbox=start.tally is None)
        self.recorder = TrackRecorder(world) if recorded else None
        self.gesture: Gesture | None = None
        self.result: Turn | None = None
        self.events: list[Event] = []
        self.knocks: list[Knock] = []
        self._commands: list[tuple[int, Command]] = []
        self._evidence = Evidence()
        self._moving_beats = 0
        self._charged_seat = self.player  # This seat takes the stones of a fault.
        self.has_acted = start.ending  # The mover has lowered a stone or touched the cord.
        self.grip = options.grip_of(self.player or 0)
        self.has_lost_stone = False  # The field twisted it out of the fingers.
        self._rest_check = RestCheck(world)
        self._start_is_unchecked = False  # The table was handed over with no proof that it would stay.
        if start.ending:
            self._enter(Phase.SETTLING)
        elif start.tally and start.tally.over:
            self._enter(Phase.OVER)
        else:
            self._enter(Phase.PLAYING)

    @property
    def tally(self) -> Tally | None:
        return self.start.tally and during_turn(self.start.tally, self.events)

    @property
    def player(self) -> int | None:
        return self.start.tally.to_play if self.start.tally else None

    @property
    def held(self) -> int | None:
        return self.world.hand.stone if self.world.hand else None

    @property
    def available(self) -> Sequence[int]:
        """Gives the stones that the mover may take."""
        if tally := self.tally:
            return tally.hands[tally.to_play]
        return [stone for stone in range(len(self.world.states.set)) if stone not in self.world.placed]

    @property
    def faults(self) -> list[Event]:
        """Gives the turn's faults, with any that are yet to be collected."""
        pending = fault_events(self.referee.evidence, self._options.kluster, self._charged_seat)
        return in_order(faults_in(self.events) + pending)

    @property
    def is_faulty(self) -> bool:
        return self.phase is Phase.FAULT or self.referee.sees_fault

    @property
    def seconds_left(self) -> float | None:
        return None

    @property
    def is_ready_for_move(self) -> bool:
        """Tells whether the table is fit to play on: it has no fault, and rests or has had its time to."""
        return (self._is_known_to_rest or self._out_of_patience) and not self.referee.sees_fault

    @property
    def idle(self) -> bool:
        """Tells whether the turn waits for somebody to act, since the table is ready and no hand is busy."""
        return self.phase in (Phase.PLAYING, Phase.OVER) and self.gesture is None and self.is_ready_for_move

    @property
    def may_skip_beats(self) -> bool:
        """Tells whether a beat would change nothing but the time, since nothing moves and no timer runs."""
        return self.idle and self._is_known_to_rest and self.seconds_left is None

    def so_far(self) -> UnfinishedTurn:
        """Gives all that is needed to simulate the turn again up to this beat."""
        return UnfinishedTurn(tuple(self._commands), self.world.beat)

    def snapshot(self) -> Snapshot:
        world = self.world
        present = world.placed if self.held is None else [*world.placed, self.held]
        poses = {stone: world.states.pose(stone) for stone in present}
        return Snapshot(world.time_s, poses, self.held, world.cord.points.copy())

    def may_let_go_at(self, point: Vec2) -> bool:
        return may_let_go_at(point, self.world.cord.points, self.world.table)

    def do(self, command: Command) -> None:
        if self.phase is not Phase.PLAYING:
            raise IllegalMoveError("the controls are off until the table is at rest")
        refuse_malformed(command)
        apply_command(command, self.world, self.available, self.grip)
        if isinstance(command, Release):
            self._note_placed()
        self._commands.append((self.world.beat, command))
        self.has_acted |= can_disturb(command)
        self._waiting_since = self.world.beat
        self._sample()

    def advance(self) -> None:
        """Let one beat pass."""
        if self.gesture and next(self.gesture, _FINISHED) is _FINISHED:
            self.gesture = None
        world = self.world
        recorder = self.recorder
        if world.advance(recorder.after_fine_step if recorder else None):
            self._moving_beats += 1
            if recorder:
                self.knocks += world.knocks
                recorder.after_beat()
            self.referee.watch()
        self._judge()
        if self.phase is Phase.PLAYING and world.hand and world.hand.has_slipped:
            self._lose_stone()

    def stop(self) -> None:
        """Close the turn as it stands, though play has not passed on."""
        tally = self.tally  # It leaves out any clump that is yet to be collected.
        self._note_faults()
        self._close(tally, self.world.layout(), ending=self.phase in (Phase.SETTLING, Phase.FAULT))

    def _judge(self) -> None:
        raise NotImplementedError

    def _lose_stone(self) -> None:
        self.gesture = None
        self.has_lost_stone = True
        self.world.release()
        self._note_placed()
        self._sample()

    def _note_placed(self) -> None:
        self.events.append(Event(self.world.time_s, "placed", self.player, (self.world.placed[-1],)))
        self._enter(Phase.SETTLING)

    def _enter(self, phase: Phase) -> None:
        self.phase = phase
        self._waiting_since = self.world.beat

    def _sample(self) -> None:
        if self.recorder:
            self.recorder.sample(self.world.time_s)

    @property
    def _out_of_patience(self) -> bool:
        return self.world.beat - self._waiting_since >= PATIENCE_BEATS

    @property
    def _is_known_to_rest(self) -> bool:
        return self.world.at_rest and not self._start_is_unchecked

    def _hasten_rest(self) -> bool:
        """Return whether the table may be judged now, and shake one that keeps moving until it may."""
        if self.world.at_rest:
            return True
        if self.phase is not Phase.PLAYING:
            self._rest_check.shake_if_restless(self._waiting_since * BEAT_S)
        if self._out_of_patience:
            self.referee.look_at_line(as_it_stands=True)
        return self._out_of_patience

    def _lasting_layout(self, spared: Container[int] = ()) -> Layout | None:
        """Return the layout of a table at rest, or None if the check of rest has set it going again."""
        return self.world.layout() if self._out_of_patience else self._rest_check.lasting_layout(spared)

    def _note_faults(self, old_bonds: Sequence[Pair] = ()) -> list[Event]:
        seen = self.referee.evidence
        old = self._evidence
        faults = fault_events(seen, self._options.kluster, self._charged_seat, old_bonds)
        self.events += faults
        self._evidence = Evidence(old.touches + seen.touches, old.strays + seen.strays)
        return faults

    def _close(self, tally: Tally | None, layout: Layout, ending: bool = False) -> None:
        excused = self.referee.lasting_excuses()
        end = Checkpoint(
            self.world.beat, layout, tally, excused, ending, checked=not self._start_is_unchecked
        )
        commands = tuple(self._commands)
        events = tuple(in_order(self.events))
        knocks = tuple(self.knocks)
        self.result = Turn(
            self.start, end, commands, events, self._evidence, knocks, self._moving_beats * BEAT_S
        )
        self.gesture = None  # It refers to the turn, whose world would then linger.
