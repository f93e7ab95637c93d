"""From linear light to the pixels of a file."""

from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from kluster3d.look.colours import srgb
from kluster3d.look.optics import Size
from kluster3d.model.geometry import Floats
from kluster3d.render.tone_curve import GAIN, KNEE, TOE, WASH
from kluster3d.runtime.compiled import compiled

Pixels = NDArray[Any]  # sRGB of 8 or 16 bits, rows from the top; with straight alpha if transparent
LinearImage = NDArray[np.float32]  # light as it was gathered, rows from the top
_HAZE = 0.12  # Round a product, shadows fainter than this die away, or its white would look soiled.
_STEPS = 1 << 14
VIGNETTE = 0.26  # a lens loses light towards its corners; an even picture looks drawn


@dataclass(frozen=True)
class Finish:
    exposure_ev: float = 0.0
    backdrop: tuple[int, ...] | None = None  # sRGB
    transparent: bool = False
    shadow: bool = True  # on a backdrop or a cut-out
    clean_rim: float = 0.0  # the share of the shorter side in which shadows fade out towards the edge


def blank_pixels(size: Size, finish: Finish, bits: int) -> Pixels:
    """Return a black picture, which is clear if the finish is transparent."""
    width, height = size
    channels = 4 if finish.transparent else 3
    return np.zeros((height, width, channels), np.uint8 if bits == 8 else np.uint16)


def tone_map(
    light: NDArray[Any],
    shade: NDArray[Any] | None,
    finish: Finish,
    corner: tuple[int, int],
    whole: tuple[int, int],
    bits: int = 8,
) -> Pixels:
    """Return the pixels of the part from `corner` of a picture of the size `whole`.

    `light` is premultiplied by its coverage. `shade` is the light on a backdrop.
    """
    pixels = blank_pixels((light.shape[1], light.shape[0]), finish, bits)
    backdrop = np.array(finish.backdrop or (0, 0, 0)) / 255
    shade = np.ones((1, 1, 4), np.float32) if shade is None or not finish.shadow else shade
    if finish.clean_rim and len(shade) > 1:
        down, across = (np.arange(light.shape[k], dtype=np.float32) + corner[1 - k] for k in (0, 1))
        inside = np.minimum.outer(
            np.minimum(down, whole[1] - 1 - down), np.minimum(across, whole[0] - 1 - across)
        )
        kept = np.clip(inside / (finish.clean_rim * min(whole)), 0, 1)[..., None]
        shadow = 1 - shade
        shadow *= (1 + _HAZE) * shadow / (shadow + _HAZE)
        shade = 1 - shadow * kept * kept * (3 - 2 * kept)
    vignette = 0.0 if finish.backdrop or finish.transparent else VIGNETTE
    gain = GAIN * 2**finish.exposure_ev * (1 + vignette / 3) ** 2  # as bright on average
    lens = whole[0] / 2, whole[1] / 2, 4 * vignette / (whole[0] ** 2 + whole[1] ** 2)
    _tone_map(light, shade, gain, lens, backdrop, _curve(), *corner, 2**bits - 1, pixels)
    return pixels


@cache
def _curve() -> Floats:
    return srgb(np.linspace(0, 1, _STEPS + 1))


@compiled
def _encoded(value: float, curve: Floats) -> float:
    at = min(max(value, 0.0), 1.0) * _STEPS
    step = min(int(at), _STEPS - 1)
    return float(curve[step] + (curve[step + 1] - curve[step]) * (at - step))


@compiled
def _tone_map(
    light: NDArray[Any],
    shade: NDArray[Any],
    gain: float,
    lens: tuple[float, float, float],
    backdrop: Floats,
    curve: Floats,
    left: int,
    top: int,
    white: int,
    pixels: Pixels,
) -> None:
    """Edges are blended after the tone curve, as a browser would blend them, so that they have no fringe."""
    cut_out = pixels.shape[2] == 4
    for y in range(len(light)):
        for x in range(light.shape[1]):
            cover = min(light[y, x, 3], 1.0)
            shading = shade[y % shade.shape[0], x % shade.shape[1]]
            off_axis = lens[2] * ((x + left - lens[0]) ** 2 + (y + top - lens[1]) ** 2)
            scale = gain / (1 + off_axis) ** 2 / cover if cover > 0 else 0.0
            peak = max(light[y, x, 0], light[y, x, 1], light[y, x, 2]) * scale
            over = max(peak - KNEE, 0.0)
            bent = peak - over + over * (1 - KNEE) / (over + 1 - KNEE)
            washed = 1 - 1 / (1 + WASH * (peak - bent))
            shadow = 1 - _encoded(shading[1], curve)
            alpha = cover + (1 - cover) * shadow if cut_out else 1.0
            # Less than half a step either way, so that a flat colour stays exact.
            dither = (((x + left) * 0.7548777 + (y + top) * 0.5698403) % 1 - 0.5) * 0.9
            for c in range(3):
                value = light[y, x, c] * scale * (bent / peak if peak > 0 else 0.0)
                value = value * value / (value + TOE) * (1 + TOE)
                shown = _encoded(value + (bent - value) * washed, curve) * cover
                shown += backdrop[c] * _encoded(shading[c], curve) * (1 - cover) if cover < 1 else 0.0
                pixels[y, x, c] = int(min(shown / alpha, 1.0) * white + 0.5 + dither) if alpha > 0 else 0
            if cut_out:
                pixels[y, x, 3] = int(alpha * white + 0.5)
