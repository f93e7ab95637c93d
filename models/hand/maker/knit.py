"""Makes the sleeve's maps: a tile of stitches, and the shade of the whole."""

import numpy as np
from scipy import ndimage

from kluster3d.look.hands.store import KNIT_REPEATS
from kluster3d.look.materials import Texels, colour_map, relief_map, slopes_of
from kluster3d.look.noise import Noise
from models.hand.maker import sleeve
from models.hand.maker.shapes import bell, mix, step

WALES = round(3 * sleeve.RIBS / KNIT_REPEATS[0])  # in a tile
COURSES = 14
_TILE = (28.0, (sleeve.END - sleeve.START) / KNIT_REPEATS[1])


def stitch_planes(side: int) -> Texels:
    """Give the slopes and openness of stocking stitch, which has columns of Vs with two slanting legs."""
    noise = Noise(1, _TILE, side)
    v, u = (np.indices((side, side)) + 0.5) / side
    wale = u * WALES + 0.5 + 0.045 * noise(9, 14) + 0.02 * noise(3, 3)
    course = v * COURSES + 0.09 * noise(16, 5) + 0.04 * noise(3, 3)
    across = abs(wale % 1 - 0.5)
    height = np.zeros((side, side))
    for neighbour in (-1, 0, 1):
        along = course % 1 - 0.5 + neighbour
        off = (across - 0.24 - 0.2 * along) / 0.23
        leg = np.sqrt(np.maximum(1 - off**2 - (along / 1.05) ** 2, 0))
        plies = 0.07 * np.cos(9 * along - 2.5 * off)
        height = np.maximum(height, leg * (1 + plies))
    height = ndimage.gaussian_filter(height, 1.5, mode="wrap") * (1 + 0.07 * noise(4, 5))
    fibres = noise(0.35, 1.6) + 0.6 * noise(1.2, 0.35)
    slopes = slopes_of(0.42 * height + 0.014 * fibres, (_TILE[0] / side, _TILE[1] / side))
    openness = mix(0.4, 0.95, step(0.05, 0.95, height)) * (1 + 0.04 * fibres)
    return np.moveaxis(relief_map(slopes, openness)[..., :3], 2, 0)


def shade_planes(side: int) -> Texels:
    """Give the sleeve's shade: the flecks of its yarn, the cuff's furrows, the seam and the folds."""
    noise = Noise(2, (250, sleeve.END - sleeve.START), side)
    v, u = (np.indices((side, side)) + 0.5) / side
    behind = mix(sleeve.START, sleeve.END, v)
    angle = 2 * np.pi * u
    folds = sleeve.folds(behind, angle)
    hollow = ndimage.gaussian_filter(folds, (12, 25), mode="wrap") - folds
    shade = 0.8 * np.exp(
        0.11 * noise(14, 3.5) + 0.08 * noise(4, 4) + 0.03 * noise(200, 6) + 0.03 * noise(60, 90)
    )
    shade *= (1 - 0.62 * sleeve.furrows(behind, angle)) * np.where(behind < sleeve.CUFF_ENDS, 1.12, 1)
    shade *= mix(1, 0.7, step(-0.5, 3, hollow)) * (1 - 0.3 * bell(behind - sleeve.CUFF_ENDS - 1, 1.5))
    shade *= 1 - 0.5 * bell(np.minimum(u, 1 - u), 0.005)
    return colour_map(shade[..., None])[None, ..., 0]
