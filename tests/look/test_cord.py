import numpy as np
import pytest
import shapely

from kluster3d.look.cord import cord_line, cord_parts, cord_pieces, knot_spheres, piece_spheres
from kluster3d.look.materials import base_colours
from kluster3d.model.geometry import MM
from kluster3d.model.table import CORD_RADIUS

ORANGE = 0.8, 0.15, 0.02


def loop(count=72, radius=0.16):
    angles = np.linspace(0, 2 * np.pi, count, endpoint=False)
    return radius * np.column_stack([np.cos(angles), np.sin(angles)])


def dragged():
    joints = loop()
    joints[:, 0] += 0.03 * np.exp(-((np.linalg.norm(joints - joints[0], axis=1) / 0.05) ** 2))
    return joints


def triangles(parts):
    return sum(len(part.solid.faces) for part in parts)


@pytest.mark.parametrize(("detail", "budget"), [(0, 4000), (1, 15000), (2, 250000)])
def test_a_cord_keeps_near_its_budget_of_triangles(detail, budget):
    assert 0.8 * budget < triangles(cord_parts(loop(), ORANGE, detail)) < 1.05 * budget


def test_a_cord_three_times_as_long_has_less_than_twice_the_triangles():
    assert triangles(cord_parts(loop(112, 0.477), ORANGE, 0)) < 2 * triangles(cord_parts(loop(), ORANGE, 0))


def test_no_joints_make_no_cord():
    none = np.zeros((0, 2))
    assert cord_parts(none, ORANGE, 0) == cord_pieces(none, ORANGE, []) == []
    assert len(cord_line(none)) == len(knot_spheres(none)[0]) == len(piece_spheres(none)[0]) == 0


@pytest.mark.parametrize("joints", [loop(), loop()[::-1], dragged(), loop(32, 0.064), loop(112, 0.477)])
def test_the_cord_lies_on_the_simulated_one_and_its_knot_lies_outside(joints):
    inside = shapely.Polygon(joints)
    beyond_knot = shapely.points(cord_line(joints)[6:-6])
    assert 0.3 * MM < shapely.distance(beyond_knot, inside.boundary).max() < 1.6 * MM
    vertices = np.vstack([part.solid.vertices for part in cord_parts(joints, ORANGE, 0)])
    assert vertices[:, 2].min() > 0
    assert not shapely.contains_xy(inside.buffer(-CORD_RADIUS - 1.0 * MM), *vertices.T[:2]).any()
    assert shapely.distance(shapely.points(vertices), inside).max() > 20 * MM


@pytest.mark.parametrize("detail", [0, 1])
def test_a_drag_moves_only_the_vertices_near_it_and_keeps_faces_and_materials(detail):
    for before, after in zip(*(cord_parts(j, ORANGE, detail) for j in (loop(), dragged())), strict=True):
        assert after.material is before.material
        assert after.solid.faces is before.solid.faces
        assert after.solid.uvs is before.solid.uvs
        far = before.solid.vertices[:, 0] < -0.02
        assert np.allclose(after.solid.vertices[far], before.solid.vertices[far], atol=1e-6)


def test_knot_and_kinks_go_with_the_cord_as_it_is_turned_and_slid():
    turn, shift = np.array([[0.6, 0.8], [-0.8, 0.6]]), (0.1, -0.05)
    before, after = (cord_parts(j, ORANGE, 0)[0].solid.vertices for j in (loop(), loop() @ turn + shift))
    assert np.allclose(after[:, :2], before[:, :2] @ turn + shift)


def test_each_piece_lies_within_its_sphere_and_has_its_own_detail():
    centres, radii = piece_spheres(loop())
    coarse = cord_pieces(loop(), ORANGE, [0] * len(radii))
    vertices = np.vstack([part.solid.vertices for part in coarse])
    assert (np.linalg.norm(vertices[:, None] - centres, axis=2) < radii).any(axis=1).all()
    mixed = cord_pieces(loop(), ORANGE, [2] + [0] * (len(radii) - 1))
    assert triangles(coarse) + 10000 < triangles(mixed) < 50000


@pytest.mark.parametrize("colour", [ORANGE, (0.02, 0.05, 0.4), (1.0, 1.0, 1.0), (0.0, 0.0, 0.0)])
def test_braid_and_fibres_take_any_colour(colour):
    for part in cord_parts(loop(), colour, 0):
        mean = base_colours(part.material).mean(axis=(0, 1))
        assert (mean >= 0.3 * np.array(colour)).all()
        assert (mean <= np.array(colour) + 0.06).all()
