"""A user's own meshes, as they are drawn."""

import numpy as np
import pytest
import shapely
import trimesh

from kluster3d.files.opening import new_record
from kluster3d.formats.scene import Scene
from kluster3d.model.geometry import MM

NOTCHED = [(0, 0), (22, 0), (22, 14), (15, 14), (15, 6), (7, 6), (7, 14), (0, 14)]


def drawn(path):
    """Its triangles in millimetres, their own normals, and those of their corners."""
    shape = new_record(Scene.model_validate({"set": {"meshes": [str(path)]}})).setup.stones[0].shape
    vertices, normals, faces = shape.surface(0)
    triangles = vertices[faces] / MM
    return triangles, trimesh.triangles.normals(triangles)[0], normals[faces]


def prism(folder, outline, height=8):
    """Each end is one polygon, as a modelling program writes it."""
    count, path = len(outline), folder / "prism.obj"
    ring = range(1, count + 1)
    faces = [ring[::-1], [corner + count for corner in ring]]
    faces += [(a, a % count + 1, a % count + 1 + count, a + count) for a in ring]
    lines = [f"v {x} {y} {z}" for z in (0, height) for x, y in outline]
    path.write_text("\n".join(lines + ["f " + " ".join(map(str, face)) for face in faces]))
    return path


def test_a_block_has_flat_sides_and_sharp_edges(tmp_path):
    trimesh.creation.box((20, 12, 6)).export(tmp_path / "block.stl")
    _, true, shaded = drawn(tmp_path / "block.stl")
    assert np.abs(shaded - true[:, None]).max() < 1e-6


@pytest.mark.parametrize("first_corner", range(0, 8, 2))
def test_nothing_is_drawn_across_a_notch(tmp_path, first_corner):
    triangles, true, shaded = drawn(prism(tmp_path, NOTCHED[first_corner:] + NOTCHED[:first_corner]))
    covered = shapely.area(shapely.polygons(triangles[..., :2])).sum()
    assert covered == pytest.approx(2 * shapely.Polygon(NOTCHED).area, rel=1e-4)
    assert np.abs(shaded - true[:, None]).max() < 1e-6


def test_a_disc_is_round_at_the_side_and_sharp_at_the_rim(tmp_path):
    turn = np.radians(np.arange(0, 360, 15))
    triangles, true, shaded = drawn(prism(tmp_path, 9 * np.column_stack([np.cos(turn), np.sin(turn)]), 4))
    side = abs(true[:, 2]) < 0.5
    assert np.abs(shaded[side] - triangles[side] * (1, 1, 0) / 9).max() < 1e-3
    assert np.abs(shaded[~side] - true[~side, None]).max() < 1e-6


def test_a_pebble_of_few_triangles_is_still_drawn_smooth(tmp_path):
    trimesh.creation.icosphere(1).apply_scale((11, 8, 4.5)).export(tmp_path / "pebble.stl")
    triangles, _, shaded = drawn(tmp_path / "pebble.stl")
    assert len(np.unique(np.dstack([triangles, shaded]).reshape(-1, 6), axis=0)) == 42
