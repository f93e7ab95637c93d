"""A turn of a game: the timer, faults, the collecting of stones, and who is charged."""

from collections.abc import Sequence
from dataclasses import replace

from kluster3d.formats.scene import GameSection
from kluster3d.game.live_turn import LiveTurn
from kluster3d.model.commands import Command, can_disturb
from kluster3d.model.events import Event
from kluster3d.model.history import Checkpoint, Phase, Tally, Turn
from kluster3d.model.table import BEAT_S, Layout
from kluster3d.physics.world import World
from kluster3d.rules.turns import last_to_disturb, reopened, timer_start
from kluster3d.rules.variants import ruleset_of


class GameTurn(LiveTurn):
    def __init__(
        self, world: World, start: Checkpoint, options: GameSection, recorded: bool, earlier: Sequence[Turn]
    ) -> None:
        super().__init__(world, start, options, recorded)
        self._timer_start = timer_start(earlier, start.beat)
        self._timed_out = False
        self._rules = ruleset_of(options)
        self._before_collecting: Layout | None = None
        # Until the mover acts, what the table does belongs to the turn that left it so.
        self._turn_that_left_it = last_to_disturb(earlier)
        if self._turn_that_left_it and self.phase is Phase.PLAYING:
            self._start_is_unchecked = not start.checked

    @property
    def seconds_left(self) -> float | None:
        limit = self._options.turn_seconds
        if limit is None or self.phase is not Phase.PLAYING:
            return None
        return max(0.0, limit - (self.world.beat - self._timer_start) * BEAT_S)

    def do(self, command: Command) -> None:
        super().do(command)
        if can_disturb(command):
            self._start_is_unchecked = False
            self._rest_check.cancel()

    def _judge(self) -> None:
        if self.phase is Phase.OVER:
            return
        if self.phase is not Phase.FAULT and (self.referee.sees_fault or self.seconds_left == 0):
            self._begin_fault()
        if self.phase is Phase.PLAYING:
            self._check_start()
        else:
            self._work_towards_end()

    def _check_start(self) -> None:
        """Go on with the check of rest for a table that was handed over without one."""
        if self._start_is_unchecked and self.world.at_rest:
            layout = self._lasting_layout()
            self._start_is_unchecked = layout is None

    def _work_towards_end(self) -> None:
        """Wait for rest, collect what a fault takes, and pass the turn on once the table is sure to stay."""
        may_be_judged = self._hasten_rest()
        if not may_be_judged:
            return
        if self.referee.sees_fault or self._timed_out or self.world.hand:
            self._collect()
            return
        layout = self._lasting_layout()
        if layout:
            self._pass_on(layout)

    def _begin_fault(self) -> None:
        self._timed_out = not self.referee.sees_fault
        if not (self.has_acted or self._timed_out):
            self._charge_earlier_turn()
        self._start_is_unchecked = False
        self.gesture = None
        self.world.cord.let_go()
        if self.world.hand:
            self.world.hand.freeze()
        self._enter(Phase.FAULT)

    def _charge_earlier_turn(self) -> None:
        assert self.start.tally
        if self._turn_that_left_it:
            self.start = replace(self.start, tally=reopened(self._turn_that_left_it, self.start.tally))
        self._charged_seat = self._turn_that_left_it.player if self._turn_that_left_it else None

    def _collect(self) -> None:
        """Take up clumps and strays. The turn goes on, since that changes the field."""
        world = self.world
        self._before_collecting = self._before_collecting or world.layout()
        faults = self._note_faults()
        if self._timed_out:
            faults.append(Event(world.time_s, "timeout", self.player, tuple(world.placed[-1:])))
            self.events.append(faults[-1])
        taken = {stone for event in faults for stone in event.stones}
        self._sample()
        world.remove(sorted(taken if self.held is None else taken | {self.held}))
        self._sample()
        self.referee.forget()
        self._rest_check.cancel()
        self._timed_out = False
        self._enter(Phase.FAULT)

    def _pass_on(self, layout: Layout) -> None:
        tally = self.start.tally
        assert tally
        self._note_faults()
        if self._charged_seat is not None:
            tally = self._rules.after_turn(tally, self.events)
        self.events += self._rules.closing_events(tally, self.world.time_s)
        self._close(tally, layout)

    def _close(self, tally: Tally | None, layout: Layout, ending: bool = False) -> None:
        super()._close(tally, layout, ending)
        assert self.result
        self.result = replace(self.result, before_collecting=self._before_collecting)
