"""Draws the bodies of the players who sit across the table."""

from collections.abc import Container, Hashable, Sequence
from math import cos, radians, sin

import numpy as np
from panda3d.core import LQuaternion, NodePath

from kluster3d.look.hands.look import HandLook
from kluster3d.look.people.body import ShownBody, body_parts, shadow_hulls
from kluster3d.look.solids import Detail
from kluster3d.model.geometry import Floats, Pose
from kluster3d.render.raster.casters import Caster
from kluster3d.render.raster.layers import Layer, keep
from kluster3d.render.raster.nodes import show_if
from kluster3d.render.raster.part_nodes import PartsNode, Pass

_IN_THE_WAY_WITHIN = radians(55)  # of a seat's bearing, an eye would look through that player
_OVERHEAD = 0.12  # An eye this near the table's axis is behind nobody.


class BodiesNode:
    def __init__(self, parent: NodePath, tier: int, table_half_size: float) -> None:
        self._root = parent.attach_new_node("bodies")
        self._tier = tier
        self._table_half_size = table_half_size
        self._bodies: dict[tuple[HandLook, float], _BodyNode] = {}
        self._shown: list[ShownBody] = []

    @property
    def casters(self) -> dict[Caster, Pose]:
        return {caster: body.pose for body in self._bodies.values() for caster in body.casters}

    def show(self, bodies: Sequence[ShownBody], eye: Floats, detail: Detail) -> bool:
        """Show the bodies that are not in the eye's way, and return whether anything changed."""
        shown = [body for body in bodies if not _is_in_the_way(body, eye)]
        if shown == self._shown:
            return False
        self._shown = shown
        unused = self._bodies
        self._bodies = {}
        for body in shown:
            key = body.look, body.bearing
            node = unused.pop(key, None) or _BodyNode(self._root, body.look, self._tier, detail)
            node.move(body.pose(self._table_half_size))
            self._bodies[key] = node
        for node in unused.values():
            node.root.remove_node()
        return True

    def show_torsos(self, shown: bool) -> None:
        """They lie beyond the table's edge. With that out of view, the table has no depth to hide them by."""
        for body in self._bodies.values():
            show_if(body.torso, shown)

    def keep(self, resting: Container[Hashable]) -> None:
        for body in self._bodies.values():
            keep(body.root, all(caster in resting for caster in body.casters))


class _BodyNode:
    def __init__(self, parent: NodePath, look: HandLook, tier: int, detail: Detail) -> None:
        self.root = parent.attach_new_node("body")
        torso = PartsNode(self.root, Pass(Layer.PROPS, tier, headless=True))
        arm = PartsNode(self.root, Pass(Layer.PROPS, tier, headless=True))
        parts = body_parts(look, detail)
        torso.show(parts[:1])
        arm.show(parts[1:])
        self.torso = torso.root
        self.casters = [Caster(hull) for hull in shadow_hulls(look)]
        self.pose = Pose((0.0, 0.0, 0.0), (0.0, 0.0, 0.0, 1.0))

    def move(self, pose: Pose) -> None:
        self.pose = pose
        x, y, z, w = pose.orientation
        self.root.set_pos_quat(pose.position, LQuaternion(w, x, y, z))


def _is_in_the_way(body: ShownBody, eye: Floats) -> bool:
    from_axis = float(np.hypot(eye[0], eye[1]))
    towards_seat = float(eye[0] * cos(body.bearing) + eye[1] * sin(body.bearing))
    return from_axis > _OVERHEAD and towards_seat > from_axis * cos(_IN_THE_WAY_WITHIN)
