"""Out of focus, a highlight comes out as one dot for each pass. This smooths the dots into a disc."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from kluster3d.runtime.compiled import compiled

WIDEST_GAP = 7.0  # pixels
_TAPS = np.sqrt((np.arange(12) + 0.5) / 12) * np.exp(2.399963j * np.arange(12))


def smooth_bokeh(light: NDArray[Any]) -> NDArray[Any]:
    """The fourth channel comes as the gap between dots, and leaves as full coverage."""
    result = np.empty(light.shape, np.float32)
    _smooth(light, _TAPS.real.astype(np.float32), _TAPS.imag.astype(np.float32), result)
    return result


@compiled
def _smooth(light: NDArray[Any], across: NDArray[Any], down: NDArray[Any], result: NDArray[Any]) -> None:
    height, width = light.shape[:2]
    for y in range(height):
        for x in range(width):
            gap = min(light[y, x, 3], WIDEST_GAP)
            red = light[y, x, 0]
            green = light[y, x, 1]
            blue = light[y, x, 2]
            total = 1.0
            for tap in range(len(across) if gap > 0.7 else 0):
                row = min(max(int(y + 0.5 + down[tap] * gap), 0), height - 1)
                column = min(max(int(x + 0.5 + across[tap] * gap), 0), width - 1)
                weight = min(light[row, column, 3] / gap, 1.0)  # what is sharp must not bleed
                red += light[row, column, 0] * weight
                green += light[row, column, 1] * weight
                blue += light[row, column, 2] * weight
                total += weight
            result[y, x, 0] = red / total
            result[y, x, 1] = green / total
            result[y, x, 2] = blue / total
            result[y, x, 3] = 1
