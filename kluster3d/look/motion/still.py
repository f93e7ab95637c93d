"""Hands for a still picture."""

from collections.abc import Mapping

from kluster3d.look.hands.look import HandLook
from kluster3d.look.motion.contact import clear_bones, closed_on, pinch_centre
from kluster3d.look.motion.obstacles import MeshOf, Obstacles, posed_points
from kluster3d.look.motion.posture import Grasp
from kluster3d.look.motion.seats import Seat, cord_reach
from kluster3d.look.motion.shown import ShownHand
from kluster3d.look.motion.turning import Sight, best_turn, easy_yaw
from kluster3d.model.geometry import MM, Floats, Pose, Vec3

_PINCH_WORTH = 4.0


def holding_hand(
    mesh_of: MeshOf,
    stones: Mapping[int, Pose],
    held: int,
    cord: Floats,
    bearing: float,
    look: HandLook,
    eye: Vec3 | None = None,
    strain: float = 0.0,
) -> ShownHand:
    """It pinches `held`, which is one of `stones`, and turns so that the eye sees the pinch.

    Its player sits at `bearing`, in radians from the middle of the table. The pinch shows best with a right
    hand from the right of the picture, or a left one from the left.
    """
    seat = Seat(bearing, look, cord_reach(cord, bearing))
    obstacles = Obstacles(mesh_of, stones, cord)
    centre = pinch_centre(mesh_of(held), stones[held])
    points = posed_points(mesh_of(held), stones[held])
    sight = eye and Sight(eye, stones.keys() - {held}, _PINCH_WORTH)
    turn = best_turn(seat, centre, points, obstacles, {held}, sight)
    grasp = closed_on(Grasp(*centre, 0, *turn.at(seat, centre), strain), points)
    return ShownHand(look, clear_bones(grasp, seat, obstacles, {held}, points)[0])


def idle_grasp(seat: Seat, stacks_depth: float, resting: bool) -> Grasp:
    """Gives a hand that lies behind its stacks, or is drawn back out of the picture, as the viewer's is."""
    if seat.is_viewers:
        centre = (*seat.spot(0.04, 0.3), 0.05)
    elif resting:
        centre = (*seat.spot(stacks_depth + 95 * MM, 60 * MM), 0.0)
        return Grasp(*centre, 40 * MM, easy_yaw(seat, centre), relaxed=1.0, lying=1.0)
    else:
        centre = (*seat.spot(0.28, 0.11), 0.09)
    return Grasp(*centre, 40 * MM, easy_yaw(seat, centre), relaxed=0.7)
