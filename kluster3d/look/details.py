"""How finely each thing is drawn, by how large and how sharp the camera sees it."""

from dataclasses import dataclass
from typing import cast

import numpy as np

from kluster3d.look.optics import Optics
from kluster3d.look.solids import Detail
from kluster3d.model.geometry import Floats

# The pixels a millimetre from which details 1 and 2 are drawn.
STONE_STEPS = (3.0, 7.0)
CORD_STEPS = (0.5, 4.5)
POUCH_STEPS = (0.5, 3.0)
HAND_STEPS = (0.5, 2.5)


@dataclass(frozen=True)
class Details:
    optics: Optics
    least: Detail = 1
    most: Detail = 2

    def each(self, points: Floats, steps: tuple[float, float]) -> list[Detail]:
        levels = np.digitize(self.optics.pixels_a_mm(points), steps).clip(self.least, self.most)
        return cast(list[Detail], levels.tolist())

    def finest(self, points: Floats, steps: tuple[float, float]) -> Detail:
        return self.least if self.least == self.most else max(self.each(points, steps))
