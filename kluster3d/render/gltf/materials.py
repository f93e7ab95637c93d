"""Turns parts into glTF's meshes and materials, with +Y up."""

from functools import cache
from typing import Any

import numpy as np

from kluster3d.files.meshes.writing import Z_UP_TO_Y_UP
from kluster3d.look.colours import srgb
from kluster3d.look.materials import Material, base_colours, bump_normals, metallics, roughnesses
from kluster3d.look.solids import Part, Solid, unit
from kluster3d.model.geometry import Floats
from kluster3d.render.gltf.builder import Gltf


class PartWriter:
    def __init__(self, gltf: Gltf) -> None:
        self._gltf = gltf
        self._material = cache(self._new_material)

    def mesh(self, name: str, parts: list[Part], skinned: bool = False) -> int:
        primitives = [self._primitive(part.solid, self._material(part.material), skinned) for part in parts]
        return self._gltf.add("meshes", name=name, primitives=primitives)

    def glowing_mesh(self, name: str, solid: Solid, light: Floats) -> int:
        pbr = {"baseColorTexture": self._gltf.texture(srgb(light)), "metallicFactor": 0}
        unlit = self._gltf.extension("KHR_materials_unlit")
        material = self._gltf.add("materials", name=name, pbrMetallicRoughness=pbr, **unlit)
        return self._gltf.add("meshes", name=name, primitives=[self._primitive(solid, material, False)])

    def _primitive(self, solid: Solid, material: int, skinned: bool) -> dict[str, Any]:
        more: dict[str, Any] = {}
        if skinned and solid.skin:
            weights = solid.skin.weights.astype(np.float32)
            weights /= weights.sum(axis=1, keepdims=True)
            more = {"JOINTS_0": (solid.skin.bones * (weights > 0)).astype(np.uint16), "WEIGHTS_0": weights}
        return self._gltf.primitive(
            solid.faces,
            material,
            POSITION=solid.vertices @ Z_UP_TO_Y_UP,
            NORMAL=unit(solid.normals + 1e-9) @ Z_UP_TO_Y_UP,
            TEXCOORD_0=solid.uvs,
            **more,
        )

    def _new_material(self, material: Material) -> int:
        gltf = self._gltf
        colours = base_colours(material)
        roughness = roughnesses(material)
        metallic = metallics(material)
        pbr: dict[str, Any] = {}
        if colours.shape[:2] == (1, 1):
            pbr["baseColorFactor"] = (*colours.ravel().clip(0, 1).tolist(), 1)
        else:
            pbr["baseColorTexture"] = gltf.texture(srgb(colours))
        if np.ptp(roughness) == 0:
            pbr["roughnessFactor"] = min(1.0, float(roughness.max()))
            pbr["metallicFactor"] = float(metallic.max())
        else:
            pbr["metallicRoughnessTexture"] = gltf.texture(
                np.dstack([roughness, roughness, np.broadcast_to(metallic, roughness.shape)])
            )
            pbr["metallicFactor"] = 1.0 if metallic.any() else 0.0
        more = {}
        if material.relief_map is not None:
            bumps = gltf.texture(bump_normals(material.relief_map) * (0.5, -0.5, 0.5) + 0.5)
            more["normalTexture"] = bumps | gltf.extension(
                "KHR_texture_transform", scale=material.relief_repeats
            )
        return gltf.add(
            "materials", name=material.name, pbrMetallicRoughness=pbr, doubleSided=material.two_sided, **more
        )
