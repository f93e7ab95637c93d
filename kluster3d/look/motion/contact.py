"""Closes the fingers on a stone's surface, and keeps the whole hand clear of all else."""

from collections.abc import Collection
from functools import lru_cache
from math import cos, sin

import numpy as np

from kluster3d.look.hands import skeleton
from kluster3d.look.motion.easing import eased
from kluster3d.look.motion.obstacles import Obstacles, posed_points, surface_points
from kluster3d.look.motion.posture import (
    NARROWEST,
    PALM_IN_PINCH,
    RAISED_BY,
    TIP_RADII,
    WIDEST,
    Grasp,
    bones_of,
    curled,
    fingertips,
)
from kluster3d.look.motion.seats import Seat
from kluster3d.model.geometry import MM, Floats, Pose, Vec3, vec3
from kluster3d.stones.mesh import Mesh

LOWEST_PINCH = float(TIP_RADII[:2].max()) + 0.3 * MM
_SQUASH = 0.6 * MM
_STRAINED_SQUASH = 0.2 * MM  # of a pad against a stone
_BELOW_TOP = 5 * MM
_IN_PALM = 8 * MM, 60 * MM, -19.5 * MM  # where the spare fingers press a stone to

_SHARES = np.linspace(0, 1, 5)[:, None]
_BALL_RADII = skeleton.CAPSULE_RADII + 0.5 * MM
_BALL_RADII[skeleton.TIP_CAPSULES[:2]] = TIP_RADII[:2] + 0.2 * MM
_PRESSED_RADII = _BALL_RADII.copy()
_PRESSED_RADII[skeleton.TIP_CAPSULES[:2]] = TIP_RADII[:2] - _SQUASH - _STRAINED_SQUASH - 0.15 * MM
_SPARE_TIPS = (
    np.c_[fingertips(skeleton.REST_ANGLES)[2:] + np.array((0, 6 * MM, 0)), np.ones(3)] @ PALM_IN_PINCH
)
_TOGETHER = np.array([(1, 0.6, 0.35), (0.75, 1, 0.7), (0.6, 0.85, 1)])  # no finger lifts alone


def pinch_centre(mesh: Mesh, pose: Pose) -> Vec3:
    """Near the top of a tall stone. On a low one the fingers ride up as it comes down to the table."""
    (x, y, z) = pose.position
    top = float(posed_points(mesh, pose)[:, 2].max())
    height = max(z + MM, top - _BELOW_TOP)
    short = max(0.0, LOWEST_PINCH - (height - z) - (top - z))
    return x, y, max(LOWEST_PINCH, height + short * (1 - eased(z, 6 * MM, 40 * MM)))


def reaches(points: Floats, centre: Vec3, yaws: Floats, squash: float = _SQUASH) -> Floats:
    """For each yaw, how far from `centre` the thumb and the index finger meet the points: (2, yaws)."""
    offsets = points - centre
    offsets = offsets[np.abs(offsets[:, 2]) < TIP_RADII[0]]
    along = np.array([np.cos(yaws), np.sin(yaws)]).T @ offsets[:, :2].T
    radii = TIP_RADII[:2, None, None] - squash
    depths = radii**2 + along**2 - np.einsum("ij,ij->i", offsets, offsets)
    met = np.where(depths > 0, np.array([-along, along]) + np.sqrt(np.abs(depths)), 0)
    return np.asarray(met.max(axis=2, initial=0))


def closed_on(grasp: Grasp, points: Floats) -> Grasp:
    """Each fingertip comes along the grasp's line until it touches."""
    squash = _SQUASH + _STRAINED_SQUASH * grasp.strain
    found = reaches(points, grasp.centre, np.array([grasp.yaw]), squash)
    thumb, index = np.minimum(found[:, 0], WIDEST / 2).tolist()
    x, y = grasp.x + (index - thumb) / 2 * cos(grasp.yaw), grasp.y + (index - thumb) / 2 * sin(grasp.yaw)
    return grasp._replace(x=x, y=y, gap=max(NARROWEST, thumb + index))


def clear_bones(
    grasp: Grasp,
    seat: Seat,
    obstacles: Obstacles,
    touched: Collection[int],
    pinched: Floats | None = None,
    least_lift: float = 0.0,
) -> tuple[Floats, float]:
    """The bones, and how far the hand had to rise. If it must, it closes anew on the `pinched` points."""
    bones, needed = _lifted(grasp, seat, obstacles, touched)
    lift = max(needed, least_lift)
    if lift and pinched is not None:
        bones, more = _lifted(closed_on(grasp._replace(z=grasp.z + lift), pinched), seat, obstacles, touched)
        bones[:, 3, 2] += more
    else:
        bones[:, 3, 2] += lift
    return bones, lift


def _lifted(grasp: Grasp, seat: Seat, obstacles: Obstacles, touched: Collection[int]) -> tuple[Floats, float]:
    bones = bones_of(grasp, seat, _spare_fingers_raised(grasp, seat, obstacles))
    ends = skeleton.capsules(bones)[0]
    balls = (ends[:, :1] + (ends[:, 1:] - ends[:, :1]) * _SHARES).reshape(-1, 3)
    radii = _BALL_RADII.repeat(len(_SHARES))
    pressed_radii = _PRESSED_RADII.repeat(len(_SHARES))
    return bones, obstacles.lift(
        balls, radii, pressed_radii, touched, has_cord=grasp.gap < NARROWEST + 2 * MM
    )


def _spare_fingers_raised(grasp: Grasp, seat: Seat, obstacles: Obstacles) -> Floats:
    """They lift over a stone well before they would meet it."""
    tips = _SPARE_TIPS @ grasp.frame(seat.side)
    (x, y, _, radius, top) = obstacles.bounds.T
    beyond = np.maximum(np.hypot(tips[:, :1] - x, tips[:, 1:2] - y) - radius - 12 * MM, 0)
    floors = (top + 5 * MM - 0.7 * beyond).max(axis=1, initial=0)
    shares = (floors + TIP_RADII[2:] - tips[:, 2]) / RAISED_BY
    return np.asarray((_TOGETHER * shares).max(axis=1).clip(0, 1) * (1 - grasp.lying))


@lru_cache(maxsize=64)
def in_palm(mesh: Mesh) -> tuple[Vec3, float]:
    """Where a stone lies flat in the palm's frame, and the curl of the spare fingers that holds it there."""
    points = surface_points(mesh)
    centre = np.subtract(_IN_PALM, (0, 0, np.abs(points[:, 2]).max()))
    curls = np.linspace(0, 1, 41)
    angles = np.tile(skeleton.REST_ANGLES, (len(curls), 1, 1))
    angles[:, 2:] = curled(skeleton.REST_ANGLES, curls[:, None, None])
    both_ways = np.vstack([points[::4], points[::4] * (-1, 1, 1)])  # a left palm's frame is mirrored
    apart = np.linalg.norm(fingertips(angles)[:, 2:, None] - centre - both_ways, axis=3).min(axis=2)
    pressing = (apart < TIP_RADII[2:]).any(axis=1)
    return vec3(centre), float(curls[max(0, int(pressing.argmax()) - 1) if pressing.any() else -1])
