"""Gives signed distances to simple shapes, and the soft masks and noise that go with them."""

from functools import cache
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from scipy import ndimage

from kluster3d.look.noise import Field
from kluster3d.look.solids import unit


def norm(vectors: Field) -> Field:
    return np.asarray(np.sqrt(dot(vectors, vectors)))


def dot(a: Field, b: Field) -> Field:
    return np.asarray(np.einsum("...i,...i", a, b))


def step(low: Any, high: Any, x: Any) -> Field:
    share = np.clip((x - low) / (high - low), 0, 1)
    return np.asarray(share * share * (3 - 2 * share))


def bell(x: Any, width: Any) -> Field:
    return np.asarray(np.exp(-np.minimum(np.square(x / width), 30)))


def mix(a: Any, b: Any, share: Any) -> Field:
    return np.asarray(a + (b - a) * share)


def blend(a: Field, b: Field, reach: float) -> Field:
    """Give the union of two shapes, with a fillet where they meet."""
    overlap = np.maximum(reach - abs(a - b), 0) / reach
    return np.asarray(np.minimum(a, b) - overlap * overlap * overlap * reach / 6)


def trim(a: Field, b: Field, reach: float) -> Field:
    """Give the intersection of two shapes, with a rounded edge."""
    return -blend(-a, -b, reach)


def cone(p: Field, a: ArrayLike, b: ArrayLike, radius_a: float = 0, radius_b: float = 0) -> Field:
    along = np.subtract(b, a)
    offset = p - np.asarray(a)
    share = np.clip(offset @ along / (along @ along), 0, 1)
    return np.asarray(norm(offset - share[:, None] * along) - mix(radius_a, radius_b, share))


def egg(p: Field, centre: ArrayLike, radii: ArrayLike) -> Field:
    scaled = (p - np.asarray(centre)) / np.asarray(radii)
    size = norm(scaled)
    return np.asarray(size * (size - 1) / (norm(scaled / np.asarray(radii)) + 1e-9))


def muscle(
    p: Field, a: ArrayLike, b: ArrayLike, width: float, thickness: float, facing: ArrayLike = (0, 0, 1)
) -> Field:
    along = np.subtract(b, a)
    across = unit(np.cross(along, np.asarray(facing)))
    axes = np.column_stack([across, unit(along), np.cross(across, unit(along))])
    return egg((p - np.add(a, b) / 2) @ axes, 0, (width, float(norm(along)) / 2, thickness))


def noise(p: Field, size: float, seed: int) -> Field:
    """Give blotches about `size` across, with a standard deviation of 1."""
    random = np.random.default_rng(seed)
    axes = np.linalg.qr(random.normal(size=(3, 3)))[0] * 5 / size
    at = (p.reshape(-1, 3) @ axes + random.uniform(0, 128, 3)) % 128
    return np.asarray(ndimage.map_coordinates(_lattice(), at.T, order=1).reshape(p.shape[:-1]))


@cache
def _lattice() -> Field:
    white = np.random.default_rng(0).standard_normal((128, 128, 128), np.float32)
    smooth = ndimage.gaussian_filter(white, 2, mode="wrap")
    return np.pad(smooth / smooth.std(), (0, 1), "wrap")
