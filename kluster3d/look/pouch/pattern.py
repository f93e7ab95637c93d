"""How the pouch is cut and sewn, in millimetres of flat cloth.

It is a tube, closed at the bottom. A place on it is so far up from the bottom seam, and so far round from
the side seam at +y, first over the upper panel. At the mouth the cloth turns in, and `up` runs on inside.
"""

import numpy as np

from kluster3d.model.geometry import Floats

LENGTH = 120.0
WIDTH = 84.0
CHANNEL = 93.0, 102.0  # between these two rows of stitches runs the drawstring
HEM = 4.0
TOPSTITCH = 3.0  # from the mouth, and from a seam, to its row of stitches
PRINT_AREA = (22.0, 25.0), (81.0, 71.0)  # two corners, each up and round
CELL = 1.5  # of the grid on which it is draped


def from_side(around: Floats) -> Floats:
    """The distance to the nearer side seam."""
    return np.asarray(WIDTH / 2 - abs(around % WIDTH - WIDTH / 2))
