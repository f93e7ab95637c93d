"""Random fields that repeat, from which textures are baked."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from kluster3d.model.geometry import Vec2

Field = NDArray[Any]


class Noise:
    def __init__(self, seed: int, tile_mm: Vec2, side: int = 2048) -> None:
        self.random = np.random.default_rng(seed)
        self._side = side
        self._across = np.fft.fftfreq(side, tile_mm[1] / side).astype(np.float32)[:, None]
        self._along = np.fft.rfftfreq(side, tile_mm[0] / side).astype(np.float32)
        shape = (side, side // 2 + 1, 2)
        self._white = self.random.standard_normal(shape, np.float32).view(np.complex64)[..., 0]

    def __call__(self, length_mm: float, width_mm: float) -> Field:
        """Blotches of about that size, with a standard deviation of 1."""
        keep = np.exp(-((self._along * length_mm) ** 2)) * np.exp(-((self._across * width_mm) ** 2))
        spectrum = np.roll(self._white, self.random.integers(self._side), axis=0) * np.where(
            keep > 1e-4, keep, 0
        )
        spectrum[0, 0] = 0
        field = np.fft.irfft2(spectrum)
        return np.asarray(field / field.std(), np.float32)


def enlarged(field: Field, side: int) -> Field:
    """A field that repeats, with more texels: smooth ones are far quicker to make small."""
    padded = Image.fromarray(np.pad(field, 2, "wrap"))
    box = (2, 2, len(field) + 2, len(field) + 2)
    return np.asarray(padded.resize((side, side), Image.Resampling.BICUBIC, box))


def scratches(seed: int, kinds: tuple[tuple[int, int], ...], curl: float) -> Field:
    """Each kind is a longest length in pixels, and a count."""
    random = np.random.default_rng(seed)
    side = 1024
    wear = np.zeros((side, side))
    for longest, count in kinds:
        start = random.uniform(0, side, (2, count, 1))
        heading = random.uniform(0, 2 * np.pi, (count, 1))
        run = random.uniform(0.2, 1, (count, 1)) * np.arange(longest)
        heading = heading + run * random.normal(0, curl, (count, 1))
        x, y = (start + run * np.array([np.cos(heading), np.sin(heading)])).astype(int) % side
        wear[y, x] = random.uniform(0.25, 1, (count, 1)) * np.sin(np.linspace(0.5, 2.6, longest))
    return wear
