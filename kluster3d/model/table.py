"""The table and the things on it."""

from dataclasses import dataclass
from typing import Literal

from kluster3d.model.geometry import MM, Pose, Vec2, Vec3

CORD_RADIUS = 2 * MM
BEAT_S = 0.002  # the clock's unit: commands land between beats, and a beat is one or more physics steps


def table_half_size(reach: float) -> float:
    """Return half the side of a table with elbow room around things that reach this far from its middle."""
    return max(0.42, reach + 0.26)


@dataclass(frozen=True)
class Table:
    half_size: float  # the top is a square about the origin
    friction: float


@dataclass(frozen=True)
class Layout:
    """Enough to rebuild the world. Velocities are left out: a turn begins with none."""

    stones: dict[int, Pose]  # those on the table, in the order placed
    cord: tuple[Vec2, ...]  # the joints of the centre line; empty with no cord
    settled: bool  # known to be at rest
    # Once the cord has been disturbed, for each joint: x and y of the spot that friction holds it to, the
    # bend that its strands have slipped to, and the weight on it. Else it would yield anew at each rebuild.
    cord_stress: tuple[tuple[float, float, float, float], ...] = ()


@dataclass(frozen=True)
class Knock:
    """A sudden contact."""

    time_s: float
    stone: int
    against: int | Literal["table", "cord"]
    impulse: float  # N·s
    position: Vec3
