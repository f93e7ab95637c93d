"""Directions and frames. Points are columns throughout, since numpy is slow along short rows."""

from math import asin, cos, degrees, pi, radians, sin

import numpy as np

from kluster3d.model.geometry import Floats, cross
from kluster3d.model.random_stream import RandomStream

SKEW = np.array([0.36, 0.8, 0.48])  # along no axis of the sphere or of a stone
_ALMOST_UP = np.array([0.001, 0.0, 1.0])  # so that a face's normal has a side to it too
_ACROSS_UP = np.cross(np.eye(3), _ALMOST_UP)
_CIRCLE = np.array([(cos(step * pi / 12), sin(step * pi / 12)) for step in range(24)])


def direction(bearing_deg: float, elevation_deg: float) -> Floats:
    bearing = radians(bearing_deg)
    elevation = radians(elevation_deg)
    return np.array([cos(bearing) * cos(elevation), sin(bearing) * cos(elevation), sin(elevation)])


def any_direction(rng: RandomStream) -> Floats:
    return direction(rng.between(0, 360), degrees(asin(rng.between(-1, 1))))


def frame_about(normal: Floats, turn: float = 0.0) -> Floats:
    """Two tangents and the normal, as rows."""
    first = cross(normal, SKEW)
    first /= np.linalg.norm(first)
    first = cos(turn) * first + sin(turn) * cross(normal, first)
    return np.array([first, cross(normal, first), normal])


def circles_about(normals: Floats) -> Floats:
    """For each row, a circle of unit tangents, starting from a level one."""
    first = normals @ _ACROSS_UP
    second = normals * (normals @ _ALMOST_UP)[:, None] - _ALMOST_UP
    return np.asarray(_CIRCLE @ np.stack([first, second], axis=1) / lengths(first.T)[:, None, None])


def lengths(points: Floats) -> Floats:
    return np.asarray(np.sqrt((points * points).sum(axis=0)))
