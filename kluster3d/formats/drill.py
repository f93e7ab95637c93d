"""A drill as users write it.

Its names and defaults are the file's schema. To change one, add a migration in formats/drill.py.
"""

from typing import Literal, Self

from pydantic import Field, model_validator

from kluster3d.formats.scene import SCENE, Moves, Name, Point2, Scene, Section, StoneId
from kluster3d.formats.toml_format import TomlFormat
from kluster3d.formats.versions import only_adds_keys
from kluster3d.model.display import Language
from kluster3d.text import tr

CHAPTERS = 6


class Zone(Section):
    stone: StoneId | None = None  # by default, the last one placed
    at_mm: Point2
    radius_mm: float = Field(gt=0, le=1000)


class Goal(Section):
    """The hand must be emptied with no more faults than the scene allows, and all that is given here hold."""

    turns: int | None = Field(None, ge=1, le=1000)
    tilt_deg: tuple[float, float] | None = None  # of the last stone's face against the table
    room_under_cm2: float | None = Field(None, gt=0)
    room_over_cm2: float | None = Field(None, gt=0)
    zone: Zone | None = None
    flatten: StoneId | None = None  # a stone that must end up lying flat
    trap: bool = False  # the widest gap must look safe, and make a kluster with one face up or both


class Words(Section):
    title: Name
    lesson: str = Field("", max_length=400)
    hint: str = Field("", max_length=400)


class Drill(Words):
    format: Literal[3] = 3
    grade: int = Field(1, ge=1, le=3)
    chapter: int | None = Field(None, ge=1, le=CHAPTERS)  # of the course
    number: int = Field(0, ge=0, le=1000)  # within it
    tags: tuple[Name, ...] = ()
    translations: dict[Language, Words] = Field(default_factory=dict)
    scene: Scene
    goal: Goal = Goal.model_construct()
    solution: Moves = Field(min_length=1, max_length=100)
    naive: Moves = Field((), max_length=100)  # the obvious move, which fails

    @model_validator(mode="after")
    def _is_solo(self) -> Self:
        if not self.scene.game or len(self.scene.game.players) != 1 or self.scene.moves:
            raise ValueError(tr("scene needs a [scene.game] with one player, and no moves"))
        named = [getattr(part, "stone", None) for part in (*self.solution, *self.naive, self.goal.zone)]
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


DRILL = TomlFormat(Drill, migrations={1: only_adds_keys, 2: only_adds_keys}, inner={"scene": SCENE})
