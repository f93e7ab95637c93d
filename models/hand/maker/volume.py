"""Samples a signed distance on a grid, and finds its surface."""

from collections.abc import Callable

import numpy as np
from scipy import ndimage
from skimage.measure import marching_cubes

from kluster3d.look.noise import Field
from kluster3d.look.solids import unit
from kluster3d.model.geometry import Ints
from models.hand.maker.shapes import dot, mix, step

CORNER = np.array((-64.0, -56, -92))  # mm: the low corner of the box that holds the hand
SIZE = np.array((128, 218, 126))  # mm, of that box

_BLOCK = 2.4  # mm between samples far from the surface
_NEAR = 3.2  # mm from the surface, within which the samples are finer
_LEAST_BLUR = 0.5  # mm
_MOST_BLUR = 2.4  # mm
_BLUR_LOSS = 0.3  # mm by which the most blur would shrink the flesh
_POINTS_AT_ONCE = 10_000


class Volume:
    def __init__(
        self, field: Callable[[Field], Field], softness: Callable[[Field], Field], voxels_a_block: int
    ) -> None:
        """Sample the signed distance `field` in blocks, and then in voxels near its surface.

        `softness` runs from 0, where small forms are kept, to 1, where they are rounded off.
        """
        voxel = _BLOCK / voxels_a_block
        counts = (SIZE / _BLOCK).astype(int)
        first_voxels = np.indices(counts).reshape(3, -1).T * voxels_a_block
        block_middles = (first_voxels + (voxels_a_block - 1) / 2) * voxel + CORNER
        coarse = np.concatenate([field(chunk) for chunk in np.array_split(block_middles, 30)])
        grid = np.kron(coarse.reshape(counts), np.ones((voxels_a_block,) * 3)).astype(np.float32)
        near = np.argwhere(abs(grid) < _NEAR)
        for chunk in np.array_split(near, len(near) // _POINTS_AT_ONCE):
            grid[tuple(chunk.T)] = field(chunk * voxel + CORNER)

        self._voxel = voxel
        self._grid = ndimage.gaussian_filter(grid, _LEAST_BLUR / voxel)
        soft = ndimage.gaussian_filter(grid, _MOST_BLUR / voxel, truncate=3) - _BLUR_LOSS
        at = tuple(near.T)
        self._grid[at] = mix(self._grid[at], soft[at], softness(near * voxel + CORNER))
        self._slopes = np.array(np.gradient(self._grid, voxel))

    def distance(self, p: Field) -> Field:
        return self._sampled(self._grid, p)

    def normals(self, p: Field) -> Field:
        return unit(self._gradient(p))

    def settled(self, p: Field, steps: int = 2) -> Field:
        """Move points that are close to the surface onto it."""
        for _ in range(steps):
            gradient = self._gradient(p)
            p = p - gradient * (self.distance(p) / np.maximum(dot(gradient, gradient), 0.5))[..., None]
        return p

    def cast(self, origins: Field, outwards: Field) -> Field:
        """Give where rays meet the surface: forwards from inside it, or backwards from outside."""
        p = origins
        outwards = unit(outwards)
        for _ in range(30):
            p = p - outwards * np.clip(0.7 * self.distance(p), -1.5, 1.5)[..., None]
        return self.settled(p, 1)

    def openness(self, p: Field) -> Field:
        """Give how open to the light each point is. Only near flesh counts, since the rest moves."""
        normals = self.normals(p)
        rays = unit(np.random.default_rng(0).normal(size=(48, 3)))
        reaches = np.array([2.5, 5, 9, 14])
        clear = np.zeros(len(p))
        for ray in rays:
            along = p[:, None] + unit(1.15 * normals + ray)[:, None] * reaches[:, None]
            clear += step(-1, 0.5, self.distance(along)).min(axis=1)
        return np.asarray(clear / len(rays))

    def surface(self) -> tuple[Field, Ints]:
        vertices, faces, *_ = marching_cubes(self._grid, 0, step_size=2, allow_degenerate=False)
        return vertices * self._voxel + CORNER, faces.astype(np.int64)

    def _gradient(self, p: Field) -> Field:
        return np.stack([self._sampled(slope, p) for slope in self._slopes], axis=-1)

    def _sampled(self, grid: Field, p: Field) -> Field:
        at = (p.reshape(-1, 3) - CORNER) / self._voxel
        return np.asarray(ndimage.map_coordinates(grid, at.T, order=1, mode="nearest").reshape(p.shape[:-1]))
