import numpy as np
import pytest
import trimesh
from hypothesis import given
from hypothesis import strategies as st
from scipy.optimize import brentq
from scipy.spatial import KDTree
from scipy.spatial.transform import Rotation
from tables import NO_CORD, each_generator, laid, trials

from kluster3d.diagnostics.reference import COARSE, FINE, exact_load
from kluster3d.game.report import report
from kluster3d.model.geometry import MM, Pose, axes_of, quat, vec3
from kluster3d.physics.state import magnetic_loads
from kluster3d.physics.tolerances import BLEND_FROM, BLEND_TO
from kluster3d.stones.generators import generated_stone

ROUGH = 162  # From 40 mm, a reference with so few vertices is as good, and sixteen times as quick.
seeds = st.integers(0, 10_000)


def random_pair(seed, generator=1):
    """Two stones, turned at random, and a function that sets them any distance apart."""
    random = np.random.default_rng(seed)
    stones = [generated_stone(0, int(index), generator) for index in random.choice(24, 2, replace=False)]
    first, second = (quat(Rotation.from_quat(random.normal(size=4)).as_quat()) for _ in range(2))
    way = trimesh.util.unitize(random.normal(size=3))
    return stones, lambda distance: {0: Pose((0.0, 0.0, 0.0), first), 1: Pose(vec3(way * distance), second)}


def at_gap(stones, posed, gap):
    surface = KDTree(posed(0)[0].carry(stones[0].shape.vertices))

    def excess(distance):
        return surface.query(posed(distance)[1].carry(stones[1].shape.vertices))[0].min() - gap

    return posed(brentq(excess, 3 * MM, gap + 40 * MM, xtol=1e-6))


def errors(generator, gap_mm, count):
    """Rows of relative error in force and in torque."""
    rows = []
    for seed in range(count):
        stones, posed = random_pair(1000 * gap_mm + seed, generator)
        poses = at_gap(stones, posed, gap_mm * MM)
        exact = exact_load(stones[0], poses[0], stones[1], poses[1], COARSE if gap_mm < 40 else ROUGH)
        ours = magnetic_loads(stones, poses)[1]
        rows.append([np.linalg.norm(a - b) / np.linalg.norm(b) for a, b in zip(ours, exact, strict=True)])
    return np.array(rows)


@each_generator
@trials(3, 30)
@pytest.mark.parametrize("gap_mm", [2, 10, 20, 40, 80, 180])
def test_loads_agree_with_magpylib(generator, gap_mm, count, figure):
    found = errors(generator, gap_mm, count)
    median, worst = np.median(found, axis=0) * 100, found.max(axis=0) * 100
    figure(f"generator {generator}, {gap_mm} mm: median {median} %, worst {worst} %")
    assert np.median(found, axis=0).max() <= (0.05 if gap_mm < 10 else 0.015)
    assert gap_mm < 10 or found[:, 0].max() <= 0.05


@pytest.mark.slow
@pytest.mark.parametrize("generator", [1, 3])
def test_the_reference_is_the_same_on_the_coarse_and_the_fine_mesh(generator, figure):
    stones, posed = random_pair(1, generator)
    poses = at_gap(stones, posed, 2 * MM)
    coarse, fine = (
        exact_load(stones[0], poses[0], stones[1], poses[1], corners)[0] for corners in (COARSE, FINE)
    )
    figure(f"{np.linalg.norm(coarse - fine) / np.linalg.norm(fine):.2%}")
    assert np.linalg.norm(coarse - fine) < 0.01 * np.linalg.norm(fine)


def test_two_blocks_loaded_as_meshes_pull_as_akoun_and_yonnet_say(tmp_path):
    for name, size in (("a.stl", (20, 12, 6)), ("b.obj", (12, 20, 6))):
        trimesh.creation.box(size).export(tmp_path / name)
    game = laid(
        set={"meshes": [str(tmp_path / "a.stl"), str(tmp_path / "b.obj")], "remanence_t": 0.38},
        cord=NO_CORD,
        stones=[{"position_mm": (0, 0, 3)}, {"position_mm": (-4, -4, 11)}],
    )
    force = report(game.record)["stones"][1]["force_n"]
    assert force == pytest.approx((0.5883, 0.5883, -1.7736), rel=0.02)


@given(seeds, st.floats(0.004, 0.3))
def test_momentum_and_angular_momentum_are_conserved(seed, distance):
    stones, posed = random_pair(seed)
    poses = posed(distance)
    (force_a, torque_a), (force_b, torque_b) = np.array(list(magnetic_loads(stones, poses).values()))
    assert force_a == pytest.approx(-force_b, rel=1e-9)
    assert torque_a + torque_b == pytest.approx(-np.cross(poses[1].position, force_b), rel=1e-9)


@given(seeds, st.floats(0.024, 0.3))
def test_it_does_not_matter_which_stone_is_the_source(seed, distance):
    """The kernel derives one stone's load from the other's, so this is what really tests the third law."""
    stones, posed = random_pair(seed)
    poses = posed(distance)
    one_way = magnetic_loads(stones, poses)[0]
    other_way = magnetic_loads(stones[::-1], {0: poses[1], 1: poses[0]})[1]
    for first, second in zip(np.array(one_way), other_way, strict=True):
        assert np.linalg.norm(first - second) < 1e-4 * np.linalg.norm(first)


@given(seeds, st.sampled_from(BLEND_FROM + BLEND_TO))
def test_the_force_does_not_jump_between_clouds(seed, border):
    stones, posed = random_pair(seed)
    distance = border * (stones[0].shape.radius + stones[1].shape.radius)
    nearer, further = (np.array(magnetic_loads(stones, posed(distance * k))[1]) for k in (1 - 1e-6, 1 + 1e-6))
    assert (np.linalg.norm(nearer - further, axis=1) < 1e-4 * np.linalg.norm(nearer, axis=1)).all()


@given(seeds)
def test_far_apart_stones_are_point_dipoles(seed):
    stones, posed = random_pair(seed)
    poses = posed(1.0)
    m, n = (axes_of(poses[k].orientation)[2] * stones[k].moment for k in (0, 1))
    r = np.array(poses[1].position)
    force = 3e-7 * ((m @ r) * n + (n @ r) * m + (m @ n - 5 * (m @ r) * (n @ r)) * r)
    torque = np.cross(n, 1e-7 * (3 * (m @ r) * r - m))
    assert np.array(magnetic_loads(stones, poses)[1]) == pytest.approx(np.array([force, torque]), abs=1e-12)


@given(seeds, st.floats(0, 0.004))
def test_overlapping_stones_feel_a_bounded_force(seed, distance):
    stones, posed = random_pair(seed)
    assert np.linalg.norm(magnetic_loads(stones, posed(distance))[1][0]) < 30


@pytest.mark.parametrize(
    ("generator", "pair"), [(1, (0, 9)), (2, (0, 14)), (2, (5, 7)), (3, (0, 14)), (3, (5, 7))]
)
def test_stacked_stones_hold_each_other_as_the_reference_does(generator, pair):
    """At contact the dipoles are nearest, and too wide a soft core would cancel the pull."""
    stones = [generated_stone(0, index, generator) for index in pair]
    height = stones[0].shape.vertices[:, 2].max() - stones[1].shape.vertices[:, 2].min()
    poses = {0: Pose((0.0, 0.0, 0.0)), 1: Pose((0.001, -0.001, height + 0.3 * MM))}
    exact = exact_load(stones[0], poses[0], stones[1], poses[1])[0]
    assert magnetic_loads(stones, poses)[1][0][2] == pytest.approx(exact[2], rel=0.25)
