"""Draws the table and the room, and gives every shader their light."""

from functools import lru_cache
from itertools import product
from math import pi

import numpy as np
from panda3d.core import ColorWriteAttrib, LMatrix4f, NodePath, SamplerState, Texture

from kluster3d.look.description import Scenery
from kluster3d.look.lighting import LAMPS, SKY_REACH, lamps_of, sky_maps
from kluster3d.look.materials import mean_colour, mean_roughness
from kluster3d.look.optics import Optics
from kluster3d.look.room import LEAST_BLUR, Room, dome_radiance
from kluster3d.look.solids import Detail
from kluster3d.look.table.surfaces import top_material, top_span
from kluster3d.render.raster.layers import Layer, keep, put_in
from kluster3d.render.raster.material_maps import material_maps
from kluster3d.render.raster.nodes import polygon_node, show_if, uniform
from kluster3d.render.raster.part_nodes import PartsNode, Pass, solid_node
from kluster3d.render.raster.shaders import STUDIO, program
from kluster3d.render.raster.textures import light_texture

_SKY_SIDES = 128, 256, 256, 512  # by tier
_TABLE_DETAILS: tuple[Detail, ...] = 0, 1, 1, 2
_WINDOW_BLUR = 0.016  # rad. The window's lens has no blur of its own
_ENDLESS = 60.0  # m
_MIRRORS_HANDS_UNDER = 0.2  # roughness


class Surroundings:
    def __init__(self, root: NodePath, scenery: Scenery, tier: int) -> None:
        self._scenery = scenery
        self._tier = tier
        self._node = root.attach_new_node("surroundings")
        keep(self._node)
        top = top_material(scenery.surface, tier > 0)
        varnished = top.substance == "varnished" and not scenery.seamless
        self.mirrors_hands = varnished and mean_roughness(top) < _MIRRORS_HANDS_UNDER
        self.mirrors = varnished if tier else self.mirrors_hands
        _light(root, scenery.room, _SKY_SIDES[tier])
        root.set_shader_inputs(
            ground=(*(scenery.seamless or mean_colour(top)), float(bool(scenery.seamless))),
            table_size=scenery.half_size,
            table_map=material_maps(top)["colour_map"],
            table_scale=1 / top_span(scenery.half_size),
            table_colour=top.colour,
            polish=(mean_roughness(top), top.specular),
        )
        self._table = scenery.table(_TABLE_DETAILS[tier])
        self._top = PartsNode(self._node, Pass(Layer.TABLE_TOP, tier, plain=not tier and not self.mirrors))
        self._top.show(self._table[:1])
        self._beyond: NodePath | None = None
        self._dome_reach = 0.0
        if scenery.seamless:
            floor = self._square(self._node, _ENDLESS, Layer.TABLE_TOP)
            floor.set_depth_write(False)
            floor.set_shader(program("plane", tier=tier))
        self._depth = self._square(root, scenery.half_size, Layer.TABLE_DEPTH)
        self._depth.set_shader(program("plane"))
        self._depth.set_attrib(ColorWriteAttrib.make(ColorWriteAttrib.C_off))
        self._depth.stash()
        self.is_edge_in_view = False

    def look(self, optics: Optics) -> None:
        """With its edge out of view the table hides nothing, and no depth saves a sixth of a frame."""
        corners = np.array(list(product((-0.05, 1.05), repeat=2))) * optics.size
        furthest = max(float(abs(optics.on_table(corner)[:2]).max()) for corner in corners)
        in_view = furthest + 2 * optics.aperture > self._scenery.half_size and not self._scenery.seamless
        reach = float(np.linalg.norm(optics.eye))
        if in_view and (not self._beyond or reach > self._dome_reach):
            self._furnish(max(2.0, 1.3 * reach))
        if self._beyond:
            show_if(self._beyond, in_view)
        self.is_edge_in_view = in_view
        self._top.root.set_depth_test(in_view)
        self._top.root.set_depth_write(in_view)

    def hide_what_is_below(self, needed: bool) -> None:
        show_if(self._depth, needed and not self._scenery.seamless)

    def _furnish(self, reach: float) -> None:
        scenery = self._scenery
        tier = self._tier
        if self._beyond:
            self._beyond.remove_node()
        self._beyond = self._node.attach_new_node("beyond")
        self._dome_reach = reach
        frame = PartsNode(self._beyond, Pass(Layer.TABLE_FRAME, tier))
        frame.show(self._table[1:])
        dome = solid_node(scenery.room.dome(reach))
        dome.reparent_to(self._beyond)
        dome.set_shader(program("solid", "room", tier=tier))
        dome.set_two_sided(True)
        put_in(dome, Layer.ROOM)
        blur = LEAST_BLUR if tier == STUDIO else _WINDOW_BLUR
        radiance = light_texture([dome_radiance(scenery.room.name, scenery.half_size, blur)])
        radiance.wrap_u = SamplerState.WM_repeat
        radiance.minfilter = radiance.minfilter if tier == STUDIO else SamplerState.FT_linear
        dome.set_shader_input("radiance", radiance)

    @staticmethod
    def _square(parent: NodePath, half_size: float, layer: Layer) -> NodePath:
        square = polygon_node(4)
        square.reparent_to(parent)
        square.set_scale(half_size)
        put_in(square, layer)
        return square


def _light(root: NodePath, room: Room, side: int) -> None:
    lamps = lamps_of(room)
    uniform(root, "lamp_ways", LAMPS, 4)[:] = np.column_stack([lamps.ways, lamps.spreads])
    uniform(root, "lamp_lights", LAMPS, 4)[:, :3] = lamps.lights
    ambient = LMatrix4f(*np.pad(lamps.ambient, ((0, 0), (0, 1))).ravel().tolist())
    level = np.vstack([lamps.lights * lamps.ways[:, 2:], lamps.ambient[2] + lamps.ambient[3]]).clip(0)
    uniform(root, "table_shares", LAMPS + 1, 4)[:, :3] = level / level.sum(axis=0)
    root.set_shader_inputs(ambient=ambient, sky=_sky(room, side), sky_texel=pi * SKY_REACH / side)


@lru_cache(maxsize=2)
def _sky(room: Room, side: int) -> Texture:
    return light_texture(sky_maps(room, side))
