"""This module reads the solid that a 3MF file builds.

trimesh's reader gives a wrong or an empty solid, and no error, for an item that lies in another part,
an object that is missing, items that share a part number, and a build in a part that is not the root.
"""

import io
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple
from urllib.parse import unquote
from xml.etree.ElementTree import Element, fromstring, iterparse

import numpy as np

from kluster3d.files.disk import MEGABYTE
from kluster3d.model.errors import BadInputError
from kluster3d.model.geometry import Floats, Ints
from kluster3d.text import tr

_LARGEST_UNPACKED_MB = 55
_UNITS_MM = {
    "micron": 0.001,
    "millimeter": 1.0,
    "centimeter": 10.0,
    "inch": 25.4,
    "foot": 304.8,
    "meter": 1000.0,
}
_USUAL_ROOT = "3d/3dmodel.model"
_PATH = "{http://schemas.microsoft.com/3dmanufacturing/production/2015/06}path"
# These extensions give a shape by other means than triangles.
_OTHER_SHAPES = ("beamlattice", "booleanshape", "displacementmesh", "levelset")


class _Use(NamedTuple):
    """A use is a build's item or an object's component. Its matrix is for row vectors, as in the file."""

    part: str
    object_id: str
    matrix: Floats


@dataclass
class _Object:
    vertices: Floats = field(default_factory=lambda: np.zeros((0, 3)))
    faces: Ints = field(default_factory=lambda: np.zeros((0, 3), int))
    components: list[_Use] = field(default_factory=list)
    other_shape: str | None = None
    triangle_count: int | None = None  # with its components', once they have been counted


@dataclass
class _Part:
    unit: str | None
    objects: dict[str, _Object]
    items: list[_Use]


class ThreeMf:
    """This is an opened 3MF file.

    Its triangles can be counted before they are laid out, since a few components can make billions.
    """

    def __init__(self, data: bytes) -> None:
        self._zip = zipfile.ZipFile(io.BytesIO(data))
        if sum(member.file_size for member in self._zip.infolist()) > _LARGEST_UNPACKED_MB * MEGABYTE:
            raise BadInputError(tr("unpacks to more than the limit of {most} MB", most=_LARGEST_UNPACKED_MB))
        self._members = {_part_name(name): name for name in self._zip.namelist()}
        self._parts: dict[str, _Part] = {}
        root = self._part(self._root_name())
        self._unit = root.unit or "millimeter"
        if self._unit not in _UNITS_MM:
            raise ValueError(f"unit {self._unit!r}")
        self.unit_mm = _UNITS_MM[self._unit]
        self._build = _Object(components=root.items)
        self.triangle_count = self._count(self._build)

    def surface(self) -> tuple[Floats, Ints]:
        """Return the vertices and faces of all that is built, in the file's unit."""
        vertices = []
        faces = []
        vertex_count = 0
        for piece, matrix in self._pieces(self._build, np.eye(4)):
            is_mirrored = np.linalg.det(matrix) < 0
            vertices.append(piece.vertices @ matrix[:3, :3] + matrix[3, :3])
            faces.append(vertex_count + (piece.faces[:, ::-1] if is_mirrored else piece.faces))
            vertex_count += len(piece.vertices)
        return np.vstack(vertices), np.vstack(faces)

    def _pieces(self, whole: _Object, matrix: Floats) -> Iterator[tuple[_Object, Floats]]:
        if len(whole.faces):
            yield whole, matrix
        for use in whole.components:
            yield from self._pieces(self._used(use), use.matrix @ matrix)

    def _count(self, whole: _Object) -> int:
        """Count an object's triangles once, and drop the components that have none."""
        if whole.other_shape:
            raise unreadable_feature(whole.other_shape)
        if whole.triangle_count is None:
            counts = [self._count(self._used(use)) for use in whole.components]
            whole.components = [use for use, count in zip(whole.components, counts, strict=True) if count]
            whole.triangle_count = len(whole.faces) + sum(counts)
        return whole.triangle_count

    def _used(self, use: _Use) -> _Object:
        part = self._part(use.part)
        if part.unit not in (None, self._unit):
            raise ValueError(f"its parts are in both {self._unit} and {part.unit}")
        if use.object_id not in part.objects:
            raise ValueError(f"object {use.object_id} is missing from {use.part}")
        return part.objects[use.object_id]

    def _part(self, name: str) -> _Part:
        if name not in self._parts:
            self._parts[name] = _parsed(self._read(name), name)
        return self._parts[name]

    def _root_name(self) -> str:
        if "_rels/.rels" in self._members:
            for relationship in fromstring(self._read("_rels/.rels")):
                if relationship.get("Type", "").endswith("/3dmodel"):
                    return _part_name(relationship.attrib["Target"])
        return _USUAL_ROOT

    def _read(self, name: str) -> bytes:
        """Return a part's bytes. `zipfile` unpacks beyond the stated size unless told to read just that."""
        if name not in self._members:
            raise ValueError(f"{name} is missing")
        member = self._zip.getinfo(self._members[name])
        with self._zip.open(member) as file:
            return file.read(member.file_size)


def unreadable_feature(feature: str) -> BadInputError:
    return BadInputError(tr("uses {feature}; export it again as plain triangles", feature=feature))


def _part_name(path: str) -> str:
    return unquote(path).strip("/").lower()


def _parsed(data: bytes, name: str) -> _Part:
    part = _Part(None, {}, [])
    for _, element in iterparse(io.BytesIO(data)):
        match element.tag.rpartition("}")[2]:
            case "object":
                part.objects[element.attrib["id"]] = _object(element, name)
                element.clear()
            case "build":
                part.items = [_use(item, name) for item in element.iterfind("{*}item")]
            case "model":
                part.unit = element.get("unit")
    return part


def _object(element: Element, part: str) -> _Object:
    if element.get("type") in ("support", "solidsupport"):  # it only props the stone up in a printer
        return _Object()
    points = [[point.attrib[axis] for axis in "xyz"] for point in element.iterfind("*/{*}vertices/{*}vertex")]
    triangles = element.iterfind("*/{*}triangles/{*}triangle")
    corners = np.array([[triangle.attrib[key] for key in ("v1", "v2", "v3")] for triangle in triangles], int)
    used, faces = np.unique(corners, return_inverse=True)
    if len(used) and not 0 <= used[0] <= used[-1] < len(points):
        raise ValueError("a triangle's vertex is missing")
    return _Object(
        np.array(points, float).reshape(-1, 3)[used],
        faces.reshape(-1, 3),
        [_use(component, part) for component in element.iterfind("{*}components/{*}component")],
        next((tag for tag in _OTHER_SHAPES if element.find(f".//{{*}}{tag}") is not None), None),
    )


def _use(element: Element, part: str) -> _Use:
    matrix = np.eye(4)
    if transform := element.get("transform"):
        matrix[:, :3] = np.array(transform.split(), float).reshape(4, 3)
    return _Use(
        _part_name(element.attrib[_PATH]) if _PATH in element.attrib else part,
        element.attrib["objectid"],
        matrix,
    )
