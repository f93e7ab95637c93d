"""What a player measures of their real stones, and what the simulation makes of it."""

from dataclasses import dataclass

NEAREST_SNAP_MM = 28
FURTHEST_SNAP_MM = 80


@dataclass(frozen=True)
class SimulatedSet:
    """Each list has the distances of several pairs, in order."""

    remanence_t: float
    lying_mm: list[float]
    standing_mm: list[float]
