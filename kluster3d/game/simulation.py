"""A game, or with no players a sandbox, as a row of simulated turns."""

from dataclasses import replace

from kluster3d.formats.scene import GameSection
from kluster3d.game.game_turn import GameTurn
from kluster3d.game.live_turn import LiveTurn
from kluster3d.game.sandbox_turn import SandboxTurn
from kluster3d.model.events import Ruling
from kluster3d.model.history import Checkpoint, Phase
from kluster3d.model.table import Layout
from kluster3d.physics.bullet import Bullet
from kluster3d.physics.tolerances import Tuning
from kluster3d.physics.world import World
from kluster3d.record.game_record import GameRecord
from kluster3d.rules.rulings import conceded, ruled


class Simulation:
    """Goes on from a record's end. Unless `recorded`, its turns get no tracks and no knocks."""

    def __init__(
        self,
        record: GameRecord,
        tuning: Tuning | None = None,
        recorded: bool = True,
        world_kind: type[World] = World,
    ) -> None:
        self.setup = record.setup
        self.turns = list(record.turns)
        self.tracks = list(record.tracks)
        self.options = self.setup.scene.game or GameSection()
        self._tuning = tuning or Tuning()
        self._recorded = recorded
        self._world_kind = world_kind
        self._bullet = Bullet()
        self._turn: LiveTurn | None = None

    @property
    def record(self) -> GameRecord:
        """The turns that have ended."""
        return GameRecord(self.setup, tuple(self.turns), tuple(self.tracks))

    @property
    def start(self) -> Checkpoint:
        """Of the turn that is next, or going on."""
        return self.turns[-1].end if self.turns else self.setup.start

    @property
    def turn(self) -> LiveTurn:
        """Its world is built when it is first needed, from the checkpoint, just as a resumed game's is."""
        if not self._turn:
            setup = self.setup
            start = self.start
            world = self._world_kind(
                setup.stones,
                setup.table,
                start.layout,
                setup.cord_length,
                start.beat,
                self._tuning,
                self._bullet,
            )
            self._turn = (
                GameTurn(world, start, self.options, self._recorded, self.turns)
                if start.tally
                else SandboxTurn(world, start, self.options, self._recorded)
            )
        return self._turn

    @property
    def world(self) -> World:
        return self.turn.world

    @property
    def beat(self) -> int:
        return self._turn.world.beat if self._turn else self.start.beat

    @property
    def over(self) -> bool:
        return bool(self.start.tally and self.start.tally.over)

    @property
    def idle(self) -> bool:
        """Nothing more will happen until somebody acts. A checked table needs no world to show that."""
        if self._turn:
            return self._turn.idle
        start = self.start
        known = start.checked and start.layout.settled and not start.ending and self._tuning.sleeping
        return known or self.turn.idle

    def advance(self) -> None:
        """Let one beat pass."""
        turn = self.turn
        turn.advance()
        if turn.result:
            self._keep(turn)

    def stop(self) -> None:
        """Keep what has happened so far as a turn of its own, though play has not passed on."""
        if self.beat > self.start.beat:
            self.turn.stop()
            self._keep(self.turn)

    def drop_gesture(self) -> None:
        """A gesture refers to its turn, and so keeps a discarded world in memory."""
        if self._turn:
            self._turn.gesture = None

    def overrule(self, ruling: Ruling) -> None:
        """Record how the players agreed that the last turn counts."""
        self.turns[-1] = ruled(self.turns[-1], ruling, self.options)
        if ruling != "stands":
            self._turn = None

    def concede(self, seat: int) -> None:
        """End the game. A stone that was let go, or a fault, is played out first, and may end it instead."""
        self.drop_gesture()
        while not self.over and (self.turn.phase is not Phase.PLAYING or self.beat == self.start.beat):
            self.advance()
        if not self.over:
            self.stop()
            self.turns[-1] = conceded(self.turns[-1], seat, self.options)

    def rearrange(self, layout: Layout) -> None:
        """Begin a sandbox anew from another position."""
        self.setup = replace(self.setup, start=Checkpoint(self.beat, replace(layout, settled=False), None))
        self.turns = []
        self.tracks = []
        self._turn = None
        turn = self.turn
        assert isinstance(turn, SandboxTurn)
        turn.excuse_as_it_lies()
        self.setup = replace(self.setup, start=turn.start)

    def _keep(self, turn: LiveTurn) -> None:
        assert turn.result
        self.turns.append(turn.result)
        if turn.recorder:
            self.tracks.append(turn.recorder.finish())
        self._turn = None
