"""Keeps the textures of each material, for as long as the material itself is kept."""

import gc
from weakref import WeakKeyDictionary

from panda3d.core import GraphicsOutput, Texture

from kluster3d.look.materials import Material
from kluster3d.render.raster.textures import texture

_textures: WeakKeyDictionary[Material, dict[str, Texture]] = WeakKeyDictionary()


def material_maps(material: Material) -> dict[str, Texture]:
    if material not in _textures:
        maps = {"colour_map": material.colour_map, "relief_map": material.relief_map}
        _textures[material] = {name: texture(t, tiled=True) for name, t in maps.items() if t is not None}
    return _textures[material]


def drop_spare_texels(host: GraphicsOutput) -> None:
    """Drop Panda's copy of each texture that the host's driver already has.

    No other window can draw such a texture, so call `forget_textures` when the host is done.
    """
    context = host.get_gsg().get_prepared_objects()
    for maps in _textures.values():
        for image in maps.values():
            if not image.was_image_modified(context):
                image.clear_ram_image()


def forget_textures() -> None:
    """Let go of all textures. They are made again from their materials when a new node needs them."""
    _textures.clear()
    gc.collect()  # The nodes of a closed renderer refer to each other, and hold their textures until then.
