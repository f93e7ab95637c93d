import io
import json
import re
import shutil
import tomllib
import zipfile
from pathlib import Path

import numpy as np
import pytest
import trimesh

from kluster3d.files.meshes.options import MeshOptions
from kluster3d.files.meshes.reading import read_shape
from kluster3d.files.meshes.writing import mesh_file
from kluster3d.files.opening import new_record, write_scene
from kluster3d.files.scenes import read_scene, scene_from_text
from kluster3d.model.errors import BadInputError
from kluster3d.model.geometry import MM
from kluster3d.stones.generators import generated_stone

BOX = trimesh.creation.box((20, 12, 6)).apply_translation((50, 0, -9))


CASES = Path(__file__).with_name("meshes")


def read(tmp_path, name, data, **options):
    (tmp_path / name).write_bytes(data.encode() if isinstance(data, str) else data)
    return read_shape(tmp_path / name, MeshOptions(**options))[0]


@pytest.mark.parametrize("mesh_format", ["glb", "obj", "stl"])
def test_a_written_stone_reads_back_with_its_size_and_axes(mesh_format, tmp_path):
    shape = generated_stone(0, 4).shape
    again = read(tmp_path, f"stone.{mesh_format}", mesh_file(shape, mesh_format, "stone"))
    assert again.inertia == pytest.approx(shape.inertia, abs=1e-11)
    assert again.vertices.max(axis=0) == pytest.approx(shape.vertices.max(axis=0), abs=1e-6)


def with_faces(faces):
    return trimesh.Trimesh(BOX.vertices, faces, process=False)


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("BOX.STL", BOX.export(file_type="stl")),
        ("ascii.stl", BOX.export(file_type="stl_ascii").upper().replace("\n", "\r\n")),
        ("bom.obj", BOX.export(file_type="obj").encode("utf-8-sig")),
        ("wide.obj", BOX.export(file_type="obj").encode("utf-16")),
        (
            "material.obj",
            "# Ø\nmtllib lost.mtl\nusemtl lost\n".encode("latin-1") + BOX.export(file_type="obj").encode(),
        ),
        ("spaces.obj", BOX.export(file_type="obj").replace(" ", "\xa0").encode("cp1252")),
        ("trailing.stl", BOX.export(file_type="stl") + b"\n"),
        ("named.stl", BOX.export(file_type="stl_ascii").replace("solid", "solid vertex_scan")),
        (
            "notes.obj",
            "# C:\\scans\\\n" + BOX.export(file_type="obj").replace("\n", " # c\n").split("\n", 1)[1],
        ),
        ("box.ply", BOX.export(file_type="ply")),
        ("box.3mf", BOX.export(file_type="3mf")),
        ("inside-out.stl", with_faces(BOX.faces[:, ::-1]).export(file_type="stl")),
        ("mixed.obj", with_faces([*BOX.faces[:5, ::-1], *BOX.faces[5:]]).export(file_type="obj")),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 20 else "",
)
def test_a_mesh_as_tools_export_it_is_moved_to_its_centre_and_keeps_its_axes(name, data, tmp_path):
    shape = read(tmp_path, name, data)
    assert shape.volume == pytest.approx(20 * 12 * 6 * MM**3)
    assert shape.vertices.max(axis=0) == pytest.approx(np.array((10, 6, 3)) * MM)


@pytest.mark.parametrize(
    ("name", "mesh", "message"),
    [
        ("a.stl", trimesh.creation.cone(10, 1).submesh([range(1, 64, 2)])[0], "is open"),
        ("a.obj", BOX.copy().apply_scale((1, 1, 1e-6)), "is flat"),
        ("a.stl", BOX.copy().apply_scale(0.001), 'unit = "m"'),
        ("a.stl", BOX.copy().apply_scale(0.1), 'unit = "cm"'),
        ("a.obj", BOX.copy().apply_scale(1 / 25.4), 'unit = "in"'),
        ("a.stl", BOX + BOX.copy().apply_translation((3, 1, 1)), "2 separate pieces"),
        ("a.glb", BOX, 'unit = "mm"'),
    ],
)
def test_an_open_flat_or_absurd_mesh_is_refused_with_the_likely_unit(name, mesh, message, tmp_path):
    with pytest.raises(BadInputError, match=f"{name}: .*{message}"):
        read(tmp_path, name, mesh.export(file_type=name[2:]))


@pytest.mark.parametrize("name", ["a.stl", "a.obj", "a.glb", "a.gltf", "a.ply", "a.3mf", "a.fbx"])
def test_a_file_that_is_no_mesh_is_refused(name, tmp_path):
    with pytest.raises(BadInputError, match=name):
        read(tmp_path, name, bytes(range(256)))


def test_a_gltf_finds_its_buffers_by_uri_and_names_one_that_is_missing(tmp_path):
    files = BOX.copy().apply_scale(MM).export(file_type="gltf")
    text = files.pop("model.gltf").replace(b"gltf_buffer", b"my%20st%C3%B8ne")
    with pytest.raises(BadInputError, match="needs the file my støne"):
        read(tmp_path, "a.gltf", text)
    for name, data in files.items():
        (tmp_path / name.replace("gltf_buffer", "my støne")).write_bytes(data)
    assert read(tmp_path, "a.gltf", text).volume == pytest.approx(20 * 12 * 6 * MM**3)


@pytest.mark.parametrize(
    ("name", "keys", "grams", "warning"),
    [
        ("pebble.obj", "", 6.78, None),
        ("pebble.ply", "", 6.78, None),
        ("quantized.gltf", "", 6.78, None),
        ("two-groups.obj", "", 10.98, None),
        ("notched.obj", "", 10.66, None),
        ("part.3mf", "", 10.44, None),
        ("y-up.obj", "", 6.78, "pole_axis"),
        ("y-up.obj", "pole_axis = 'thinnest'", 6.78, None),
        ("y-up.obj", "pole_axis = '-y'", 6.78, None),
        ("pinhole.obj", "", 6.78, "closed 1 hole"),
        ("open-underside.stl", "", 6.78, "closed 1 hole"),
        ("speck-far.obj", "", 6.78, "removed 1 loose piece"),
        ("metres-22mm.obj", "unit = 'm'", 6.78, None),
        ("metres-130mm.obj", "length_mm = 22", 6.78, None),
    ],
)
def test_a_scan_loads_as_it_comes_and_says_what_was_done(run, name, keys, grams, warning):
    shutil.copy(CASES / name, name)
    Path("a.toml").write_text(f"[set]\nmeshes = ['{name}']\n{keys}\n[[stones]]")
    status, out, error = run("simulate a.toml --json")
    (stone,) = json.loads(out)["stones"]
    assert (status, stone["mass_g"]) == (0, pytest.approx(grams, abs=0.01))
    assert warning in error if warning else not error
    assert grams != 6.78 or stone["position_mm"][2] == pytest.approx(3.6, abs=0.1)


def gltf_with(change):
    tree = json.loads((CASES / "quantized.gltf").read_text())
    node = next(node for node in tree["nodes"] if "mesh" in node)
    change(tree, node, tree["meshes"][node["mesh"]]["primitives"][0])
    return json.dumps(tree)


@pytest.mark.parametrize(
    ("change", "feature"),
    [
        (lambda tree, node, primitive: node.update(weights=[0.5]), "morph targets"),
        (lambda tree, node, primitive: node.update(extensions={"EXT_mesh_gpu_instancing": {}}), "instancing"),
        (lambda tree, node, primitive: primitive.update(mode=6), "TRIANGLE_FAN"),
        (
            lambda tree, node, primitive: tree["accessors"][primitive["attributes"]["POSITION"]].update(
                sparse={}
            ),
            "sparse",
        ),
        (
            lambda tree, node, primitive: tree["nodes"].extend(
                {"children": [k + 1]} for k in range(-100, -1)
            ),
            "nested",
        ),
    ],
)
def test_a_gltf_whose_shape_would_be_misread_is_refused(tmp_path, change, feature):
    with pytest.raises(BadInputError, match=f"a.gltf: .*{feature}"):
        read(tmp_path, "a.gltf", gltf_with(change))


def test_a_gltf_node_keeps_its_mesh_when_it_has_a_camera_too(tmp_path):
    def add_camera(tree, node, _):
        tree["cameras"] = [{"type": "perspective", "perspective": {"yfov": 1, "znear": 1, "aspectRatio": 1}}]
        node["camera"] = 0

    assert 1000 * read(tmp_path, "a.gltf", gltf_with(add_camera)).mass == pytest.approx(6.78, abs=0.01)


def test_an_edge_that_two_solids_share_is_named():
    with pytest.raises(BadInputError, match="an edge that more than two faces share"):
        read_shape(CASES / "shared-edge.stl", MeshOptions())


def test_a_3mf_states_its_own_unit(tmp_path):
    data = io.BytesIO(BOX.copy().apply_scale(0.1).export(file_type="3mf"))
    with zipfile.ZipFile(data) as written, zipfile.ZipFile(tmp_path / "a.3mf", "w") as changed:
        for member in written.namelist():
            changed.writestr(member, written.read(member).replace(b"millimeter", b"centimeter"))
    assert read_shape(tmp_path / "a.3mf", MeshOptions())[0].volume == pytest.approx(20 * 12 * 6 * MM**3)


def pebble(rng, subdivisions=3):
    ball = trimesh.creation.icosphere(subdivisions)
    bumps = 1 + 0.06 * np.sin(ball.vertices @ rng.normal(size=(3, 1)) * 2)
    return trimesh.Trimesh(ball.vertices * bumps * rng.uniform((9, 7, 3), (13, 8, 4.5)), ball.faces)


def without(mesh, dropped):
    return trimesh.Trimesh(mesh.vertices, mesh.faces[~dropped], process=False)


def with_fins(mesh, rng):
    edges = mesh.edges_unique[rng.choice(len(mesh.edges_unique), 4, replace=False)]
    fins = np.column_stack([edges, len(mesh.vertices) + np.arange(4)])
    return trimesh.Trimesh(
        [*mesh.vertices, *1.2 * mesh.vertices[edges[:, 0]]], [*mesh.faces, *fins], process=False
    )


def cracked(mesh, rng):
    upper = mesh.triangles_center[:, 2] > 0
    return without(mesh, upper) + without(mesh, ~upper).apply_translation(rng.normal(0, 0.003, 3))


DEFECTS = {
    "pinholes": (lambda mesh, rng: without(mesh, rng.random(len(mesh.faces)) < 0.02), "hole"),
    "underside": (
        lambda mesh, rng: without(mesh, mesh.triangles_center[:, 2] < 0.9 * mesh.bounds[0, 2]),
        "hole",
    ),
    "floaters": (
        lambda mesh, rng: mesh + trimesh.creation.box((1, 1, 1)).apply_translation(rng.uniform(20, 900, 3)),
        "loose",
    ),
    "fins": (with_fins, "stray"),
    "cracks": (cracked, "cracks"),
}


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("defect", DEFECTS)
def test_each_defect_is_mended_in_any_format_size_and_attitude(tmp_path, defect, seed):
    rng, (spoil, remark) = np.random.default_rng(seed), DEFECTS[defect]
    sound, path = pebble(rng), tmp_path / f"a.{['stl', 'obj', 'ply', '3mf', 'glb'][seed]}"
    turn = trimesh.transformations.random_rotation_matrix(rng.random(3))
    spoil(sound, rng).apply_transform(turn).apply_scale(0.1).export(path)
    shape, remarks = read_shape(path, MeshOptions("cm", pole_axis="thinnest"))
    assert remark in " ".join(remarks)
    assert trimesh.Trimesh(shape.vertices, shape.faces, process=False).is_volume or defect == "pinholes"
    assert shape.volume / MM**3 == pytest.approx(sound.volume, rel=0.02)
    assert np.ptp(shape.vertices[:, 2]) / MM == pytest.approx(sound.extents[2], rel=0.1)


@pytest.mark.parametrize("seed", range(12))
def test_the_key_that_a_refusal_advises_makes_the_mesh_load(tmp_path, seed):
    rng = np.random.default_rng(seed)
    data = (
        pebble(rng, 1)
        .apply_scale(10 ** rng.choice([rng.uniform(-5, -0.9), rng.uniform(0.6, 4)]))
        .export(file_type="ply")
    )
    with pytest.raises(BadInputError) as refusal:
        read(tmp_path, "a.ply", data)
    assert (
        read(
            tmp_path, "a.ply", data, **tomllib.loads(re.search("loads with (.*)", str(refusal.value))[1])
        ).mass
        > 0
    )


@pytest.mark.parametrize("rings", [150, pytest.param(500, marks=pytest.mark.slow)])
def test_a_dense_scan_of_thin_triangles_is_made_lighter_and_keeps_its_mass(tmp_path, rings):
    dense = trimesh.creation.uv_sphere(1, count=(rings, rings)).apply_scale((11, 8, 4))
    shape = read(tmp_path, "a.ply", dense.export(file_type="ply"))
    assert len(shape.faces) < 45_000 < len(dense.faces)
    assert shape.volume / MM**3 == pytest.approx(dense.volume, rel=0.003)


def test_a_saved_scene_keeps_poles_that_were_put_on_a_stones_edge(tmp_path):
    shutil.copy(CASES / "y-up.obj", tmp_path)
    scene = scene_from_text("set.meshes = ['y-up.obj']\nset.pole_axis = 'z'")
    stones = new_record(scene, tmp_path / "a.toml").setup.stones
    write_scene(scene, stones, tmp_path / "b.toml")
    (reopened,) = new_record(read_scene(tmp_path / "b.toml"), tmp_path / "b.toml").setup.stones
    heights = [np.ptp(stone.shape.vertices[:, 2]) for stone in (stones[0], reopened)]
    assert heights[1] == pytest.approx(heights[0], rel=1e-4)
    assert heights[0] > 0.012


def test_a_ply_with_a_latin_1_comment_loads(tmp_path):
    data = (CASES / "pebble.ply").read_bytes().replace(b"comment ", "comment scanné ".encode("latin-1"))
    (tmp_path / "a.ply").write_bytes(data)
    assert read_shape(tmp_path / "a.ply", MeshOptions())[0].volume * 1e9 == pytest.approx(1383.4, abs=0.1)
