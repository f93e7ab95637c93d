"""Reads who touches whom from Bullet."""

from dataclasses import dataclass
from typing import NamedTuple

from kluster3d.model.events import Pair
from kluster3d.model.geometry import Vec3
from kluster3d.physics import materials
from kluster3d.physics import tolerances as tol
from kluster3d.physics.bodies import Bodies
from kluster3d.physics.bullet import FORCE, LENGTH, Bullet, pb
from kluster3d.physics.cord import SLIDES, Cord
from kluster3d.physics.impacts import CORD, TABLE, Bearing
from kluster3d.physics.magnets import pair_load
from kluster3d.physics.stone_array import StoneArray
from kluster3d.physics.vectors import add, cross, dot, get3, length, sub
from kluster3d.runtime.compiled import compiled


class Meeting(NamedTuple):
    """Where two stones are nearest."""

    gap: float  # negative if they overlap
    normal: Vec3  # from the pair's first stone into its second


@dataclass
class Contacts:
    meetings: dict[Pair, Meeting]
    deepest: float  # This is the worst overlap of a stone with anything.
    bearing: list[Bearing]


def read_contacts(bullet: Bullet, bodies: Bodies, cord: Cord) -> Contacts:
    """Return the contacts of the last step, and tell the cord how hard stones press it down."""
    meetings: dict[Pair, Meeting] = {}
    bearing = []
    burdens = cord.joints["burden"]
    burdens[:] = 0
    by_uid = bodies.by_uid
    deepest = 0.0
    for point in pb.getContactPoints(physicsClientId=bullet.client):
        _, uid, other_uid, link, other_link, position, _, normal, gap, force = point[:10]
        if gap > tol.TOUCH * LENGTH and not force:
            continue
        if uid not in by_uid:
            if other_uid not in by_uid:
                continue
            uid, other_uid, link, other_link = other_uid, uid, other_link, link
            normal = (-normal[0], -normal[1], -normal[2])
        stone = by_uid[uid].stones[link]  # A lone stone is link −1 of its body.
        deepest = min(deepest, gap)
        other = TABLE
        if other_uid in by_uid:
            other = by_uid[other_uid].stones[other_link]
            _note_meeting(meetings, stone, other, gap, normal)
        elif other_uid == cord.uid:
            other = CORD
            for joint in (other_link - SLIDES, (other_link - SLIDES + 1) % len(burdens)):
                burdens[joint] += max(0.0, force * normal[2]) / FORCE / 2
        if force > 0:
            bearing.append((stone, other, *position, *normal, force))
    return Contacts(meetings, -deepest / LENGTH, bearing)


def meetings_without_a_step(bullet: Bullet, bodies: Bodies) -> dict[Pair, Meeting]:
    """Return where stones meet now, allowing for the gaps that a weld may have left."""
    meetings: dict[Pair, Meeting] = {}
    pb.performCollisionDetection(bullet.client)
    for point in pb.getContactPoints(physicsClientId=bullet.client):
        _, uid, other_uid, link, other_link, _, _, normal, gap = point[:9]
        if uid in bodies.by_uid and other_uid in bodies.by_uid and gap < tol.WELD_DEPTH * LENGTH:
            stone = bodies.by_uid[uid].stones[link]
            other = bodies.by_uid[other_uid].stones[other_link]
            _note_meeting(meetings, stone, other, gap, normal)
    return meetings


def _note_meeting(meetings: dict[Pair, Meeting], stone: int, other: int, gap: float, normal: Vec3) -> None:
    pair = (stone, other) if stone < other else (other, stone)
    if pair not in meetings or gap / LENGTH < meetings[pair].gap:
        x, y, z = normal  # Bullet's points from the other stone
        meetings[pair] = Meeting(gap / LENGTH, (-x, -y, -z) if stone < other else normal)


@compiled
def hold(stones: StoneArray, i: int, j: int, normal: Vec3) -> float:
    """Return how hard two stones pull together, in weights of the heavier. From 1, either lifts the other.

    Each pulls with the help of the stones that it is welded to.
    """
    pull = 0.0
    for a in range(len(stones)):
        for b in range(len(stones) if stones[a]["body"] == stones[i]["body"] and stones[a]["status"] else 0):
            if stones[b]["body"] == stones[j]["body"] and stones[b]["status"]:
                pull -= dot(pair_load(stones, a, b)[0], normal)
    return float(pull / (max(stones[i]["mass"], stones[j]["mass"]) * materials.GRAVITY))


@compiled
def shifting(stones: StoneArray, i: int, j: int) -> float:
    """Return how fast stone j's rim moves, as seen from stone i."""
    first = stones[i]
    second = stones[j]
    arm = sub(get3(second["position"]), get3(first["position"]))
    carried = add(get3(first["velocity"]), cross(get3(first["spin"]), arm))
    turning = length(sub(get3(second["spin"]), get3(first["spin"]))) * second["radius"]
    return float(length(sub(get3(second["velocity"]), carried)) + turning)
