"""The braid: sixteen strands, each over two and under two. u runs round it, and v along it."""

from functools import cache, lru_cache

import numpy as np

from kluster3d.look.materials import Material, Texels, colour_map, relief_map, slopes_of
from kluster3d.look.noise import Field, Noise, scratches
from kluster3d.model.geometry import Floats, Vec3
from kluster3d.runtime.cache import Arrays, Cache

_CACHE = Cache("materials", __file__)
STITCH = 1.2  # its length, in radii
STITCHES_A_TILE = 32
TILE = STITCH * STITCHES_A_TILE

_STRANDS = 8  # each way round
_COLUMNS = 512
_ROWS = 2048
_RELIEF = 0.27  # in radii
_GRIMES = 16
_DIRT = 0.16, 0.13, 0.10


@lru_cache(maxsize=8)
def braid_material(colour: Vec3, fine: bool) -> Material:
    """Light that comes out of a hollow has met more dye, so hollows are deeper in colour, not greyer."""
    braid = _braid()
    size = "fine" if fine else "coarse"
    tone, grime = np.meshgrid(np.linspace(0, 1, 256), np.linspace(0, 1, _GRIMES))
    dye = np.array(colour) / max(*colour, 1e-6)
    soiled = np.minimum(np.array(_DIRT) / np.maximum(colour, 1e-6), 1)
    shades = tone[..., None] ** (1 + 0.9 * (1 - dye)) * (1 + 0.3 * grime[..., None] * (soiled - 1))
    palette = colour_map(shades, 0.48 + 0.25 * grime + 0.3 * (1 - tone)).reshape(-1, 4)
    colours = palette.take(braid[f"{size} shades"], axis=0)
    relief = braid[f"{size} relief"]
    return Material("cord", "fibre", colour, 1.0, colours, relief, specular=0.55)


def braid_height(u: Floats, v: Floats) -> Floats:
    """In radii, above the plain tube."""
    height = _braid()["height"]
    rows, columns = height.shape
    return np.asarray(
        height[np.rint(v * rows).astype(int) % rows, np.rint(u * columns).astype(int) % columns]
    )


@cache
def _braid() -> Arrays:
    return _CACHE.arrays("braid", _bake)


def _bake() -> Arrays:
    height, fibres, strand_tone, lay = _plaited()
    height = _blurred(height, 1)
    hollow = height - _blurred(height, 13)
    smudges = Noise(12, (2 * np.pi, TILE), _COLUMNS)
    strays = np.tile(scratches(13, ((70, 700),), 0.03).reshape(-1, 2, _COLUMNS).max(axis=1), (2, 1))
    nap = smudges(0.07, 0.12).repeat(_ROWS // _COLUMNS, axis=0)
    fibres = fibres + 0.55 * nap + 3 * strays.astype(np.float32)
    openness = 0.88 + 1.5 * np.minimum(hollow, 0.05) + 0.3 * np.minimum(height - 0.7, 0) + 0.05 * fibres
    tone = np.clip(0.86 + 0.085 * fibres + 1.4 * strand_tone + 0.7 * np.minimum(hollow, 0.03), 0.3, 1)
    grime = (0.3 * smudges(5, 9) + 0.15 * smudges(0.7, 0.7)).repeat(_ROWS // _COLUMNS, axis=0)
    grime = np.clip((grime + 0.2) * np.clip(2 * height - 0.8, 0, 1), 0, 1)  # on the crowns, which are handled
    relief = (height - 0.78) * _RELIEF
    slopes = slopes_of(0.75 * relief + 0.0085 * fibres, (2 * np.pi / _COLUMNS, TILE / _ROWS))

    def maps(shrink: int) -> tuple[Field, Texels]:
        light, dirt, *rest = (
            _shrunk(field, shrink) for field in (tone, grime, slopes, openness.clip(0.3, 1), lay)
        )
        return (np.rint(dirt * (_GRIMES - 1)) * 256 + light * 255).astype(np.uint16), relief_map(*rest)

    names = "fine shades", "fine relief", "coarse shades", "coarse relief"
    return {**dict(zip(names, (*maps(1), *maps(4)), strict=True)), "height": _blurred(relief, 3)[::2, ::2]}


def _plaited() -> Field:
    """Of whichever strand is on top: its height, its fibres' light and shade, its own tone, and its lay."""
    random = np.random.default_rng(1)
    tile = (_STRANDS, STITCHES_A_TILE)
    around, along = np.meshgrid(
        np.arange(_COLUMNS, dtype=np.float32) * _STRANDS / _COLUMNS,
        np.arange(_ROWS, dtype=np.float32) * STITCHES_A_TILE / _ROWS,
    )
    noise = Noise(11, tile, _COLUMNS)
    layers = []
    for way, lag in ((1, 0), (-1, 3)):
        slack, fullness, drift = (_lengthened(noise(*size)) for size in ((2.2, 2.2), (1.6, 1.6), (1.0, 1.2)))
        strand, across = np.divmod(along + way * around + 0.085 * slack, 1)
        run = along - way * around - strand - lag
        number = strand.astype(int) % _STRANDS
        rise = np.cos(np.pi / 2 * run)
        bulge = np.sqrt(1 - (2 * across - 1) ** 2 * 0.96)
        height = 0.5 * rise + 0.5 * bulge + 0.075 * fullness + random.normal(0, 0.04, _STRANDS)[number]
        # A yarn's fibres fan out over a crown, bunch where it dives, and slowly roll round each other.
        fibre = (
            (across - 0.5) * (1.12 - 0.22 * rise) + 0.045 * drift + 0.07 * np.sin(np.pi / 2 * run + number)
        )
        place = (fibre + 2 * number + 1) * 22
        fibres = sum(
            share * np.interp(place * pitch, np.arange(400), random.normal(size=400))
            for share, pitch in ((0.8, 1.0), (0.9, 0.42), (0.55, 0.2))
        )
        tone = random.normal(0, 0.028, _STRANDS)[number] + 0.018 * fullness
        lay = -way * np.arctan(2 * np.pi / _STRANDS / STITCH) / (np.pi / 2) + 0.025 * drift
        layers.append(np.array([height, fibres, tone, lay], np.float32))
    return np.where(layers[1][0] > layers[0][0], layers[1], layers[0])


def _lengthened(square: Field) -> Field:
    shares = np.arange(_ROWS // _COLUMNS, dtype=np.float32)[:, None] * _COLUMNS / _ROWS
    rows = square[:, None] + shares * (np.roll(square, -1, axis=0) - square)[:, None]
    return np.asarray(rows.reshape(_ROWS, _COLUMNS))


def _blurred(field: Field, texels: float) -> Field:
    waves = np.fft.fftfreq(_ROWS)[:, None] ** 2 + np.fft.rfftfreq(_COLUMNS) ** 2
    keep = np.exp(-np.minimum(2 * (np.pi * texels) ** 2 * waves, 30)).astype(np.float32)
    return np.asarray(np.fft.irfft2(np.fft.rfft2(field) * keep), np.float32)


def _shrunk(field: Field, times: int) -> Field:
    blocks = field.reshape(_ROWS // times, times, _COLUMNS // times, times, *field.shape[2:])
    return np.asarray(blocks.mean(axis=(1, 3)))
