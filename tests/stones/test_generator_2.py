from pathlib import Path

import numpy as np
import pytest
import trimesh
from scipy.spatial import ConvexHull
from stone_measures import leans_deg, outline_differences_mm, shapes_of
from tables import trials

from kluster3d.model.geometry import MM
from kluster3d.physics.tolerances import USUAL_RADII, USUAL_THICKNESS
from kluster3d.stones.generators import generated_stone
from kluster3d.stones.stances import slanted_facet

PINNED = [
    (0, 0, 0.3369, 16.1519),
    (0, 23, 0.3261, 7.2038),
    (7, 5, 0.3556, 8.1703),
    (123456789, 100, 0.3511, 9.0655),
]


def bag(seed):
    return shapes_of(seed, 2)


def hollows_mm(shape):
    """How far each vertex lies inside the convex hull."""
    planes = ConvexHull(shape.vertices[:642]).equations
    return -(shape.vertices @ planes[:, :3].T + planes[:, 3]).max(axis=1) / MM


@pytest.mark.parametrize(("seed", "index", "remanence_t", "mass_g"), PINNED)
def test_it_still_makes_the_stones_that_it_was_released_with(seed, index, remanence_t, mass_g):
    stone = generated_stone(seed, index, 2)
    assert (stone.remanence_t, stone.shape.mass * 1000) == (remanence_t, pytest.approx(mass_g, abs=1e-4))


def test_every_vertex_of_its_first_set_is_where_it_was_released():
    """Stored scenes name their stones by seed, so a failure here means that they have changed too."""
    released = np.load(Path(__file__).with_name("generator-2.npz"))["vertices"]
    assert np.abs(released - [shape.vertices for shape in bag(0)]).max() < 1e-7


@trials(1, 40)
def test_the_largest_is_twice_the_smallest_and_all_are_of_the_sizes_that_physics_is_tuned_for(count, figure):
    bags = [bag(seed) for seed in range(count)]
    volumes = np.array([[shape.volume for shape in shapes] for shapes in bags]) / MM**3
    ratios = volumes.max(axis=1) / volumes.min(axis=1)
    figure(f"{volumes.min():.0f} to {volumes.max():.0f} mm³; least {ratios.min():.2f}×")
    assert ratios.min() >= 2
    for shape in (shape for shapes in bags for shape in shapes):
        length, width, height = np.ptp(shape.vertices, axis=0) / MM
        assert (13 <= width < length <= 25, 7.6 <= height <= 10) == (True, True)
        assert (USUAL_RADII[0] < shape.radius < USUAL_RADII[1], shape.thickness > USUAL_THICKNESS) == (
            True,
            True,
        )


@trials(1, 40)
def test_every_stone_has_a_firm_flat_for_each_stance_and_most_have_a_slant(count, figure):
    bags = [bag(seed) for seed in range(count)]
    leans = np.array([leans_deg(shape) for shapes in bags for shape in shapes])
    slanted = [sum(slanted_facet(shape) is not None for shape in shapes) for shapes in bags]
    figure(f"least {leans.min(axis=0).round(1)}°; {min(slanted)} slant")
    assert (leans.min(axis=0) > (18, 18, 12, 7)).all()
    assert min(slanted) >= 16


def test_no_two_stones_have_the_same_outline_whichever_way_up_they_lie():
    least, median = np.percentile(outline_differences_mm(bag(0)), [0, 50])
    generator_1s = np.median(outline_differences_mm(shapes_of(0, 1)))
    assert least > 0.3
    assert median > 1.3 * generator_1s


def test_each_face_is_dented_or_chipped_and_some_stones_are_hollow_in_the_side():
    kidneys = 0
    for shape in bag(0):
        hollows, z = hollows_mm(shape), shape.vertices[:, 2]
        assert min(hollows[z > 2 * MM].max(), hollows[z < -2 * MM].max()) > 0.03
        kidneys += hollows[abs(z) < MM].max() > 0.7
    assert 3 <= kidneys <= 5


@pytest.mark.parametrize(("detail", "within_deg"), [(0, 100), (1, 90), (2, 90)])
def test_it_has_as_many_triangles_as_generator_1_and_none_is_folded_over(detail, within_deg):
    for shape in bag(0):
        vertices, normals, faces = shape.surface(detail)
        assert len(faces) == len(generated_stone(0, 0).shape.surface(detail)[2])
        true = trimesh.Trimesh(vertices / MM, faces, process=False).face_normals
        askew_deg = np.degrees(np.arccos(np.einsum("fcx,fx->fc", normals[faces], true).min(axis=1)))
        assert askew_deg.max() < within_deg
        assert np.mean(askew_deg > 50) < 0.04 / 4**detail  # only along the sharp rim of a chip
