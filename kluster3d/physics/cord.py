"""The cord: a closed chain of rigid links in Bullet, there only while something disturbs it.

Its joints all turn about the vertical, and the first link hangs on two horizontal slides. So it is
flat and of one length by construction. One ball joint closes the loop, and another is the pinch.
"""

from math import dist, hypot, sqrt

import numpy as np

from kluster3d.model.commands import FASTEST_PULL
from kluster3d.model.geometry import Floats, Vec2, vec2
from kluster3d.model.loop import loop_length
from kluster3d.model.table import CORD_RADIUS, Table
from kluster3d.physics import tolerances as tol
from kluster3d.physics.bullet import FORCE, INERTIA, LENGTH, MASS, Bullet, pb
from kluster3d.physics.cord_forces import JOINT, follow_chain, joint_efforts, lay_down

SLIDES = 2  # Bullet's links 0 and 1; the cord's link k is Bullet's k + SLIDES
_STONE_GROUP, _CORD_GROUP = 1, 64  # Bullet's default, and our own: the links skip the table
_Z_TO_X = (sqrt(0.5), 0.0, sqrt(0.5), 0.0)  # a capsule runs along z, so each link has its x axis up


class Cord:
    def __init__(self, bullet: Bullet, table: Table, points: tuple[Vec2, ...], length: float) -> None:
        self._bullet, self._table = bullet, table
        self.joints = np.zeros(len(points), JOINT)
        self.points: Floats = self.joints["point"]
        self.points[:] = np.reshape(points, (-1, 2))
        self.link_length = (length or loop_length(self.points)) / max(1, len(points))
        self.uid = -1
        self.still_s = 0.0
        self._capsule = -1
        self._indices = list(range(len(points) + SLIDES))
        self._efforts = np.zeros(len(self._indices))
        self._closure = -1
        self.pinch: Fingers | None = None

    @property
    def awake(self) -> bool:
        return self.uid >= 0

    def wake(self) -> None:
        self.still_s = 0.0
        if self.awake:
            return
        bullet, client = self._bullet, self._bullet.client
        count, link = len(self.joints), self.link_length * LENGTH
        mass = tol.CORD_DENSITY * self.link_length
        if self._capsule < 0:
            self._capsule = pb.createCollisionShape(
                pb.GEOM_CAPSULE,
                radius=CORD_RADIUS * LENGTH,
                height=link,
                collisionFramePosition=(0, 0, link / 2),
                physicsClientId=client,
            )
        origin, unturned = (0, 0, 0), (0, 0, 0, 1)
        self.uid = pb.createMultiBody(
            basePosition=(0, 0, CORD_RADIUS * LENGTH),
            linkMasses=[0] * SLIDES + [mass * MASS] * count,
            linkCollisionShapeIndices=[-1] * SLIDES + [self._capsule] * count,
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
        bullet.free_motion(self.uid)
        idle = [0] * len(self._indices)  # every joint comes with a motor that would hold it still
        pb.setJointMotorControlArray(
            self.uid, self._indices, pb.VELOCITY_CONTROL, forces=idle, physicsClientId=client
        )
        coordinates = lay_down(self.joints)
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
                lateralFriction=tol.CORD_FRICTION,
            )
            pb.setCollisionFilterGroupMask(self.uid, index, _CORD_GROUP, _CORD_GROUP | _STONE_GROUP, client)
        first, last = SLIDES, self._indices[-1]
        pb.setCollisionFilterPair(self.uid, self.uid, first, last, 0, client)
        self._closure = self._ball_joint(last, link / 2, self.uid, first, (0, 0, -link / 2))
        pb.changeConstraint(self._closure, maxForce=100 * FORCE, erp=0.5, physicsClientId=client)

    def sleep(self) -> None:
        pb.removeConstraint(self._closure, self._bullet.client)
        pb.removeBody(self.uid, self._bullet.client)
        self.uid = -1
        self.joints["velocity"] = 0

    def grab(self, at: Vec2) -> None:
        """Pinch the cord at its nearest point."""
        self.wake()
        links = np.roll(self.points, -1, axis=0) - self.points
        shares = np.clip(((at - self.points) * links).sum(axis=1) / (links**2).sum(axis=1), 0, 1)
        nearest = self.points + links * shares[:, None]
        link = int(np.linalg.norm(nearest - at, axis=1).argmin())
        point, share = vec2(nearest[link]), float(shares[link])
        along = (share - 0.5) * self.link_length * LENGTH
        self.pinch = Fingers(
            self._ball_joint(link + SLIDES, along, -1, -1, _lifted(point)), link, share, point
        )

    def let_go(self) -> None:
        if self.pinch:
            pb.removeConstraint(self.pinch.constraint, self._bullet.client)
            self.pinch, self.still_s = None, 0.0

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


class Fingers:
    """Two fingers on the cord, which follow the player no faster than a cord can be led."""

    def __init__(self, constraint: int, link: int, share: float, at: Vec2) -> None:
        self.constraint = constraint
        self._link, self._share = link, share
        self.fingers = self.goal = at
        self.arrived = True
        self._speed = self._top_speed = 0.0

    def pull(self, to: Vec2, speed: float) -> None:
        self.goal, self._top_speed, self.arrived = to, min(speed, FASTEST_PULL), False

    @property
    def seconds_needed(self) -> float:
        return dist(self.fingers, self.goal) / self._top_speed

    def held_point(self, points: Floats) -> Vec2:
        (ax, ay), (bx, by) = points[self._link].tolist(), points[(self._link + 1) % len(points)].tolist()
        return ax + (bx - ax) * self._share, ay + (by - ay) * self._share

    def advance(self, points: Floats, step_s: float) -> None:
        (x, y), (held_x, held_y) = self.fingers, self.held_point(points)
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
