"""Arrays into Panda's meshes and shader inputs."""

from math import prod
from typing import Any

import numpy as np
from numpy.typing import NDArray
from panda3d.core import (
    Camera,
    DisplayRegion,
    Geom,
    GeomNode,
    GeomTriangles,
    GeomVertexData,
    GeomVertexFormat,
    LQuaternionf,
    NodePath,
    OmniBoundingVolume,
    PTA_float,
)

from kluster3d.model.geometry import Floats, Ints, Pose


def mesh_node(vertices: Floats, normals: Floats, faces: Ints) -> NodePath:
    return packed_node(GeomVertexFormat.get_v3n3(), faces, side_by_side(vertices, normals))


def packed_node(layout: GeomVertexFormat, faces: Ints, *arrays: bytes) -> NodePath:
    data = GeomVertexData("mesh", layout, Geom.UH_static)
    for index, array in enumerate(arrays):
        data.modify_array_handle(index).copy_data_from(array)
    triangles = GeomTriangles(Geom.UH_static)
    triangles.set_index_type(Geom.NT_uint32)
    triangles.modify_vertices().modify_handle().copy_data_from(faces.astype(np.uint32).tobytes())
    geom = Geom(data)
    node = GeomNode("mesh")
    geom.set_bounds(OmniBoundingVolume())  # or Panda would measure it again whenever it bends
    geom.add_primitive(triangles)
    node.add_geom(geom)
    return NodePath(node)


def side_by_side(*columns: Floats) -> bytes:
    return np.concatenate(columns, axis=1, dtype=np.float32).tobytes()


def polygon_node(sides: int) -> NodePath:
    """The flat polygon that just holds the unit circle. With four sides, the square from −1 to 1."""
    angles = (np.arange(sides) + 0.5) * 2 * np.pi / sides
    corners = np.column_stack([np.cos(angles), np.sin(angles), 0 * angles]) / np.cos(np.pi / sides)
    return mesh_node(corners, corners, np.array([(0, k, k + 1) for k in range(1, sides - 1)]))


def put_at(node: NodePath, pose: Pose) -> None:
    x, y, z, w = pose.orientation
    node.set_pos_quat(pose.position, LQuaternionf(w, x, y, z))


def show_if(node: NodePath, wanted: bool) -> None:
    if wanted:
        node.unstash()
    else:
        node.stash()


def uniform(node: NodePath, name: str, *shape: int) -> NDArray[np.float32]:
    """A shader input that follows what is written to the array. Setting one anew remakes Panda's states."""
    values: Any = PTA_float.empty_array(prod(shape))
    node.set_shader_input(name, values)
    return np.asarray(memoryview(values)).reshape(shape)


def flat_layer(region: DisplayRegion) -> NodePath:
    """A root for things that place themselves in pixels, drawn in the order attached."""
    top = NodePath("layer")
    region.set_camera(top.attach_new_node(Camera("viewer")))
    root = top.attach_new_node("flat")
    root.set_depth_test(False)
    root.set_depth_write(False)
    root.set_two_sided(True)
    root.set_bin("unsorted", 0)
    return root
