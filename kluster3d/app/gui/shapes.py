"""Outlines for `Canvas.figure`, in points."""

import numpy as np
from numpy.typing import ArrayLike

from kluster3d.model.geometry import Floats

_TURNS = np.linspace(0, 2 * np.pi, 33)
_SQUARENESS = 0.65  # 1 is an ellipse, and 0 a rectangle
_HEAD = 9  # of an arrow


def oblong(middle: ArrayLike, length: float, width: float, angle_deg: float) -> Floats:
    """Return a closed, rounded outline whose length points anticlockwise from the right."""
    along, across = (np.sign(wave) * abs(wave) ** _SQUARENESS for wave in (np.cos(_TURNS), np.sin(_TURNS)))
    points = (along * length + 1j * across * width) / 2 * np.exp(-1j * np.radians(angle_deg))
    return np.asarray(np.column_stack([points.real, points.imag]) + np.asarray(middle))


def arrow(start: ArrayLike, end: ArrayLike) -> Floats:
    tail, tip = (complex(*np.asarray(point)) for point in (start, end))
    barbs = tip + _HEAD * np.exp(1j * (np.angle(tail - tip) + np.array([0.5, -0.5])))
    points = np.array([tail, tip, barbs[0], tip, barbs[1]])
    return np.column_stack([points.real, points.imag])
