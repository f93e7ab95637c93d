"""The bag's cloth, laid flat: plain-woven linen with stripes in its warp, and its stitches. In mm."""

from functools import lru_cache

import numpy as np
from PIL import Image

from kluster3d.look.colours import linear, linear_colour
from kluster3d.look.materials import Material, Print, Texels, colour_map, relief_map, slopes_of
from kluster3d.look.noise import Field, Noise, enlarged
from kluster3d.look.pouch.pattern import CHANNEL, HEM, LENGTH, PRINT_AREA, TOPSTITCH, WIDTH, from_side
from kluster3d.runtime.cache import Arrays, Cache

_CACHE = Cache("materials", __file__)
_SIZE = 2 * WIDTH
_THREADS = 256  # each way
_FLAX = np.array((0.41, 0.345, 0.255), np.float32)
_INDIGO = np.array((0.025, 0.055, 0.135), np.float32)
_COTTON = np.array((0.72, 0.67, 0.57), np.float32)
_BLACKEST = 0.012  # that cloth can be dyed
_STRIPES = (0, 3.6), (6.2, 7.6)  # from and to, either side of a panel's middle
_STITCH = 3.0
_STITCH_HALF_WIDTH = 0.3


@lru_cache(maxsize=4)
def linen_material(side: int, printed: Print | None = None, dye: str | None = None) -> Material:
    """One that is printed or dyed has no stripes."""
    is_striped = not (printed or dye)
    maps = _CACHE.arrays(
        f"linen-{side}" if is_striped else f"linen-{side}-plain", lambda: _bake(side, is_striped)
    )
    colours = _dyed(maps["colour"], dye) if dye else maps["colour"]
    colours = _inked(colours, printed) if printed else colours
    return Material("linen", "cloth", (1, 1, 1), 0.9, colours, maps["relief"], specular=0.15, two_sided=True)


def _dyed(cloth: Texels, dye: str) -> Texels:
    """Each thread stays as much lighter or darker than the rest as it was."""
    tones = np.square(cloth[..., 1:2] / np.float32(255))
    return colour_map(np.maximum(0.62 * np.array(linear_colour(dye)), _BLACKEST) * tones / tones.mean())


def _inked(cloth: Texels, printed: Print) -> Texels:
    """The weave shows through the ink. The print reads along the bag, with the mouth to its right."""
    low, high = (np.rint(np.array(corner) * len(cloth) / _SIZE).astype(int) for corner in PRINT_AREA)
    picture = printed.picture.transpose(Image.Transpose.TRANSPOSE)
    ink = np.asarray(picture.resize((high - low)[::-1].tolist(), Image.Resampling.LANCZOS)) / 255
    inked = cloth.copy()
    area = inked[low[0] : high[0], low[1] : high[1]]
    under = np.square(area[..., :3] / 255)
    over = 0.8 * linear(ink[..., :3]) * under / under.mean(axis=(0, 1))
    area[:] = colour_map(under + 0.96 * ink[..., 3:] * (over - under))
    return inked


def _bake(side: int, striped: bool) -> Arrays:
    noise = Noise(1, (_SIZE, _SIZE), 256)
    around = (np.arange(side, dtype=np.float32) + 0.5) * _SIZE / side
    up = around[:, None]
    pitch = _SIZE / _THREADS
    sway, sag, soil = (enlarged(noise(*size), side) for size in ((5, 14), (14, 5), (22, 22)))
    x, y = (around + 0.13 * sway) / pitch, (up + 0.16 * sag) / pitch
    (warp, warp_tone) = _threads(x, y, noise.random)
    (weft, weft_tone) = _threads(y, x + 1, noise.random)
    on_top = warp > weft
    height = np.maximum(warp, weft)
    from_middle = WIDTH / 2 - from_side((np.arange(_THREADS) + 0.5) * pitch)
    stripes = np.any([(near < from_middle) & (from_middle < far) for near, far in _STRIPES], axis=0)
    dyed = (stripes & striped).take(x.astype(np.int32), mode="wrap")
    dye = (dyed * np.where(on_top, 0.98, 0.78).astype(np.float32))[..., None]
    tone = np.where(on_top, warp_tone, weft_tone) + 0.025 * soil
    colour = (_FLAX + dye * (_INDIGO - _FLAX)) * np.exp(tone)[..., None]
    thread, dent = _stitches(up, around, sway + sag)
    cover = np.minimum(3 * thread, 1)
    colour += cover[..., None] * (_COTTON - colour)
    height = height * (1 - cover) + cover * (0.6 + 1.3 * thread) - 1.2 * dent
    seam = np.exp(-np.minimum(from_side(around), up) / 0.35)
    openness = np.clip(0.62 + 0.48 * height, 0.25, 1) * (1 - 0.7 * seam)
    return {
        "colour": colour_map(colour),
        "relief": relief_map(slopes_of(0.15 * height, (_SIZE / side,) * 2), openness),
    }


def _threads(across: Field, along: Field, random: np.random.Generator) -> tuple[Field, Field]:
    """The height and tone of those that run one way. Flax spins unevenly, with a slub here and there."""
    number = np.floor(across)
    place = across - number
    thread = number.astype(np.int32) % _THREADS
    step = (along * 2).astype(np.int32) % (2 * _THREADS)
    spin = Noise(int(random.integers(99)), (_SIZE, _SIZE), 2 * _THREADS)
    slubs = np.maximum(spin(9, 0.1)[::2] - 1.5, 0)
    girths = np.minimum(0.8 + 0.09 * spin(16, 0.1)[::2] + 0.4 * slubs, 1.3)
    tones = 0.065 * spin(45, 0.1)[::2] + 0.05 * spin(3, 0.1)[::2] + 0.16 * slubs
    girth = girths[thread, step]
    bulge = np.sqrt(np.maximum(girth**2 - (2 * place - 1) ** 2, 0))
    twist = np.sin(2 * np.pi * (1.7 * place + 0.8 * along + 0.37 * number))
    height = bulge * (0.8 + 0.05 * twist) + 0.34 * np.sin(np.pi * (along + number)) * np.minimum(3 * bulge, 1)
    return height, tones[thread, step] + 0.04 * twist


def _stitches(up: Field, around: Field, waver: Field) -> tuple[Field, Field]:
    """The thread's height, and the dent that it pulls into the cloth."""
    level = np.minimum(up, 2 * LENGTH + 2 - up) + 0 * around  # they show inside the hem too
    rows = np.array((TOPSTITCH, *CHANNEL, LENGTH - HEM), np.float32)
    from_row = level - rows[abs(level[:, :1] - rows).argmin(axis=1), None]
    from_column = np.where(level < CHANNEL[0], from_side(around) - TOPSTITCH, _SIZE)
    upright = abs(from_column) < abs(from_row)
    phase = np.where(upright, up / _STITCH % 1, around / _STITCH % 1) - 0.5
    aside = (np.where(upright, from_column, from_row) + 0.09 * waver + 0.22 * phase) / _STITCH_HALF_WIDTH
    thread = np.sqrt(np.maximum(1 - aside**2 - np.square(4.84 * phase**2), 0))
    dent = 1 / (1 + np.square(0.4 * aside**2)) * (0.25 + 3 * phase**2)
    return thread * (1 + 0.12 * np.sin(26 * phase + 2.5 * aside)), dent
