"""How a logo is printed: on a plate where it would be lost, or in a single ink."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageColor, ImageOps
from scipy import ndimage

from kluster3d.look.colours import linear, linear_colour

_LUMINANCE = (0.2126, 0.7152, 0.0722)
_PLATES = "#FFFFFF", "#16161A"
_SAMPLE_SIDE = 400  # pixels
_SEEN_CONTRAST = 1.8
_SEEN_HUE = 160  # of 255, in any one channel, as yellow differs from white
_SEEN_SHARE = 0.03  # of a shape, such as the letters on a badge
_MOST_LOST = 0.15  # of a logo
_OTHER_TONE = (0.12, 0.24)  # the differences in lightness over which the ink gives out
_INKED_SIDE = 1200  # pixels


def plate_for(logo: Image.Image, ground: str) -> str | None:
    """Return the colour of the plate that a logo needs on that ground, or None if it reads as it is."""
    pixels = np.asarray(ImageOps.contain(logo, (_SAMPLE_SIDE, _SAMPLE_SIDE)))
    shapes, count = ndimage.label(pixels[..., 3] > 127)
    if not count:
        return None
    numbers = np.arange(1, count + 1)
    # By outline rather than by area, so that a large symbol does not outweigh a thin name.
    weights = np.sqrt(np.bincount(shapes.ravel())[1:])
    own = _luminances(pixels) + 0.05

    def lost_on(colour: str) -> float:
        other = np.dot(linear_colour(colour), _LUMINANCE) + 0.05
        is_seen = np.maximum(own / other, other / own) > _SEEN_CONTRAST
        is_seen |= abs(pixels[..., :3] - np.array(ImageColor.getrgb(colour))).max(axis=2) > _SEEN_HUE
        return float(weights @ (ndimage.mean(is_seen, shapes, numbers) < _SEEN_SHARE) / weights.sum())

    best = min(_PLATES, key=lost_on)
    return best if lost_on(ground) > lost_on(best) + _MOST_LOST else None


def in_one_ink(logo: Image.Image, ink: str) -> Image.Image:
    """Return a logo in one ink. A mark that stands out from the shape that it lies on is left bare."""
    pixels = np.asarray(ImageOps.contain(logo, (_INKED_SIDE, _INKED_SIDE)))
    lightness = np.sqrt(_luminances(pixels))
    alpha = pixels[..., 3] / 255
    is_solid = alpha > 0.5
    shapes, count = ndimage.label(is_solid)
    rims = shapes * ~ndimage.binary_erosion(is_solid)
    rim_tones = np.array([np.nan, *ndimage.median(lightness, rims, np.arange(1, count + 1))])
    stands_out = np.interp(np.nan_to_num(abs(lightness - rim_tones[shapes])), _OTHER_TONE, (0, 1))
    # A picture with no clear ground has the colour of its rim for one.
    cover = stands_out if is_solid.all() and stands_out.any() else alpha * (1 - stands_out)
    inked = Image.new("RGBA", pixels.shape[1::-1], ink)
    inked.putalpha(Image.fromarray(np.rint(255 * cover).astype(np.uint8)))
    return inked


def _luminances(pixels: NDArray[Any]) -> NDArray[Any]:
    return np.asarray(linear(pixels[..., :3] / 255) @ _LUMINANCE)
