"""A drill as users write it.

Its names and defaults are the file's schema. To change one, add a migration in formats/drill.py.
"""

from typing import Any, Literal, Self

from pydantic import Field, model_validator

from kluster3d.formats.scene import SCENE, Moves, Name, Point2, Scene, Section, StoneId
from kluster3d.formats.toml_format import TomlFormat
from kluster3d.formats.versions import only_adds_keys
from kluster3d.model.display import Language
from kluster3d.model.levels import level_of
from kluster3d.model.teachings import Teaching
from kluster3d.text import tr

CHAPTERS = 6

# These are what a drill's words may claim. course/claims.py tests each.
Claim = Literal[
    "little-room-is-left",
    "widest-gap-is-safe",
    "widest-gap-is-guarded",
    "biggest-needs-most-room",
    "biggest-lies-nowhere",
    "only-the-rim-is-left",
    "other-face-faults",
    "neighbour-pushes",
    "none-lies-anywhere",
    "none-lies-clear-of-the-cord",
    "none-lies-in-the-ring",
    "none-stands-anywhere",
    "turn-matters",
    "side-matters",
    "flat-there-will-not-do",
    "stone-alone-will-not-do",
    "further-out-is-out",
    "lies-just-clear-of-the-cord",
    "lies-on-the-cord",
    "pulls-a-stones-length",
    "pinches-far-from-stones",
    "hovers-at-three-fingers",
    "only-lying-stones-border-it",
    "stands-low",
    "stands-three-fingers-from-the-gap",
    "points-an-end-at-the-gap",
    "turned-to-suit-the-nearest",
]


class Zone(Section):
    stone: StoneId | None = None  # by default, the last one placed
    at_mm: Point2
    radius_mm: float = Field(gt=0, le=1000)


class Goal(Section):
    """All that is given here must hold.

    Alone, the player must also empty their hand with no more faults than the scene allows. Against an
    opponent they have one turn, which must be clean.
    """

    turns: int | None = Field(None, ge=1, le=1000)
    stone: StoneId | None = None  # the one that must be placed last
    tilt_deg: tuple[float, float] | None = None  # of the last stone's face against the table
    room_under_cm2: float | None = Field(None, gt=0)
    room_over_cm2: float | None = Field(None, gt=0)
    zone: Zone | None = None
    flatten: StoneId | None = None  # a stone that must end up lying flat
    trap: bool = False  # the widest gap must look safe, and make a kluster with one face up or both
    snares: bool = False  # the opponent's answer must be a fault


class Words(Section):
    title: Name
    lesson: str = Field("", max_length=400)
    hint: str = Field("", max_length=400)


class Task(Section):
    """A task is a position with a goal, and a solution that proves that the goal can be met."""

    scene: Scene
    goal: Goal = Goal.model_construct()
    solution: Moves = Field(min_length=1, max_length=100)
    naive: Moves = Field((), max_length=100)  # the obvious move, which fails

    def plain_values(self) -> dict[str, Any]:
        """Return its values without the defaults, except each move's kind."""
        values = self.model_dump(mode="json", exclude_defaults=True)
        for key in values.keys() & {"solution", "naive"}:
            values[key] = [
                {"do": move.do} | keys for move, keys in zip(getattr(self, key), values[key], strict=True)
            ]
        return values

    @model_validator(mode="after")
    def _is_playable(self) -> Self:
        game = self.scene.game
        has_opponent = bool(game and len(game.players) == 2 and level_of(game.players[1]) and not game.first)
        if not game or self.scene.moves or not (len(game.players) == 1 or has_opponent):
            raise ValueError(
                tr("scene needs no moves, and a [scene.game] with one player, whom one computer may follow")
            )
        if self.goal.snares and not has_opponent:
            raise ValueError(tr("goal.snares needs a computer as the second player"))
        parts = (*self.solution, *self.naive, self.goal, self.goal.zone)
        named = [getattr(part, "stone", None) for part in parts]
        if (highest := max(filter(None, (*named, self.goal.flatten)), default=0)) >= self.scene.set.size:
            raise ValueError(
                tr(
                    "there is no stone {highest}: the ids run from 0 to {size}",
                    highest=highest,
                    size=self.scene.set.size - 1,
                )
            )
        if self.goal.tilt_deg and not 0 <= self.goal.tilt_deg[0] < self.goal.tilt_deg[1] <= 90:
            raise ValueError(tr("goal.tilt_deg is [least, most], within 0 to 90"))
        return self


class Drill(Task, Words):
    format: Literal[3] = 3
    grade: int = Field(1, ge=1, le=3)
    chapter: int | None = Field(None, ge=1, le=CHAPTERS)  # of the course
    number: int = Field(0, ge=0, le=1000)  # within it
    tags: tuple[Name, ...] = ()
    teaches: Teaching | None = None  # The drill then says what that is worth.
    claims: tuple[Claim, ...] = ()
    reaches: tuple[int, ...] = ()  # the figures in its words that grow with the stones' reach
    translations: dict[Language, Words] = Field(default_factory=dict)
    fresh: Task | None = None  # another position of the same idea, for the stage without aids

    @property
    def tasks(self) -> list[Task]:
        return [self, self.fresh] if self.fresh else [self]


DRILL = TomlFormat(Drill, migrations={1: only_adds_keys, 2: only_adds_keys}, inner={"scene": SCENE})
