"""A stone collides as its convex hull, so a mesh must lie close to that."""

import json
import shutil
from pathlib import Path

import numpy as np
import pytest
import trimesh

from kluster3d.files.meshes.hollows import widest_gap
from kluster3d.files.meshes.options import MeshOptions
from kluster3d.files.meshes.reading import read_shape
from kluster3d.files.meshes.writing import mesh_file
from kluster3d.files.recordings import read_recording
from kluster3d.model.errors import BadInputError
from kluster3d.stones.generators import generated_stone

FILES = Path(__file__).parent


def read(folder, mesh, **options):
    mesh.export(folder / "stone.stl")
    return read_shape(folder / "stone.stl", MeshOptions(**options))


def dented(depth_mm):
    """A pebble of 22 by 16 by 9 mm with a round dent in its top."""
    pebble = trimesh.creation.icosphere(3).apply_scale((11, 8, 4.5))
    x, y, z = pebble.vertices.T
    pebble.vertices[:, 2] -= depth_mm * np.exp(-(x**2 + y**2) / 16) * (z > 0)
    return pebble


@pytest.mark.parametrize(("name", "gap"), [("ring.stl", "17."), ("horseshoe.obj", "7.0 mm")])
def test_a_mesh_that_would_hold_a_stone_in_mid_air_is_refused_by_name(run, name, gap):
    shutil.copy(FILES / "meshes" / name, name)
    Path("a.toml").write_text(f"set.meshes = ['{name}']\n[[stones]]")
    status, out, error = run("simulate a.toml")
    assert (status, out) == (2, "")
    assert f"{name}: has a hole or a hollow" in error
    assert f"would touch it {gap}" in error


@pytest.mark.parametrize(
    "mesh",
    [
        trimesh.creation.annulus(7, 30, 5),  # it fills 95 % of its hull
        trimesh.creation.annulus(3, 5, 3),
        trimesh.creation.revolve([(0, 0), (15, 0), (15, 10), (13, 10), (13, 2), (0, 2)]),
    ],
    ids=["wide disc", "small ring", "cup"],
)
def test_any_hollow_that_takes_a_stone_is_refused(tmp_path, mesh):
    with pytest.raises(BadInputError, match="has a hole or a hollow"):
        read(tmp_path, mesh)


@pytest.mark.parametrize("mesh", [dented(4), trimesh.creation.annulus(2, 11, 6)], ids=["dent", "bead"])
def test_a_deep_dent_and_a_narrow_hole_load_with_no_remark(tmp_path, mesh):
    shape, remarks = read(tmp_path, mesh)
    assert shape.volume * 1e9 == pytest.approx(mesh.volume, rel=1e-4)
    assert not remarks


@pytest.mark.parametrize("length_mm", [6, 60])
@pytest.mark.parametrize("stone", [5, 7])
def test_the_mixed_bags_scarred_stones_load_at_any_size(tmp_path, stone, length_mm):
    (tmp_path / "a.stl").write_bytes(mesh_file(generated_stone(0, stone, 2).shape, "stl", "a"))
    shape, _ = read_shape(tmp_path / "a.stl", MeshOptions(length_mm=length_mm))
    assert widest_gap(shape.vertices, shape.faces) * 1000 > 0.04 * length_mm


@pytest.mark.parametrize("radius", [3, 8, 20])
def test_a_rings_gap_is_the_radius_of_its_hole(radius):
    ring = trimesh.creation.annulus(radius, 30, 6, sections=128)
    assert widest_gap(ring.vertices, ring.faces) == pytest.approx(radius, abs=0.5)


def test_a_recording_that_release_2_made_with_a_ring_opens_whole(run):
    path = FILES / "format-2" / "ring.kluster"
    ring = read_recording(path).setup.stones[0].shape
    assert widest_gap(ring.vertices, ring.faces) > 0.017
    status, out, error = run(f"simulate {path} --json")
    assert (status, error) == (0, "")
    assert [event["kind"] for event in json.loads(out)["events"]] == ["kluster", "placed"]
