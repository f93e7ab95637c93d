"""Motion, beside references that share no code with the simulation."""

from operator import attrgetter

import numpy as np
import pytest
import trimesh
from motion_references import DENSITY, blocks_sliding, toppling
from scipy.constants import mu_0
from scipy.spatial.transform import Rotation
from stone_measures import shapes_of
from tables import NO_CORD, laid, stone, trials

from kluster3d.model.geometry import MM, tilt_deg, turned
from kluster3d.model.stance import Attitude
from kluster3d.physics.bullet import pb
from kluster3d.stones.stances import orientation_of

REMANENCE_T = 0.34
OAK = 0.35
WITHIN = 0.05
NEARLY_DOWN_DEG = 25


def twins(mesh, folder):
    mesh.export(folder / "stone.stl")
    return {"meshes": [str(folder / "stone.stl")] * 2, "remanence_t": REMANENCE_T, "pole_axis": "z"}


def until(world, measure, mark):
    """Runs a world until the first of some measures falls to a mark, and gives the time and the others then.

    The second measure is a speed. That is the mean over a step, and so belongs to the middle of the step.
    """
    rows = [(0.0, *measure())]

    def note(time_s):
        rows.append((time_s, *measure()))

    while min(row[1] for row in rows[:-1] or rows) > mark:
        assert world.advance(note)
        note(world.time_s)
    times, watched, speeds, *others = np.transpose(rows)
    last = np.argmax(watched <= mark)
    time_s = np.interp(mark, watched[[last, last - 1]], times[[last, last - 1]])
    speed = np.interp(time_s, (times[1:] + times[:-1]) / 2, speeds[1:])
    return time_s, speed, *(np.interp(time_s, times, other) for other in others)


def relative_errors(ours, theirs):
    return np.divide(ours, theirs) - 1


@pytest.mark.parametrize("start_mm", [26, 32, 38])
def test_two_blocks_slide_together_as_magpylibs_force_and_coulombs_friction_say(start_mm, tmp_path):
    size_mm = np.array((16, 20, 8))
    stones = [stone(0, 0), stone(start_mm, 0, pole="south")]
    world = laid(set=twins(trimesh.creation.box(size_mm), tmp_path), cord=NO_CORD, stones=stones).world
    records = world.states.records
    end = (size_mm[0] + 1.5) * MM

    def distance_and_speed():
        return np.ptp(records["position"][:, 0]), np.ptp(records["velocity"][:, 0])

    exact = blocks_sliding(size_mm * MM, REMANENCE_T, OAK, start_mm * MM, end)
    errors = relative_errors(until(world, distance_and_speed, end), exact)
    assert abs(errors).max() < WITHIN


def toppling_errors(stones, index, lean_deg, corners_of=lambda shape: shape.vertices):
    """Lets a stone go on its edge, and gives the errors in its time and its spin when it is nearly down."""
    game = laid(set=stones, cord=NO_CORD, stones=[stone(0, 0, id=index, stance="edge", tilt_deg=lean_deg)])
    shape = game.setup.stones[index].shape
    record = game.world.states.records[index]
    exact = toppling(
        shape.vertices[shape.faces], corners_of(shape), record["orientation"], OAK, NEARLY_DOWN_DEG
    )

    def tilt_and_spin():
        return tilt_deg(tuple(record["orientation"])), np.linalg.norm(record["spin"])

    return relative_errors(until(game.world, tilt_and_spin, NEARLY_DOWN_DEG), exact)


@pytest.mark.parametrize("lean_deg", [32, 40])
def test_a_standing_block_topples_as_a_rigid_body_does(lean_deg, tmp_path):
    errors = toppling_errors(twins(trimesh.creation.box((20, 16, 8)), tmp_path), 0, lean_deg)
    assert abs(errors).max() < WITHIN


def lean_past_balance_deg(shape):
    """Gives a lean that is 10° beyond the one at which the stone's centre is highest."""
    leans = np.arange(0, 50)
    turns = [orientation_of(shape, Attitude("edge", tilt_deg=lean)) for lean in leans]
    return leans[np.argmax([-turned(shape.vertices, turn)[:, 2].min() for turn in turns])] + 10


@trials(8, 24)
def test_a_standing_tablet_topples_as_a_rigid_body_does(count, figure):
    """The game rolls a hull, whose chords cut up to 0.18 mm off the worn edge, in the place of the mesh."""
    leans = [lean_past_balance_deg(shape) for shape in shapes_of(0, 3)[:count]]
    on_mesh, on_hull = (
        abs(np.array([toppling_errors({"generator": 3}, *case, corners_of) for case in enumerate(leans)]))
        for corners_of in (attrgetter("vertices"), attrgetter("hull"))
    )
    for name, errors in (("mesh", on_mesh), ("hull", on_hull)):
        figure(f"{name}: time and spin, median {np.median(errors, axis=0)}, worst {errors.max(axis=0)}")
    assert np.median(on_mesh, axis=0).max() < WITHIN
    assert np.median(on_hull, axis=0).max() < WITHIN
    assert on_hull[:, 0].max() < WITHIN


DIAMETER_MM = 15
UNIT_S = 2 * DIAMETER_MM * MM * np.sqrt(DENSITY * mu_0) / REMANENCE_T


def spheres_meeting(bearing_deg, moment_deg, folder):
    """Lets a sphere go beside a fixed one, with no gravity, and gives how they meet, in MagPhyx's units."""

    def floating(distance_mm, bearing_deg, moment_deg):
        position = Rotation.from_euler("z", bearing_deg, degrees=True).apply((distance_mm, 0, 0))
        turn = Rotation.from_euler("yz", (90, moment_deg), degrees=True)
        return {"position_mm": np.add(position, (0, 0, 50)), "quaternion_xyzw": turn.as_quat()}

    spheres = twins(trimesh.creation.icosphere(4, DIAMETER_MM / 2), folder)
    stones = [floating(0, 0, 0), floating(1.5 * DIAMETER_MM, bearing_deg, moment_deg)]
    world = laid(set=spheres, cord=NO_CORD, stones=stones).world
    pb.setGravity(0, 0, 0, world.bullet.client)
    world.bullet.change(world.bodies.of(0).uid, -1, mass=1e9, localInertiaDiagonal=[1e9] * 3)
    pb.setCollisionFilterPair(world.bodies.of(0).uid, world.bodies.of(1).uid, -1, -1, 0, world.bullet.client)
    free = world.states.records[1]

    def measures():
        x, y, _ = free["position"] / (DIAMETER_MM * MM)
        speed = np.linalg.norm(free["velocity"]) * UNIT_S / (DIAMETER_MM * MM)
        return np.hypot(x, y), speed, *np.degrees([np.arctan2(y, x), np.arctan2(*free["north"][1::-1])])

    time_s, speed, bearing, moment = until(world, measures, 1.0)
    return {"time": time_s / UNIT_S, "speed": speed, "bearing": bearing, "moment": moment}


@pytest.mark.parametrize(
    ("bearing_deg", "moment_deg", "exact"),
    [
        (0, 0, {"time": 1.99184, "speed": 0.68493}),
        (90, 180, {"time": 2.81689, "speed": 0.48432}),
        (0, 90, {"time": 3.09143, "bearing": 10.081, "moment": -51.316}),
    ],
)
def test_a_free_sphere_meets_a_fixed_one_as_magphyxs_equations_say(bearing_deg, moment_deg, exact, tmp_path):
    ours = spheres_meeting(bearing_deg, moment_deg, tmp_path)
    assert {key: ours[key] for key in exact} == pytest.approx(exact, rel=WITHIN)
