"""Makes stones rebound from each other, so that a snap ends in a rattle.

Bullet's own restitution cannot do this. It spends a rebound on whatever gap was left when it saw the contact
coming, and it takes the speed that a strong pull adds within one step for an impact, so lively stones chatter
for ever. So Bullet only stops the stones, and this gives back a share of the speed at which they really met.
"""

from kluster3d.model.geometry import Floats, Quat, Vec3
from kluster3d.physics.materials import REBOUND
from kluster3d.physics.stone_array import AWAKE, StoneArray
from kluster3d.physics.vectors import add, compose, cross, dot, get3, get4, put3, rotate, scale, sub
from kluster3d.runtime.compiled import compiled
from kluster3d.runtime.kernel_part import kernel_part


@compiled
def closing_speeds(stones: StoneArray, contacts: Floats, speeds: Floats) -> None:
    """Set how fast each contact was closing before the last step.

    A contact's row holds two stones, a point, and the normal that points from the second to the first.
    A negative number in the place of the second is something that lies still.
    """
    for row in range(len(contacts)):
        contact = contacts[row]
        point = (contact[2], contact[3], contact[4])
        normal = (contact[5], contact[6], contact[7])
        speeds[row] = -dot(_former_velocity_at(stones, int(contact[0]), point), normal)
        if contact[1] >= 0:
            speeds[row] += dot(_former_velocity_at(stones, int(contact[1]), point), normal)


@compiled
def rebound(stones: StoneArray, contact: Floats, closing_speed: float) -> float:
    """Part two stones that have just met, by Newton's law of impact. Return the whole blow's impulse."""
    first = int(contact[0])
    second = int(contact[1])
    point = (contact[2], contact[3], contact[4])
    normal = (contact[5], contact[6], contact[7])
    mass = 1 / (_mobility(stones, first, point, normal) + _mobility(stones, second, point, normal))
    parting_speed = dot(sub(_velocity_at(stones, first, point), _velocity_at(stones, second, point)), normal)
    # A blow sets two flat faces wobbling on their rims, faster than Bullet can follow the contact. They sink
    # into each other, and the solver feeds the wobble as it parts them. So two such stones only stop.
    share = 0.0 if stones[first]["is_sharp"] and stones[second]["is_sharp"] else REBOUND
    impulse = mass * max(0.0, share * closing_speed - parting_speed)
    _strike(stones, first, point, scale(normal, impulse))
    _strike(stones, second, point, scale(normal, -impulse))
    return mass * (1 + share) * closing_speed


@compiled
def body_motion(stones: StoneArray, i: int) -> tuple[Vec3, Vec3]:
    """Return the velocity of the centre of a stone's body, and its spin."""
    return _velocity_at(stones, i, _body_pose(stones, i)[0]), get3(stones[i]["spin"])


@kernel_part
def _velocity_at(stones: StoneArray, i: int, point: Vec3) -> Vec3:
    arm = sub(point, get3(stones[i]["position"]))
    return add(get3(stones[i]["velocity"]), cross(get3(stones[i]["spin"]), arm))


@kernel_part
def _former_velocity_at(stones: StoneArray, i: int, point: Vec3) -> Vec3:
    arm = sub(point, get3(stones[i]["former_position"]))
    return add(get3(stones[i]["former_velocity"]), cross(get3(stones[i]["former_spin"]), arm))


@kernel_part
def _body_pose(stones: StoneArray, i: int) -> tuple[Vec3, Quat]:
    """Return the centre of mass and the principal axes of a stone's body."""
    x, y, z, w = get4(stones[i]["twist"])
    frame = compose(get4(stones[i]["orientation"]), (-x, -y, -z, w))
    return sub(get3(stones[i]["position"]), rotate(frame, get3(stones[i]["offset"]))), frame


@kernel_part
def _spin_from(stones: StoneArray, i: int, point: Vec3, impulse: Vec3) -> Vec3:
    """Return the spin that a blow gives to a stone's body."""
    centre, frame = _body_pose(stones, i)
    x, y, z = rotate((-frame[0], -frame[1], -frame[2], frame[3]), cross(sub(point, centre), impulse))
    moments = stones[i]["body_moments"]
    return rotate(frame, (x / moments[0], y / moments[1], z / moments[2]))


@kernel_part
def _mobility(stones: StoneArray, i: int, point: Vec3, normal: Vec3) -> float:
    """Return the speed that a unit of impulse along a normal gives to that point of a stone's body."""
    arm = sub(point, _body_pose(stones, i)[0])
    return float(1 / stones[i]["body_mass"] + dot(cross(_spin_from(stones, i, point, normal), arm), normal))


@kernel_part
def _strike(stones: StoneArray, i: int, point: Vec3, impulse: Vec3) -> None:
    """Change the motion of every stone in a stone's body by a blow."""
    centre = _body_pose(stones, i)[0]
    velocity = scale(impulse, 1 / stones[i]["body_mass"])
    spin = _spin_from(stones, i, point, impulse)
    for k in range(len(stones)):
        stone = stones[k]
        if stone["status"] >= AWAKE and stone["body"] == stones[i]["body"]:
            gained = add(velocity, cross(spin, sub(get3(stone["position"]), centre)))
            put3(stone["velocity"], add(get3(stone["velocity"]), gained))
            put3(stone["spin"], add(get3(stone["spin"]), spin))
