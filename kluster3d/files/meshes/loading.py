"""A mesh file's triangles, as they are written."""

import io
import json
import logging
import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any, cast
from urllib.parse import unquote

import numpy as np
import trimesh

from kluster3d.files.disk import decoded, read_bytes
from kluster3d.files.meshes.threemf import ThreeMf, unreadable_feature
from kluster3d.model.errors import BadInputError
from kluster3d.text import tr

MOST_TRIANGLES = 1_000_000
_LARGEST_MB = 100
_DEEPEST_NODE = 64  # of a glTF's, within one another
_TRIANGLE_FAN = 6  # a mode of glTF's primitives
_FULL_SCALES = {5120: 127, 5121: 255, 5122: 32767, 5123: 65535}  # of glTF's integers, by component type

logging.getLogger("trimesh").addHandler(logging.NullHandler())


def load_mesh(path: Path) -> tuple[trimesh.Trimesh, float]:
    """In the file's own axes and unit; and that unit in millimetres."""
    data = read_bytes(path, _LARGEST_MB)
    kind = path.suffix.lower().lstrip(".")
    if kind.startswith("gl") and re.search(
        rb"KHR_draco_mesh_compression|(EXT|KHR)_meshopt_compression", data
    ):
        raise BadInputError(tr("is compressed; export it again without Draco or meshopt compression"))
    try:
        if kind == "3mf":
            mesh, unit_mm = _from_3mf(data)
        else:
            mesh = _from_scene(_tidied(data, kind), kind, path.parent)
            unit_mm = 1000.0 if kind.startswith("gl") else 1.0
        if mesh.vertices.shape[1] != 3 or not np.isfinite(mesh.triangles_center).all():
            raise ValueError("x, y, z")
    except BadInputError:
        raise
    except FileNotFoundError as error:
        raise BadInputError(tr("needs the file {name} beside it", name=error)) from None
    except Exception as error:  # trimesh's loaders raise whatever the damage happens to cause
        words = tr(
            "cannot be read as {kind} ({reason}); export it again", kind=kind.upper(), reason=str(error)[:80]
        )
        raise BadInputError(words) from None
    return mesh, unit_mm


def _from_3mf(data: bytes) -> tuple[trimesh.Trimesh, float]:
    package = ThreeMf(data)
    _refuse_count(package.triangle_count, has_points=False)
    return trimesh.Trimesh(*package.surface(), process=False), package.unit_mm


def _from_scene(data: bytes, kind: str, folder: Path) -> trimesh.Trimesh:
    """Gives all of a file's surfaces as one mesh, each where the file places it."""
    resolver = _Neighbours(str(folder))
    scene = trimesh.load_scene(io.BytesIO(data), kind, resolver, skip_materials=True, process=False)
    placed = (scene.graph[node] for node in scene.graph.nodes_geometry)
    pieces = [(scene.geometry[name], matrix) for matrix, name in placed]
    surfaces = [(piece, matrix) for piece, matrix in pieces if isinstance(piece, trimesh.Trimesh)]
    has_points = any(len(piece.vertices) for piece, _ in pieces)
    _refuse_count(sum(len(piece.faces) for piece, _ in surfaces), has_points)
    bare = [
        trimesh.Trimesh(piece.vertices, piece.faces, process=False).apply_transform(matrix)
        for piece, matrix in surfaces
    ]
    return cast(trimesh.Trimesh, trimesh.util.concatenate(bare))


def _refuse_count(triangles: int, has_points: bool) -> None:
    if not triangles and has_points:
        raise BadInputError(tr("has points or lines, but no surface; export it as a mesh"))
    if not 4 <= triangles <= MOST_TRIANGLES:
        words = tr(
            "has {count:,} triangles, and a stone needs 4 to {most:,}", count=triangles, most=MOST_TRIANGLES
        )
        raise BadInputError(words)


class _Neighbours(trimesh.resolvers.FilePathResolver):
    """glTF writes a file's name as a URI, and trimesh does not undo that."""

    def get(self, name: str) -> Any:
        return super().get(unquote(name))


def _tidied(data: bytes, kind: str) -> bytes:
    """As trimesh can read it: it trips over comments, names, capitals and trailing bytes."""
    binary_stl_size = 84 + 50 * int.from_bytes(data[80:84], "little")
    if kind == "stl" and 84 < binary_stl_size <= len(data):
        return data[:binary_stl_size]
    if kind == "gltf":
        return _tidied_gltf(decoded(data))
    if kind == "glb":
        end = 20 + int.from_bytes(data[12:16], "little")
        tree = _tidied_gltf(data[20:end].decode())
        chunks = len(tree).to_bytes(4, "little") + data[16:20] + tree + data[end:]
        return data[:8] + (12 + len(chunks)).to_bytes(4, "little") + chunks
    if kind == "ply":  # a comment may be in a legacy encoding, and the rest may be binary
        header, mark, body = data.partition(b"end_header")
        return header.decode(errors="replace").encode() + mark + body
    # Only comments, names and no-break spaces can be in a legacy encoding, and none of them is used.
    text = re.sub(r"#.*|(?<=solid).*|\ufffd", " ", decoded(data, errors="replace").lower())
    lines = (" ".join(line.split()) for line in text.split("\n"))
    return "\n".join(_only_the_surface(lines) if kind == "obj" else _one_solid(lines)).encode()


def _one_solid(lines: Iterable[str]) -> Iterator[str]:
    """Joins an STL's solids, since trimesh's time grows as the square of their number."""
    ended = False
    for line in lines:
        if line == "endsolid":
            ended = True
        elif not (ended and line == "solid"):
            yield line
    if ended:
        yield "endsolid"


def _only_the_surface(lines: Iterable[str]) -> Iterator[str]:
    """Of an OBJ. A negative index counts back from its own line; trimesh counts from the file's end."""
    count = 0
    for line in lines:
        if line.startswith("v "):
            count += 1
        elif line.startswith("f ") and ("-" in line or "/" in line):
            indices = (int(corner.partition("/")[0]) for corner in line.split()[1:] if corner != "\\")
            line = " ".join(
                ["f", *(str(k if k > 0 else count + 1 + k) for k in indices), "\\" * line.endswith("\\")]
            )
        if not line.startswith(
            ("vt ", "vn ", "usemtl ", "o ", "g ")
        ):  # trimesh copies the vertices for each group
            yield line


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
    """trimesh's time grows as the square of their depth."""
    level = set(range(len(nodes)))
    for _ in range(_DEEPEST_NODE):
        level = {child for parent in level for child in nodes[parent].get("children", ())}
    if level:
        raise ValueError(f"its nodes are nested more than {_DEEPEST_NODE} deep")


def _refuse_ignored_features(tree: dict[str, Any], node: dict[str, Any]) -> None:
    """Each of these changes the shape, and trimesh passes over it with no error."""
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
    """trimesh takes normalized integers at face value, so such a mesh gets a node that scales it."""
    primitive = tree["meshes"][node["mesh"]]["primitives"][0]
    positions = tree["accessors"][primitive["attributes"]["POSITION"]]
    if positions.get("normalized"):
        scale = 1 / _FULL_SCALES[positions["componentType"]]
        node.setdefault("children", []).append(len(tree["nodes"]))
        tree["nodes"].append({"mesh": node.pop("mesh"), "scale": [scale] * 3})
