from typing import get_args

import numpy as np
import pytest
import trimesh
from scipy.spatial import ConvexHull
from tables import each_generator

from kluster3d.formats.scene import NEWEST_GENERATOR, SetSection
from kluster3d.model.geometry import MM, axes_of
from kluster3d.model.stance import Attitude
from kluster3d.stones.generators import GENERATORS, generated_stone, generator_1
from kluster3d.stones.generators.sphere import sphere
from kluster3d.stones.sets import StoneSet
from kluster3d.stones.stances import orientation_of

STONES = range(24)
LEANING_SIDE = np.sin(np.radians(9.1))  # A tablet stands at its side's own tilt.
SUMS = [(1, (-123.4655, -12.2277)), (2, (-32.7078, -27.4673)), (3, (0.0837, -0.3667))]


@each_generator
@pytest.mark.parametrize("seed", [0, 7])
def test_a_set_is_24_different_closed_stones_of_real_size(seed, generator):
    stones = [generated_stone(seed, index, generator) for index in STONES]
    for stone in stones:
        mesh = trimesh.Trimesh(stone.shape.vertices / MM, stone.shape.faces)
        length, width, height = mesh.extents
        assert mesh.is_watertight
        assert 13 <= width < length <= 25
        assert 7.6 <= height <= 10
        assert np.abs(mesh.center_mass).max() < 1e-3
        assert stone.shape.mass == pytest.approx(mesh.volume * 4.9e-6)
        assert stone.remanence_t == pytest.approx(0.34, rel=0.06)
    assert np.ptp([stone.remanence_t for stone in stones]) > 0.34 * 0.08
    assert (
        len({round(stone.shape.mass, 7) for stone in stones}) == len({stone.moment for stone in stones}) == 24
    )


@pytest.mark.parametrize(
    ("seed", "index", "remanence_t", "mass_g"),
    [(0, 0, 0.3318, 11.6552), (0, 23, 0.3324, 12.7845), (7, 2, 0.354, 12.2798), (-5, 239, 0.3283, 11.6241)],
)
def test_generator_1_still_makes_the_stones_that_it_was_released_with(seed, index, remanence_t, mass_g):
    stone = generated_stone(seed, index)
    assert (stone.remanence_t, stone.shape.mass * 1000) == (remanence_t, pytest.approx(mass_g, abs=1e-4))


@pytest.mark.parametrize(("generator", "sums"), SUMS)
def test_no_stone_of_a_generators_first_set_has_changed_in_shape_or_in_shading(generator, sums):
    shapes = [generated_stone(0, index, generator).shape for index in STONES]
    vertices, normals = (
        np.array([getattr(shape, name) for shape in shapes]) for name in ("vertices", "normals")
    )
    weights = np.sin(np.arange(vertices.size)).reshape(vertices.shape)
    assert ((vertices / MM * weights).sum(), (normals * weights).sum()) == pytest.approx(sums, abs=1e-3)


def test_the_stored_sphere_is_trimeshs():
    coarse, rough = trimesh.creation.icosphere(3), trimesh.creation.icosphere(2)
    fine = coarse.subdivide()
    directions, *faces = sphere()
    assert directions == pytest.approx(trimesh.unitize(fine.vertices))
    assert all(map(np.array_equal, faces, (fine.faces, coarse.faces, rough.faces)))


@pytest.mark.parametrize("seeds", [1, pytest.param(40, marks=pytest.mark.slow)])
def test_turning_pebbles_down_early_changes_no_stone(monkeypatch, seeds):
    def made():
        return [
            generator_1.make_stone(seed, i).shape.vertices for seed in range(3, 3 + seeds) for i in STONES
        ]

    quickly = made()
    monkeypatch.setattr(generator_1, "_plainly_too_small", lambda *_: False)
    assert all(map(np.array_equal, quickly, made()))


def test_a_set_is_made_by_the_generator_that_it_names(monkeypatch):
    assert set(get_args(SetSection.model_fields["generator"].annotation)) == set(GENERATORS)
    assert max(GENERATORS) == NEWEST_GENERATOR
    first = StoneSet(SetSection())
    monkeypatch.setitem(GENERATORS, 99, lambda seed, stone_id: first[stone_id + 1])
    other = StoneSet(SetSection.model_construct(generator=99))
    assert other[0].moment == first[1].moment != first[0].moment


@each_generator
def test_the_hull_lies_within_a_fifth_of_a_millimetre_of_the_mesh(generator):
    for index in STONES:
        shape = generated_stone(0, index, generator).shape
        planes = ConvexHull(shape.hull).equations
        assert (shape.vertices @ planes[:, :3].T + planes[:, 3]).max() < 0.2 * MM


@pytest.mark.parametrize(
    ("attitude", "north"),
    [
        (Attitude("flat", "north"), (0, 0, 1)),
        (Attitude("flat", "south"), (0, 0, -1)),
        (Attitude("edge", "north", yaw_deg=90), (0, 1, 0)),
        (Attitude("end", "south"), (-1, 0, 0)),
        (Attitude("flat", "north", yaw_deg=90, tilt_deg=30), (0, 0.5, 0.866)),
    ],
)
@each_generator
def test_a_stance_points_the_pole_where_the_scene_file_says(generator, attitude, north):
    for index in STONES:
        assert axes_of(orientation_of(generated_stone(0, index, generator).shape, attitude))[
            2
        ] == pytest.approx(north, abs=0.1 if generator < 3 or attitude.stance == "flat" else LEANING_SIDE)


@pytest.mark.parametrize(("stance", "upright_axis"), [("edge", 1), ("end", 0)])
@each_generator
def test_on_edge_the_long_axis_lies_level_and_on_end_it_stands(generator, stance, upright_axis):
    for index in STONES:
        axes = axes_of(orientation_of(generated_stone(0, index, generator).shape, Attitude(stance)))
        assert abs(axes[upright_axis, 2]) > 0.8
