"""These options and limits say how a user's own stones are to be read."""

from dataclasses import dataclass

from kluster3d.formats.scene import MeshUnit, PoleAxis

MESH_SUFFIXES = ".stl", ".obj", ".ply", ".3mf", ".glb", ".gltf"
USUAL_LENGTH_MM = 22.0
THINNEST_MM = 1.5


@dataclass(frozen=True)
class MeshOptions:
    """The fields are the keys of the same names in a scene's [set]."""

    unit: MeshUnit | None = None
    length_mm: float | None = None
    pole_axis: PoleAxis | None = None
