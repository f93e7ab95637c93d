"""Turns parts into Panda's nodes, each with its material's shader."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np
from panda3d.core import (
    ColorWriteAttrib,
    CullFaceAttrib,
    Geom,
    GeomVertexArrayFormat,
    GeomVertexFormat,
    InternalName,
    NodePath,
    SamplerState,
)

from kluster3d.look.materials import Material
from kluster3d.look.solids import Part, Solid
from kluster3d.render.raster.layers import Layer, lay_flat, put_in
from kluster3d.render.raster.material_maps import material_maps
from kluster3d.render.raster.nodes import packed_node, side_by_side
from kluster3d.render.raster.shaders import STUDIO, program

_MATT_SUBSTANCES = {"skin": 0, "cloth": 1, "fibre": 2, "varnished": 3}  # as in matt.frag


@dataclass(frozen=True)
class Pass:
    """One way to draw a part."""

    layer: Layer
    tier: int
    shaded: bool = False  # by the hand
    see_through: bool = False
    headless: bool = False  # a body, which fades away below where its head would be
    plain: bool = False  # a table's top or a hand, lit at its corners alone


class PartsNode:
    """Parts that may bend, or be exchanged for others, from one frame to the next."""

    def __init__(self, parent: NodePath, *passes: Pass) -> None:
        self.root = parent.attach_new_node("parts")
        self._passes = passes
        self._drawn: dict[tuple[int, Material], tuple[Solid, NodePath]] = {}

    def show(self, parts: Sequence[Part]) -> None:
        stale = self._drawn
        self._drawn = {}
        for part in parts:
            key = id(part.solid.uvs), part.material  # a mesh keeps these as it bends
            solid, group = stale.pop(key) if key in stale else (part.solid, self._added(part))
            if solid is not part.solid:
                node: Any = group.get_child(0).get_child(0).node()
                points = side_by_side(part.solid.vertices, part.solid.normals)
                node.modify_geom(0).modify_vertex_data().modify_array_handle(0).copy_data_from(points)
            self._drawn[key] = part.solid, group
        for _, group in stale.values():
            group.remove_node()

    def _added(self, part: Part) -> NodePath:
        mesh = solid_node(part.solid)
        group = self.root.attach_new_node(part.name)
        for way in self._passes:
            drawing = group.attach_new_node("pass")
            mesh.instance_to(drawing)
            dress(drawing, part.material, way)
        return group


def solid_node(solid: Solid) -> NodePath:
    openness = np.ones(len(solid.uvs)) if solid.openness is None else solid.openness
    arrays = side_by_side(solid.vertices, solid.normals), side_by_side(solid.uvs, openness[:, None])
    return packed_node(_layout(), solid.faces, *arrays)


def dress(node: NodePath, material: Material, way: Pass) -> None:
    """Give it the material's shader and maps, and its place in the order of drawing."""
    mirrored = way.layer == Layer.MIRROR_IMAGES
    maps = material_maps(material)
    fragment = {Layer.TABLE_TOP: "table", Layer.HAND_DEPTH: "depth"}.get(way.layer)
    shader = program(
        "solid",
        fragment or ("stone" if material.substance == "hematite" else "matt"),
        tier=way.tier,
        kind=_MATT_SUBSTANCES.get(material.substance, 0),
        coloured="colour_map" in maps,
        relief="relief_map" in maps and not mirrored,
        two_sided=material.two_sided,
        mirrored=mirrored,
        shaded=way.shaded,
        see_through=way.see_through,
        headless=way.headless,
    )
    if way.plain and way.layer == Layer.TABLE_TOP:
        shader = program("plain_table")
    elif way.plain:
        shader = program("plain_hand", kind=_MATT_SUBSTANCES[material.substance])
    node.set_shader(shader)
    node.set_shader_inputs(
        material=(*material.colour, material.roughness),
        material_extras=(material.specular, *material.relief_repeats),
    )
    if material.polish:
        node.set_shader_inputs(metallic=material.polish.metallic, veil=material.polish.veil)
    sampler = SamplerState()
    # Blending two mipmaps costs a software renderer a quarter of its frame.
    sampler.minfilter = (
        SamplerState.FT_linear_mipmap_linear if way.tier else SamplerState.FT_linear_mipmap_nearest
    )
    for name, image in maps.items():
        node.set_shader_input(name, image, sampler)
    if mirrored:
        lay_flat(node, way.layer)
        node.set_attrib(CullFaceAttrib.make_reverse())
        return
    put_in(node, way.layer, blended=way.tier < STUDIO and not fragment)
    node.set_two_sided(material.two_sided)
    if way.see_through:
        node.set_depth_write(False)  # or a fold's soft edge would shut out the cloth behind it
    if way.layer == Layer.HAND_DEPTH:
        node.set_attrib(ColorWriteAttrib.make(ColorWriteAttrib.C_off))


@cache
def _layout() -> GeomVertexFormat:
    """What bends comes first, in an array of its own."""
    layout = GeomVertexFormat(GeomVertexFormat.get_v3n3())
    fixed = GeomVertexArrayFormat()
    fixed.add_column(InternalName.make("map_place"), 3, Geom.NT_float32, Geom.C_other)
    layout.add_array(fixed)
    return GeomVertexFormat.register_format(layout)
