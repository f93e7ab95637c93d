"""Paints on a finished picture."""

import numpy as np
from PIL import Image

from kluster3d.render.tone_mapping import Pixels

_ROWS_AT_ONCE = 256


def paint(pixels: Pixels, layer: Image.Image, x: float = 0, y: float = 0, opacity: float = 1) -> None:
    """Lay a picture with straight alpha over another. What lies outside that is left out."""
    left = round(x)
    top = round(y)
    white = np.iinfo(pixels.dtype).max
    over = np.asarray(layer)[max(0, -top) :, max(0, -left) :]
    area = pixels[max(0, top) :, max(0, left) :][: len(over), : over.shape[1]]
    for row in range(0, len(area), _ROWS_AT_ONCE):
        band = area[row : row + _ROWS_AT_ONCE]
        colours = over[row : row + len(band), : band.shape[1]]
        touched = colours[..., 3] > 0
        paints = colours[touched] / np.float32(255)
        under = band[touched] / np.float32(white)
        cover = paints[:, 3:] * opacity
        kept = (under[:, 3:] if pixels.shape[2] == 4 else 1) * (1 - cover)
        mixed = np.hstack([(under[:, :3] * kept + cover * paints[:, :3]) / (kept + cover), kept + cover])
        band[touched] = np.rint(mixed[:, : pixels.shape[2]] * white)
