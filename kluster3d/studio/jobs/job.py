"""What every job declares."""

from collections.abc import Callable
from dataclasses import dataclass

from kluster3d.look.optics import Size
from kluster3d.model.display import RoomName
from kluster3d.render.back_ends import Medium
from kluster3d.studio.plan import Brief, RenderPlan

# Options that jobs take together.
OF_A_GAME = frozenset({"at_s", "kluster", "overlay", "language", "ramp", "film.speed"})
OF_A_SCENE = frozenset({"show", "hand", "staging.hands", "staging.surface", "staging.pouch_at_mm", "layout"})


@dataclass(frozen=True)
class Job:
    name: str  # as it is asked for
    plan: Callable[[Brief], RenderPlan]
    options: frozenset[str]  # of those that only some jobs take
    size: Size | None = None  # this and the next are its defaults
    room: RoomName | None = None
    media: tuple[Medium, ...] = ("still", "film", "model")
