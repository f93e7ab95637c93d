"""What Bullet does not supply for a flat chain: friction on the table and a braid's stiffness."""

from math import atan2, cos, hypot, pi, sin

import numpy as np

from kluster3d.model.geometry import Floats
from kluster3d.physics import materials
from kluster3d.physics import tolerances as tol
from kluster3d.physics.bullet import FORCE, LENGTH, TORQUE
from kluster3d.physics.stone_array import StructArray
from kluster3d.runtime.compiled import compiled
from kluster3d.runtime.kernel_part import kernel_part

# Joint k lies at the start of link k.
JOINT = np.dtype(
    [
        ("point", "f8", 2),
        ("velocity", "f8", 2),
        ("stuck_at", "f8", 2),  # the spot of table that friction holds it to
        ("still_at", "f8", 2),
        ("burden", "f8"),  # N with which stones press it down
        ("bend", "f8"),  # rad, from the link before
        ("bend_rate", "f8"),
        ("set_bend", "f8"),  # the bend that the strands have slipped to
    ]
)


@kernel_part
def _wrapped(angle: float) -> float:
    return (angle + pi) % (2 * pi) - pi


@compiled
def lay_down(joints: StructArray, relaxed: bool, coordinates: Floats) -> None:
    """Fill in Bullet's coordinates for the present shape, which may be made the relaxed one."""
    count = len(joints)
    heading = atan2(
        joints[0]["point"][1] - joints[count - 1]["point"][1],
        joints[0]["point"][0] - joints[count - 1]["point"][0],
    )
    for k in range(count):
        joint = joints[k]
        ahead = joints[(k + 1) % count]["point"]
        before = heading
        heading = atan2(ahead[1] - joint["point"][1], ahead[0] - joint["point"][0])
        joint["bend"] = _wrapped(heading - before)
        joint["bend_rate"] = 0.0
        coordinates[k + 2] = joint["bend"] if k else heading
        joint["still_at"][0], joint["still_at"][1] = joint["point"]
        if relaxed:
            joint["set_bend"] = joint["bend"] * (1 + materials.CORD_SPRINGBACK / materials.CORD_STIFFNESS)
            joint["stuck_at"][0], joint["stuck_at"][1] = joint["point"]
    coordinates[0] = joints[0]["point"][0] * LENGTH
    coordinates[1] = joints[0]["point"][1] * LENGTH


@compiled
def follow_chain(joints: StructArray, coordinates: Floats, link: float, step_s: float) -> bool:
    """Update the joints from Bullet's coordinates. Returns whether the cord has moved noticeably."""
    x = coordinates[0] / LENGTH
    y = coordinates[1] / LENGTH
    heading = 0.0
    closing = 0.0
    for k in range(1, len(joints)):
        closing -= coordinates[k + 2]
    moved = False
    for k in range(len(joints)):
        joint = joints[k]
        joint["velocity"][0] = (x - joint["point"][0]) / step_s
        joint["velocity"][1] = (y - joint["point"][1]) / step_s
        joint["point"][0] = x
        joint["point"][1] = y
        change = _wrapped((coordinates[k + 2] if k else closing) - joint["bend"])
        joint["bend"] += change
        joint["bend_rate"] = change / step_s
        moved |= hypot(x - joint["still_at"][0], y - joint["still_at"][1]) > tol.CORD_STILL_TRAVEL
        heading += coordinates[k + 2]
        x, y = x + link * cos(heading), y + link * sin(heading)
    if moved:
        for k in range(len(joints)):
            joints[k]["still_at"][0], joints[k]["still_at"][1] = joints[k]["point"][0], joints[k]["point"][1]
    return moved


@compiled
def joint_efforts(joints: StructArray, link: float, friction: float, efforts: Floats) -> None:
    """The two slides' forces and each hinge's torque, in Bullet's units."""
    closing = _bending(joints, 0, link)
    fx = fy = moment = 0.0  # on everything from joint k to the end, the moment about the origin
    for k in range(len(joints) - 1, -1, -1):
        x, y = joints[k]["point"][0], joints[k]["point"][1]
        px, py = _friction(joints, k, materials.CORD_DENSITY * link, friction)
        fx = fx + px
        fy = fy + py
        moment = moment + x * py - y * px
        bending = _bending(joints, k, link) - closing if k else 0.0
        efforts[k + 2] = (moment - (x * fy - y * fx) + bending) * TORQUE
    efforts[0] = fx * FORCE
    efforts[1] = fy * FORCE


@kernel_part
def _friction(joints: StructArray, k: int, mass: float, friction: float) -> tuple[float, float]:
    """Coulomb friction as a stiff spring whose anchor slides once the limit is reached."""
    joint = joints[k]
    limit = friction * (mass * materials.GRAVITY + joint["burden"])
    stiffness = mass * tol.CORD_GRIP_RATE**2
    damping = mass * tol.CORD_GRIP_RATE
    dx, dy = joint["stuck_at"][0] - joint["point"][0], joint["stuck_at"][1] - joint["point"][1]
    held = min(1.0, limit / (stiffness * hypot(dx, dy) + 1e-15))
    dx, dy = dx * held, dy * held
    joint["stuck_at"][0], joint["stuck_at"][1] = joint["point"][0] + dx, joint["point"][1] + dy
    fx, fy = stiffness * dx - damping * joint["velocity"][0], stiffness * dy - damping * joint["velocity"][1]
    share = min(1.0, limit / (hypot(fx, fy) + 1e-15))
    return fx * share, fy * share


@kernel_part
def _bending(joints: StructArray, k: int, link: float) -> float:
    joint = joints[k]
    slip = materials.CORD_SLIP_CURVATURE * link
    elastic = min(slip, max(-slip, joint["bend"] - joint["set_bend"]))
    joint["set_bend"] = joint["bend"] - elastic
    springs = materials.CORD_STIFFNESS * elastic + materials.CORD_SPRINGBACK * joint["bend"]
    return float(-(springs + materials.CORD_BEND_DAMPING * joint["bend_rate"]) / link)
