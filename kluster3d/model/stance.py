"""How a stone is held and turned, in the words of the table."""

from dataclasses import dataclass
from typing import Literal

Stance = Literal["flat", "edge", "end", "slant"]
Pole = Literal["north", "south"]
Grip = Literal["steady", "real"]
Pace = Literal["careful", "quick"]

STANDS_FROM_DEG = 35  # of tilt


@dataclass(frozen=True)
class Attitude:
    stance: Stance = "flat"
    pole: Pole = "north"  # This pole faces up if the stone lies flat, and along the yaw if it stands.
    yaw_deg: float = 0.0
    tilt_deg: float = 0.0  # It leans the top towards the yaw.
    side: int | None = None  # A stone on edge stands on this one of its bearing sides, or else on side 0.


def opposite(pole: Pole) -> Pole:
    return "south" if pole == "north" else "north"
