"""These classes are the schema of a recording: they hold every name that is stored in one.

`recording_migrations.py` has the format's version, and `files/recording_conversions.py` maps these classes to
those in memory.
"""

from dataclasses import dataclass, field
from typing import Annotated, Any, Literal

from numpy.typing import NDArray
from pydantic import Field

MANIFEST_MEMBER = "manifest.json"
SCENE_MEMBER = "scene.toml"
UNFINISHED_MEMBER = "unfinished.json"

Vec2 = tuple[float, float]
Vec3 = tuple[float, float, float]
Pair = tuple[int, int]
Array = NDArray[Any]


def stone_member(index: int) -> str:
    return f"stones/{index:03}.npz"


def turn_member(index: int) -> str:
    return f"turns/{index + 1:04}.json"


def track_member(index: int) -> str:
    return f"turns/{index + 1:04}.npz"


@dataclass
class Pose:
    position: Vec3
    orientation: tuple[float, float, float, float] = (0.0, 0.0, 0.0, 1.0)


@dataclass
class Layout:
    stones: dict[int, Pose]
    cord: tuple[Vec2, ...]
    settled: bool
    cord_stress: tuple[tuple[float, float, float, float], ...] = ()


@dataclass
class Tally:
    hands: tuple[tuple[int, ...], ...]
    faults: tuple[int, ...]
    to_play: int
    idle_turns: int = 0
    winners: tuple[int, ...] = ()
    over: bool = False
    places: tuple[int, ...] = ()


@dataclass
class Excused:
    pairs: tuple[Pair, ...] = ()
    overhangs: dict[int, float] = field(default_factory=dict)


@dataclass
class Checkpoint:
    beat: int
    layout: Layout
    tally: Tally | None
    excused: Excused = field(default_factory=Excused)
    ending: bool = False
    checked: bool = False


@dataclass
class Take:
    stone: int
    pose: Pose
    do: Literal["take"] = "take"


@dataclass
class Aim:
    pose: Pose
    speed: float
    do: Literal["aim"] = "aim"


@dataclass
class Pinch:
    at: Vec2
    do: Literal["pinch"] = "pinch"


@dataclass
class Pull:
    to: Vec2
    speed: float
    do: Literal["pull"] = "pull"


@dataclass
class BareCommand:
    do: Literal["release", "withdraw", "unpinch"]


Command = Annotated[Take | Aim | Pinch | Pull | BareCommand, Field(discriminator="do")]


@dataclass
class Event:
    time_s: float
    kind: Literal["placed", "kluster", "out", "timeout", "won", "lost", "drawn", "waived", "void"]
    player: int | None
    stones: tuple[int, ...] = ()


@dataclass
class Touch:
    stones: Pair
    time_s: float
    hold: float
    by_hand: bool


@dataclass
class Stray:
    stone: int
    time_s: float
    overhang: float
    at_line: bool


@dataclass
class Evidence:
    touches: tuple[Touch, ...] = ()
    strays: tuple[Stray, ...] = ()


@dataclass
class Knock:
    time_s: float
    stone: int
    against: int | Literal["table", "cord"]
    impulse: float
    position: Vec3


@dataclass
class Turn:
    start: Checkpoint
    end: Checkpoint
    commands: tuple[tuple[int, Command], ...]
    events: tuple[Event, ...]
    evidence: Evidence
    knocks: tuple[Knock, ...]
    moving_s: float
    before_collecting: Layout | None = None
    ruling: Literal["stands", "waived", "void"] | None = None


@dataclass
class Unfinished:
    """This is one part of the turn that was going on.

    The parts from the last manifest's segment onwards add up to that turn.
    """

    commands: tuple[tuple[int, Command], ...]
    beat: int


@dataclass
class Table:
    half_size: float
    friction: float


@dataclass
class Manifest:
    format: int
    turns: int
    table: Table
    cord_length: float
    remanences_t: tuple[float, ...]
    start: Checkpoint
    identity: Annotated[str, Field(pattern="^[0-9a-f]{32}$")] | None = None  # only of a game in the window


@dataclass
class Stone:
    vertices: Array
    normals: Array
    faces: Array
    coarse_faces: Array
    rough_faces: Array


@dataclass
class Track:
    times: Array
    samples: Array  # columns: frame, stone, where (0 gone, 1 lying, 2 in the hand), position, orientation
    cord_frames: Array
    cords: Array
