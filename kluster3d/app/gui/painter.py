"""Puts boxes, figures and lettering in the window, touching only what has changed since the last frame."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from panda3d.core import GraphicsOutput, NodePath, Texture, TransparencyAttrib
from PIL import Image, ImageDraw

from kluster3d.look.description import Tint
from kluster3d.model.geometry import Vec2
from kluster3d.render.raster.nodes import flat_layer, polygon_node
from kluster3d.render.raster.shaders import program
from kluster3d.render.raster.textures import texture
from kluster3d.view.lettering import raster

PixelRect = tuple[int, int, int, int]  # left, top, width, height


class RoundedRect(NamedTuple):
    pixels: PixelRect
    fill: Tint
    radius: float
    edge: Tint
    edge_width: float


class Line(NamedTuple):
    pixels: PixelRect
    text: str
    size: int
    bold: bool
    tint: Tint
    skipped: int = 0  # pixels of its start that have scrolled out of sight


class Backdrop(NamedTuple):
    pixels: PixelRect
    picture: Texture


class Figure(NamedTuple):
    pixels: PixelRect
    points: tuple[Vec2, ...]  # from its top left corner
    line_width: float  # 0 fills it
    tint: Tint


Item = RoundedRect | Line | Backdrop | Figure
_SHADER_KINDS = {RoundedRect: 0, Line: 1, Figure: 1, Backdrop: 2}
_FINER = 3


class Painter:
    def __init__(self, output: GraphicsOutput) -> None:
        region = output.make_display_region()
        region.set_sort(10)
        self._root = flat_layer(region)
        self._root.set_transparency(TransparencyAttrib.M_alpha)
        self._nodes: list[NodePath] = []
        self._shown: Sequence[Item] = []
        self._window_size = (0, 0)

    def paint(self, items: Sequence[Item], window_size: tuple[int, int]) -> bool:
        """Returns whether anything changed."""
        if items == self._shown and window_size == self._window_size:
            return False
        self._window_size = window_size
        self._root.set_shader_input("window_size", window_size)
        while len(self._nodes) < len(items):
            self._nodes.append(polygon_node(4))
            self._nodes[-1].reparent_to(self._root)
        for node in self._nodes[len(items) : len(self._shown)]:
            node.hide()
        for index, (node, item) in enumerate(zip(self._nodes, items, strict=False)):
            if index < len(self._shown) and item == self._shown[index]:
                continue
            node.show()
            node.set_shader(program("panel", kind=_SHADER_KINDS[type(item)]))
            if isinstance(item, Backdrop):
                node.set_shader_inputs(box=item.pixels, picture=item.picture)
            elif isinstance(item, Line):
                picture = _texture(item.text, item.size, item.bold, item.skipped, item.pixels[2])
                node.set_shader_inputs(box=item.pixels, fill=item.tint, picture=picture)
            elif isinstance(item, Figure):
                picture = _figure_texture(item.pixels[2:], item.points, item.line_width)
                node.set_shader_inputs(box=item.pixels, fill=item.tint, picture=picture)
            else:
                node.set_shader_inputs(
                    box=item.pixels, fill=item.fill, edge=item.edge, outline=(item.radius, item.edge_width)
                )
        self._shown = items
        return True


@lru_cache(maxsize=400)
def _texture(text: str, size: int, bold: bool, skipped: int, width: int) -> Texture:
    shown = raster(text, size, bold)[:, skipped : skipped + width]
    return texture(np.ascontiguousarray(shown), smooth=False)


@lru_cache(maxsize=64)
def _figure_texture(size: tuple[int, int], points: tuple[Vec2, ...], line_width: float) -> Texture:
    image = Image.new("L", (size[0] * _FINER, size[1] * _FINER))
    finer = [(x * _FINER, y * _FINER) for x, y in points]
    if line_width:
        ImageDraw.Draw(image).line(finer, 255, round(line_width * _FINER), "curve")
    else:
        ImageDraw.Draw(image).polygon(finer, 255)
    return texture(np.asarray(image.reduce(_FINER)), smooth=False)
