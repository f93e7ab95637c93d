"""The light that reaches each spot of the table, past the true outline of everything on it."""

from collections.abc import Mapping
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray
from panda3d.core import NodePath
from scipy.ndimage import gaussian_filter
from scipy.spatial import cKDTree

from kluster3d.look.colours import linear_colour
from kluster3d.look.description import Scenery
from kluster3d.look.lighting import shadow_rays
from kluster3d.model.geometry import MM, Floats, Ints, Pose
from kluster3d.model.table import CORD_RADIUS
from kluster3d.render.raster.casters import Caster, Shadows
from kluster3d.render.raster.textures import texture
from kluster3d.runtime.compiled import compiled

Shades = NDArray[np.float32]
Window = tuple[slice, slice]
_FINEST = 0.3 * MM
_MOST_TEXELS = 1600
_FIELD_SIDE = 256
_RAYS = 384
_BODY_REACH = 30 * MM
_SMALL = 45 * MM  # in height, as a stone is even on top of a clump
_CONTACT_BLUR = 1.6 * MM
_CONTACT_DEPTH = 1.2
_CORD_REACH = 16 * MM  # a shadow has faded to exactly nothing by then


class LightMap(Shadows):
    """The studio's shadows, over a square of table. Each body's is kept for as long as it lies still."""

    def __init__(self, root: NodePath, scenery: Scenery, reach: float, coarseness: float = 1) -> None:
        self._root = root
        (self._rays, self._shares) = shadow_rays(scenery.room, round(_RAYS / coarseness**1.5))
        self._is_on_backdrop = bool(scenery.seamless)
        self._cord_bounce = np.array(linear_colour(scenery.cord_colour)) * 0.4
        self.half_size = reach + 2 * _BODY_REACH
        root.set_shader_input("light_map_size", self.half_size)
        self._side = int(min(_MOST_TEXELS, 2 * self.half_size / _FINEST) / coarseness)
        self._texel = 2 * self.half_size / self._side
        self._patches: dict[tuple[Caster, Pose], tuple[Window, Shades]] = {}
        self._cord_shade = np.ones((self._side, self._side, 4), np.float32)
        self._pixels = np.full(self._cord_shade.shape, 255, np.uint8)
        self._stale: list[Window] = []

    def lay_cord(self, line: Floats) -> None:
        if not len(line):
            return
        line = line[:, :2]
        spots = (
            np.dstack(np.meshgrid(*[np.arange(_FIELD_SIDE) + 0.5] * 2)) * 2 / _FIELD_SIDE - 1
        ) * self.half_size
        ways = np.roll(line, -1, axis=0) - np.roll(line, 1, axis=0)
        normals = ways[:, ::-1] * (1, -1) / np.linalg.norm(ways, axis=1, keepdims=True)
        tree = cKDTree(line)
        coarse = np.arange(self._side) * _FIELD_SIDE // self._side
        far = tree.query(spots, distance_upper_bound=_CORD_REACH + 2 * MM)[0]
        near = np.flatnonzero(np.isfinite(far)[np.ix_(coarse, coarse)])
        texels = (np.column_stack(np.divmod(near, self._side)[::-1]) + 0.5) * self._texel - self.half_size
        nearest = tree.query(texels)[1]
        distance = ((texels - line[nearest]) * normals[nearest]).sum(axis=1)
        (x, y) = normals[nearest].T
        table = self._cord_table
        turn = np.rint(np.arctan2(y, x) / (2 * np.pi) * len(table)).astype(int) % len(table)
        step = np.rint(np.clip(distance / _CORD_REACH + 1, 0, 2) / 2 * (table.shape[1] - 1)).astype(int)
        self._cord_shade.fill(1)
        self._cord_shade.reshape(-1, 4)[near, :3] = table[turn, step]
        self._stale = [(slice(0, self._side),) * 2]

    def cast(self, casters: Mapping[Caster, Pose]) -> None:
        """The map holds the square root of the light. Alpha leaves out the cord's own shadow."""
        old = self._patches
        self._patches = {
            (body, pose): self._patches.get((body, pose)) or self._patch(body, pose)
            for body, pose in casters.items()
            if pose.position[2] >= 0
        }
        changed = [(old | self._patches)[key][0] for key in old.keys() ^ self._patches.keys()]
        if stale := self._stale + changed:
            self._redraw(
                *(
                    slice(min(s.start for s in axis), max(s.stop for s in axis))
                    for axis in zip(*stale, strict=True)
                )
            )
        self._stale = []
        self._root.set_shader_input("light_map", texture(self._pixels))

    def _redraw(self, rows: slice, columns: slice) -> None:
        light = self._cord_shade[rows, columns].copy()
        for (down, across), shade in self._patches.values():
            top = max(down.start, rows.start)
            left = max(across.start, columns.start)
            part = shade[top - down.start :, left - across.start :]
            area = light[top - rows.start :, left - columns.start :][: len(part), : part.shape[1]]
            area *= part[: len(area), : area.shape[1]]
        np.sqrt(light, out=light)
        light *= 255
        self._pixels[rows, columns] = np.rint(light, out=light)

    @cached_property
    def _cord_table(self) -> Shades:
        """Beside a straight cord, by its heading and by the distance from it."""
        distances = np.linspace(-1, 1, 400)[:, None] * _CORD_REACH
        rows = []
        for turn in np.arange(120) * 2 * np.pi / 120:
            aside = self._rays[:, :2] @ (np.cos(turn), np.sin(turn))
            up = self._rays[:, 2]
            rows.append(
                (abs(distances * up + CORD_RADIUS * aside) < CORD_RADIUS * np.hypot(aside, up)) @ self._shares
            )
        hidden = gaussian_filter(np.array(rows), (0, 2, 0)) * _fading(abs(distances) / _CORD_REACH)
        return np.asarray(1 - hidden * (1 - self._cord_bounce * (1.05 - hidden)), np.float32).clip(0, 1)

    def _patch(self, body: Caster, pose: Pose) -> tuple[Window, Shades]:
        points = pose.carry(body.corners)
        bounce = body.bounce
        centre = points.mean(axis=0)
        top = points[:, 2].max()
        reach = np.linalg.norm(points[:, :2] - centre[:2], axis=1).max() + min(_BODY_REACH, 3 * top)
        reach += 1.2 * max(0.0, min(top, 0.15) - 12 * MM)
        middle = (centre[:2] + self.half_size) / self._texel
        radius = reach / self._texel
        low, high = (np.clip(middle + side * radius, 0, self._side).astype(int) for side in (-1, 1))
        corners = (points + np.array((self.half_size, self.half_size, 0))) / self._texel - (*low, 0)
        width, height = high - low
        steps = np.zeros((height, width + 2, 3), np.float32)
        _add_outlines(corners, body.edges, self._rays, self._shares, steps)
        x, y = np.meshgrid(
            *(np.arange(a, b, dtype=np.float32) + 0.5 - c for a, b, c in zip(low, high, middle, strict=True))
        )
        hidden = gaussian_filter(steps.cumsum(axis=1)[:, :width], (1, 1, 0), truncate=2)
        hidden *= _fading(np.hypot(x, y) / radius)[..., None]
        if self._is_on_backdrop and top < _SMALL:
            hidden += (1 - hidden) * self._contact(corners, body.edges, hidden.shape)
        shade = (1 - hidden * (1 - np.array(bounce, np.float32) * (1.1 - hidden))).clip(0, 1)
        return (slice(low[1], high[1]), slice(low[0], high[0])), np.dstack([shade, shade[..., 1]])

    def _contact(self, corners: Floats, edges: Ints, shape: tuple[int, ...]) -> Shades:
        """Return a soft shade right under a stone, which would else seem to hover over a backdrop."""
        steps = np.zeros((shape[0], shape[1] + 2, 3), np.float32)
        _add_outlines(corners, edges, np.array([(0.0, 0.0, 1.0)]), np.ones((1, 3)), steps)
        blur = _CONTACT_BLUR / self._texel
        under = gaussian_filter(steps.cumsum(axis=1)[:, : shape[1]], (blur, blur, 0), truncate=3)
        return np.asarray(np.minimum(_CONTACT_DEPTH * under, 0.9), np.float32)


def _fading(share: NDArray[Any]) -> NDArray[Any]:
    left = np.clip((1 - share) / 0.55, 0, 1)
    return np.asarray(left * left * (3 - 2 * left))


@compiled
def _add_outlines(corners: Floats, edges: Ints, rays: Floats, shares: Floats, steps: Shades) -> None:
    """For each ray, a step up where the body's shadow begins in a row, and a step down where it ends."""
    height = steps.shape[0]
    width = steps.shape[1] - 2
    ends = np.empty((2, height))
    for ray in range(len(rays)):
        xs = corners[:, 0] - corners[:, 2] * (rays[ray, 0] / rays[ray, 2])
        ys = corners[:, 1] - corners[:, 2] * (rays[ray, 1] / rays[ray, 2]) - 0.5
        ends[0] = np.inf
        ends[1] = -np.inf
        for edge in range(len(edges)):
            a, b = edges[edge, 0], edges[edge, 1]
            first = int(np.ceil(min(ys[a], ys[b])))
            last = int(np.ceil(max(ys[a], ys[b])))
            for row in range(max(first, 0), min(last, height)):
                x = xs[a] + (xs[b] - xs[a]) * (row - ys[a]) / (ys[b] - ys[a])
                ends[0, row], ends[1, row] = min(ends[0, row], x), max(ends[1, row], x)
        for row in range(height):
            for end in range(2 if ends[0, row] < ends[1, row] else 0):
                x = min(max(ends[end, row], 0.0), width)
                for colour in range(3):
                    step = shares[ray, colour] * (1 - 2 * end)
                    steps[row, int(x), colour] += step * (1 - x % 1)
                    steps[row, int(x) + 1, colour] += step * (x % 1)
