"""A loop is the shape of the cord, seen from above."""

import numpy as np
import shapely
from numpy.typing import NDArray

from kluster3d.model.geometry import MM, Floats, Vec2, vec2
from kluster3d.model.table import CORD_RADIUS


def loop_length(points: Floats) -> float:
    """Return the length of the closed line through some points."""
    return float(np.linalg.norm(np.roll(points, -1, axis=0) - points, axis=1).sum())


class Loop:
    """A loop answers what lies inside the cord, given the joints of the cord's centre line."""

    def __init__(self, joints: Floats) -> None:
        self._area = shapely.Polygon(joints)
        self._line = self._area.exterior

    @property
    def area(self) -> float:
        return float(self._area.area)

    @property
    def centre(self) -> Vec2:
        return vec2(self._area.centroid.coords[0])

    def holds(self, point: Vec2) -> bool:
        """Tell whether a point is inside the centre line."""
        return bool(shapely.contains_xy(self._area, *point))

    def holds_by(self, points: Floats, clearance: float) -> NDArray[np.bool_]:
        """Tell which points are at least so far inside. It is far quicker than measuring each."""
        return np.asarray(shapely.contains_xy(self._area.buffer(-clearance), points[:, 0], points[:, 1]))

    def distance(self, point: Vec2) -> float:
        """Return the distance from a point to the centre line."""
        return float(self._line.distance(shapely.Point(point)))

    def clearances(self, points: Floats) -> Floats:
        """Return how far inside the centre line each point is, or 0 for one that is outside."""
        distances = shapely.distance(self._line, shapely.points(points))
        is_inside = shapely.contains_xy(self._area, points[:, 0], points[:, 1])
        return np.where(is_inside, distances, 0.0)

    def nearest(self, point: Vec2) -> Vec2:
        """Return the point of the centre line that is nearest to a point."""
        return vec2(self._line.interpolate(self._line.project(shapely.Point(point))).coords[0])

    def crossing(self, start: Vec2, way: Vec2, within: float) -> float | None:
        """Return how far along a direction, forwards or back, the centre line is first met.

        The result is None if the line is not met `within` that distance.
        """
        line = shapely.LineString([np.add(start, np.multiply(way, reach)) for reach in (-within, within)])
        along = (shapely.get_coordinates(self._line.intersection(line)) - start) @ way
        return float(along[abs(along).argmin()]) if len(along) else None

    def overhang(self, corners: Floats) -> float:
        """Return how far a convex body's outline lies beyond the cord's outer edge, or 0 if it is inside."""
        outline = shapely.segmentize(shapely.convex_hull(shapely.multipoints(corners[:, :2])), MM)
        points = shapely.points(shapely.get_coordinates(outline))
        return max(0.0, float(shapely.distance(self._area, points).max()) - CORD_RADIUS)

    def gap(self, corners: Floats) -> float:
        """Return the distance from a body to the area within the centre line, or 0 if any of it is inside."""
        return float(self._area.distance(shapely.multipoints(corners[:, :2])))
