from itertools import combinations

import numpy as np
import pytest
import trimesh
from scipy.spatial import ConvexHull
from tables import trials

from kluster3d.model.geometry import MM
from kluster3d.physics.tolerances import USUAL_RADII, USUAL_THICKNESS
from kluster3d.runtime.assets import asset_folder
from kluster3d.stones.generators import generated_stone
from kluster3d.stones.stances import slanted_facet
from kluster3d.stones.standing import nearest_facet

X, Y, Z = np.eye(3)
PINNED = [
    (0, 0, 0.3369, 16.1519),
    (0, 23, 0.3261, 7.2038),
    (7, 5, 0.3556, 8.1703),
    (123456789, 100, 0.3511, 9.0655),
]


def bag(seed, generator=2):
    return [generated_stone(seed, index, generator).shape for index in range(24)]


def outline_mm(shape):
    """Its reach in each of 72 ways, seen from above."""
    turn = np.radians(np.arange(0, 360, 5))
    return (shape.vertices[:, :2] @ [np.cos(turn), np.sin(turn)]).max(axis=0) / MM


def hollows_mm(shape):
    """How far each vertex lies inside the convex hull."""
    planes = ConvexHull(shape.vertices[:642]).equations
    return -(shape.vertices @ planes[:, :3].T + planes[:, 3]).max(axis=1) / MM


def steadiness_deg(shape, *downs):
    normal = nearest_facet(shape.facets, list(downs))
    return max((np.degrees(f.steadiness) for f in shape.facets if f.normal @ normal > 0.9999), default=0)


@pytest.mark.parametrize(("seed", "index", "remanence_t", "mass_g"), PINNED)
def test_it_still_makes_the_stones_that_it_was_released_with(seed, index, remanence_t, mass_g):
    stone = generated_stone(seed, index, 2)
    assert (stone.remanence_t, stone.shape.mass * 1000) == (remanence_t, pytest.approx(mass_g, abs=1e-4))


def test_the_shipped_models_are_its_first_set():
    """Stored scenes name their stones by seed, so a failure here means that they have changed too."""
    for index, shape in enumerate(bag(0)):
        path = asset_folder("models") / f"stone-{index:02}.glb"
        x, up, z = trimesh.load_mesh(path, process=False).vertices.T
        assert np.abs(np.column_stack([x, -z, up]) - shape.vertices).max() < 1e-7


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
    downs = [(Z,), (-Z,), (Y, -Y), (X, -X)]
    leans = np.array(
        [[steadiness_deg(shape, *down) for down in downs] for shapes in bags for shape in shapes]
    )
    slanted = [sum(slanted_facet(shape) is not None for shape in shapes) for shapes in bags]
    figure(f"least {leans.min(axis=0).round(1)}°; {min(slanted)} slant")
    assert (leans.min(axis=0) > (18, 18, 12, 7)).all()
    assert min(slanted) >= 16


def test_no_two_stones_have_the_same_outline_whichever_way_up_they_lie():
    def likeness_mm(one, other):
        turned = [np.roll(face, step) for face in (other, other[::-1]) for step in range(len(other))]
        return np.abs(one - turned).max(axis=1).min()

    def medians(generator):
        outlines = [outline_mm(shape) for shape in bag(0, generator)]
        return np.percentile([likeness_mm(*pair) for pair in combinations(outlines, 2)], [0, 50])

    (least, median), (_, generator_1s) = medians(2), medians(1)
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
