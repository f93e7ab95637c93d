"""Simulates the pouch as masses and springs, which are blown up, drawn in, and left to sink.

Lengths are in millimetres. Each point's mass is 1, and so is each step's time.
"""

import numpy as np
from scipy import ndimage, sparse
from scipy.spatial import KDTree

from kluster3d.look.pouch.pattern import CELL, CHANNEL, LENGTH, WIDTH
from kluster3d.look.solids import unit
from kluster3d.model.geometry import Floats, Ints

ROWS = round(LENGTH / CELL) + 1
COLUMNS = round(2 * WIDTH / CELL)
SEED = 1

# These are stiffnesses, in force per mm.
STRETCH = 0.45
SHEAR = 0.09
BEND = 0.006
CONTACT = 0.14
STRING = 0.016

GRAVITY = 5e-5  # mm per step²
DRAG = 0.006  # the share of its speed that a point loses in a step
STEPS_A_SEARCH = 12  # between searches for the points that touch
GAP = 2.1  # mm between layers, which leaves room for the cloth's thickness and its hem

INDEX = np.arange(ROWS * COLUMNS).reshape(ROWS, COLUMNS)
UP = INDEX.ravel() // COLUMNS * CELL  # each point's distance from the bottom seam
ROUND = INDEX.ravel() % COLUMNS * CELL  # and its distance round the bag
IN_CHANNEL = abs(UP - np.mean(CHANNEL)) < np.ptp(CHANNEL) / 2


def differences(first: Ints, second: Ints) -> sparse.csr_array:
    points = sparse.eye_array(INDEX.size, format="csr")
    return points[first.ravel()] - points[second.ravel()]


def springs() -> tuple[sparse.csr_array, Floats, Floats]:
    """Give the springs of warp, weft, both biases and the bottom seam, with lengths and stiffnesses."""
    beside = np.roll(INDEX, 1, axis=1)
    kinds = (
        (INDEX[1:], INDEX[:-1], CELL, STRETCH),
        (INDEX, beside, CELL, STRETCH),
        (INDEX[1:], beside[:-1], CELL * 2**0.5, SHEAR),
        (INDEX[:-1], beside[1:], CELL * 2**0.5, SHEAR),
        (INDEX[0, 1 : COLUMNS // 2], INDEX[0, : COLUMNS // 2 : -1], GAP, STRETCH),
    )
    lengths, stiffnesses = np.repeat([kind[2:] for kind in kinds], [kind[0].size for kind in kinds], axis=0).T
    return sparse.vstack([differences(*kind[:2]) for kind in kinds], "csr"), lengths, stiffnesses


def bending() -> sparse.csr_array:
    """Give the stiffness in bending. Side seams fold easily, and they and the hem are firm lengthwise."""
    seam = ROUND % WIDTH == 0
    hem = CHANNEL[0] < UP
    along = differences(INDEX[2:], INDEX[1:-1]) - differences(INDEX[1:-1], INDEX[:-2])
    around = differences(np.roll(INDEX, -1, axis=1), INDEX) + differences(np.roll(INDEX, 1, axis=1), INDEX)
    firm_along = sparse.diags_array((np.where(seam, 5.0, 1.0) + np.where(hem, 1.0, 0.0))[COLUMNS:-COLUMNS])
    firm_around = sparse.diags_array(np.where(IN_CHANNEL, 0.5, np.where(seam, 0.5, 1.0)))
    return sparse.csr_array(BEND * (along.T @ firm_along @ along + around.T @ firm_around @ around))


def touching(points: Floats) -> sparse.csr_array:
    first, second = KDTree(points).query_pairs(GAP + 0.6, output_type="ndarray").T
    apart = np.hypot(UP[first] - UP[second], (ROUND[first] - ROUND[second] + WIDTH) % (2 * WIDTH) - WIDTH)
    return differences(first[apart > 2.5 * CELL], second[apart > 2.5 * CELL])


def string(drawn: float) -> Floats:
    """Give where the string holds each point of the channel. Drawing it pushes the neck back and aside."""
    angle = ROUND[IN_CHANNEL] / WIDTH * np.pi
    angle = angle + drawn * (0.2 * np.sin(angle + 1) + 0.1 * np.sin(3 * angle))
    half_width = 35 - 20.5 * drawn
    half_height = 16 - 9 * drawn
    x = UP[IN_CHANNEL] - np.mean(CHANNEL)
    y = half_width * np.cos(angle)
    place = 90 - 10 * drawn - 5j * drawn + (x + 1j * y) * np.exp(-0.26j * drawn)
    return np.column_stack([place.real, place.imag, 17 - 7 * drawn + half_height * np.sin(angle)])


def drape(drawn: float, fullness: float, steps: int) -> Floats:
    """Give the grid of points at which the cloth comes to rest.

    `fullness` keeps it blown up, as stones inside would, and so smooth enough to print on.
    """
    random = np.random.default_rng(SEED)
    angle = ROUND / WIDTH * np.pi
    full = np.tanh(UP / 22)
    across = (1 - full) * (WIDTH / 2 - abs((ROUND + WIDTH) % (2 * WIDTH) - WIDTH)) + full * 35 * np.cos(angle)
    points = np.column_stack([UP * 0.94, across, 17 + (1 + 15 * full) * np.sin(angle)])
    points += random.normal(0, 0.05, points.shape)
    waves = random.normal(0, (0.11, 0.11, 3), (14, 3))
    prodded = np.sin(np.column_stack([UP, ROUND, np.ones_like(UP)]) @ waves.T).sum(axis=1) / 2.6
    links, lengths, stiffnesses = springs()
    bends = bending()
    speeds = np.zeros_like(points)
    for step in range(steps):
        time = step / steps
        if step % STEPS_A_SEARCH == 0:
            contacts = touching(points)
            grid = points.reshape(ROWS, COLUMNS, 3)
            pressure = np.interp(time, (0, 0.3, 0.5, 1), (3, 3, 0.8 + 2.2 * fullness, 0.8 + 2.2 * fullness))
            pressure += (1 - 0.6 * fullness) * prodded * np.interp(time, (0.2, 0.4, 0.7, 0.9), (0, 3, 3, 1.6))
            loads = GRAVITY * (areas(grid) * np.where(CHANNEL[0] > UP, pressure, 0)[:, None] - (0, 0, 2))
            held = string(drawn * min(1.0, time / 0.45))
        forces = loads - bends @ points
        spans = links @ points
        forces -= links.T @ (spans * (stiffnesses * (1 - lengths / norms(spans)))[:, None])
        spans = contacts @ points
        forces += contacts.T @ (spans * (CONTACT * np.maximum(GAP / norms(spans) - 1, 0))[:, None])
        forces[IN_CHANNEL] += STRING * (held - points[IN_CHANNEL])
        speeds = (speeds + forces) * (1 - DRAG - 0.05 * np.exp(-step / 60))
        points += speeds
        landed = points[:, 2] < GAP / 3
        points[landed, 2] = GAP / 3
        speeds[landed] *= (0.97, 0.97, 0)
    points[:, :2] -= (points[:, :2].min(axis=0) + points[:, :2].max(axis=0)) / 2
    return points.reshape(ROWS, COLUMNS, 3)


def openness(grid: Floats, side: int, rays: int) -> Floats:
    """Give the share of rays that meet neither cloth nor nearby table. `side` is 1 outside, and -1 inside."""
    normals = side * unit(areas(grid))
    solid = np.zeros((240, 240, 90), bool)
    corner = np.array((120, 120, 40))
    fine = ndimage.zoom(np.hstack([grid, grid[:, :1]]), (3, 3, 1), order=1).reshape(-1, 3)
    solid[tuple((fine + corner).astype(int).T)] = True
    starts = grid.reshape(-1, 3) + 1.3 * normals + corner
    seen = np.zeros(len(normals))
    for way in unit(np.random.default_rng(0).normal(size=(rays, 3))):
        ray = unit(normals + way)
        path = starts[:, None] + np.arange(0.5, 30, 0.7)[:, None] * ray[:, None]
        path[..., 2] = np.minimum(path[..., 2], solid.shape[2] - 1)
        meets_cloth = solid[tuple(path.astype(int).T)].any(axis=0)
        seen[~meets_cloth & (path[:, 7, 2] > corner[2])] += 1
    return seen.reshape(ROWS, COLUMNS) / rays


def areas(grid: Floats) -> Floats:
    """Give each point's share of the cloth, as an outward vector."""
    return np.cross(np.roll(grid, -1, 1) - np.roll(grid, 1, 1), np.gradient(grid, axis=0)).reshape(-1, 3) / 2


def norms(vectors: Floats) -> Floats:
    return np.asarray(np.sqrt(np.einsum("vi,vi->v", vectors, vectors)))
