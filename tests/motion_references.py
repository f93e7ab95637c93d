"""Motion worked out with none of the game's physics: magpylib's field, scipy's integrator and NumPy."""

import magpylib
import numpy as np
import trimesh
from scipy.constants import g, mu_0
from scipy.integrate import quad
from scipy.interpolate import CubicSpline
from scipy.spatial.transform import Rotation

DENSITY = 4900


def pull_between_blocks(size, remanence_t, distance):
    """Gives the force between two like blocks that lie side by side along x, with opposite poles up."""
    source = magpylib.magnet.Cuboid(polarization=(0, 0, remanence_t), dimension=size)
    nodes, weights = np.polynomial.legendre.leggauss(24)
    x, y = (grid.ravel() for grid in np.meshgrid(nodes * size[0] / 2 + distance, nodes * size[1] / 2))
    charges = np.outer(weights, weights).ravel() * size[0] * size[1] / 4 * remanence_t / mu_0
    top, bottom = (source.getB(np.column_stack([x, y, 0 * x + up * size[2] / 2])) for up in (1, -1))
    return charges @ (top - bottom)[:, 0]


def blocks_sliding(size, remanence_t, friction, start, end):
    """Gives the time in which two blocks slide from one distance to another, and how fast they then close."""
    distances = np.linspace(end, start, 40)
    pulls = np.array([pull_between_blocks(size, remanence_t, distance) for distance in distances])
    closing = CubicSpline(distances, 2 * (pulls / (DENSITY * np.prod(size)) - friction * g))

    def speed_at(distance):
        return np.sqrt(2 * closing.integrate(distance, start))

    seconds = quad(lambda root: 2 * root / speed_at(start - root**2), 0, np.sqrt(start - end))[0]
    return seconds, speed_at(end)


def toppling(triangles, vertices, quaternion, friction, until_deg, step_s=2e-5):
    """Gives the time in which a mesh that is let go on the table falls to a tilt, and its spin by then.

    It integrates Newton's and Euler's equations. The table is a stiff spring with Coulomb's friction, which
    acts on the lowest of `vertices`.
    """
    solid = trimesh.triangles.mass_properties(triangles)
    inertia = solid.inertia / solid.mass  # Every load below is for a unit of mass.
    inverse = np.linalg.inv(inertia)
    rate = 0.1 / step_s
    turn = Rotation.from_quat(quaternion).as_matrix()
    height = -(vertices @ turn[2]).min() - g / rate**2
    velocity, spin, stuck = np.zeros((3, 3))
    for step in range(round(1 / step_s)):
        if abs(turn[2, 2]) > np.cos(np.radians(until_deg)):
            return step * step_s, np.linalg.norm(spin)
        arm = turn @ vertices[(vertices @ turn[2]).argmin()]
        foot = velocity + np.cross(turn @ spin, arm)
        depth = -(height + arm[2])
        pressing = max(0.0, rate**2 * depth - rate * foot[2]) if depth > 0 else 0.0
        stuck[:2] -= rate**2 * foot[:2] * step_s
        stuck *= min(1.0, friction * pressing / (np.linalg.norm(stuck) + 1e-12))
        force = stuck + np.array([0, 0, pressing])
        velocity += (force - (0, 0, g)) * step_s
        spin += inverse @ (np.cross(arm, force) @ turn - np.cross(spin, inertia @ spin)) * step_s
        height += velocity[2] * step_s
        turn = turn @ Rotation.from_rotvec(spin * step_s).as_matrix()
    raise AssertionError("it did not fall")
