"""Turns parts into Mitsuba's meshes and materials."""

from typing import Any

import mitsuba as mi
import numpy as np
from numpy.typing import NDArray

from kluster3d.look.materials import Material, base_colours, bump_normals, metallics, roughnesses
from kluster3d.look.solids import Part, Solid

SCALE = 100.0  # in metres, Mitsuba's ray offsets would be a tenth of a millimetre
_LOBES = {"cloth": {"sheen": 0.3, "sheen_tint": 0.7}, "skin": {"flatness": 0.5}}


def mitsuba_meshes(parts: list[Part]) -> dict[str, Any]:
    materials = {material: mi.load_dict(_bsdf(material)) for material in {part.material for part in parts}}
    return {
        f"part{index}": mitsuba_mesh(part.name, part.solid, bsdf=materials[part.material])
        for index, part in enumerate(parts)
    }


def bitmap(values: NDArray[Any]) -> dict[str, Any]:
    if values.shape[:2] == (1, 1):
        return {"type": "rgb", "value": np.broadcast_to(values.ravel(), 3).tolist()}
    return {"type": "bitmap", "bitmap": mi.Bitmap(np.ascontiguousarray(values, np.float32)), "raw": True}


def _bsdf(material: Material) -> dict[str, Any]:
    bsdf: dict[str, Any] = {
        "type": "principled",
        "base_color": bitmap(base_colours(material)),
        "roughness": bitmap(roughnesses(material)),
        "specular": max(0.01, 0.5 * material.specular),
        **_LOBES.get(material.substance, {}),
    }
    metallic = metallics(material)
    if metallic.any():
        bsdf["metallic"] = bitmap(metallic)
    if material.relief_map is not None:
        normals = bitmap(bump_normals(material.relief_map) / 2 + 0.5)
        repeats = mi.ScalarTransform3f().scale(material.relief_repeats)
        bsdf = {"type": "normalmap", "normalmap": {**normals, "to_uv": repeats}, "of": bsdf}
        if material.relief_repeats != (1, 1):  # or its hollows' shade is in the colour already
            openness = {**bitmap(material.relief_map[..., 2] / 255), "to_uv": repeats}
            bsdf = {
                "type": "blendbsdf",
                "weight": openness,
                "a": {"type": "diffuse", "reflectance": 0.0},
                "b": bsdf,
            }
    return {"type": "twosided", "of": bsdf} if material.two_sided else bsdf


def mitsuba_mesh(name: str, solid: Solid, **children: Any) -> Any:
    properties = mi.Properties()
    for key, child in children.items():
        properties[key] = child
    mesh = mi.Mesh(name, len(solid.vertices), len(solid.faces), properties, True, True)
    values = mi.traverse(mesh)
    values["vertex_positions"] = (solid.vertices * SCALE).astype(np.float32).ravel()
    values["faces"] = solid.faces.astype(np.uint32).ravel()
    values["vertex_texcoords"] = solid.uvs.astype(np.float32).ravel()
    values.update()
    # Only now, or it would work out its own.
    values["vertex_normals"] = solid.normals.astype(np.float32).ravel()
    values.update()
    return mesh
