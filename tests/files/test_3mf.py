"""3MF's parts, components, transforms and units."""

import zipfile

import numpy as np
import pytest
import trimesh

from kluster3d.files.meshes.options import MeshOptions
from kluster3d.files.meshes.reading import read_shape
from kluster3d.model.errors import BadInputError
from kluster3d.model.geometry import MM

ROOT = "3D/3dmodel.model"
OTHER = "3D/Objects/my stone.model"
IN_OTHER = 'p:path="/3D/Objects/My%20Stone.model"'
SCHEMAS = "http://schemas.microsoft.com/3dmanufacturing"
SIZE_MM = 20, 12, 6
QUARTER_TURN = 'transform="0 1 0 -1 0 0 0 0 1 90 0 0"'
HALF_AS_LONG = 'transform="0.5 0 0 0 1 0 0 0 1 0 0 0"'


def solid(number, mesh=None, keys="", extra=""):
    mesh = mesh or trimesh.creation.box(SIZE_MM)
    vertices = "".join(f'<vertex x="{x}" y="{y}" z="{z}"/>' for x, y, z in mesh.vertices)
    triangles = "".join(f'<triangle v1="{a}" v2="{b}" v3="{c}"/>' for a, b, c in mesh.faces)
    body = f"<vertices>{vertices}</vertices><triangles>{triangles}</triangles>{extra}"
    return f'<object id="{number}" {keys}><mesh>{body}</mesh></object>'


def group(number, *components):
    listed = "".join(f"<component {keys}/>" for keys in components)
    return f'<object id="{number}"><components>{listed}</components></object>'


def model(objects, *items, unit="millimeter"):
    build = "".join(f"<item {keys}/>" for keys in items)
    spaces = f'xmlns="{SCHEMAS}/core/2015/02" xmlns:p="{SCHEMAS}/production/2015/06"'
    return f'<model unit="{unit}" {spaces}><resources>{objects}</resources><build>{build}</build></model>'


def read(folder, root, other=None):
    with zipfile.ZipFile(folder / "a.3mf", "w") as archive:
        archive.writestr(ROOT, root)
        if other:
            archive.writestr(OTHER, other)
    return read_shape(folder / "a.3mf", MeshOptions())


def half_box():
    """Its top and two sides: turned over about its middle, it gives the other three faces."""
    box = trimesh.creation.box(SIZE_MM)
    return trimesh.Trimesh(box.vertices, box.faces[box.face_normals.sum(axis=1) > 0], process=False)


BUILDS = {
    "an item in another part": (model("", f'objectid="1" {IN_OTHER}'), model(solid(1)), SIZE_MM),
    "the same id in both parts": (
        model(solid(1, trimesh.creation.box((9, 9, 9))), f'objectid="1" {IN_OTHER}'),
        model(solid(1)),
        SIZE_MM,
    ),
    "a build in the other part, which counts for nothing": (
        model(group(2, f'objectid="1" {IN_OTHER}'), f'objectid="2" {QUARTER_TURN}'),
        model(solid(1), 'objectid="1"'),
        (12, 20, 6),
    ),
    "a component's transform before its item's": (
        model(solid(1) + group(2, f'objectid="1" {HALF_AS_LONG}'), f'objectid="2" {QUARTER_TURN}'),
        None,
        (12, 10, 6),
    ),
    "two items with one part number, one of them mirrored": (
        model(
            solid(1, half_box()),
            'objectid="1" partnumber="a"',
            'objectid="1" partnumber="a" transform="-1 0 0 0 -1 0 0 0 -1 0 0 0"',
        ),
        None,
        SIZE_MM,
    ),
    "a printer's support": (
        model(solid(1) + solid(2, keys='type="support"'), 'objectid="1"', f'objectid="2" {QUARTER_TURN}'),
        None,
        SIZE_MM,
    ),
}


@pytest.mark.parametrize(("root", "other", "size_mm"), BUILDS.values(), ids=BUILDS)
def test_a_build_gives_its_solid(tmp_path, root, other, size_mm):
    shape, remarks = read(tmp_path, root, other)
    assert np.ptp(shape.vertices, axis=0) / MM == pytest.approx(size_mm)
    assert shape.volume / MM**3 == pytest.approx(np.prod(size_mm))
    assert not remarks


@pytest.mark.parametrize(
    ("unit", "mm"), [("micron", 0.001), ("centimeter", 10), ("inch", 25.4), ("foot", 304.8), ("meter", 1000)]
)
def test_each_unit_holds_in_every_part(tmp_path, unit, mm):
    other = model(solid(1, trimesh.creation.box(np.divide(SIZE_MM, mm))), unit=unit)
    shape, _ = read(tmp_path, model("", f'objectid="1" {IN_OTHER}', unit=unit), other)
    assert np.ptp(shape.vertices, axis=0) / MM == pytest.approx(SIZE_MM)


DOUBLINGS = "".join(group(k + 1, *[f'objectid="{k}"'] * 2) for k in range(1, 41))


@pytest.mark.parametrize(
    ("root", "other", "cause"),
    [
        (model(solid(1), 'objectid="1"', 'objectid="7"'), None, "object 7 is missing"),
        (model(solid(1), 'objectid="1"', f'objectid="1" {IN_OTHER}'), None, "my stone.model is missing"),
        (model(solid(1), 'objectid="1"', unit="yard"), None, "unit 'yard'"),
        (model("", f'objectid="1" {IN_OTHER}'), model(solid(1), unit="inch"), "both millimeter and inch"),
        (model(solid(1, extra="<beamlattice/>"), 'objectid="1"'), None, "uses beamlattice"),
        (model(solid(1).replace('v1="1"', 'v1="-1"'), 'objectid="1"'), None, "vertex is missing"),
        (model(group(1, 'objectid="1"'), 'objectid="1"'), None, "cannot be read as 3MF"),
        (model(solid(1) + DOUBLINGS, 'objectid="41"'), None, "13,194,139,533,312 triangles"),
    ],
    ids=lambda value: value if value and len(value) < 40 else "",
)
def test_a_build_that_cannot_be_made_whole_is_refused_with_the_cause(tmp_path, root, other, cause):
    with pytest.raises(BadInputError, match=f"a.3mf: .*{cause}"):
        read(tmp_path, root, other)
