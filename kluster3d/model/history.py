"""A game is a row of turns, each of which starts from a checkpoint."""

from dataclasses import dataclass, field
from enum import Enum, auto

from kluster3d.model.commands import Command, can_disturb
from kluster3d.model.events import Event, Evidence, Pair, Ruling, faults_in
from kluster3d.model.table import BEAT_S, Knock, Layout

Hand = tuple[int, ...]  # stone ids, sorted
Seats = frozenset[int]


class Phase(Enum):
    """A phase says how far the current turn has come."""

    PLAYING = auto()
    SETTLING = auto()  # the stone has been let go
    FAULT = auto()  # the chain reaction is running out
    OVER = auto()


@dataclass(frozen=True)
class Tally:
    """A tally says where the players stand: what each holds, who is to play, and who has won."""

    hands: tuple[Hand, ...]
    faults: tuple[int, ...]
    to_play: int
    idle_turns: int = 0  # turns in a row that changed no hand
    winners: Seats = frozenset()  # empty until the game is over, and if nobody has won
    over: bool = False
    places: tuple[int, ...] = ()  # the seats that have emptied their hands, in that order

    @property
    def first_winner(self) -> int | None:
        """Return the lowest seat among the winners, for the public names that give only one."""
        return min(self.winners, default=None)


@dataclass(frozen=True)
class Excused:
    """These contacts and overhangs were waived, or reported in a sandbox, and are not called again."""

    pairs: tuple[Pair, ...] = ()
    overhangs: dict[int, float] = field(default_factory=dict)


@dataclass(frozen=True)
class Checkpoint:
    """A checkpoint holds all that play depends on. Going on from a stored one equals never having stopped."""

    beat: int
    layout: Layout
    tally: Tally | None  # None in a sandbox
    excused: Excused = field(default_factory=Excused)
    ending: bool = False  # a run was stopped here, with the controls off and the turn not yet judged
    checked: bool = False  # If not, as after a waiver, its rest is checked before play goes on.

    @property
    def time_s(self) -> float:
        return self.beat * BEAT_S


@dataclass(frozen=True)
class UnfinishedTurn:
    """This is a turn as far as it has come. With its checkpoint, that is enough to simulate it again."""

    commands: tuple[tuple[int, Command], ...]  # each with its beat
    beat: int


@dataclass(frozen=True)
class Turn:
    """A finished turn holds what the player did, what the referee saw, and the table before and after."""

    start: Checkpoint
    end: Checkpoint
    commands: tuple[tuple[int, Command], ...]  # each with its beat
    events: tuple[Event, ...]
    evidence: Evidence
    knocks: tuple[Knock, ...]
    moving_s: float
    before_collecting: Layout | None = None  # after a fault, where the stones came to rest
    ruling: Ruling | None = None  # what the players agreed, if they reviewed it

    @property
    def player(self) -> int | None:
        return self.start.tally.to_play if self.start.tally else None

    @property
    def has_acted(self) -> bool:
        """Tell whether the player lowered a stone or touched the cord."""
        return any(can_disturb(command) for _, command in self.commands)

    @property
    def faults(self) -> list[Event]:
        return faults_in(self.events)

    @property
    def klusters(self) -> list[Event]:
        return [event for event in self.events if event.kind == "kluster"]

    @property
    def placed(self) -> int | None:
        """Return the id of the stone that was placed, or None if there was none."""
        return next((event.stones[0] for event in self.events if event.kind == "placed"), None)
