"""Turns parts into Mitsuba's meshes and materials."""

from dataclasses import replace
from typing import Any

import mitsuba as mi
import numpy as np
from numpy.typing import NDArray

from kluster3d.look.materials import Material, base_colours, bump_normals, metallics, roughnesses
from kluster3d.look.solids import Part, Solid, unit
from kluster3d.model.geometry import Floats, Vec3, vec3

SCALE = 100.0  # in metres, Mitsuba's ray offsets would be a tenth of a millimetre
_SEES_TABLE = "vertex_sees_table"
_HORIZON_FADE = 0.15  # the slope of a ray at which it surely meets the table
_STRONGEST_TINT = 2.5
_TINT_SHARE = 0.55  # with more, a side turns blue where it mirrors the table's sheen or another stone
_LOBES = {"cloth": {"sheen": 0.3, "sheen_tint": 0.7}, "skin": {"flatness": 0.5}}


def mitsuba_meshes(parts: list[Part], eye: Floats, table_colour: Vec3) -> dict[str, Any]:
    """Return a mesh for each part. The eye and the table's colour are for the stones' veil."""
    materials = {part.material for part in parts}
    bsdfs = {material: mi.load_dict(_veiled_bsdf(material, table_colour)) for material in materials}
    meshes = {}
    for index, part in enumerate(parts):
        mesh = mitsuba_mesh(part.name, part.solid, bsdf=bsdfs[part.material])
        if _veil_of(part.material):
            mesh.add_attribute(_SEES_TABLE, 1, _sees_table(part.solid, eye).tolist())
        meshes[f"part{index}"] = mesh
    return meshes


def _veil_of(material: Material) -> float:
    return material.polish.veil if material.polish else 0.0


def _veiled_bsdf(material: Material, table_colour: Vec3) -> dict[str, Any]:
    """Return the material, tinted against the table's hue wherever it mirrors the table."""
    veil = _veil_of(material)
    if not veil:
        return _bsdf(material)
    table = np.array(table_colour)
    tint = np.clip(table[1] / table, 1 / _STRONGEST_TINT, _STRONGEST_TINT) ** (_TINT_SHARE * veil)
    return {
        "type": "blendbsdf",
        "weight": {"type": "mesh_attribute", "name": _SEES_TABLE},
        "a": _bsdf(material),
        "b": _bsdf(replace(material, colour=vec3(tint * material.colour))),
    }


def _sees_table(solid: Solid, eye: Floats) -> Floats:
    """Return 1 for each vertex at which the eye's ray is mirrored downwards, and 0 where it goes up."""
    rays = unit(solid.vertices - eye)
    rises = rays[:, 2] - 2 * (rays * solid.normals).sum(axis=1) * solid.normals[:, 2]
    return np.asarray(np.clip(-rises / _HORIZON_FADE, 0, 1))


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
