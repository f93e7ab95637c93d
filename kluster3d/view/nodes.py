"""Arrays into Panda's meshes and textures."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from panda3d.core import (
    ColorBlendAttrib,
    Geom,
    GeomNode,
    GeomTriangles,
    GeomVertexData,
    GeomVertexFormat,
    LQuaternionf,
    NodePath,
    SamplerState,
    Texture,
    TransparencyAttrib,
)

from kluster3d.model.geometry import Floats, Ints, Pose

# The order in which what lies flat on the table is drawn. Solids come after, from back to front.
TABLE, ROOM, REFLECTIONS, CHART, CORD_SHADOW, CORD, SHADOWS, MARKS = range(8)


def mesh_node(vertices: Floats, normals: Floats, faces: Ints) -> NodePath:
    return packed_node(
        GeomVertexFormat.get_v3n3(), np.hstack([vertices, normals]).astype(np.float32).tobytes(), faces
    )


def packed_node(layout: GeomVertexFormat, vertices: bytes, faces: Ints) -> NodePath:
    data = GeomVertexData("mesh", layout, Geom.UH_static)
    data.modify_array_handle(0).copy_data_from(vertices)
    triangles = GeomTriangles(Geom.UH_static)
    triangles.set_index_type(Geom.NT_uint32)
    triangles.modify_vertices().modify_handle().copy_data_from(faces.astype(np.uint32).tobytes())
    geom, node = Geom(data), GeomNode("mesh")
    geom.add_primitive(triangles)
    node.add_geom(geom)
    return NodePath(node)


def grid_faces(rows: int, columns: int) -> Ints:
    """Triangles over vertices laid out row by row."""
    corner = (np.arange(rows - 1)[:, None] * columns + np.arange(columns - 1)).reshape(-1, 1)
    return np.asarray(corner + np.array([0, 1, columns + 1, 0, columns + 1, columns])).reshape(-1, 3)


def polygon_node(sides: int) -> NodePath:
    """The flat polygon that just holds the unit circle. With four sides, the square from −1 to 1."""
    angles = (np.arange(sides) + 0.5) * 2 * np.pi / sides
    corners = np.column_stack([np.cos(angles), np.sin(angles), 0 * angles]) / np.cos(np.pi / sides)
    return mesh_node(corners, corners, np.array([(0, k, k + 1) for k in range(1, sides - 1)]))


def put_at(node: NodePath, pose: Pose) -> None:
    x, y, z, w = pose.orientation
    node.set_pos_quat(pose.position, LQuaternionf(w, x, y, z))


def lay_flat(node: NodePath, layer: int) -> None:
    """Paint it over the table, blended, and let it hide nothing."""
    node.set_bin("background", layer)
    node.set_depth_test(False)
    node.set_depth_write(False)
    if layer in (CORD_SHADOW, SHADOWS):
        blend = ColorBlendAttrib
        node.set_attrib(blend.make(blend.M_add, blend.O_zero, blend.O_incoming_color))
    else:
        node.set_transparency(TransparencyAttrib.M_alpha)


def texture(pixels: NDArray[Any], tiled: bool) -> Texture:
    """From bytes, either one to a pixel or red, green, blue and alpha."""
    made, coloured = Texture(), pixels.ndim == 3
    layout = Texture.F_rgba8 if coloured else Texture.F_red
    made.setup_2d_texture(pixels.shape[1], pixels.shape[0], Texture.T_unsigned_byte, layout)
    made.set_ram_image_as(pixels.tobytes(), "RGBA") if coloured else made.set_ram_image(pixels.tobytes())
    made.set_minfilter(SamplerState.FT_linear_mipmap_linear if tiled else SamplerState.FT_nearest)
    made.set_magfilter(SamplerState.FT_linear if tiled else SamplerState.FT_nearest)
    return made


def smooth_normals(vertices: Floats, faces: Ints) -> Floats:
    a, b, c = vertices[faces.T]
    normals = np.zeros_like(vertices)
    np.add.at(normals, faces, np.cross(b - a, c - a)[:, None])
    return np.asarray(normals / (np.linalg.norm(normals, axis=1, keepdims=True) + 1e-18))
