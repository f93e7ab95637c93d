"""The overlay's signs on the table."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum

from panda3d.core import NodePath

from kluster3d.look.description import Tint
from kluster3d.model.geometry import MM, Vec2, Vec3
from kluster3d.render.raster.layers import Layer, lay_flat, put_in
from kluster3d.render.raster.nodes import polygon_node
from kluster3d.render.raster.shaders import program


class Sign(IntEnum):
    """As numbered in mark.frag."""

    RING = 0
    DASHED = 1
    CROSS = 2
    PINCH = 3
    ARROW = 4
    HALO = 5
    NORTH = 6
    SOUTH = 7


@dataclass(frozen=True)
class Mark:
    sign: Sign
    at: Vec2
    radius: float
    tint: Tint
    heading: float = 0.0
    line: float = 0.8 * MM
    is_on_top: bool = False  # no hand or stone hides it, and it has a dark outline

    @property
    def rim(self) -> list[Vec3]:
        """Gives the four points of the table that are its radius away, along the axes."""
        x, y = self.at
        return [
            (x + dx * self.radius, y + dy * self.radius, 0.0) for dx, dy in ((1, 0), (0, 1), (-1, 0), (0, -1))
        ]


class MarksView:
    def __init__(self, parent: NodePath) -> None:
        self._root = parent.attach_new_node("marks")
        self._root.set_shader(program("mark"))
        lay_flat(self._root, Layer.MARKS)
        self._marks: Sequence[Mark] = []

    def show(self, marks: Sequence[Mark]) -> bool:
        """Returns whether anything changed."""
        if list(marks) == self._marks:
            return False
        self._marks = list(marks)
        while self._root.get_num_children() < len(marks):
            polygon_node(8).reparent_to(self._root)
        for index, node in enumerate(self._root.get_children()):
            if index >= len(marks):
                node.hide()
                continue
            mark = marks[index]
            style = (float(mark.sign), mark.line / 2 / mark.radius, 1.0 if mark.is_on_top else 0.0)
            put_in(node, Layer.STROKES if mark.is_on_top else Layer.MARKS)
            node.set_depth_test(not mark.is_on_top)  # against stones that are already in the kept picture
            node.set_shader_inputs(place=(*mark.at, mark.radius, mark.heading), tint=mark.tint, style=style)
            node.show()
        return True
