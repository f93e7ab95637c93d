"""These few commands are all that a player can do. The mouse and a scene file issue the same ones."""

from dataclasses import dataclass
from math import hypot, inf
from typing import Literal

from kluster3d.model.errors import BadInputError
from kluster3d.model.geometry import Pose, Vec2

CARRY_HEIGHT = 0.120  # m
# A carried stone counts as held well clear of the table. Its field comes in between these two heights.
FIELD_BEGINS = 0.110  # m
FIELD_IS_WHOLE = 0.070  # m
FURTHEST = 20.0  # m from the middle, along any axis
FASTEST_HAND = 1.2  # m/s
FASTEST_PULL = 0.35  # m/s; faster, and the cord flicks stones over itself
_UNIT_TOLERANCE = 1e-3  # how far a quaternion's length may be from 1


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
    """Let go of the held stone."""

    do: Literal["release"] = "release"


@dataclass(frozen=True)
class Withdraw:
    """Put the held stone back among the others, once it is at carrying height."""

    do: Literal["withdraw"] = "withdraw"


@dataclass(frozen=True)
class Pinch:
    """Take hold of the cord at a point."""

    at: Vec2
    do: Literal["pinch"] = "pinch"


@dataclass(frozen=True)
class Pull:
    """Move the pinched part of the cord towards a point."""

    to: Vec2
    speed: float
    do: Literal["pull"] = "pull"


@dataclass(frozen=True)
class Unpinch:
    """Let go of the cord."""

    do: Literal["unpinch"] = "unpinch"


Command = Take | Aim | Release | Withdraw | Pinch | Pull | Unpinch


def can_disturb(command: Command) -> bool:
    """Tell whether a command lowers a stone or touches the cord."""
    lowers = isinstance(command, Aim) and command.pose.position[2] < FIELD_BEGINS
    return lowers or isinstance(command, Release | Pinch)


def refuse_malformed(command: Command) -> None:
    """Raise BadInputError if a command's numbers make no sense.

    Each comparison is written so that it is false for NaN, which is therefore refused too.
    """
    if isinstance(command, Aim | Pull) and not 0 < command.speed < inf:
        raise BadInputError(f"{command.do}: the speed must be a number above 0, not {command.speed}")
    if isinstance(command, Take | Aim):
        _refuse_far_point(command, command.pose.position)
        if not abs(hypot(*command.pose.orientation) - 1) < _UNIT_TOLERANCE:
            raise BadInputError(f"{command.do}: {command.pose.orientation} is not a unit quaternion")
    elif isinstance(command, Pinch | Pull):
        _refuse_far_point(command, command.at if isinstance(command, Pinch) else command.to)


def _refuse_far_point(command: Command, point: tuple[float, ...]) -> None:
    if not all(abs(coordinate) < FURTHEST for coordinate in point):
        raise BadInputError(f"{command.do}: {point} is no point within {FURTHEST:g} m of the middle")
