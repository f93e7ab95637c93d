"""These benchmarks set the magnet kernel beside NumPy and magpylib."""

from collections.abc import Iterator
from itertools import combinations
from math import comb

import numpy as np

from kluster3d.diagnostics.reference import COARSE, SPHERE_CORNERS, exact_load
from kluster3d.diagnostics.rows import Row, seconds_each
from kluster3d.diagnostics.scenes import spread_world
from kluster3d.model.geometry import Floats
from kluster3d.physics.magnets import MU_0_OVER_4_PI, pair_load, update_loads
from kluster3d.physics.stone_array import StoneArray
from kluster3d.physics.tolerances import BLEND_FROM, BLEND_TO
from kluster3d.physics.world import World
from kluster3d.stones.clouds import CLOUD_STARTS

_STONES = 24


def measure() -> Iterator[Row]:
    world = spread_world(_STONES)
    records = world.states.records
    if not np.allclose(numpy_loads(records)[0], records["force"], rtol=1e-3, atol=1e-6):
        raise AssertionError("the NumPy baseline does not compute what the kernel does")
    ours, plain = seconds_each(lambda: update_loads(records, False), lambda: numpy_loads(records), calls=40)
    detail = f"{ours * 1e6:.0f} µs against {plain * 1e6:.0f} µs"
    yield Row("Loads on 24 stones, against NumPy", plain / ours, "× faster", "at least", 10, detail)
    exact, corners = _magpylib_seconds_a_pair(world)
    detail = f"{exact * 1e3:.1f} ms a pair, on meshes of {corners} vertices"
    yield Row(
        "The same, against magpylib", exact * comb(_STONES, 2) / ours, "× faster", "at least", 1000, detail
    )


def numpy_loads(stones: StoneArray) -> tuple[Floats, Floats]:
    """Return the forces and torques that the kernel would, worked out in plain NumPy.

    It uses the same clouds and blends, with each level's pairs in one batch. No stones may be near contact.
    """
    first, second = np.triu_indices(len(stones), 1)
    apart = stones["position"][second] - stones["position"][first]
    reach = np.linalg.norm(apart, axis=1) / (stones["radius"][first] + stones["radius"][second])
    t = np.clip((reach[:, None] - BLEND_FROM) / np.subtract(BLEND_TO, BLEND_FROM), 0, 1)
    smoothstep = t * t * (3 - 2 * t)
    shares = -np.diff(smoothstep, prepend=1, append=0, axis=1)[:, ::-1]  # of each level, in each pair's load
    loads = np.zeros((len(first), 2, 3))
    for level, share in enumerate(shares.T):
        if (used := share > 0).any():
            clouds = stones["cloud"][:, :, CLOUD_STARTS[level] : CLOUD_STARTS[level + 1]]
            i = first[used]
            j = second[used]
            loads[used] += share[used, None, None] * _batch(
                clouds[i], clouds[j], stones["north"][i], stones["north"][j], apart[used]
            )
    totals = np.zeros((len(stones), 2, 3))
    np.add.at(totals, second, loads)
    loads[:, 1] += np.cross(apart, loads[:, 0])
    np.subtract.at(totals, first, loads)
    return totals[:, 0], totals[:, 1]


def _batch(sources: Floats, targets: Floats, m: Floats, n: Floats, apart: Floats) -> Floats:
    """Return the force and torque on each pair's target. `m` is the source's north, and `n` the target's.

    The arrays' axes are the pair (p), the coordinate (c), the source's dipole (a) and the target's dipole
    (b).
    """
    r = apart[:, :, None, None] + targets[:, :3, None, :] - sources[:, :3, :, None]
    over_r2 = 1 / np.einsum("pcab,pcab->pab", r, r)
    over_r3 = sources[:, 3, :, None] * targets[:, 3, None, :] * over_r2 * np.sqrt(over_r2)
    over_r5 = 3 * over_r3 * over_r2
    mr = np.einsum("pc,pcab->pab", m, r)
    nr = np.einsum("pc,pcab->pab", n, r)
    along_r = over_r5 * ((m * n).sum(axis=1)[:, None, None] - 5 * mr * nr * over_r2)
    forces = np.einsum("pab,pcab->pcb", along_r, r)
    forces += (
        m[:, :, None] * (over_r5 * nr).sum(axis=1)[:, None]
        + n[:, :, None] * (over_r5 * mr).sum(axis=1)[:, None]
    )
    field = np.einsum("pab,pcab->pc", over_r5 * mr, r) - m * over_r3.sum(axis=(1, 2))[:, None]
    torque = np.cross(n, field) + np.cross(targets[:, :3], forces, axis=1).sum(axis=2)
    return np.asarray(MU_0_OVER_4_PI * np.stack([forces.sum(axis=2), torque], axis=1))


def _magpylib_seconds_a_pair(world: World) -> tuple[float, int]:
    """Return magpylib's time for one of a few near pairs, and how many vertices its meshes had.

    It gets the coarsest meshes that are as accurate as the kernel.
    """
    states = world.states
    pairs = list(combinations(range(4), 2))

    def forces(corners: int) -> Floats:
        posed = [(states.set[i], states.pose(i), states.set[j], states.pose(j)) for i, j in pairs]
        return np.array([exact_load(*pair, corners)[0] for pair in posed])

    def error(found: Floats) -> float:
        return float(np.median(np.linalg.norm(found - truth, axis=1) / np.linalg.norm(truth, axis=1)))

    truth = forces(COARSE)
    ours = error(np.array([pair_load(states.records, i, j)[0] for i, j in pairs]))
    corners = next(corners for corners in SPHERE_CORNERS if error(forces(corners)) <= ours)
    return seconds_each(lambda: forces(corners), calls=1, rounds=3)[0] / len(pairs), corners
