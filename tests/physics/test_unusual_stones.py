"""Thin, small and strong stones, to the limits that a scene allows."""

import random

import magpylib
import numpy as np
import pytest
import trimesh
from scipy.spatial.transform import Rotation
from tables import NO_CORD, at_mm, drag, events, kinds, laid, make, place, played, stone, trials

from kluster3d.diagnostics.reference import exact_load
from kluster3d.diagnostics.scenes import crowded_stones
from kluster3d.game.report import report
from kluster3d.model.geometry import MM, Pose, axes_of
from kluster3d.physics.materials import GRAVITY
from kluster3d.physics.state import magnetic_loads
from kluster3d.rules.faults import clumps
from kluster3d.stones.generators import generated_stone
from kluster3d.stones.shape import MU_0, Shape, Stone

REMANENCE_T = 0.34
GAP_MM = 0.01


class Slab:
    """A disc, or with a width a plate, magnetised through its thickness. Millimetres."""

    def __init__(self, length, thickness, width=None):
        self.size, self.is_disc = np.array((length, width or length, thickness)), width is None

    def __repr__(self):
        return f"{'disc' if self.is_disc else 'plate'} {self.size.round(1)}"

    @staticmethod
    def drawn(rng):
        length = 5 * 12 ** rng.random()
        thickness = 1.5 * (min(length, 12) / 1.5) ** rng.random() ** 2
        return Slab(length, thickness, rng.choice([None, max(thickness, length * rng.uniform(0.4, 1))]))

    def set_of(self, count, folder, **more):
        length, _, thickness = self.size * 1.0001  # STL's rounding must not take it past a limit
        mesh = trimesh.creation.cylinder(length / 2, thickness, 64) if self.is_disc else None
        (mesh or trimesh.creation.box(self.size * 1.0001)).export(folder / "slab.stl")
        return {"meshes": [str(folder / "slab.stl")] * count, "remanence_t": REMANENCE_T, **more}

    def exact_force(self, centre, turn):
        """On a second one, from magpylib's closed form for the first and the current round its own rim."""
        (a, b, c), polarization = self.size * MM, (0, 0, REMANENCE_T)
        if self.is_disc:
            source = magpylib.magnet.Cylinder(polarization=polarization, dimension=(a, c))
            ways = np.linspace(0, 2 * np.pi, 801)
            rim = np.column_stack([np.cos(ways), np.sin(ways)]) * a / 2
        else:
            source = magpylib.magnet.Cuboid(polarization=polarization, dimension=(a, b, c))
            corners = np.array([(1, -1), (1, 1), (-1, 1), (-1, -1), (1, -1)]) * (a / 2, b / 2)
            rim = np.column_stack([np.interp(np.linspace(0, 4, 801), range(5), side) for side in corners.T])
        steps, force = turn.apply(np.pad(np.diff(rim, axis=0), ((0, 0), (0, 1)))), np.zeros(3)
        for z in (np.arange(24) - 11.5) / 24 * c:
            points = np.pad((rim[1:] + rim[:-1]) / 2, ((0, 0), (0, 1)), constant_values=z)
            force += np.cross(steps, source.getB(turn.apply(points) + centre * MM)).sum(axis=0)
        return force * REMANENCE_T / MU_0 * c / 24


def error_at_contact(slab, folder, centre, turn):
    second = {"position_mm": np.add(centre, (0, 0, slab.size[2] / 2)), "quaternion_xyzw": turn.as_quat()}
    first = {"position_mm": (0, 0, slab.size[2] / 2)}
    game = laid(set=slab.set_of(2, folder), cord=NO_CORD, stones=[first, second])
    exact = slab.exact_force(centre, turn)
    return np.linalg.norm(report(game.record)["stones"][1]["force_n"] - exact) / np.linalg.norm(exact)


@pytest.mark.parametrize(("diameter", "thickness", "pull_n"), [(10, 1.6, 0.94), (12, 2, 1.40)])
def test_stacked_discs_attract(diameter, thickness, pull_n, tmp_path):
    stones = [{"position_mm": (0, 0, thickness * layer)} for layer in (0.5, 1.5)]
    game = laid(set=Slab(diameter, thickness).set_of(2, tmp_path), cord=NO_CORD, stones=stones)
    assert report(game.record)["stones"][1]["force_n"][2] == pytest.approx(-pull_n, rel=0.1)


def test_a_cube_as_large_as_the_games_stones_pulls_as_magpylib_says(tmp_path):
    assert (
        error_at_contact(Slab(11, 11, 11), tmp_path, np.array((0, 0, 11 + GAP_MM)), Rotation.identity())
        < 0.25
    )


@trials(10, 150)
def test_discs_and_plates_in_contact_pull_as_magpylib_says(count, tmp_path, figure):
    """Stacked true, stacked askew, and side by side with one turned over."""
    errors = {}
    for seed in range(count):
        rng = random.Random(seed)
        slab = Slab.drawn(rng)
        length, width, thickness = slab.size + GAP_MM
        askew = length * rng.uniform(0, 0.3), width * rng.uniform(0, 0.3), thickness
        errors[slab] = [
            error_at_contact(slab, tmp_path, np.array(centre), Rotation.from_euler("xz", turn, degrees=True))
            for centre, turn in [
                ((0, 0, thickness), (0, 0)),
                (askew, (0, rng.uniform(0, 40))),
                ((0, width, 0), (180, 0)),
            ]
        ]
    found = np.array(list(errors.values()))
    figure(f"median {np.median(found, axis=0).round(3)}, worst {found.max(axis=0).round(3)}")
    assert {slab: row for slab, row in errors.items() if max(row) > 0.25} == {}


@pytest.mark.parametrize("scale", [(0.25, 0.3, 0.25), (1, 1, 0.2), (0.6, 0.6, 0.6), (2.4, 2.4, 2.4)])
def test_a_pebble_of_another_size_holds_its_twin_as_magpylib_says(scale):
    shape = generated_stone(0, 2).shape
    pebble = Stone(Shape(shape.vertices * scale, shape.normals, *[shape.faces] * 3), REMANENCE_T)
    length, _, height = np.ptp(pebble.shape.vertices, axis=0)
    poses = {0: Pose((0.0, 0.0, 0.0)), 1: Pose((0.05 * length, 0.0, 1.02 * height))}
    exact = exact_load(pebble, poses[0], pebble, poses[1])[0]
    assert np.linalg.norm(magnetic_loads([pebble] * 2, poses)[1][0] - exact) < 0.25 * np.linalg.norm(exact)


def test_a_disc_set_down_on_another_is_a_kluster(tmp_path):
    game = played(set=Slab(12, 2).set_of(2, tmp_path), game={"players": ["Solo"]}, moves=[place(0, 0)] * 2)
    assert events(game) == [("placed", 0, (0,)), ("kluster", 0, (0, 1))]


def pushed_by_the_cord(slab, folder, speed_mm_s, yaw_deg):
    """Its lowest and highest centre, in thicknesses, and how far it went."""
    start = 138 - np.hypot(*slab.size[:2]) / 2
    moves = [drag((143, 0), (start - 20, 0), speed_mm_s=speed_mm_s)]
    game = played(set=slab.set_of(1, folder), stones=[stone(start, 0, yaw_deg=yaw_deg)], moves=moves)
    game.stop()
    heights = game.tracks[0].samples[:, 5] / MM - slab.size[2] / 2
    assert kinds(game) == []
    return heights.min(), heights[-1], start - at_mm(game, 0)[0]


@trials(4, 40)
def test_the_cord_pushes_thin_stones_and_never_rides_over_them(count, tmp_path):
    for seed in range(count):
        rng = random.Random(seed)
        slab = Slab(40, 1.55, 40) if seed == 0 else Slab(5 * 12 ** rng.random(), rng.uniform(1.5, 3))
        sunk, last, pushed = pushed_by_the_cord(slab, tmp_path, rng.choice([100, 350]), seed * 37 % 360)
        assert (sunk > -0.4, abs(last) < 0.02, pushed > 20) == (True, True, True), slab


def energy_from_the_solver(world):
    """Runs it to rest. Kinetic energy less the work of magnets and gravity must only fall.

    Returns its greatest rise, as a share of all that work, and the pairs that have touched.
    """
    ids, records = list(world.placed), world.states.records
    inertias, masses = [world.states.set[s].shape.inertia for s in ids], records["mass"][ids]
    times, powers, kinetic, touched = [0.0], [], [0.0], set()
    loads = [(records["force"][ids], records["torque"][ids])]

    def note(time_s):
        velocity, spin = records["velocity"][ids], records["spin"][ids]
        loads.append((records["force"][ids], records["torque"][ids]))
        force, torque = np.mean(loads[-2:], axis=0)
        powers.append((force * velocity).sum() + (torque * spin).sum() - GRAVITY * masses @ velocity[:, 2])
        own = [axes_of(q) @ w for q, w in zip(records["orientation"][ids], spin, strict=True)]
        turning = sum(w @ inertia @ w for w, inertia in zip(own, inertias, strict=True))
        kinetic.append((masses @ (velocity**2).sum(axis=1) + turning) / 2)
        times.append(time_s)

    while world.time_s < 0.3 and world.advance(note):
        note(world.time_s)
        touched |= world.touches.keys()
    work = np.cumsum([0, *np.diff(times) * powers])
    energy = kinetic - work
    return (energy - np.minimum.accumulate(energy)).max() / work.max(), touched


def snapped(game):
    """The solver's share of the energy, and the widest gap between stones that have touched."""
    gained, touched = energy_from_the_solver(game.world)
    make(game)
    records, placed = game.world.states.records, game.world.placed
    assert touched
    assert game.world.at_rest
    assert game.world.time_s < 5
    near = [
        (a, b)
        for a in placed
        for b in placed
        if np.linalg.norm(records["position"][a] - records["position"][b]) < records["radius"][[a, b]].sum()
    ]
    return gained, all(any(set(pair) <= clump for clump in clumps(near)) for pair in touched)


def test_two_standing_stones_of_the_greatest_strength_snap_and_stay_stuck():
    stones = [stone(0, 0, id=0, stance="edge"), stone(70, 0, id=6, stance="edge")]
    gained, stuck = snapped(laid(set={"remanence_t": 1.5}, cord=NO_CORD, stones=stones))
    assert (gained < 0.1, stuck) == (True, True)


@trials(5, 100)
def test_strong_stones_stay_stuck_and_gain_no_energy(count, figure):
    found = []
    for seed in range(count):
        remanence_t = min(1.5, random.Random(seed).uniform(0.5, 2))
        first, second = crowded_stones(2, seed)
        facing = first.with_values(pole="north", stance="edge", yaw_deg=0)
        stones = [
            facing,
            second.with_values(at_mm=(30 + 25 * remanence_t, 0), pole="north", yaw_deg=seed % 60),
        ]
        found.append(
            snapped(laid(set={"seed": seed % 5, "remanence_t": remanence_t}, cord=NO_CORD, stones=stones))
        )
    gained, stuck = np.transpose(found)
    figure(f"the solver's greatest gift is {gained.max():.1%} of the magnets' work")
    assert (gained.max() < 0.1, stuck.all()) == (True, True)


def thin_pair(seed, folder):
    """One slab is let go above another, askew."""
    rng = random.Random(seed)
    slab = Slab.drawn(rng)
    length, _, thickness = slab.size
    above = {"position_mm": (0.2 * length, 0, 1.5 * thickness + 0.6 * length), "tilt_deg": 25, "yaw_deg": 20}
    stones = slab.set_of(2, folder, remanence_t=rng.choice([0.34, 0.8, 1.5]))
    return laid(set=stones, cord=NO_CORD, stones=[stone(0, 0), above])


@trials(4, 40)
def test_thin_stones_of_any_strength_snap_and_stay_stuck(count, tmp_path, figure):
    gained, stuck = np.transpose([snapped(thin_pair(seed, tmp_path)) for seed in range(count)])
    figure(f"the solver's greatest gift is {gained.max():.1%} of the magnets' work")
    assert (gained.max() < 0.25, stuck.all()) == (True, True)


@pytest.mark.parametrize("seed", [10, 12])
def test_two_strong_discs_that_snap_do_not_wobble_on_with_energy_from_the_solver(seed, tmp_path):
    gained, stuck = snapped(thin_pair(seed, tmp_path))
    assert (gained < 0.25, stuck) == (True, True)
