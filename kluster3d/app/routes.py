"""Every place in the program that a screen can send the user to."""

from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass
from datetime import date
from enum import Enum, auto
from pathlib import Path
from typing import Literal

from kluster3d.engine.queries import Query
from kluster3d.formats.puzzle import Theme
from kluster3d.formats.shot import PosedHand
from kluster3d.model.events import Ruling
from kluster3d.model.geometry import Vec2
from kluster3d.model.table import Layout
from kluster3d.record.game_record import GameRecord
from kluster3d.tactics.findings import EyeKind, EyeRound

RecordSource = GameRecord | Query[GameRecord]


class MenuRoute(Enum):
    MAIN_MENU = auto()
    NEW_GAME = auto()
    PRACTICE = auto()
    COURSE = auto()
    PROGRESS = auto()
    HISTORY = auto()
    PAST_GAMES = auto()
    RULES = auto()
    SETTINGS = auto()
    CONTROLS = auto()
    APPEARANCE = auto()
    MY_SET = auto()
    OWN_TABLE = auto()
    CUP = auto()
    LADDER = auto()
    PHONES = auto()


@dataclass(frozen=True)
class GameRoute:
    source: RecordSource
    save_as: Path | None = None


@dataclass(frozen=True)
class SandboxRoute:
    source: RecordSource
    layout: Layout | None = None  # default: the record's end


Stage = Literal["show", "aids", "bare"]


@dataclass(frozen=True)
class DrillRoute:
    path: Path
    stage: Stage | None = "aids"  # None: the one that the player has come to


@dataclass(frozen=True)
class PuzzleRoute:
    pick: int | Theme | Literal["any", "daily", "due"]  # a number is one of the bank's


@dataclass(frozen=True)
class EyeRoute:
    kind: EyeKind
    prepared: Future[EyeRound] | None = None
    run: int = 0  # right answers in a row


@dataclass(frozen=True)
class RetryRoute:
    start: GameRecord
    hand_error_mm: float | None = None


@dataclass(frozen=True)
class DailyRoute:
    day: date


@dataclass(frozen=True)
class HandTrialRoute:
    pass


@dataclass(frozen=True)
class LessonRoute:
    number: int


@dataclass(frozen=True)
class ReplayRoute:
    source: RecordSource
    coached: bool = False


@dataclass(frozen=True)
class ReviewRoute:
    record: GameRecord
    rule: Callable[[Ruling], None] | None  # None where no call can be changed


@dataclass(frozen=True)
class SlowMotionRoute:
    record: GameRecord


@dataclass(frozen=True)
class PhotoRoute:
    table: GameRecord  # a sandbox with every stone that is in view
    pouch_at: Vec2 | None
    hand: PosedHand | None = None  # the mover's


@dataclass(frozen=True)
class BrowseRoute:
    title: str
    suffixes: tuple[str, ...]  # of the files to list
    choose: Callable[[Path], None]
    whole_folder: bool = False  # it is a folder of such files that is chosen
    newest_first: bool = False


Route = (
    MenuRoute
    | BrowseRoute
    | GameRoute
    | SandboxRoute
    | DrillRoute
    | PuzzleRoute
    | EyeRoute
    | RetryRoute
    | DailyRoute
    | HandTrialRoute
    | LessonRoute
    | ReplayRoute
    | ReviewRoute
    | SlowMotionRoute
    | PhotoRoute
)
