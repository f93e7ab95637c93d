"""What a player at a real table would feel and see coming. Reading it never changes the world."""

from math import atan2, dist, hypot, pi, radians, sin

import numpy as np

from kluster3d.model.geometry import MM, Pose
from kluster3d.model.snapshot import Load
from kluster3d.physics.magnets import pair_load
from kluster3d.physics.materials import GRAVITY
from kluster3d.physics.rest import strain
from kluster3d.physics.vectors import turned_by
from kluster3d.physics.world import World

_ROCKING_REACH = 100 * MM
_ROCKS_FROM = 0.4  # of the load that would slide or tip it
_MOST_ROCK = radians(4)
_ROCK_HZ = 7.0


def held_load(world: World) -> Load | None:
    if not world.hand:
        return None
    stone = world.states.records[world.hand.stone]
    x, y, z = stone["force"] / (stone["mass"] * GRAVITY)
    twist = hypot(*stone["torque"]) / (stone["radius"] * stone["mass"] * GRAVITY)
    return Load(atan2(y, x), hypot(x, y), hypot(x, y, z) + float(twist), float(z))


def rocking_poses(world: World) -> dict[int, Pose]:
    """Stones that the held one has brought near to going, rocked in step with their strain.

    A real face is slightly domed and rolls a little before it slips. The hulls' faces are plane, so
    this is for the picture only.
    """
    records = world.states.records
    poses = {}
    for stone in world.placed if world.hand else ():
        assert world.hand
        if dist(records["position"][stone], records["position"][world.hand.stone]) > _ROCKING_REACH:
            continue
        one = slice(stone, stone + 1)  # a copy, since `strain` keeps notes in it
        near_going = strain(records[one].copy(), world.states.hulls[one], 0, world.table.friction)
        force, torque = pair_load(records, world.hand.stone, stone)
        pose = world.states.pose(stone)
        tipping = np.array((torque[0] - pose.position[2] * force[1], torque[1] + pose.position[2] * force[0]))
        size = float(np.linalg.norm(tipping))
        own_share = min(1.0, size / (records["mass"][stone] * GRAVITY * 0.6 * MM))
        if _ROCKS_FROM < near_going < np.inf and size:
            swing = 0.55 + 0.45 * sin(2 * pi * _ROCK_HZ * world.time_s + stone)
            angle = _MOST_ROCK * min(1.0, (near_going - _ROCKS_FROM) / (1 - _ROCKS_FROM)) * own_share * swing
            x, y = (tipping * angle / size).tolist()
            poses[stone] = Pose(pose.position, turned_by(pose.orientation, (x, y, 0.0)))
    return poses
