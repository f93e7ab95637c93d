"""Draws the aids: lines in the air or on the table, and the danger map."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from panda3d.core import GeomVertexFormat, NodePath

from kluster3d.look.solids import grid_faces
from kluster3d.model.geometry import Floats, Vec2
from kluster3d.render.raster.layers import Layer, keep, lay_flat, put_in
from kluster3d.render.raster.nodes import packed_node, polygon_node, show_if
from kluster3d.render.raster.shaders import program
from kluster3d.render.raster.textures import texture

_VERTEX = np.dtype([("point", "f4", 3), ("way", "f4", 3), ("tint", "u1", 4)])
_PIXEL = 0.00067  # rad, in a window 720 high


@dataclass(frozen=True, eq=False)
class Strokes:
    segments: Floats  # two ends each
    tints: Floats  # one each
    width: float = 1.3  # in such pixels


@dataclass(frozen=True, eq=False)
class Chart:
    origin: Vec2  # the middle of the first cell
    pitch: float
    levels: Floats  # three a cell, from 0 to 1, as danger.frag reads them


class DiagramsView:
    def __init__(self, parent: NodePath) -> None:
        self._lines = parent.attach_new_node("strokes")
        self._lines.set_shader(program("stroke"))
        put_in(self._lines, Layer.STROKES, blended=True)
        self._lines.set_depth_write(False)
        self._lines.set_two_sided(True)
        self._map = polygon_node(4)
        self._map.reparent_to(parent)
        self._map.set_shader(program("danger"))
        self._map.stash()
        lay_flat(self._map, Layer.CHART)
        keep(self._map)
        self._drawn: dict[Strokes, NodePath] = {}
        self._chart: Chart | None = None

    def show(self, strokes: Sequence[Strokes], chart: Chart | None) -> bool:
        """Returns whether anything changed."""
        changed = set(strokes) != self._drawn.keys() or chart is not self._chart
        for stale in self._drawn.keys() - set(strokes):
            self._drawn.pop(stale).remove_node()
        for fresh in set(strokes) - self._drawn.keys():
            self._drawn[fresh] = _lines_node(fresh)
            self._drawn[fresh].reparent_to(self._lines)
        if chart and chart is not self._chart:
            cells = np.array(chart.levels.shape[1::-1])
            picture = texture((np.pad(chart.levels, ((0, 0), (0, 0), (0, 1))) * 255).round().astype(np.uint8))
            middle = chart.origin + (cells - 1) * chart.pitch / 2
            half_size = cells * chart.pitch / 2
            self._map.set_shader_inputs(chart=picture, area=(*middle.tolist(), *half_size.tolist()))
        show_if(self._map, bool(chart))
        self._chart = chart
        return changed


def _lines_node(strokes: Strokes) -> NodePath:
    ways = strokes.segments[:, 1] - strokes.segments[:, 0]
    ways *= strokes.width * _PIXEL / 2 / (np.linalg.norm(ways, axis=1, keepdims=True) + 1e-12)
    corners = np.zeros((len(ways), 2, 2), _VERTEX)  # segment, end, edge
    corners["point"] = strokes.segments[:, :, None]
    corners["tint"] = (strokes.tints * 255)[:, None, None]
    corners["way"] = np.stack([ways, -ways], axis=1)[:, None]
    faces = 4 * np.arange(len(ways))[:, None, None] + grid_faces(2, 2)
    return packed_node(GeomVertexFormat.get_v3n3c4(), faces, corners.tobytes())
