"""Arrays into Panda's textures. Their first row lies at v = 0."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray
from panda3d.core import PTA_uchar, SamplerState, Texture

from kluster3d.model.geometry import Floats


def texture(pixels: NDArray[Any], smooth: bool = True, tiled: bool = False) -> Texture:
    """From bytes, either one to a pixel or red, green, blue and alpha. A tiled one has mipmaps."""
    made = Texture()
    coloured = pixels.ndim == 3
    layout = Texture.F_rgba8 if coloured else Texture.F_red
    made.setup_2d_texture(pixels.shape[1], pixels.shape[0], Texture.T_unsigned_byte, layout)
    stored = pixels.copy()
    if coloured:  # Panda keeps blue first, and its own conversion is many times slower
        stored[..., 0] = pixels[..., 2]
        stored[..., 2] = pixels[..., 0]
    made.set_ram_image(stored.tobytes())
    made.magfilter = SamplerState.FT_linear if smooth else SamplerState.FT_nearest
    made.minfilter = SamplerState.FT_linear_mipmap_linear if tiled else made.magfilter
    made.wrap_u = made.wrap_v = SamplerState.WM_repeat if tiled else SamplerState.WM_clamp
    return made


def light_texture(levels: Sequence[Floats]) -> Texture:
    """From linear colour of any brightness. The driver makes the mipmaps unless they are all given."""
    made = Texture()
    (height, width) = levels[0].shape[:2]
    made.setup_2d_texture(width, height, Texture.T_half_float, Texture.F_rgba16)
    for level, light in enumerate(levels):
        image = PTA_uchar()
        image.set_data(light.astype(np.float16)[..., [2, 1, 0, 0]].tobytes())
        made.set_ram_mipmap_image(level, image)
    made.minfilter = SamplerState.FT_linear_mipmap_linear
    made.magfilter = SamplerState.FT_linear
    made.wrap_u = made.wrap_v = SamplerState.WM_clamp
    return made
