"""Refusing a file takes work in proportion to its size. The work is counted in calls, not timed."""

import cProfile
import pstats
import tomllib

import numpy as np
import pytest
import trimesh

from kluster3d.files.meshes import mending
from kluster3d.files.meshes.options import MeshOptions
from kluster3d.files.meshes.reading import read_shape
from kluster3d.files.scenes import read_scene, scene_from_text
from kluster3d.model.errors import BadInputError

MISSPELT_MOVE = '[[moves]]\ndo = "wait"\nsecnods = 1\n'
FACET = "facet normal 0 0 1\nouter loop\nvertex {k} 0 0\nvertex {k} 1 0\nvertex {k} 0 1\nendloop\nendfacet\n"


def calls_to_refuse(path, item, count):
    path.write_text("".join(item.format(k=k) for k in range(count)))
    with cProfile.Profile() as profile, pytest.raises(BadInputError):
        if path.suffix == ".toml":
            read_scene(path)
        else:
            read_shape(path, MeshOptions())
    return pstats.Stats(profile).total_calls


@pytest.mark.parametrize(
    ("name", "item"),
    [
        ("moves.toml", MISSPELT_MOVE),
        ("stones.toml", "[[stones]]\nid = -1\n"),
        ("keys.toml", "key_{k}_ = 1\n"),
        ("solids.stl", f"solid a\n{FACET}endsolid a\n"),
        ("groups.obj", "o a{k}\nusemtl m{k}\nv {k} 0 0\nv {k} 1 0\nv {k} 0 1\nf -1 -2 -3\n"),
    ],
    ids=lambda value: value if "\n" not in value else "",
)
def test_each_further_item_costs_the_same_few_calls(tmp_path, name, item):
    _, few, more, most = (calls_to_refuse(tmp_path / name, item, count) for count in (5, 300, 600, 900))
    assert most - more < 1.1 * (more - few)
    assert (most - more) / 300 < 300


def test_the_first_three_of_ten_thousand_misspelt_moves_are_named():
    with pytest.raises(BadInputError) as refusal:
        scene_from_text(MISSPELT_MOVE * 10_000)
    assert str(refusal.value).split("'seconds'?") == [
        f"{start}move {number}, secnods: unknown key 'secnods'; did you mean "
        for start, number in (("", 1), ("; ", 2), ("; ", 3))
    ] + [""]


@pytest.mark.parametrize("line", ["{} = 1", "[{}]", "[[{}]]", "set = {{ {} = 1 }}"])
@pytest.mark.parametrize("part", ["a.", '"a\\"" . ', "'a'."])
def test_a_key_of_endless_parts_never_reaches_the_parser(monkeypatch, line, part):
    monkeypatch.setattr(tomllib, "loads", lambda _: pytest.fail("its work grows as the square of the parts"))
    with pytest.raises(BadInputError, match="nested too deeply"):
        scene_from_text(line.format(part * 100_000 + "a"))


def test_loose_triangles_in_a_heap_are_not_all_paired_with_each_other(tmp_path, monkeypatch):
    corners = np.random.default_rng(0).random((1500, 3)) * 1e-2
    corners[:3] = (0, 0, 0), (40, 0, 0), (0, 40, 0)
    trimesh.Trimesh(corners, np.arange(1500).reshape(-1, 3), process=False).export(tmp_path / "a.ply")
    pairs = []

    def counting(edges, count):
        pairs.append(len(edges))
        return trimesh.graph.connected_component_labels(edges, count)

    monkeypatch.setattr(mending, "connected_component_labels", counting)
    with pytest.raises(BadInputError):
        read_shape(tmp_path / "a.ply", MeshOptions())
    assert 0 < max(pairs) < 20 * len(corners)
