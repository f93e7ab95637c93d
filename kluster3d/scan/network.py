"""A small convolutional network says what lies at each spot of a table that is seen from above.

It takes one pixel to a millimetre, and answers for every second one. `models/finder/maker` trains it.
"""

from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.ndimage import uniform_filter
from scipy.special import expit

from kluster3d.model.tracing import USUAL_LENGTH_MM
from kluster3d.runtime.assets import asset_folder

Planes = NDArray[np.float32]  # rows, columns and channels

WEIGHTS_FILE = asset_folder("models") / "finder" / "finder.npz"
CELL_MM = 2
# Each layer has a kernel of 3×3. These are its stride, and how far apart the kernel's taps lie.
LAYERS = (1, 1), (2, 1), (1, 1), (1, 2), (1, 4), (1, 8), (1, 2), (1, 1)
_SURROUNDINGS_MM = 61
_DARKEST = 0.06


class Answers(NamedTuple):
    """Each has a value for every cell."""

    cord: Planes  # the chance that the cord's middle passes here, as the next is that of a stone's
    stone: Planes
    standing: Planes
    along: Planes  # the cosine of twice the angle at which a stone's length lies, as the next is the sine
    across: Planes
    length_mm: Planes


def features(view: NDArray[np.uint8]) -> Planes:
    """Return a picture's colours, and how they differ from their surroundings, which no lamp changes."""
    colours = view.astype(np.float32) / 255
    logs = np.log(colours + _DARKEST)
    around = uniform_filter(logs, (_SURROUNDINGS_MM, _SURROUNDINGS_MM, 1))
    return np.dstack([colours - 0.4, logs - around])


def answers_to(planes: Planes) -> Answers:
    """Return the network's answers to a picture's `features`."""
    weights = _weights()
    for layer, (stride, spread) in enumerate(LAYERS):
        found = np.maximum(
            _convolved(planes, weights[f"kernel{layer}"], stride, spread) + weights[f"bias{layer}"], 0
        )
        planes = planes + found if found.shape == planes.shape else found
    cord, stone, standing, along, across, length = np.moveaxis(
        planes @ weights["last"] + weights["last_bias"], 2, 0
    )
    return Answers(expit(cord), expit(stone), expit(standing), along, across, USUAL_LENGTH_MM * (1 + length))


@cache
def _weights() -> dict[str, Planes]:
    with np.load(WEIGHTS_FILE) as stored:
        return {name: values.astype(np.float32) for name, values in stored.items()}


def _convolved(planes: Planes, kernel: Planes, stride: int, spread: int) -> Planes:
    height, width, _ = planes.shape
    padded = np.pad(planes, ((spread, spread), (spread, spread), (0, 0)))
    taps = (
        padded[row * spread :, column * spread :][:height:stride, :width:stride] @ kernel[row, column]
        for row, column in np.ndindex(3, 3)
    )
    return np.asarray(sum(taps))
