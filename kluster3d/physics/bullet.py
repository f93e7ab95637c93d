"""A pybullet world with a table in it.

Stones are too small for Bullet's tolerances in metres, so it works in centimetres and grams.
"""

import weakref
from contextlib import suppress
from threading import Lock
from typing import Any

from kluster3d.model.geometry import Vec3
from kluster3d.model.table import BEAT_S, Table
from kluster3d.physics import materials
from kluster3d.physics import tolerances as tol
from kluster3d.runtime.stderr import muted_stderr

with muted_stderr():  # it prints a banner
    import pybullet

pb: Any = pybullet

# Multiply an SI value by these to get Bullet's.
LENGTH = 100.0
MASS = 1000.0
FORCE = MASS * LENGTH
TORQUE = INERTIA = MASS * LENGTH**2

STONE_GROUP = 1
TABLE_GROUP = 2
CORD_GROUP = 64
FENCE_GROUP = 128  # the first is Bullet's default

_LENT_ROWS: list[list[float]] = []
_LENDING = Lock()
_IDLE_CLIENTS: list[int] = []  # connecting takes longer than a whole clean turn
_MOST_IDLE = 2


class Bullet:
    def __init__(self) -> None:
        self.client = _connect()
        weakref.finalize(self, _give_back, self.client)
        self.table = -1
        self._step_s = self._residual = 0.0

    def reset(self, table: Table) -> None:
        client = self.client
        pb.resetSimulation(physicsClientId=client)
        pb.setGravity(0, 0, -materials.GRAVITY * LENGTH, client)
        pb.setPhysicsEngineParameter(
            fixedTimeStep=BEAT_S,
            numSolverIterations=tol.SOLVER_ITERATIONS,
            restitutionVelocityThreshold=0.1 * LENGTH,
            deterministicOverlappingPairs=1,
            collisionFilterMode=0,  # both bodies' masks must allow a contact; by default, either will do
            physicsClientId=client,
        )
        self._step_s = BEAT_S
        self._residual = 0.0
        self.set_residual(tol.SOLVER_RESIDUAL)
        plane = pb.createCollisionShape(pb.GEOM_PLANE, physicsClientId=client)
        self.table = pb.createMultiBody(0, plane, useMaximalCoordinates=True, physicsClientId=client)
        pb.setCollisionFilterGroupMask(self.table, -1, TABLE_GROUP, STONE_GROUP, client)
        friction = table.friction / materials.STONE_FRICTION
        # Without the anchor, a loaded stone creeps. pybullet ignores one on a welded clump's link.
        self.change(
            self.table,
            -1,
            lateralFriction=friction,
            restitution=materials.TABLE_RESTITUTION,
            frictionAnchor=1,
        )

    def convex_shape(self, corners: list[list[float]], centre: Vec3 = (0, 0, 0)) -> int:
        """pybullet never lets go of a vertex's list, so it is handed the same lists each time."""
        with _LENDING:
            _LENT_ROWS.extend([] for _ in range(len(corners) - len(_LENT_ROWS)))
            rows = _LENT_ROWS[: len(corners)]
            for row, corner in zip(rows, corners, strict=True):
                row[:] = corner
            return int(
                pb.createCollisionShape(
                    pb.GEOM_MESH, vertices=rows, collisionFramePosition=centre, physicsClientId=self.client
                )
            )

    def change(self, body: int, link: int, **dynamics: object) -> None:
        pb.changeDynamics(body, link, **dynamics, physicsClientId=self.client)

    def free_motion(self, body: int) -> None:
        """Multibodies are otherwise quietly damped, and their speed clamped."""
        self.change(body, -1, linearDamping=0, angularDamping=0, maxJointVelocity=1e4)

    def set_residual(self, speed: float) -> None:
        if speed != self._residual:
            self._residual = speed
            pb.setPhysicsEngineParameter(
                solverResidualThreshold=(speed * LENGTH) ** 2, physicsClientId=self.client
            )

    def step(self, step_s: float) -> None:
        if step_s != self._step_s:
            self._step_s = step_s
            pb.setTimeStep(step_s, self.client)
        pb.stepSimulation(self.client)


def _connect() -> int:
    with suppress(IndexError):
        return _IDLE_CLIENTS.pop()
    client: int = pb.connect(pb.DIRECT)
    # Its built-in renderer would make a mesh of every shape, and a large texture for the table.
    pb.unloadPlugin(pb.loadPlugin("tinyRendererPlugin", physicsClientId=client), client)
    return client


def _give_back(client: int) -> None:
    if len(_IDLE_CLIENTS) < _MOST_IDLE:
        _IDLE_CLIENTS.append(client)
        return
    with suppress(pb.error):  # at exit, pybullet may have closed it first
        pb.disconnect(client)
