"""Between the colours that people name and linear light."""

from functools import cache

import numpy as np
from PIL import ImageColor

from kluster3d.model.geometry import Floats, Vec3, vec3


def linear(encoded: Floats) -> Floats:
    return np.where(encoded < 0.04045, encoded / 12.92, ((encoded + 0.055) / 1.055) ** 2.4)


def srgb(light: Floats) -> Floats:
    return np.where(light < 0.0031308, light * 12.92, 1.055 * np.maximum(light, 0) ** (1 / 2.4) - 0.055)


@cache
def linear_colour(name: str) -> Vec3:
    return vec3(linear(np.array(ImageColor.getrgb(name)[:3]) / 255))
