"""What the tactics find, as plain data that needs no physics to read."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from typing import Literal

from kluster3d.formats.scene import Drag, Place
from kluster3d.model.events import EventKind
from kluster3d.model.geometry import Floats, Pose, Vec2, Vec3
from kluster3d.model.table import Layout
from kluster3d.model.teachings import Flaw, Tool
from kluster3d.model.tracing import TracedStone
from kluster3d.record.game_record import GameRecord

CM2 = 1e-4
_LESSONS = 3
YAWS_DEG = range(-180, 180, 45)  # of a TiltRow

# Of a drill. All but the first three are the part of its goal that was missed.
Outcome = Literal[
    "open", "solved", "fault", "turns", "stone", "tilt", "zone", "room", "flatten", "trap", "answered"
]
STAR_MARGINS = (0.6, 0.9)  # for the second star and the third
TEMPTING_GAP_MM = 50  # a narrower one is no trap, since anybody can see its danger

# "forced" is a risky move where no safe turn was found, and "none" a turn with no move to judge.
Grade = Literal["best", "good", "inaccuracy", "mistake", "blunder", "forced", "none"]
ERRORS: tuple[Grade, ...] = ("inaccuracy", "mistake", "blunder")
EyeKind = Literal["snap", "gap", "pole"]

FAULT_ABOVE = 0.5  # a fault score; about three in four fault there, and more beyond


class Verdict(IntEnum):
    SAFE = 0
    MARGINAL = 1
    FAULT = 2


@dataclass(frozen=True, eq=False)
class DangerGrids:
    """With x along their second axis. Each is smooth across a border, so that it can be interpolated."""

    origin: Vec2
    pitch: float
    movement_margin: Floats  # below 0: safe
    fault_score: Floats  # above FAULT_ABOVE: a fault
    inside: Floats  # 1 within the loop, on the table


@dataclass(frozen=True)
class StoneLoad:
    position: Vec3
    force: Vec3
    torque: Vec3
    sliding: float  # share of the load that would slide it; infinite if it is held or leaning
    tipping: float
    weight: float
    radius: float


@dataclass(frozen=True)
class TiltRow:
    tilt_deg: float
    lasts: bool  # with nothing to lean on
    rooms: list[float]  # for each yaw, if it stayed so


@dataclass(frozen=True)
class Evaluation:
    """Of a move, made with an unsteady hand."""

    fault_chance: float
    reply_chance: float  # how often players fault on such a table as it leaves
    places_left: float  # for the next player, if it is clean
    win_chance: float  # the mover's


@dataclass(frozen=True)
class Advice:
    drags: tuple[Drag, ...]
    place: Place
    evaluation: Evaluation
    tool: Tool | None = None  # that the placement uses
    squeezes: bool = False  # Its drag takes room from the next player, and makes none for the mover.

    @property
    def tools(self) -> set[Tool]:
        return {tool for tool in (self.tool, "cord" if self.drags else None) if tool}

    @property
    def moves(self) -> list[Drag | Place]:
        return [*self.drags, self.place]


@dataclass(frozen=True)
class Counsel:
    """The coach's word on a traced position, whose poles may be unknown."""

    advice: Advice | None
    stone: TracedStone | None  # as the advice sets it down. With no pole known, either face is as good.
    arrangements: int  # of poles, that were weighed
    restless: tuple[int, ...]  # the traced stones that would move, with the calmest poles


@dataclass(frozen=True)
class Cause:
    """How a kluster began."""

    first: int  # the stone that moved first
    mover: int  # the one whose field bore on it most
    pulled: bool  # or else pushed or tipped
    distance: float  # as seen from above
    played: int | None  # the stone that the player brought
    spots: dict[int, Vec2]  # where the two were
    set_off_from: float | None  # if it was neither of them, how far the played stone was from the first


@dataclass(frozen=True)
class Remark:
    """On one turn."""

    player: int | None
    placed: bool
    fault: EventKind | None
    dragged: bool
    win_chances: tuple[float, ...]  # by seat, once the turn is over
    grade: Grade = "none"
    loss: float | None = None  # the share of the odds of winning, against the best turn found
    evaluation: Evaluation | None = None  # None if there was no move to judge
    aimed: tuple[int, Pose] | None = None  # the stone, where and as it came down
    cause: Cause | None = None
    flaw: Flaw | None = None
    better_turns: tuple[Advice, ...] = ()  # the best first; each is safe with the unsteady hand

    @property
    def better(self) -> Advice | None:
        return next(iter(self.better_turns), None)


@dataclass(frozen=True, eq=False)
class Attempt:
    """At a drill."""

    outcome: Outcome
    measured: dict[Outcome, float] = field(default_factory=dict)  # for each part of the goal, in its unit
    margin: float = 0.0  # the share of unsteady repeats that solve it too
    aimed: tuple[int, Pose] | None = None
    before: Layout | None = None  # the table, as the stone came down
    cause: Cause | None = None
    overhang: float = 0.0  # of the stone that went furthest out
    ground: DangerGrids | None = None  # after a fault, for that stone; with a goal of room, for the next
    flaw: Flaw | None = None  # behind a fault
    gap: Vec2 | None = None  # the widest, if it was to be a trap
    has_snared: bool | None = None  # The opponent's answer was a fault. It is None if there was no answer.

    @property
    def stars(self) -> int:
        return (self.outcome == "solved") * (1 + sum(self.margin >= least for least in STAR_MARGINS))


@dataclass(frozen=True, eq=False)
class EyeRound:
    kind: EyeKind
    start: GameRecord
    spots: Sequence[Pose]  # of the stone in hand, at each choice
    answer: int  # which spot; or with only one, 1 if it snaps
    plays: Sequence[GameRecord]  # what follows at each spot


def accuracy(remarks: Iterable[Remark], player: int | None) -> float | None:
    """1 if no move lost anything, and 0 if each threw the game away."""
    losses = [r.loss for r in remarks if r.player == player and r.loss is not None]
    return 1 - sum(losses) / len(losses) if losses else None


def lessons_of(remarks: Sequence[Remark], player: int | None) -> list[tuple[Flaw, list[int]]]:
    """Return the three flaws that cost a player most, each with the turns that showed it."""
    turns: dict[Flaw, list[int]] = {}
    for index, remark in enumerate(remarks):
        if remark.player == player and remark.flaw:
            turns.setdefault(remark.flaw, []).append(index)
    costs = {flaw: sum(remarks[index].loss or 0 for index in indices) for flaw, indices in turns.items()}
    return sorted(turns.items(), key=lambda lesson: -costs[lesson[0]])[:_LESSONS]


@dataclass(frozen=True, eq=False)
class PictureAids:
    danger: dict[str, Floats] = field(default_factory=dict)  # the spots that are safe, marginal and a fault
    pitch: float = 0.0  # between those
    field_lines: tuple[Floats, Floats] | None = None  # segments, and 1 or −1 for the pole that each leaves
    filings: tuple[Floats, Floats] | None = None  # each grain's ends, and its radius
