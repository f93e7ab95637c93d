"""The cord: a closed chain of rigid links in Bullet, there only while something disturbs it.

Its joints all turn about the vertical, and the first link hangs on two horizontal slides. So it is
flat and of one length by construction. One ball joint closes the loop, and another is the pinch.
"""

from math import dist, hypot, sqrt

import numpy as np

from kluster3d.model.commands import FASTEST_PULL
from kluster3d.model.geometry import Floats, Vec2, vec2
from kluster3d.model.loop import loop_length
from kluster3d.model.table import CORD_RADIUS, Layout, Table
from kluster3d.physics import materials
from kluster3d.physics import tolerances as tol
from kluster3d.physics.bullet import (
    CORD_GROUP,
    FENCE_GROUP,
    FORCE,
    INERTIA,
    LENGTH,
    MASS,
    STONE_GROUP,
    Bullet,
    pb,
)
from kluster3d.physics.cord_forces import JOINT, follow_chain, joint_efforts, lay_down
from kluster3d.physics.fence import fence_in

SLIDES = 2  # Bullet's links 0 and 1; the cord's link k is Bullet's k + SLIDES
_Z_TO_X = (sqrt(0.5), 0.0, sqrt(0.5), 0.0)  # each link runs along its z axis, with its x axis up


class Cord:
    def __init__(self, bullet: Bullet, table: Table, layout: Layout, length: float) -> None:
        self._bullet = bullet
        self._table = table
        points = layout.cord
        self.joints = np.zeros(len(points), JOINT)
        self.points: Floats = self.joints["point"]
        self.points[:] = np.reshape(points, (-1, 2))
        self.link_length = (length or loop_length(self.points)) / max(1, len(points))
        self._relaxed = not layout.cord_stress
        if layout.cord_stress:
            stress = np.array(layout.cord_stress)
            self.joints["stuck_at"] = stress[:, :2]
            self.joints["set_bend"], self.joints["burden"] = stress[:, 2:].T
        self.uid = -1
        self.awake = False
        self.still_s = 0.0
        self._link_shape = -1
        self._indices = list(range(len(points) + SLIDES))
        self._efforts = np.zeros(len(self._indices))
        self._closure = -1
        self.pinch: CordPinch | None = None

    @property
    def stress(self) -> tuple[tuple[float, float, float, float], ...]:
        columns = [self.joints[field] for field in ("stuck_at", "set_bend", "burden")]
        return () if self._relaxed else tuple(map(tuple, np.column_stack(columns).tolist()))

    def wake(self) -> None:
        self.still_s = 0.0
        if self.awake:
            return
        bullet = self._bullet
        client = self._bullet.client
        count = len(self.joints)
        link = self.link_length * LENGTH
        mass = materials.CORD_DENSITY * self.link_length
        if self._link_shape < 0:
            self._link_shape = self._make_link_shape()
            fence_in(bullet, self._table)
        origin = (0, 0, 0)
        unturned = (0, 0, 0, 1)
        self.uid = pb.createMultiBody(
            basePosition=(0, 0, CORD_RADIUS * LENGTH),
            linkMasses=[0] * SLIDES + [mass * MASS] * count,
            linkCollisionShapeIndices=[-1] * SLIDES + [self._link_shape] * count,
            linkVisualShapeIndices=[-1] * (SLIDES + count),
            linkPositions=[origin] * (SLIDES + 1) + [(0, 0, link)] * (count - 1),
            linkOrientations=[unturned] * SLIDES + [_Z_TO_X] + [unturned] * (count - 1),
            linkInertialFramePositions=[origin] * SLIDES + [(0, 0, link / 2)] * count,
            linkInertialFrameOrientations=[unturned] * (SLIDES + count),
            linkParentIndices=self._indices,
            linkJointTypes=[pb.JOINT_PRISMATIC] * SLIDES + [pb.JOINT_REVOLUTE] * count,
            linkJointAxis=[(1, 0, 0), (0, 1, 0)] + [(1, 0, 0)] * count,
            flags=pb.URDF_USE_SELF_COLLISION,
            physicsClientId=client,
        )
        self.awake = True
        bullet.free_motion(self.uid)
        idle = [0] * len(self._indices)  # every joint comes with a motor that would hold it still
        pb.setJointMotorControlArray(
            self.uid, self._indices, pb.VELOCITY_CONTROL, forces=idle, physicsClientId=client
        )
        coordinates = np.empty(len(self._indices))
        lay_down(self.joints, self._relaxed, coordinates)
        self._relaxed = False
        pb.resetJointStatesMultiDof(
            self.uid, self._indices, coordinates[:, None].tolist(), physicsClientId=client
        )
        # Four times a rod's inertia keeps the springs at the joints stable.
        inertia = [mass * self.link_length**2 / 3 * INERTIA] * 3
        for index in self._indices[SLIDES:]:
            bullet.change(
                self.uid,
                index,
                mass=mass * MASS,
                localInertiaDiagonal=inertia,
                lateralFriction=materials.CORD_FRICTION,
            )
            met = CORD_GROUP | STONE_GROUP | FENCE_GROUP
            pb.setCollisionFilterGroupMask(self.uid, index, CORD_GROUP, met, client)
        first = SLIDES
        last = self._indices[-1]
        pb.setCollisionFilterPair(self.uid, self.uid, first, last, 0, client)
        self._closure = self._ball_joint(last, link / 2, self.uid, first, (0, 0, -link / 2))
        pb.changeConstraint(self._closure, maxForce=100 * FORCE, erp=0.5, physicsClientId=client)

    def sleep(self) -> None:
        pb.removeConstraint(self._closure, self._bullet.client)
        pb.removeBody(self.uid, self._bullet.client)
        self.uid = -1
        self.awake = False
        self.joints["velocity"] = 0

    def grab(self, at: Vec2) -> None:
        """Pinch the cord at its nearest point."""
        self.wake()
        links = np.roll(self.points, -1, axis=0) - self.points
        shares = np.clip(((at - self.points) * links).sum(axis=1) / (links**2).sum(axis=1), 0, 1)
        nearest = self.points + links * shares[:, None]
        link = int(np.linalg.norm(nearest - at, axis=1).argmin())
        point = vec2(nearest[link])
        share = float(shares[link])
        along = (share - 0.5) * self.link_length * LENGTH
        self.pinch = CordPinch(
            self._ball_joint(link + SLIDES, along, -1, -1, _lifted(point)), link, share, point
        )

    def let_go(self) -> None:
        if self.pinch:
            pb.removeConstraint(self.pinch.constraint, self._bullet.client)
            self.pinch = None
            self.still_s = 0.0

    def push(self, step_s: float) -> None:
        """Apply friction, stiffness and the pinch for the coming step."""
        client = self._bullet.client
        joint_efforts(self.joints, self.link_length, self._table.friction, self._efforts)
        pb.setJointMotorControlArray(
            self.uid, self._indices, pb.TORQUE_CONTROL, forces=self._efforts.tolist(), physicsClientId=client
        )
        if self.pinch:
            self.pinch.advance(self.points, step_s)
            pb.changeConstraint(
                self.pinch.constraint,
                _lifted(self.pinch.fingers),
                maxForce=tol.PINCH_FORCE * FORCE,
                physicsClientId=client,
            )

    def read(self, step_s: float) -> None:
        states = pb.getJointStates(self.uid, self._indices, self._bullet.client)
        moved = follow_chain(self.joints, np.array([state[0] for state in states]), self.link_length, step_s)
        self.still_s = 0.0 if moved else self.still_s + step_s

    def _make_link_shape(self) -> int:
        """A capsule drawn down into the table, since a round one would pin a thin stone under it."""
        client = self._bullet.client
        radius = CORD_RADIUS * LENGTH
        half = self.link_length * LENGTH / 2
        middle = (0.0, 0.0, half)
        shape = self._bullet.convex_shape(
            [[x, 0, z] for x in (0, -2 * radius) for z in (-half, half)], middle
        )
        # The margin rounds it. pybullet ignores one that is set on a link, but keeps one with the shape.
        body = pb.createMultiBody(1, shape, baseInertialFramePosition=middle, physicsClientId=client)
        self._bullet.change(body, -1, collisionMargin=radius)
        pb.removeBody(body, client)
        return shape

    def _ball_joint(self, link: int, along: float, other: int, other_link: int, at: tuple[float, ...]) -> int:
        ends = (0, 0, 0), (0, 0, along), at
        constraint: int = pb.createConstraint(
            self.uid,
            link,
            other,
            other_link,
            pb.JOINT_POINT2POINT,
            *ends,
            physicsClientId=self._bullet.client,
        )
        return constraint


class CordPinch:
    """Two fingers on the cord, which follow the player no faster than a cord can be led."""

    def __init__(self, constraint: int, link: int, share: float, at: Vec2) -> None:
        self.constraint = constraint
        self._link = link
        self._share = share
        self.fingers = self.goal = at
        self.arrived = True
        self._speed = self._top_speed = 0.0

    def pull(self, to: Vec2, speed: float) -> None:
        self.goal = to
        self._top_speed = min(speed, FASTEST_PULL)
        self.arrived = False

    @property
    def seconds_needed(self) -> float:
        return dist(self.fingers, self.goal) / self._top_speed

    def held_point(self, points: Floats) -> Vec2:
        (ax, ay) = points[self._link].tolist()
        (bx, by) = points[(self._link + 1) % len(points)].tolist()
        return ax + (bx - ax) * self._share, ay + (by - ay) * self._share

    def advance(self, points: Floats, step_s: float) -> None:
        (x, y) = self.fingers
        (held_x, held_y) = self.held_point(points)
        dx, dy = self.goal[0] - x, self.goal[1] - y
        distance = hypot(dx, dy)
        braking = sqrt(2 * tol.PINCH_ACCELERATION * distance)
        self._speed = min(self._top_speed, self._speed + tol.PINCH_ACCELERATION * step_s, braking)
        self.arrived = distance <= self._speed * step_s
        share = 1.0 if self.arrived else self._speed * step_s / distance
        x, y = x + dx * share, y + dy * share
        slack = min(1.0, tol.PINCH_LEAD / (hypot(x - held_x, y - held_y) + 1e-12))
        self.fingers = (
            (x, y) if slack == 1 else (held_x + (x - held_x) * slack, held_y + (y - held_y) * slack)
        )


def _lifted(point: Vec2) -> tuple[float, float, float]:
    return point[0] * LENGTH, point[1] * LENGTH, CORD_RADIUS * LENGTH
