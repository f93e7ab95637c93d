"""How the table's plane appears in a photograph."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np
from numpy.typing import NDArray
from PIL import Image
from skimage.transform import warp

from kluster3d.model.geometry import Floats

_UNDISTORTING_STEPS = 6


@dataclass(frozen=True, eq=False)
class Perspective:
    """Pixels count from the top left corner. The table is in millimetres, and is seen from above."""

    # It leads from the table to the picture, whose middle is 0 and whose corners lie at a distance of 1.
    homography: Floats
    size: tuple[int, int]
    distortion: float = 0.0  # of the lens: a corner lies so much further out than it should

    @classmethod
    def from_above(cls, size: tuple[int, int], width_mm: float) -> Self:
        """Return the view of a camera that looks straight down, and whose longer side spans that much."""
        scale = max(size) / width_mm / _half_diagonal(size)
        return cls(np.diag([scale, -scale, 1]), size)

    def pixels(self, points_mm: Floats) -> Floats:
        ideal = _projected(self.homography, points_mm)
        radii = np.minimum((ideal**2).sum(axis=-1, keepdims=True), 2)
        return np.asarray(
            ideal * (1 + self.distortion * radii) * _half_diagonal(self.size) + np.divide(self.size, 2)
        )

    def on_table(self, pixels: Floats) -> Floats:
        seen = centred(pixels, self.size)
        ideal: Floats = seen
        for _ in range(_UNDISTORTING_STEPS):
            ideal = np.asarray(seen / (1 + self.distortion * (ideal**2).sum(axis=-1, keepdims=True)))
        return _projected(np.asarray(np.linalg.inv(self.homography)), ideal)

    def moved(self, origin_mm: Floats, angle: float = 0.0, scale: float = 1.0) -> Self:
        """Return the same view of a table whose axes begin there, are turned so, and have units so long."""
        x, y = scale * np.cos(angle), scale * np.sin(angle)
        change = np.array([(x, -y, origin_mm[0]), (y, x, origin_mm[1]), (0, 0, 1)])
        return replace(self, homography=self.homography @ change)

    def upright(self) -> Self:
        """Return the view of a table whose origin is in the picture's middle, with x to the right."""
        middle, right = self.on_table(np.divide(self.size, 2) + np.array([(0, 0), (1, 0)]))
        return self.moved(middle, float(np.arctan2(*(right - middle)[::-1])))

    def view(self, photo: Image.Image, half_size_mm: Floats, pixels_a_mm: float) -> NDArray[np.uint8]:
        """Return the table round the origin as it looks from straight above."""
        across, down = (
            (np.arange(round(2 * half * pixels_a_mm)) + 0.5) / pixels_a_mm - half for half in half_size_mm
        )
        origin, beside = self.pixels(np.array([(0, 0), (1 / pixels_a_mm, 0)]))
        # Shrinking first does what sampling alone would not: it averages the noise away.
        shrunk = max(1.0, 0.75 * float(np.hypot(*(beside - origin))))
        small = photo.resize(
            (round(photo.width / shrunk), round(photo.height / shrunk)), Image.Resampling.LANCZOS
        )
        places = self.pixels(np.dstack(np.meshgrid(across, -down))) * np.divide(small.size, photo.size) - 0.5
        rows_and_columns = np.moveaxis(places[..., ::-1], 2, 0)
        planes = [
            warp(np.asarray(plane), rows_and_columns, mode="edge", order=1, preserve_range=True)
            for plane in small.split()
        ]
        return np.dstack(planes).astype(np.uint8)


def centred(pixels: Floats, size: tuple[int, int]) -> Floats:
    return np.asarray((pixels - np.divide(size, 2)) / _half_diagonal(size))


def _half_diagonal(size: tuple[int, int]) -> float:
    return float(np.hypot(*size) / 2)


def _projected(homography: Floats, points: Floats) -> Floats:
    mapped = points @ homography[:, :2].T + homography[:, 2]
    return np.asarray(mapped[..., :2] / mapped[..., 2:])
