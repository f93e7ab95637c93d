"""Reads a room's panorama: its light, as the middle of the table top sees it.

Row 0 is the zenith, and the column at u in 0..1 looks along the bearing (u − 0.5)·2π from +y towards +x.
A panorama is stored as two pictures. A JPEG has the light up to white, and a lossless map has the gain by
which each pixel goes beyond white. `models/rooms/maker` makes them.
"""

from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from kluster3d.model.display import RoomName
from kluster3d.runtime.assets import asset_folder

Radiance = NDArray[np.float32]

GAMMA = 2.4  # of the JPEG
STEPS_PER_STOP = 20  # in the map of gains
GAINS = np.exp2(np.arange(256, dtype=np.float32) / STEPS_PER_STOP)  # for each byte of the map

_LIGHTS = (np.arange(256, dtype=np.float32) / 255) ** GAMMA  # for each byte of the JPEG


@cache
def panorama(name: RoomName, sharp: bool) -> Radiance:
    """Give a room's linear light, read-only and twice as wide as high. A level white table gets 1 from it."""
    light = read_panorama(asset_folder("models") / "rooms" / panorama_stem(name, sharp))
    light.flags.writeable = False
    return light


def panorama_stem(name: RoomName, sharp: bool) -> str:
    """Give the name that a panorama's two files share, without a suffix."""
    return f"{name}-sharp" if sharp else name


def read_panorama(stem: Path) -> Radiance:
    with Image.open(stem.with_suffix(".jpg")) as colours, Image.open(stem.with_suffix(".png")) as gains:
        light: Radiance = _LIGHTS[np.asarray(colours)]
        steps = np.asarray(gains)
    bright = np.nonzero(steps)
    light[bright] *= GAINS[steps[bright], None]
    return light
