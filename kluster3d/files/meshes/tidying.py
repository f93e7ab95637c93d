"""A mesh file is rewritten before trimesh reads it, since trimesh misreads some files as people save them."""

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from kluster3d.files.disk import decoded
from kluster3d.files.meshes.threemf import unreadable_feature

_STL_COMMENT_BYTES = 80
_STL_HEADER_BYTES = 84  # the comment, and then the number of triangles
_STL_TRIANGLE_BYTES = 50
_DEEPEST_NODE = 64  # of a glTF's, within one another
_TRIANGLE_FAN = 6  # a mode of glTF's primitives
_FULL_SCALES = {5120: 127, 5121: 255, 5122: 32767, 5123: 65535}  # of glTF's integers, by component type


def tidied(data: bytes, kind: str) -> bytes:
    """Return a file as trimesh can read it, which trips over comments, names, capitals and trailing bytes."""
    if kind == "stl":
        triangles = int.from_bytes(data[_STL_COMMENT_BYTES:_STL_HEADER_BYTES], "little")
        binary_size = _STL_HEADER_BYTES + _STL_TRIANGLE_BYTES * triangles
        if triangles > 0 and binary_size <= len(data):
            return data[:binary_size]
    if kind == "gltf":
        return _tidied_gltf(decoded(data))
    if kind == "glb":
        return _tidied_glb(data)
    if kind == "ply":  # a comment may be in a legacy encoding, and the rest may be binary
        header, mark, body = data.partition(b"end_header")
        return header.decode(errors="replace").encode() + mark + body
    # Only comments, names and no-break spaces can be in a legacy encoding, and none of them is used.
    text = re.sub(r"#.*|(?<=solid).*|\ufffd", " ", decoded(data, errors="replace").lower())
    lines = (" ".join(line.split()) for line in text.split("\n"))
    return "\n".join(_only_the_surface(lines) if kind == "obj" else _one_solid(lines)).encode()


def _one_solid(lines: Iterable[str]) -> Iterator[str]:
    """Join an STL's solids, since trimesh's time grows as the square of their number."""
    ended = False
    for line in lines:
        if line == "endsolid":
            ended = True
        elif not (ended and line == "solid"):
            yield line
    if ended:
        yield "endsolid"


def _only_the_surface(lines: Iterable[str]) -> Iterator[str]:
    """Yield an OBJ's lines without its groups, textures and normals, for which trimesh copies vertices."""
    vertices = 0
    for line in lines:
        if line.startswith("v "):
            vertices += 1
        if line.startswith("f ") and ("-" in line or "/" in line):
            yield _plain_face(line, vertices)
        elif not line.startswith(("vt ", "vn ", "usemtl ", "o ", "g ")):
            yield line


def _plain_face(line: str, vertices_before: int) -> str:
    """Return an OBJ's face with only its vertices' indices, all of them positive.

    A negative index counts back from its own line, but trimesh would count from the file's end.
    """
    indices = (int(corner.partition("/")[0]) for corner in line.split()[1:] if corner != "\\")
    corners = [str(index if index > 0 else vertices_before + 1 + index) for index in indices]
    continuation = "\\" if line.endswith("\\") else ""
    return " ".join(["f", *corners, continuation])


def _tidied_glb(data: bytes) -> bytes:
    """Tidy the JSON tree of a binary glTF, which follows 12 bytes of header and 8 of its own chunk's."""
    end = 20 + int.from_bytes(data[12:16], "little")
    tree = _tidied_gltf(data[20:end].decode())
    chunks = len(tree).to_bytes(4, "little") + data[16:20] + tree + data[end:]
    return data[:8] + (12 + len(chunks)).to_bytes(4, "little") + chunks


def _tidied_gltf(text: str) -> bytes:
    tree = json.loads(text)
    _refuse_deep_nodes(tree.get("nodes", ()))
    for node in list(tree.get("nodes", ())):
        node.pop("camera", None)  # trimesh would leave out the node's mesh and its children
        if "mesh" in node:
            _refuse_ignored_features(tree, node)
            _dequantize(tree, node)
    written = json.dumps(tree).encode()
    return written + b" " * (-len(written) % 4)


def _refuse_deep_nodes(nodes: Sequence[dict[str, Any]]) -> None:
    """Refuse nodes that are nested too deeply, since trimesh's time grows as the square of their depth."""
    level = set(range(len(nodes)))
    for _ in range(_DEEPEST_NODE):
        level = {child for parent in level for child in nodes[parent].get("children", ())}
    if level:
        raise ValueError(f"its nodes are nested more than {_DEEPEST_NODE} deep")


def _refuse_ignored_features(tree: dict[str, Any], node: dict[str, Any]) -> None:
    """Refuse the features that change a shape, and that trimesh passes over with no error."""
    mesh = tree["meshes"][node["mesh"]]
    if any(node.get("weights", mesh.get("weights", ()))):
        raise unreadable_feature("morph targets")
    if "EXT_mesh_gpu_instancing" in node.get("extensions", ()):
        raise unreadable_feature("EXT_mesh_gpu_instancing")
    for primitive in mesh["primitives"]:
        if primitive.get("mode") == _TRIANGLE_FAN:
            raise unreadable_feature("TRIANGLE_FAN")
        if "sparse" in tree["accessors"][primitive["attributes"]["POSITION"]]:
            raise unreadable_feature("sparse accessors")


def _dequantize(tree: dict[str, Any], node: dict[str, Any]) -> None:
    """Give a mesh of normalized integers a node that scales it, since trimesh takes them at face value."""
    primitive = tree["meshes"][node["mesh"]]["primitives"][0]
    positions = tree["accessors"][primitive["attributes"]["POSITION"]]
    if positions.get("normalized"):
        scale = 1 / _FULL_SCALES[positions["componentType"]]
        node.setdefault("children", []).append(len(tree["nodes"]))
        tree["nodes"].append({"mesh": node.pop("mesh"), "scale": [scale] * 3})
