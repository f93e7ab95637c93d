"""The bag's mesh: the shape that models/pouch/maker found, given thickness, seams and creases. In mm."""

from functools import cache

import numpy as np

from kluster3d.look.pouch.pattern import CELL, CHANNEL, HEM, LENGTH, TOPSTITCH, WIDTH, from_side
from kluster3d.look.solids import Detail, Solid, grid_faces, smooth_normals
from kluster3d.model.geometry import MM, Floats
from kluster3d.runtime.assets import asset_folder

# For each detail: rows outside, round the lip and inside; columns above and below.
_GRIDS = (17, 1, 3, 29, 11), (38, 2, 7, 58, 22), (126, 5, 26, 148, 52)
_HALF_THICKNESS = 0.55  # of the hem, which is double
_PAD = 8  # rows


def draped(ups: Floats, arounds: Floats, opened: bool) -> Floats:
    """For each of those rows and columns: x, y, z, and the openness outside and inside."""
    grid = _grid(opened)
    rows = (ups - CELL / 2)[:, None] - (np.arange(len(grid)) - _PAD) * CELL
    columns = (arounds[:, None] - np.arange(grid.shape[1]) * CELL + WIDTH) % (2 * WIDTH) - WIDTH
    return np.asarray(_weights(columns, arounds) @ np.tensordot(_weights(rows, ups), grid, 1))


def bag(detail: Detail, opened: bool) -> Solid:
    """In metres. It lies on the table, with its mouth towards +x."""
    outside, lip, inside, above, below = _GRIDS[detail]
    ups = _spaced(outside, (0, 4, 50, 85, 108, LENGTH), (0, 1, 4.4, 8.4, 13.6, 15.6))
    upper = _spaced(above + 1, (0, 5, WIDTH - 5, WIDTH), (0, 1, 11, 12))
    lower = _spaced(below + 1, (0, 6, WIDTH - 6, WIDTH), (0, 1, 4, 5))
    arounds = np.append(upper, WIDTH + lower[1:])
    grid = draped(ups, arounds, opened)
    middle = grid[..., :3]
    normals = _normals(grid[..., :3])
    outer = middle + normals * _swell(ups[:, None], arounds)[..., None]
    turn = np.linspace(0, np.pi, lip + 2)[1:-1, None, None]
    onward = (middle[-1] - middle[-2]) / (ups[-1] - ups[-2])
    rim = middle[-1] + _HALF_THICKNESS * (normals[-1] * np.cos(turn) + 1.3 * onward * np.sin(turn))
    back = outside - 1 - np.arange(inside)
    inner = (middle - _HALF_THICKNESS * normals)[back]
    depth = np.searchsorted(ups, CHANNEL[0] - 25 * opened)
    dark = np.tile(middle[depth].mean(axis=0), (1, len(arounds), 1))  # closes it
    points = np.vstack([outer, rim, inner, dark])
    points[..., 2] = np.maximum(points[..., 2], 0.05)
    run = np.r_[ups, LENGTH + 0.6 * turn.ravel(), 2 * LENGTH + 2 - ups[back], 2 * WIDTH]
    uvs = np.dstack(np.meshgrid(arounds, run)).reshape(-1, 2) / (2 * WIDTH)
    rim_openness = grid[[-1] * lip, :, 3:].max(axis=2)
    openness = np.vstack([grid[..., 3], rim_openness, grid[back, :, 4], 0 * arounds]).clip(0.1, 1) ** 1.4
    faces = grid_faces(*points.shape[:2])
    faces = np.delete(faces, np.s_[: -2 * len(arounds) + 2 : -2], axis=0)  # those with no area
    return Solid(points.reshape(-1, 3) * MM, _normals(points).reshape(-1, 3), faces, uvs, openness.ravel())


@cache
def _grid(opened: bool) -> Floats:
    """Carried on at each end: past the bottom seam lies the other panel."""
    grid = np.load(asset_folder("models") / "pouch" / ("open.npy" if opened else "cloth.npy")).astype(float)
    up, around = np.indices(grid.shape[:2]) * CELL
    blunt = 0.075 * np.exp(-np.hypot(up, from_side(around)) / 5)  # a corner that was turned inside out
    grid[..., :2] += blunt[..., None] * (grid[30, :, :2].mean(axis=0) - grid[..., :2])
    other = np.roll(grid[_PAD - 1 :: -1, ::-1], 1, axis=1)
    return np.vstack([other, np.pad(grid, ((0, _PAD), (0, 0), (0, 0)), "reflect", reflect_type="odd")])


def _weights(offsets: Floats, places: Floats) -> Floats:
    """A coarse mesh is blurred more, or the gathers would alias."""
    blur = np.maximum(0.6 * CELL, 0.27 * np.gradient(places))[:, None]
    weights = np.exp(-0.5 * (offsets / blur) ** 2)
    return np.asarray(weights / weights.sum(axis=1, keepdims=True))


def _spaced(count: int, places: tuple[float, ...], shares: tuple[float, ...]) -> Floats:
    return np.interp(np.linspace(0, shares[-1], count), shares, places)


def _normals(points: Floats) -> Floats:
    return smooth_normals(points.reshape(-1, 3), grid_faces(*points.shape[:2])).reshape(points.shape)


def _swell(up: Floats, around: Floats) -> Floats:
    """How far the face stands out: over the string and the seams' allowances, but not at the stitches."""
    seam = np.minimum(from_side(around), up)
    channel = np.sqrt(np.maximum(1 - ((up - np.mean(CHANNEL)) / np.ptp(CHANNEL) * 2) ** 2, 0))
    stitched = np.minimum(abs(seam - TOPSTITCH), abs(up - LENGTH + HEM))
    along = np.where(seam < up, up + around // (WIDTH / 2) * 31, around)
    puckers = np.sin(0.8 * along + 2 * np.sin(0.23 * along) + 0.12 * seam) * np.sin(0.11 * along + 1)
    sewn = 0.75 * np.exp(-((seam / 3.4) ** 2)) - 1.15 * np.exp(-seam / 0.55) - 0.3 * np.exp(-stitched / 0.7)
    body = np.clip((CHANNEL[0] - up) / 15, 0, 1)
    loose = 0.33 * puckers * np.exp(-abs(seam - 4) / 5) + _creases(up, around) * np.tanh(seam / 4)
    return np.asarray(_HALF_THICKNESS + 0.8 * channel + sewn + loose * body)


def _creases(up: Floats, around: Floats) -> Floats:
    """Linen keeps a ridge wherever it has been crumpled."""
    random = np.random.default_rng(4)
    height = 0 * (up + around)
    for x, y, angle, length in random.uniform((0, 0, 0, 7), (CHANNEL[0], 2 * WIDTH, np.pi, 26), (70, 4)):
        place = (up - x + 1j * (around - y)) * np.exp(1j * angle)
        aside = np.hypot(place.imag + random.normal(0, 0.008) * place.real**2, 0.5)
        height += random.choice((-0.02, 0.03)) * length * np.exp(-aside / 2.4 - (place.real / length) ** 2)
    return height
