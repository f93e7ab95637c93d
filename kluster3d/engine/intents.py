"""What a window may ask to have done at the table. It is all plain data."""

from dataclasses import dataclass
from pathlib import Path

from kluster3d.formats.scene import GameSection
from kluster3d.model.events import Ruling
from kluster3d.model.geometry import Vec2
from kluster3d.model.history import Tally
from kluster3d.model.levels import level_of
from kluster3d.model.stance import Attitude
from kluster3d.model.table import Layout
from kluster3d.record.game_record import GameRecord


@dataclass(frozen=True)
class Hold:
    """Until told otherwise, have this stone over this point."""

    stone: int
    attitude: Attitude
    over: Vec2
    slide_height: float | None = None  # above the table; None to carry it clear


@dataclass(frozen=True)
class SetDown:
    attitude: Attitude
    at: Vec2


@dataclass(frozen=True)
class PinchCord:
    at: Vec2


@dataclass(frozen=True)
class PullCord:
    to: Vec2


@dataclass(frozen=True)
class DropCord:
    at: Vec2 | None  # where it is first pulled to


@dataclass(frozen=True)
class Cancel:
    """Lift the stone away, even on its way down, or let the cord lie."""


HandAction = Hold | SetDown | PinchCord | PullCord | DropCord | Cancel


@dataclass(frozen=True)
class Act:
    """It is dropped unless that seat still has that turn, so that a late click never plays the next one."""

    seat: int | None  # None in a sandbox
    turn_id: int
    action: HandAction


@dataclass(frozen=True)
class ApplyRuling:
    """How the players agree that the last turn counts. It is dropped if another has ended since."""

    turns_played: int
    ruling: Ruling


@dataclass(frozen=True)
class Rearrange:
    """Begin a sandbox anew from this position."""

    layout: Layout


@dataclass(frozen=True)
class SetSpeed:
    """From now on. The time since the last frame is not made up."""

    speed: float  # times real time


@dataclass(frozen=True)
class AdvanceOneBeat:
    """Pause, after one more beat."""


@dataclass(frozen=True)
class Concede:
    seat: int


@dataclass(frozen=True)
class Hurry:
    """The computer players then wait and move faster. They play just the same."""

    is_on: bool


Intent = Act | Concede | Hurry | ApplyRuling | Rearrange | SetSpeed | AdvanceOneBeat


@dataclass(frozen=True)
class OwnPlayers:
    """The `py:` names that may run. Only the command line gives them; in a file, one is only a name."""

    names: frozenset[str] = frozenset()
    limit_s: float | None = None

    def computer_is_to_play(self, options: GameSection | None, tally: Tally | None) -> bool:
        if not (options and tally) or tally.over:
            return False
        name = options.players[tally.to_play]
        return bool(level_of(name)) or name in self.names


@dataclass(frozen=True, eq=False)
class OpenTable:
    """The engine has one table, so this closes any other."""

    table_id: int
    record: GameRecord
    own_players: OwnPlayers = OwnPlayers()
    saved: bool = False
    save_as: Path | None = None
    recovering: bool = False  # an earlier table may have saved a turn there that it never told of


@dataclass(frozen=True)
class NextFrame:
    """Time passes only for as long as frames are asked for."""
