"""The Bullet bodies of the stones that are awake. A sleeping stone has none, and so costs nothing."""

from dataclasses import dataclass
from functools import lru_cache
from math import cos, pi, sin
from struct import Struct

import numpy as np
from scipy.spatial.transform import Rotation

from kluster3d.model.geometry import UPRIGHT, Floats, Quat, Vec3
from kluster3d.physics import materials
from kluster3d.physics import tolerances as tol
from kluster3d.physics.bullet import FORCE, INERTIA, LENGTH, MASS, TORQUE, Bullet, pb
from kluster3d.physics.magnets import turn_cloud
from kluster3d.physics.rebounds import body_motion
from kluster3d.physics.rest import leaning
from kluster3d.physics.state import StoneStates
from kluster3d.physics.stone_array import AWAKE, StoneArray
from kluster3d.physics.vectors import (
    ZERO,
    add,
    capped,
    compose,
    cross,
    get3,
    get4,
    heading,
    length,
    put3,
    put4,
    rotate,
    scale,
    sub,
    turn_between,
    turned_by,
)
from kluster3d.runtime.compiled import compiled
from kluster3d.runtime.kernel_part import kernel_part
from kluster3d.stones.shape import Shape

_POSE = Struct("7d")


@dataclass
class Body:
    uid: int
    stones: list[int]  # one, or a welded clump with a fixed link for each
    pose: tuple[Vec3, Quat]  # of its principal axes, as Bullet gives it


class Bodies:
    def __init__(self, bullet: Bullet, states: StoneStates) -> None:
        self._bullet = bullet
        self._client = bullet.client
        self._states = states
        self._shapes: dict[int, int] = {}
        self.all: list[Body] = []
        self.by_uid: dict[int, Body] = {}
        self.wrenches = np.zeros((0, 2, 3))  # force and torque on each body, in Bullet's units
        self._poses = np.zeros(7 * len(states.records))
        self._pose_bytes = self._poses.data

    def of(self, stone: int) -> Body:
        return self.all[int(self._states.records["body"][stone])]

    def add(self, stone: int) -> None:
        record = self._states.records[stone]
        shape = self._states.set[stone].shape
        moments, axes = _principal(shape)
        record["offset"] = 0
        record["twist"] = (-axes[0], -axes[1], -axes[2], axes[3])
        pose = tuple(record["position"] * LENGTH), compose(get4(record["orientation"]), axes)
        uid = pb.createMultiBody(
            shape.mass * MASS, self._shape(stone), -1, *pose, physicsClientId=self._client
        )
        self._make_stony(uid, -1)
        self._register(Body(uid, [stone], pose), shape.mass, moments)

    def seat(self, stones: list[int]) -> None:
        """Give stones that were just added their contacts with what they lie on.

        Bullet finds one contact a step, so a new body would rock for some steps, and slip if it is loaded.
        """
        client = self._client
        records = self._states.records
        bodies = [self.of(stone) for stone in stones]
        for side in range(4):
            for stone, body in zip(stones, bodies, strict=True):
                centre, turn = _tilted(records, self._states.hulls, stone, side)
                pb.resetBasePositionAndOrientation(body.uid, centre, compose(turn, body.pose[1]), client)
            pb.performCollisionDetection(client)
        for body in bodies:
            pb.resetBasePositionAndOrientation(body.uid, *body.pose, client)

    def set_inertia(self, stone: int, moments: Floats | None) -> None:
        """Give a lone stone other principal moments, or with None its own again."""
        shape = self._states.set[stone].shape
        self._set_mass(self.of(stone), shape.mass, _principal(shape)[0] if moments is None else moments)

    def remove(self, body: Body) -> None:
        pb.removeBody(body.uid, self._client)
        self.all.remove(body)
        del self.by_uid[body.uid]
        self._states.records["body"][body.stones] = -1
        self._renumber()

    def weld(self, stones: list[int]) -> None:
        """Replace these stones' bodies by one, which keeps their momentum and angular momentum."""
        records = self._states.records
        parts = records[stones]
        masses = parts["mass"]
        centre = masses @ parts["position"] / masses.sum()
        velocity = masses @ parts["velocity"] / masses.sum()
        arms = parts["position"] - centre
        turns = Rotation.from_quat(parts["orientation"])
        shapes = [self._states.set[stone].shape for stone in stones]
        matrices = turns.as_matrix()
        own = matrices @ np.array([shape.inertia for shape in shapes]) @ matrices.transpose(0, 2, 1)
        second = (arms.T * masses) @ arms
        inertia = own.sum(axis=0) + np.trace(second) * np.eye(3) - second
        momentum = np.einsum("kij,kj->i", own, parts["spin"]) + masses @ np.cross(arms, parts["velocity"])
        moments, axes = _diagonalised(inertia)
        offsets = arms @ axes.as_matrix()
        twists = axes.inv() * turns
        records["offset"][stones] = offsets
        records["twist"][stones] = twists.as_quat()

        for body in [body for body in self.all if body.stones[0] in stones]:
            self.remove(body)
        pose = tuple(centre * LENGTH), tuple(axes.as_quat())
        count = len(stones)
        uid = pb.createMultiBody(
            masses.sum() * MASS,
            -1,
            -1,
            *pose,
            linkMasses=[0] * count,
            linkCollisionShapeIndices=[self._shape(stone) for stone in stones],
            linkVisualShapeIndices=[-1] * count,
            linkPositions=(offsets * LENGTH).tolist(),
            linkOrientations=(twists * Rotation.from_quat([_principal(s)[1] for s in shapes]))
            .as_quat()
            .tolist(),
            linkInertialFramePositions=[(0, 0, 0)] * count,
            linkInertialFrameOrientations=[(0, 0, 0, 1)] * count,
            linkParentIndices=[0] * count,
            linkJointTypes=[pb.JOINT_FIXED] * count,
            linkJointAxis=[(0, 0, 1)] * count,
            physicsClientId=self._client,
        )
        for link in range(count):
            self._make_stony(uid, link)
        self._register(Body(uid, stones, pose), masses.sum(), moments)
        spin = np.linalg.solve(inertia, momentum)
        pb.resetBaseVelocity(uid, (velocity * LENGTH).tolist(), spin.tolist(), self._client)

    def take_motion_of(self, stone: int) -> None:
        """Make a stone's body move as its record says."""
        velocity, spin = body_motion(self._states.records, stone)
        pb.resetBaseVelocity(self.of(stone).uid, [speed * LENGTH for speed in velocity], spin, self._client)

    def let_fall(self, body: Body) -> None:
        """Stop a body that is past the edge from colliding with the table, which to Bullet is endless."""
        for link in range(-1, len(body.stones) if len(body.stones) > 1 else 0):
            pb.setCollisionFilterPair(body.uid, self._bullet.table, link, -1, 0, self._client)

    def push(self) -> None:
        """Hand `wrenches` to Bullet, which forgets them after one step."""
        client = self._client
        world = pb.WORLD_FRAME
        push = pb.applyExternalForce
        twist = pb.applyExternalTorque
        for body, (force, torque) in zip(self.all, self.wrenches.tolist(), strict=True):
            push(body.uid, -1, force, body.pose[0], world, client)
            twist(body.uid, -1, torque, world, client)

    def read(self) -> Floats:
        """Return seven numbers of pose for each body, in an array that the next call overwrites."""
        client = self._client
        read = pb.getBasePositionAndOrientation
        offset = 0
        for body in self.all:
            body.pose = position, orientation = read(body.uid, client)
            _POSE.pack_into(self._pose_bytes, offset, *position, *orientation)
            offset += _POSE.size
        return self._poses

    def _shape(self, stone: int) -> int:
        if stone not in self._shapes:
            self._shapes[stone] = self._bullet.convex_shape(_core(self._states.set[stone].shape))
        return self._shapes[stone]

    def _make_stony(self, uid: int, link: int) -> None:
        self._bullet.change(
            uid,
            link,
            lateralFriction=materials.STONE_FRICTION,
            restitution=materials.STONE_RESTITUTION,
            frictionAnchor=1,  # against the cord and other stones
            collisionMargin=tol.HULL_MARGIN * LENGTH,
        )

    def _set_mass(self, body: Body, mass: float, moments: Floats) -> None:
        self._states.records["body_mass"][body.stones] = mass
        self._states.records["body_moments"][body.stones] = moments
        self._bullet.change(body.uid, -1, mass=mass * MASS, localInertiaDiagonal=(moments * INERTIA).tolist())

    def _register(self, body: Body, mass: float, moments: Floats) -> None:
        self._set_mass(body, mass, moments)
        self._bullet.free_motion(body.uid)
        self.all.append(body)
        self.by_uid[body.uid] = body
        self._renumber()

    def _renumber(self) -> None:
        rows = self._states.records["body"]
        for row, body in enumerate(self.all):
            for stone in body.stones:
                rows[stone] = row
        self.wrenches = np.zeros((len(self.all), 2, 3))


def _diagonalised(inertia: Floats) -> tuple[Floats, Rotation]:
    moments, axes = np.linalg.eigh(inertia)
    return moments, Rotation.from_matrix(axes * np.sign(np.linalg.det(axes)))


@lru_cache(maxsize=256)
def _principal(shape: Shape) -> tuple[Floats, tuple[float, float, float, float]]:
    moments, axes = _diagonalised(shape.inertia)
    return moments, get4(axes.as_quat())


@lru_cache(maxsize=256)
def _core(shape: Shape) -> list[list[float]]:
    """Return the hull on its principal axes, shrunk by the margin that Bullet adds outside it."""
    low = shape.hull.min(axis=0)
    high = shape.hull.max(axis=0)
    middle = (low + high) / 2
    core = middle + (shape.hull - middle) * (1 - 2 * tol.HULL_MARGIN / (high - low))
    corners: list[list[float]] = (
        core @ Rotation.from_quat(_principal(shape)[1]).as_matrix() * LENGTH
    ).tolist()
    return corners


@compiled
def _tilted(stones: StoneArray, hulls: Floats, i: int, side: int) -> tuple[Vec3, Quat]:
    """Return where a slight turn about the spot below a stone leaves its centre in Bullet, and the turn."""
    x, y, z = get3(stones[i]["position"])
    way = heading(get4(stones[i]["orientation"])) + (side + 0.5) * pi / 2
    tipping, towards = leaning(stones, hulls, i)
    if tol.SEATED_LEANING < tipping < np.inf:  # both corners of the side that bears it must be among the four
        way = towards + tol.SEATING_WAYS[side]
    turn = turned_by(UPRIGHT, scale((-sin(way), cos(way), 0.0), tol.SEATING_TILT))
    return scale(add((x, y, 0.0), rotate(turn, (0.0, 0.0, z))), LENGTH), turn


@compiled
def follow_bodies(stones: StoneArray, poses: Floats, step_s: float) -> float:
    """Move the stones to their bodies' new poses. Return the most speed that any rim lost."""
    hardest = 0.0
    for i in range(len(stones)):
        stone = stones[i]
        if stone["status"] < AWAKE:
            continue
        k = 7 * stone["body"]
        frame = (poses[k + 3], poses[k + 4], poses[k + 5], poses[k + 6])
        centre = scale((poses[k], poses[k + 1], poses[k + 2]), 1 / LENGTH)
        position = add(centre, rotate(frame, get3(stone["offset"])))
        orientation = compose(frame, get4(stone["twist"]))
        velocity = scale(sub(position, get3(stone["position"])), 1 / step_s)
        spin = scale(turn_between(get4(stone["orientation"]), orientation), 1 / step_s)
        put3(stone["former_position"], get3(stone["position"]))
        put3(stone["former_velocity"], get3(stone["velocity"]))
        put3(stone["former_spin"], get3(stone["spin"]))
        stone["jolt"] = _lost(get3(stone["velocity"]), velocity)
        stone["jolt"] += _lost(get3(stone["spin"]), spin) * stone["radius"] / 2
        hardest = max(hardest, stone["jolt"])
        put3(stone["spin"], spin)
        put3(stone["velocity"], velocity)
        put3(stone["position"], position)
        put4(stone["orientation"], orientation)
        turn_cloud(stones, i)
    return hardest


@kernel_part
def _lost(before: Vec3, after: Vec3) -> float:
    """Return how much a motion has changed, if that has slowed it."""
    return length(sub(after, before)) if length(after) < length(before) else 0.0


@compiled
def gather_wrenches(stones: StoneArray, wrenches: Floats, shaking: float) -> None:
    """Sum the stones' magnetic loads and rolling resistance about their bodies' centres."""
    for row in range(len(wrenches)):
        put3(wrenches[row, 0], ZERO)
        put3(wrenches[row, 1], ZERO)
    for i in range(len(stones)):
        stone = stones[i]
        if stone["status"] < AWAKE:
            continue
        x, y, z, w = get4(stone["twist"])
        arm = rotate(compose(get4(stone["orientation"]), (-x, -y, -z, w)), get3(stone["offset"]))
        force = get3(stone["force"])
        damping = materials.ROCKING_DAMPING
        if stone["status"] == AWAKE and length(get3(stone["velocity"])) < tol.LIVELY_SPEED:
            force = add(force, (0.0, 0.0, shaking * stone["mass"] * materials.GRAVITY))
            damping *= 1 + stone["calming"]
        torque = add(get3(stone["torque"]), cross(arm, force))
        resistance = damping * 0.2 * stone["mass"] * stone["radius"] ** 2
        torque = sub(torque, scale(capped(get3(stone["spin"]), materials.ROCKING_SPIN), resistance))
        for axis in range(3):
            wrenches[stone["body"], 0, axis] += force[axis] * FORCE
            wrenches[stone["body"], 1, axis] += torque[axis] * TORQUE
