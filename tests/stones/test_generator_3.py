from collections import Counter

import numpy as np
import pytest
import trimesh
from hypothesis import given
from hypothesis import strategies as st
from stone_measures import leans_deg, outline_differences_mm, reaches_mm, shapes_of
from tables import trials

from kluster3d.model.geometry import MM
from kluster3d.physics.tolerances import USUAL_FULLNESS, USUAL_RADII, USUAL_THICKNESS
from kluster3d.runtime.assets import asset_folder
from kluster3d.stones.generators import generated_stone, generator_3
from kluster3d.stones.stances import side_tilts_deg, slanted_facet

Z = np.array([0.0, 0.0, 1.0])
PINNED = [
    (0, 0, 0.3316, 10.1399),
    (0, 23, 0.3571, 12.0755),
    (7, 5, 0.3318, 6.9340),
    (123456789, 100, 0.3429, 7.6424),
]


def bag(seed):
    return shapes_of(seed, 3)


def mesh_mm(shape):
    return trimesh.Trimesh(shape.vertices / MM, shape.faces, process=False)


def straight_shares(shape):
    """Gives the length of each straight run of the outline at middle height, as a share of the whole."""
    mesh = mesh_mm(shape)
    cuts, faces = trimesh.intersections.mesh_plane(mesh, Z, (0, 0, 0), return_faces=True)
    lengths = np.linalg.norm(cuts[:, 0] - cuts[:, 1], axis=1)
    normals = mesh.face_normals[faces]
    runs = [lengths[group].sum() for group in trimesh.grouping.clusters(normals, 1e-3)]
    return np.array([run for run in runs if run > 1.5]) / lengths.sum()


@pytest.mark.parametrize(("seed", "index", "remanence_t", "mass_g"), PINNED)
def test_it_still_makes_the_stones_that_it_was_released_with(seed, index, remanence_t, mass_g):
    stone = generated_stone(seed, index, 3)
    assert (stone.remanence_t, stone.shape.mass * 1000) == (remanence_t, pytest.approx(mass_g, abs=1e-4))


def test_the_shipped_models_are_its_first_set():
    """Stored scenes name their stones by seed, so a failure here means that they have changed too."""
    for index, shape in enumerate(bag(0)):
        path = asset_folder("models") / f"stone-{index:02}.glb"
        x, up, z = trimesh.load_mesh(path, process=False).vertices.T
        assert np.abs(np.column_stack([x, -z, up]) - shape.vertices).max() < 1e-7


@trials(2, 40)
def test_all_are_of_real_size_and_the_largest_is_twice_the_smallest(count, figure):
    bags = [bag(seed) for seed in range(count)]
    volumes = np.array([[shape.volume for shape in shapes] for shapes in bags]) / MM**3
    ratios = volumes.max(axis=1) / volumes.min(axis=1)
    figure(f"{volumes.min():.0f} to {volumes.max():.0f} mm³; least {ratios.min():.2f}×")
    assert ratios.min() >= 2
    for shape in (shape for shapes in bags for shape in shapes):
        widths = reaches_mm(shape).reshape(2, -1).sum(axis=0)
        assert 13 <= widths.min() < widths.max() <= 25
        assert 7.6 <= np.ptp(shape.vertices[:, 2]) / MM <= 10
        assert USUAL_RADII[0] < shape.radius < USUAL_RADII[1]
        assert shape.thickness > USUAL_THICKNESS
        assert shape.fullness < USUAL_FULLNESS


@trials(2, 40)
def test_no_two_have_the_same_outline_whichever_way_up_they_lie(count, figure):
    differences = [outline_differences_mm(bag(seed)) for seed in range(count)]
    figure(f"least {np.min(differences):.2f} mm, median {np.median(differences):.2f} mm")
    assert np.min(differences) > 0.3
    assert np.median(differences) > 2


def test_an_outline_has_three_to_six_corners_or_is_round_nearly_all_the_way():
    outlines = [straight_shares(shape) for shape in bag(0)]
    corners = Counter(len(shares) if shares.sum() > 0.24 else 0 for shares in outlines)
    assert corners == {0: 4, 3: 4, 4: 8, 5: 5, 6: 3}


def test_both_faces_are_broad_and_flat_and_no_edge_is_sharp_or_hollow():
    level_shares = []
    for mesh in map(mesh_mm, bag(0)):
        for up in (Z, -Z):
            rises = mesh.face_normals @ up
            seen = mesh.area_faces * rises.clip(0)
            assert seen[rises > np.cos(np.radians(1.5))].sum() / seen.sum() > 0.4
            level_shares.append(seen[rises > np.cos(np.radians(12))].sum() / seen.sum())
        assert np.degrees(mesh.face_adjacency_angles.max()) < 20
        assert mesh.volume / mesh.convex_hull.volume > 0.995
    assert np.mean(level_shares) > 0.6


@trials(2, 40)
def test_each_stands_firmly_in_every_stance_and_each_side_has_its_own_tilt(count, figure):
    shapes = [shape for seed in range(count) for shape in bag(seed)]
    leans = np.array([leans_deg(shape) for shape in shapes])
    tilts = [side_tilts_deg(shape) for shape in shapes]
    figure(f"least {leans.min(axis=0).round(1)}°; sides {sorted(Counter(map(len, tilts)).items())}")
    assert (leans.min(axis=0) > (30, 30, 9, 5.5)).all()
    assert all(2 <= len(own) <= 6 and min(own) > 80.9 and max(own) < 88.6 for own in tilts)
    assert np.median([np.ptp(own) for own in tilts]) > 3
    assert not any(map(slanted_facet, shapes))


@given(seed=st.integers(-(2**63) + 1, 2**63 - 1), stone_id=st.integers(0, 239))
def test_any_stone_is_found_in_few_attempts(seed, stone_id):
    attempts = []
    attempt = generator_3._attempt
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(generator_3, "_attempt", lambda *given: attempts.append(given) or attempt(*given))
        generator_3.make_stone(seed, stone_id)
    assert len(attempts) < 500


@pytest.mark.parametrize("detail", [0, 1, 2])
def test_each_level_of_detail_is_closed_and_shaded_as_it_faces(detail):
    for shape in bag(0):
        vertices, normals, faces = shape.surface(detail)
        mesh = trimesh.Trimesh(vertices / MM, faces, process=False)
        assert mesh.is_volume
        assert len(faces) <= 1.02 * len(generated_stone(0, 0).shape.surface(detail)[2])
        assert np.einsum("fcx,fx->fc", normals[faces], mesh.face_normals).min() > np.cos(np.radians(45))
