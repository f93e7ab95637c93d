"""A stone can be written as a mesh file, for other programs to use."""

from typing import Literal

import numpy as np
import trimesh

from kluster3d.model.geometry import MM
from kluster3d.stones.shape import Shape

MeshFormat = Literal["glb", "obj", "stl"]

Z_UP_TO_Y_UP = np.array([[1.0, 0, 0], [0, 0, -1], [0, 1, 0]])  # for row vectors
_HEMATITE = {"baseColorFactor": (0.24, 0.25, 0.27, 1.0), "metallicFactor": 1.0, "roughnessFactor": 0.16}


def mesh_file(shape: Shape, mesh_format: MeshFormat, name: str) -> bytes:
    """Return a stone as the bytes of a mesh file.

    OBJ and STL are in millimetres with north along +z, and glTF is in metres with north along +Y.
    """
    if mesh_format != "glb":
        mesh = trimesh.Trimesh(shape.vertices / MM, shape.faces, vertex_normals=shape.normals, process=False)
        exported = mesh.export(file_type=mesh_format)
        return exported.encode() if isinstance(exported, str) else bytes(exported)
    vertices = shape.vertices @ Z_UP_TO_Y_UP
    normals = shape.normals @ Z_UP_TO_Y_UP
    mesh = trimesh.Trimesh(vertices, shape.faces, vertex_normals=normals, process=False)
    mesh.visual = trimesh.visual.TextureVisuals(
        material=trimesh.visual.material.PBRMaterial("hematite", **_HEMATITE)
    )
    scene = trimesh.Scene()
    scene.add_geometry(mesh, name, name)
    return bytes(trimesh.exchange.gltf.export_glb(scene, include_normals=True))
