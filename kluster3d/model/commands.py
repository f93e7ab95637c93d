"""All that a player can do. Mouse and scene file issue these same few commands."""

from dataclasses import dataclass
from typing import Literal

from kluster3d.model.geometry import Pose, Vec2

CARRY_HEIGHT = 0.120  # m; a pass below about 105 mm can upset a standing stone
FASTEST_HAND = 1.2  # m/s
FASTEST_PULL = 0.35  # m/s; faster, and the cord flicks stones over itself


@dataclass(frozen=True)
class Take:
    """Bring a stone from the hand over the table, at carrying height."""

    stone: int
    pose: Pose
    do: Literal["take"] = "take"


@dataclass(frozen=True)
class Aim:
    """Move the held stone straight towards a pose."""

    pose: Pose
    speed: float
    do: Literal["aim"] = "aim"


@dataclass(frozen=True)
class Release:
    do: Literal["release"] = "release"


@dataclass(frozen=True)
class Withdraw:
    """Put the held stone back among the others, once it is at carrying height."""

    do: Literal["withdraw"] = "withdraw"


@dataclass(frozen=True)
class Pinch:
    at: Vec2
    do: Literal["pinch"] = "pinch"


@dataclass(frozen=True)
class Pull:
    to: Vec2
    speed: float
    do: Literal["pull"] = "pull"


@dataclass(frozen=True)
class Unpinch:
    do: Literal["unpinch"] = "unpinch"


Command = Take | Aim | Release | Withdraw | Pinch | Pull | Unpinch
