"""This module loads a mesh file's triangles, as they are written."""

import io
import logging
import re
from pathlib import Path
from typing import Any, cast
from urllib.parse import unquote

import numpy as np
import trimesh

from kluster3d.files.disk import read_bytes
from kluster3d.files.meshes.threemf import ThreeMf
from kluster3d.files.meshes.tidying import tidied
from kluster3d.model.errors import BadInputError
from kluster3d.text import tr

MOST_TRIANGLES = 1_000_000
_LARGEST_MB = 100
_COMPRESSION = re.compile(rb"KHR_draco_mesh_compression|(EXT|KHR)_meshopt_compression")

logging.getLogger("trimesh").addHandler(logging.NullHandler())


def load_mesh(path: Path) -> tuple[trimesh.Trimesh, float]:
    """Return a file's mesh in its own axes and unit, and that unit in millimetres."""
    data = read_bytes(path, _LARGEST_MB)
    kind = path.suffix.lower().lstrip(".")
    is_gltf = kind in ("glb", "gltf")
    if is_gltf and _COMPRESSION.search(data):
        raise BadInputError(tr("is compressed; export it again without Draco or meshopt compression"))
    try:
        if kind == "3mf":
            mesh, unit_mm = _from_3mf(data)
        else:
            mesh = _from_scene(tidied(data, kind), kind, path.parent)
            unit_mm = 1000.0 if is_gltf else 1.0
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
    """Return all of a file's surfaces as one mesh, each where the file places it."""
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
    """This finds the files that a glTF names. It writes each name as a URI, which trimesh does not undo."""

    def get(self, name: str) -> Any:
        return super().get(unquote(name))
