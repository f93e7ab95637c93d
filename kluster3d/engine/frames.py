"""What the engine tells of the table. It is all plain data."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from kluster3d.files.game_saver import SavedElsewhere
from kluster3d.files.kept_file import Trouble
from kluster3d.model.errors import SaveError
from kluster3d.model.events import Event, Ruling
from kluster3d.model.geometry import Pose, Vec2
from kluster3d.model.history import Phase, Tally
from kluster3d.model.snapshot import Load, Snapshot
from kluster3d.model.table import Knock, Layout
from kluster3d.record.changes import RecordChange


@dataclass(frozen=True)
class PlayerFailed:
    """A novice takes this turn for it."""

    name: str
    cause: str


@dataclass(frozen=True)
class PlayerTooSlow:
    """A novice plays the rest of its game."""

    name: str
    limit_s: float


@dataclass(frozen=True)
class Ruled:
    ruling: Ruling


Notice = SaveError | SavedElsewhere | Trouble | PlayerFailed | PlayerTooSlow | Ruled


@dataclass(frozen=True, eq=False)
class Frame:
    table_id: int
    turn_id: int  # it changes whenever a turn begins, as also after a ruling or an edit
    intents_done: int

    snapshot: Snapshot
    layout: Layout
    tally: Tally | None
    phase: Phase
    available: Sequence[int] = ()  # the stones that the mover may take
    seconds_left: float | None = None
    idle: bool = False  # nothing more will happen until somebody acts

    by_computer: bool = False
    thinking: bool = False
    busy: bool = False  # the hand is finishing a movement
    load: Load | None = None
    pinched_at: Vec2 | None = None
    rocking: Mapping[int, Pose] = field(default_factory=dict)
    over_line: Sequence[int] = ()

    # What has happened since the last frame
    faults: Sequence[Event] = ()  # for as long as they are being played out
    lost_stone: bool = False  # the field took it from the fingers, in this turn or the one just ended
    knocks: Sequence[Knock] = ()
    notices: Sequence[Notice] = ()
    change: RecordChange | None = None

    named_path: Path | None = None  # the player's own file
    resume_path: Path | None = None  # the file to go on from

    @property
    def seat(self) -> int | None:
        return self.tally.to_play if self.tally else None
