"""What a window may ask the engine to work out. Each gets an answer."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import ClassVar, Generic, TypeVar

from kluster3d.engine.frames import Notice
from kluster3d.files.meshes.options import MeshOptions
from kluster3d.formats.drill import Drill, Goal, Words
from kluster3d.formats.puzzle import Puzzle
from kluster3d.formats.scene import GameSection, Move, Scene, SetSection
from kluster3d.model.display import Aid, Language
from kluster3d.model.geometry import Floats, Vec2
from kluster3d.model.snaps import SimulatedSet
from kluster3d.model.stance import Attitude, Pole
from kluster3d.model.table import Layout
from kluster3d.model.tracing import Tracing
from kluster3d.record.game_record import GameRecord
from kluster3d.stones.shape import Shape
from kluster3d.tactics.findings import (
    Advice,
    Attempt,
    Counsel,
    DangerGrids,
    EyeKind,
    EyeRound,
    PictureAids,
    Remark,
    StoneLoad,
    TiltRow,
)

Result = TypeVar("Result", covariant=True)


class Query(Generic[Result]):
    """Its parameter is the type of the answer."""

    writes: ClassVar[bool] = False  # then it is answered in its turn, and not beside the game


@dataclass(frozen=True)
class Asked:
    number: int
    query: Query[object]
    language: Language = "en"  # of any fault that is found


@dataclass(frozen=True)
class Answered:
    number: int
    result: object = None
    error: Exception | None = None


@dataclass(frozen=True)
class WarmUp(Query[None]):
    """Load the kernels, compiling them if need be."""

    aids: bool = False


@dataclass(frozen=True, eq=False)
class LayTable(Query[GameRecord]):
    scene: Scene
    source: Path | None = None  # the file that its meshes lie beside
    own_shapes: Sequence[Shape] = ()  # in place of those meshes

    @staticmethod
    def after(last: GameRecord, scene: Scene) -> "LayTable":
        """Own stones come from the last game, since their files may be far away by now."""
        return LayTable(
            scene, own_shapes=[stone.shape for stone in last.setup.stones] if scene.set.meshes else ()
        )


@dataclass(frozen=True)
class ReadScene(Query[GameRecord]):
    """With none of its moves played."""

    path: Path


@dataclass(frozen=True)
class PrepareStones(Query[None]):
    """Make a scene's stones, so that laying its table will be quick."""

    scene: Scene


@dataclass(frozen=True)
class ReadRecording(Query[GameRecord]):
    path: Path


@dataclass(frozen=True, eq=False)
class PlaySolution(Query[GameRecord]):
    """With the answer of a drill's opponent."""

    start: GameRecord
    moves: Sequence[Move]


@dataclass(frozen=True)
class MakeEyeRound(Query[EyeRound]):
    kind: EyeKind
    seed: int


@dataclass(frozen=True)
class CoachTurn(Query[Remark]):
    turn: GameRecord  # one whole turn
    hand_error_mm: float | None = None  # the player's own


@dataclass(frozen=True)
class JudgeDrill(Query[Attempt]):
    goal: Goal
    record: GameRecord


@dataclass(frozen=True)
class SceneOfTracing(Query[tuple[Scene, bool]]):
    """The answer also says whether the table lies still."""

    tracing: Tracing
    stone_set: SetSection
    game: GameSection | None


@dataclass(frozen=True)
class CounselOnTracing(Query[Counsel]):
    tracing: Tracing
    stone_set: SetSection
    game: GameSection


@dataclass(frozen=True)
class DrillOfTracing(Query[Drill]):
    tracing: Tracing
    stone_set: SetSection
    game: GameSection
    words: Words


@dataclass(frozen=True)
class MatchSet(Query[SimulatedSet]):
    snap_mm: float
    generator: int


@dataclass(frozen=True)
class RelayDrill(Query[Drill]):
    name: str
    remanence_t: float
    is_fresh: bool


@dataclass(frozen=True)
class RelayPuzzle(Query[Puzzle]):
    puzzle: Puzzle
    remanence_t: float


@dataclass(frozen=True)
class CloseTable(Query[list[Notice]]):
    """Answered once the game has been saved."""

    writes = True
    table_id: int


# The rest are about the open table and its stones.


@dataclass(frozen=True)
class Reaches(Query[tuple[Floats, Floats]]):
    layout: Layout


@dataclass(frozen=True)
class FieldLines(Query[tuple[Floats, Floats]]):
    layout: Layout


@dataclass(frozen=True)
class Filings(Query[tuple[Floats, Floats]]):
    layout: Layout


@dataclass(frozen=True)
class StoneLoads(Query[dict[int, StoneLoad]]):
    layout: Layout


@dataclass(frozen=True)
class Danger(Query[DangerGrids]):
    layout: Layout
    stone: int
    attitude: Attitude


@dataclass(frozen=True)
class RoomAfter(Query[float]):
    layout: Layout
    stone: int
    attitude: Attitude
    at: Vec2


@dataclass(frozen=True)
class RoomByTilt(Query[list[TiltRow]]):
    layout: Layout
    stone: int
    pole: Pole
    at: Vec2


@dataclass(frozen=True)
class Advise(Query[Advice | None]):
    layout: Layout
    stone: int | None  # None leaves the choice to the coach


@dataclass(frozen=True)
class AidsForPicture(Query[PictureAids]):
    table: GameRecord
    shown: tuple[Aid, ...]


@dataclass(frozen=True, eq=False)
class OwnStone:
    shape: Shape | None  # None if it was refused
    remarks: Sequence[str]  # what was mended, or why it was refused


@dataclass(frozen=True)
class ReadStone(Query[OwnStone]):
    path: Path
    options: MeshOptions
