"""The shape of the cord, seen from above."""

import numpy as np
import shapely

from kluster3d.model.geometry import MM, Floats, Vec2, vec2
from kluster3d.model.table import CORD_RADIUS, CordShape

_LINK = 14 * MM
_FEWEST_LINKS, _MOST_LINKS = 32, 112  # pybullet allows a body 128 coordinates


def preset_outline(shape: CordShape, length: float) -> Floats:
    angles = np.linspace(0, 2 * np.pi, 720, endpoint=False)
    outline = np.column_stack([np.cos(angles), np.sin(angles)])
    if shape == "oval":
        outline *= (1.45, 1)
    elif shape == "wavy":
        outline *= (1 + 0.13 * np.cos(5 * angles) + 0.05 * np.sin(3 * angles))[:, None]
    return outline * length / loop_length(outline)


def loop_length(points: Floats) -> float:
    return float(np.linalg.norm(np.roll(points, -1, axis=0) - points, axis=1).sum())


def chain_along(outline: Floats) -> tuple[Vec2, ...]:
    """Joints of equal links that follow a closed outline and add up to its length."""
    ring = shapely.LinearRing(outline)
    count = int(np.clip(round(ring.length / _LINK), _FEWEST_LINKS, _MOST_LINKS))
    joints = shapely.get_coordinates(ring.interpolate(np.arange(count) / count, normalized=True))
    difference = np.roll(np.eye(count), 1, axis=1) - np.eye(count)
    for _ in range(12):  # the least change that makes every link the right length
        links = difference @ joints
        lengths = np.maximum(np.linalg.norm(links, axis=1), 1e-9)
        errors = ring.length / count - lengths
        if np.abs(errors).max() < 1e-10:
            break
        slopes = (difference[:, :, None] * (links / lengths[:, None])[:, None]).reshape(count, -1)
        joints = joints + np.linalg.lstsq(slopes, errors)[0].reshape(count, 2)
    return tuple(map(vec2, joints))


def overlaps_itself(joints: Floats) -> bool:
    links = shapely.linestrings(np.stack([joints, np.roll(joints, -1, axis=0)], axis=1))
    first, second = np.triu_indices(len(links), 2)
    apart = second - first < len(links) - 1
    return bool(shapely.distance(links[first[apart]], links[second[apart]]).min() < 1.9 * CORD_RADIUS)


class Loop:
    """Answers what is inside the cord."""

    def __init__(self, joints: Floats) -> None:
        self._area = shapely.Polygon(joints)
        self._line = self._area.exterior

    def holds(self, point: Vec2) -> bool:
        """Whether a point is inside the centre line."""
        return bool(shapely.contains_xy(self._area, *point))

    def distance(self, point: Vec2) -> float:
        """From a point to the centre line."""
        return float(self._line.distance(shapely.Point(point)))

    def clearances(self, points: Floats) -> Floats:
        """How far inside the centre line each point is; 0 if it is outside."""
        distances = shapely.distance(self._line, shapely.points(points))
        return np.asarray(distances * shapely.contains_xy(self._area, points[:, 0], points[:, 1]))

    def nearest(self, point: Vec2) -> Vec2:
        return vec2(self._line.interpolate(self._line.project(shapely.Point(point))).coords[0])

    def overhang(self, corners: Floats) -> float:
        """How far a convex body's outline lies beyond the cord's outer edge; 0 if it is inside."""
        outline = shapely.multipoints(corners[:, :2]).convex_hull.segmentize(MM)
        points = shapely.points(shapely.get_coordinates(outline))
        return max(0.0, float(shapely.distance(self._area, points).max()) - CORD_RADIUS)

    def gap(self, corners: Floats) -> float:
        """From a body to the area within the centre line; 0 if any of it is inside."""
        return float(self._area.distance(shapely.multipoints(corners[:, :2])))
