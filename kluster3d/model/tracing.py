"""A tracing is a position as a photograph or a player gives it: outlines on the table, in millimetres."""

from dataclasses import dataclass

from kluster3d.model.geometry import Vec2
from kluster3d.model.stance import Pole

USUAL_LENGTH_MM = 21.0  # of a stone


@dataclass(frozen=True)
class TracedStone:
    at_mm: Vec2
    is_standing: bool = False
    angle_deg: float = 0.0  # at which its length lies
    length_mm: float = USUAL_LENGTH_MM
    pole: Pole | None = None  # that faces up, or if it stands, to the left of its length. None is unknown.
    is_doubtful: bool = False  # A photograph left it unclear whether it is there, or whether it stands.


@dataclass(frozen=True)
class Tracing:
    cord_mm: tuple[Vec2, ...] = ()
    stones: tuple[TracedStone, ...] = ()
