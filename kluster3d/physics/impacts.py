"""Finds the blows among a step's contacts. Each is heard as a knock, and makes two stones rebound."""

from typing import Literal

import numpy as np

from kluster3d.model.geometry import vec3
from kluster3d.model.table import Knock
from kluster3d.physics.bodies import Bodies
from kluster3d.physics.bullet import FORCE, LENGTH
from kluster3d.physics.rebounds import closing_speeds, rebound
from kluster3d.physics.stone_array import HELD, StoneArray
from kluster3d.physics.tolerances import KNOCK_SPEED, TAP_SPEED

# A contact that bears a load is a stone, what it meets, the point, the normal towards the stone, and the
# force. They are nine plain numbers in Bullet's units, since each step of a collapse has hundreds.
Bearing = tuple[float, ...]
_POINT = slice(2, 5)

# These stand in the place of a second stone.
TABLE = -1
CORD = -2
_NAMES: dict[int, Literal["table", "cord"]] = {TABLE: "table", CORD: "cord"}


def settle_impacts(
    bearing: list[Bearing], bodies: Bodies, stones: StoneArray, time_s: float, step_s: float
) -> list[Knock]:
    """Return a knock for each two things that met in the last step, and make stones that met rebound.

    A contact that only rests, slides or rolls is no blow, however great its load.
    """
    contacts = np.array(bearing).reshape(-1, 9)
    contacts[:, _POINT] /= LENGTH
    speeds = np.empty(len(contacts))
    closing_speeds(stones, contacts, speeds)
    knocks = []
    met = set()
    for speed, row in sorted(zip(speeds.tolist(), range(len(speeds)), strict=True), reverse=True):
        if speed < KNOCK_SPEED:
            break
        stone, other = map(int, bearing[row][:2])
        parties = (bodies.of(stone).uid, other if other < 0 else bodies.of(other).uid)
        is_landing = other == TABLE and stones["status"][stone] == HELD  # The hand notes those.
        if parties in met or is_landing or (other < 0 and speed < TAP_SPEED):
            continue
        met.add(parties)
        if other < 0:
            impulse = bearing[row][-1] / FORCE * step_s
        else:
            impulse = rebound(stones, contacts[row], speed)
            bodies.take_motion_of(stone)
            bodies.take_motion_of(other)
        knocks.append(Knock(time_s, stone, _NAMES.get(other, other), impulse, vec3(contacts[row, _POINT])))
    return knocks
