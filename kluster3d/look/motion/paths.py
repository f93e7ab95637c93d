"""The way that an empty hand takes, and the way that carried stones take."""

from collections.abc import Mapping
from math import pi, sin

import numpy as np

from kluster3d.look.motion.easing import along_arc, eased
from kluster3d.look.motion.posture import Grasp
from kluster3d.model.geometry import MM, Pose, Vec3, between, vec3

_CLEAR_HEIGHT = 42 * MM  # of a pinch that passes over stones on end
_OPENING = 13 * MM
_FINGERS_SHARE = 0.16  # how far the fingers part, and their share of the time


def reaching(start: Grasp, end: Grasp, progress: float, drift: Vec3) -> Grasp:
    """The fingers part before they leave a thing, and close once they are round the next.

    `drift` is how far the hand's former speed would take it in the whole time.
    """
    if progress >= 1:
        return end
    first = _FINGERS_SHARE * (not start.relaxed)
    last = 1 - _FINGERS_SHARE * (not end.relaxed)
    way = max(0.0, min(1.0, (progress - 0.6 * first) / (last - 0.6 * first)))
    grasp = start.towards(end, eased(way, 0.1, 0.85))
    x, y, z = np.add(
        along_arc(start.centre, end.centre, way, _CLEAR_HEIGHT), np.multiply(drift, way * (1 - way) ** 3)
    ).tolist()
    parted = eased(progress, 0, first or 0.4) * (1 - eased(progress, last - 0.08, 1))
    return grasp._replace(
        x=x,
        y=y,
        z=z,
        gap=grasp.gap + _OPENING * parted,
        relaxed=max(grasp.relaxed, 0.3 * sin(pi * eased(way, 0.15, 0.85)) ** 2),
        lying=grasp.lying * (1 - eased(z, 0, 40 * MM)),
    )


def carrying(start: Mapping[int, Pose], end: Mapping[int, Pose], progress: float) -> dict[int, Pose]:
    """All go with the first. They turn, and a clump sorts itself out, only while they are in the air."""
    if progress >= 1:
        return {stone: end[stone] for stone in start}
    first = next(iter(start))
    origin = start[first].position
    goal = end[first].position
    hanging = max(
        poses[first].position[2] - pose.position[2] for poses in (start, end) for pose in poses.values()
    )
    at = np.array(along_arc(origin, goal, progress, _CLEAR_HEIGHT + hanging))
    share = eased(progress, 0.25, 0.8) if len(start) == 1 else eased(progress, 0.5, 0.85)
    shift = at - np.add(origin, np.subtract(goal, origin) * share)
    blended = {stone: between(pose, end[stone], share) for stone, pose in start.items()}
    return {stone: Pose(vec3(pose.position + shift), pose.orientation) for stone, pose in blended.items()}
