"""The window's shadows: a patch on the table for each body, and a ribbon along the cord."""

from collections.abc import Container, Mapping

import numpy as np
from panda3d.core import NodePath

from kluster3d.look.solids import grid_faces, unit
from kluster3d.model.geometry import Floats, Pose
from kluster3d.render.raster.casters import Caster
from kluster3d.render.raster.layers import Layer, keep, lay_flat
from kluster3d.render.raster.nodes import mesh_node, polygon_node, uniform
from kluster3d.render.raster.resting import CORD
from kluster3d.render.raster.shaders import program

_RIBBON_STEP = 3  # points of the cord's line


class ShadowDecals:
    def __init__(self, parent: NodePath, tier: int) -> None:
        self._patches = parent.attach_new_node("shadows")
        self._ribbon = parent.attach_new_node("cord's shadow")
        for node, shader in ((self._patches, "shadow"), (self._ribbon, "cord_shadow")):
            node.set_shader(program(shader, tier=tier))
            node.set_two_sided(True)
            lay_flat(node, Layer.GROUND_SHADOWS)
        self._decals: dict[Caster, _Decal] = {}

    def lay_cord(self, line: Floats) -> None:
        self._ribbon.node().remove_all_children()
        if not len(line):
            return
        line = line[::_RIBBON_STEP]
        ways = unit(np.roll(line, -1, axis=0) - np.roll(line, 1, axis=0))
        rings = np.arange(len(line) + 1).repeat(2) % len(line)
        across = np.column_stack([-ways[rings, 1], ways[rings, 0], np.tile((-1, 1), len(line) + 1)])
        mesh_node(line[rings], across, grid_faces(len(line) + 1, 2)).reparent_to(self._ribbon)

    def cast(self, casters: Mapping[Caster, Pose]) -> None:
        for gone in self._decals.keys() - casters.keys():
            self._decals.pop(gone).node.remove_node()
        for caster, pose in casters.items():
            if caster not in self._decals:
                self._decals[caster] = _Decal(self._patches, caster)
            self._decals[caster].follow(pose)

    def keep(self, resting: Container[object]) -> None:
        keep(self._ribbon, CORD in resting)
        for caster, decal in self._decals.items():
            keep(decal.node, caster in resting)


class _Decal:
    def __init__(self, parent: NodePath, caster: Caster) -> None:
        self.node = polygon_node(8)
        self._caster = caster
        self.node.reparent_to(parent)
        self._ball = uniform(self.node, "ball", 4)
        self._to_sphere = uniform(self.node, "to_sphere", 4, 4)
        self._ball[3] = caster.ellipsoid[2].max()
        self.node.set_shader_input("squareness", 1.0 if caster.square_edged else 0.0)
        self._pose: Pose | None = None

    def follow(self, pose: Pose) -> None:
        if pose != self._pose:
            self._pose = pose
            self._ball[:3], self._to_sphere[:] = self._caster.placed(pose)
