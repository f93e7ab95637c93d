"""A convex lump as the space behind several cuts, with the edges between them worn round."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from kluster3d.model.geometry import Floats
from kluster3d.model.stance import Stance
from kluster3d.stones.generators.generator_2.vectors import lengths


@dataclass(frozen=True)
class Cut:
    normal: Floats
    distance: float
    rounding: float  # depth over which it blends into the others; a square edge gets half this radius
    bows: tuple[float, float] = (0.0, 0.0)  # its curvatures: level and upright, or on a face along x and y
    stance: Stance | None = None  # if the stone is to stand on it
    yields: bool = False  # moves out of the way of those that it stands on


def depths(cuts: Sequence[Cut], points: Floats) -> Floats:
    """How far each point lies outside each cut."""
    normals, tangents, distances, _ = _columns(cuts)
    return np.asarray(normals @ points + np.square(tangents @ points).sum(axis=0) - distances)


def surface(cuts: Sequence[Cut], rays: Floats) -> tuple[Floats, Floats]:
    """Where each ray leaves the solid Σ max(0, 1 + depth / rounding)³ ≤ 1, and the normal there."""
    normals, tangents, distances, roundings = _columns(cuts)
    across = tangents @ rays
    limits = distances / roundings
    slopes = normals @ rays / roundings
    curves = (across[0] ** 2 + across[1] ** 2) / roundings
    reach = 2 / ((slopes + np.sqrt(slopes * slopes + 4 * curves * limits)) / limits).max(axis=0)
    for _ in range(5):  # Newton's method, which cannot overshoot from outside a convex solid
        bends = curves * reach
        rates = slopes + bends
        blends = np.maximum(0, rates * reach + (1 - limits))
        weights = blends * blends
        rates += bends
        reach -= (np.einsum("kn,kn->n", weights, blends) - 1) / (3 * np.einsum("kn,kn->n", weights, rates))
    weights /= roundings
    outward = normals.T @ weights + 2 * reach * (tangents.transpose(0, 2, 1) @ (weights * across)).sum(axis=0)
    return rays * reach, outward / lengths(outward)


def _columns(cuts: Sequence[Cut]) -> tuple[Floats, Floats, Floats, Floats]:
    """Normals, two tangents scaled by their bows, distances and roundings, with a row for each cut."""
    normals = np.array([cut.normal for cut in cuts])
    sizes = np.array([(cut.distance, cut.rounding, *cut.bows) for cut in cuts]).T[..., None]
    x, y, z = normals.T
    bearing = np.arctan2(-x, y)  # of the level tangent, which on a face is along x
    cos = np.cos(bearing)
    sin = np.sin(bearing)
    tangents = np.array([[cos, sin, 0 * z], [-z * sin, z * cos, x * sin - y * cos]]).transpose(0, 2, 1)
    return normals, tangents * np.sqrt(sizes[2:] / 2), sizes[0], sizes[1]
