import pickle
import subprocess
import sys

import numpy as np
import pytest
import trimesh
from scipy.cluster.vq import kmeans2
from scipy.spatial.transform import Rotation

from kluster3d.formats.scene import Scene, SetSection
from kluster3d.model.stance import Attitude
from kluster3d.record.setup import set_up
from kluster3d.stones.clouds import _k_means
from kluster3d.stones.generators import generated_stone
from kluster3d.stones.mass import mass_properties
from kluster3d.stones.stances import attitude_of, orientation_of, resting_pose

POSING = """
import pickle, sys
import kluster3d.files.opening, kluster3d.rules.rulings, kluster3d.record.timeline
from kluster3d.model.stance import Attitude
from kluster3d.stones.stances import attitude_of, resting_pose, slanted_facet
shape = pickle.load(sys.stdin.buffer).stones[2].shape
pose = resting_pose(shape, Attitude("end", yaw_deg=30), (0, 0))
slanted_facet(shape), attitude_of(shape, pose.orientation), shape.spread, shape.radius
print(pose, {"numba", "scipy", "trimesh"} & set(sys.modules))
"""


def test_another_process_poses_a_pickled_stone_without_a_slow_import():
    setup = set_up(Scene(set=SetSection(seed=404, count=3)))
    done = subprocess.run([sys.executable, "-c", POSING], input=pickle.dumps(setup), capture_output=True)
    pose = resting_pose(setup.stones[2].shape, Attitude("end", yaw_deg=30), (0, 0))
    assert (done.stdout.decode().strip(), done.stderr) == (f"{pose} set()", b"")


def test_mass_properties_agree_with_trimesh_far_from_the_origin():
    shape = generated_stone(0, 0).shape
    triangles = (Rotation.from_rotvec((1, 2, 3)).apply(shape.vertices) * 1000 + (40, -70, 9))[shape.faces]
    ours, theirs = mass_properties(triangles), trimesh.triangles.mass_properties(triangles)
    assert ours.volume == pytest.approx(theirs.volume)
    assert ours.centre == pytest.approx(theirs.center_mass)
    assert ours.inertia == pytest.approx(theirs.inertia)


@pytest.mark.filterwarnings("ignore:One of the clusters is empty")
def test_k_means_agrees_with_scipy_even_when_a_cell_is_empty():
    points = np.random.default_rng(0).random((501, 3))
    start = np.vstack([points[:15], (9, 9, 9)])
    centres, labels = kmeans2(points, start, 12, minit="matrix")
    ours = _k_means(points, start.copy())
    assert (ours[0], ours[1].tolist()) == (pytest.approx(centres), labels.tolist())


@pytest.mark.parametrize("stance", ["flat", "edge", "end", "slant"])
def test_a_stone_is_tilted_and_then_turned_from_its_stance(stance):
    shape = generated_stone(0, 1).shape
    upright = Rotation.from_quat(orientation_of(shape, Attitude(stance, "south")))
    leaning = Rotation.from_euler("yz", [25, -140], degrees=True) * upright
    assert np.allclose(orientation_of(shape, Attitude(stance, "south", -140, 25)), leaning.as_quat())
    found = attitude_of(shape, orientation_of(shape, Attitude(stance, "south", -140)))
    wanted = Rotation.from_euler("z", -140, degrees=True) * upright
    assert Rotation.from_quat(orientation_of(shape, found)).approx_equal(wanted)
