"""What makes a convex lump irregular. Each moves points smoothly, so normals follow from nearby points."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Self

import numpy as np

from kluster3d.model.geometry import Floats
from kluster3d.model.random_stream import RandomStream
from kluster3d.stones.generators.generator_2.vectors import SKEW, any_direction, lengths

Warp = Callable[[Floats], Floats]

_NORMAL_STEP = 1e-3


def warped(warps: Iterable[Warp], points: Floats) -> Floats:
    for warp in warps:
        points = warp(points)
    return points


def warped_with_normals(warps: Iterable[Warp], points: Floats, normals: Floats) -> tuple[Floats, Floats]:
    step = np.cross(normals, SKEW, axis=0)
    step *= _NORMAL_STEP / lengths(step)
    probes = np.hstack([points, points + step, points + np.cross(normals, step, axis=0)])
    points, one, other = np.split(warped(warps, probes), 3, axis=1)
    normals = np.cross(one - points, other - points, axis=0)
    return points, normals / lengths(normals)


@dataclass(frozen=True)
class Bend:
    """Curls the ends towards −y, and hollows the side between them."""

    curvature: float
    hollow_at: float
    hollow_width: float
    hollow_share: float

    def __call__(self, points: Floats) -> Floats:
        x, y, z = points
        hollow = np.exp(-np.square((x - self.hollow_at) / self.hollow_width)) * (1 - np.tanh(y / 4)) / 2
        angle = x * self.curvature
        out = 1 / self.curvature + y * (1 - self.hollow_share * hollow)
        thinning = 1 - 0.3 * self.hollow_share * hollow
        return np.array([out * np.sin(angle), out * np.cos(angle) - 1 / self.curvature, z * thinning])


@dataclass(frozen=True)
class Swell:
    """Waves that run every way through the stone, so that no face is true and no reflection straight."""

    waves: Floats
    phases: Floats
    heights: Floats

    @classmethod
    def drawn(cls, rng: RandomStream, count: int, shortest: float, longest: float, slope: float) -> Self:
        numbers = np.array([2 * np.pi / rng.between(shortest, longest) for _ in range(count)])
        waves = np.array([any_direction(rng) for _ in range(count)]) * numbers[:, None]
        return cls(waves, np.array([[rng.between(0, 2 * np.pi)] for _ in range(count)]), slope / numbers)

    def at(self, points: Floats) -> Floats:
        return np.asarray(self.heights @ np.sin(self.waves @ points + self.phases))

    def __call__(self, points: Floats) -> Floats:
        return points * (1 + self.at(points) / lengths(points))
