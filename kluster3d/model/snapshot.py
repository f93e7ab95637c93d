"""A snapshot is the table at one moment, with all that a picture of it needs."""

from dataclasses import dataclass

from kluster3d.model.geometry import Floats, Pose


@dataclass(frozen=True, eq=False)
class Snapshot:
    time_s: float
    stones: dict[int, Pose]  # those on the table, and the held one
    held: int | None
    cord: Floats  # the joints of the centre line


@dataclass(frozen=True)
class Load:
    """A load is the field's pull on the held stone."""

    heading: float  # the direction of its level part, in radians
    level: float  # the size of its level part, in the stone's own weights
    total: float  # its size with lift and twist included
    upwards: float = 0.0  # its upright part
