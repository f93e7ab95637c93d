"""A tablet seen from above: its leaning sides, and the corners that tumbling has worn between them."""

from dataclasses import dataclass
from math import pi, radians

import numpy as np

from kluster3d.model.geometry import Floats
from kluster3d.model.random_stream import RandomStream
from kluster3d.stones.generators.generator_3.bag import OVAL, Pattern

ROUGH_COLUMNS = 24  # points round the outline in the rough mesh
REFINEMENT = 4  # of the fine mesh against the rough one

_LEAST_DRAFT = radians(1.5)  # by which a side leans from the upright
_MOST_DRAFT = radians(9)
_TIGHTEST_CORNER_MM = 2.45  # a radius, inside which the worn edge must fit

# How much of a side each of its two corners wears away. An oval is a four-sided tablet worn nearly all over.
_WORN_SHARES = {OVAL: (0.39, 0.43), 3: (0.27, 0.39), 4: (0.2, 0.4), 5: (0.22, 0.4), 6: (0.24, 0.38)}
# How far a side may be turned from its place in a regular polygon, as a share of the angle between sides.
_UNEVENNESS = {OVAL: 0.13, 3: 0.1, 4: 0.2, 5: 0.2, 6: 0.2}


@dataclass(frozen=True)
class Walls:
    """Straight lines, called columns, that stand all round a tablet. Each array has a row for each."""

    points: Floats  # where the column passes the tablet's middle height
    rises: Floats  # how far it goes in x, y and z for each millimetre of height

    def at(self, heights: Floats | float) -> Floats:
        return np.asarray(self.points + np.asarray(heights)[..., None] * self.rises)


@dataclass(frozen=True)
class Outline:
    walls: Walls
    side_normals: Floats  # of the plane patches on which the tablet may stand


def drawn_outline(rng: RandomStream, pattern: Pattern) -> Outline | None:
    """Return a random outline of a pattern's size, or None if it is sharper than tumbling leaves."""
    count = 4 if pattern.corners == OVAL else pattern.corners
    unevenness = _UNEVENNESS[pattern.corners]
    places = np.array([side + rng.between(-unevenness, unevenness) for side in range(count)])
    bearings = -pi / 2 + places * 2 * pi / count
    if count > 4:
        # Stretching a polygon turns its sides away from its ends. This keeps one there to stand on.
        bearings += 0.45 * np.log(pattern.width_mm / pattern.length_mm) * np.sin(2 * bearings)
    outwards = np.column_stack([np.cos(bearings), np.sin(bearings)])
    distances = np.array([rng.between(0.9, 1.1) for _ in range(count)])
    worn = np.array([[rng.between(*_WORN_SHARES[pattern.corners]) for _ in range(2)] for _ in range(count)])
    weights = _corner_weights(outwards, worn)

    # Stretching turns the sides, so they are made to lean only afterwards.
    size = np.array([pattern.length_mm + rng.between(-0.3, 0.3), pattern.width_mm + rng.between(-0.3, 0.3)])
    stretch = size / np.ptp(weights @ _corners(outwards, distances), axis=0)
    corners = _corners(outwards, distances) * stretch
    outwards = outwards / stretch
    outwards /= np.linalg.norm(outwards, axis=1, keepdims=True)
    drafts = np.array([rng.sign() * rng.between(_LEAST_DRAFT, _MOST_DRAFT) for _ in range(count)])
    drifts = _corners(outwards, -np.tan(drafts))

    columns = len(weights)
    points = np.column_stack([weights @ corners, np.zeros(columns)])
    walls = Walls(points, np.column_stack([weights @ drifts, np.ones(columns)]))
    if not all(_is_blunt(walls.at(up * 0.3 * pattern.height_mm)) for up in (-1, 1)):
        return None
    return Outline(walls, np.column_stack([outwards * np.cos(drafts)[:, None], np.sin(drafts)]))


def _corners(outwards: Floats, distances: Floats) -> Floats:
    """Return the points where each side of a polygon meets the next."""
    lines = np.stack([outwards, np.roll(outwards, -1, axis=0)], axis=1)
    offsets = np.stack([distances, np.roll(distances, -1)], axis=1)
    return np.asarray(np.linalg.solve(lines, offsets[..., None])[..., 0])


def _corner_weights(outwards: Floats, worn: Floats) -> Floats:
    """Return each point of the worn outline as a weighted sum of the polygon's corners.

    The middle of each side stays straight. A conic arc leads from there round the corner to the next side.
    """
    count = len(outwards)
    corner = np.eye(count)
    before = np.roll(corner, 1, axis=0)
    flat_starts = before + worn[:, :1] * (corner - before)
    flat_ends = corner + worn[:, 1:] * (before - corner)
    rows = []
    for side, columns in enumerate(np.array_split(np.arange(ROUGH_COLUMNS), count)):
        following = (side + 1) % count
        along = np.arange(REFINEMENT)[:, None] / REFINEMENT
        rows.append(flat_starts[side] + along * (flat_ends[side] - flat_starts[side]))

        steps = (len(columns) - 1) * REFINEMENT
        along = np.arange(steps)[:, None] / steps
        circular = np.sqrt((1 + outwards[side] @ outwards[following]) / 2)  # A circle's arc has this weight.
        arc = (1 - along) ** 2 * flat_ends[side] + along**2 * flat_starts[following]
        arc += 2 * along * (1 - along) * circular * corner[side]
        rows.append(arc / arc.sum(axis=1, keepdims=True))
    return np.vstack(rows)


def _is_blunt(points: Floats) -> bool:
    """Tell whether a section is convex, with no corner tighter than tumbling leaves."""
    steps = np.roll(points, -1, axis=0) - points
    headings = np.arctan2(steps[:, 1], steps[:, 0])
    turns = (headings - np.roll(headings, 1) + pi) % (2 * pi) - pi
    lengths = np.linalg.norm(steps, axis=1)
    spans = (lengths + np.roll(lengths, 1)) / 2
    return bool(turns.min() > -1e-9 and (turns * _TIGHTEST_CORNER_MM <= spans).all())
