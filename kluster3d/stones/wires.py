"""A uniformly magnetised stone as loops of current around its pole axis, which have the same field.

The pull of a thin magnet comes from its rim, which a few dozen dipoles cannot follow, but a few loops can.
"""

from dataclasses import dataclass
from itertools import pairwise
from math import sqrt
from typing import cast

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from kluster3d.model.geometry import Floats

MOST_SEGMENTS = 192
MOST_POINTS = 384
_FEWEST_LAYERS = 6
_MOST_LAYERS = 32
# These three are in layers' thicknesses. With less inset, touching stones' wires meet. With more, the loops
# crowd the moment towards the middle: at 0.12, two blocks 2 mm apart pull 4 % too hard.
_INSET = 0.055
_CORE = 0.17
_TRIM = 0.06


@dataclass(frozen=True, eq=False)
class Wires:
    """Currents are for a moment of 1 A·m². Each has a column."""

    segments: Floats  # x and y of the start and of the end, z, current: the source of the field
    points: Floats  # x, y, z, and x and y of current times length: where another's field is felt
    core: float  # the wires' radius


def wires(triangles: Floats) -> Wires:
    low = triangles[..., 2].min()
    high = triangles[..., 2].max()
    girth = _section(triangles, (low + high) / 2).length
    layers = int(np.clip(sqrt(MOST_POINTS * (high - low) / girth), _FEWEST_LAYERS, _MOST_LAYERS))
    thickness = (high - low) / layers
    sections = {z: _section(triangles, z) for z in low + (np.arange(layers) + 0.5) * thickness}
    trim = _TRIM * thickness
    while len(segments := _segments(sections, _INSET * thickness, trim)) > MOST_SEGMENTS:
        trim *= 1.3
    segments[:, 5] /= sum(section.area for section in sections.values())
    return Wires(segments.T, _points_along(segments).T, _CORE * thickness)


def _section(triangles: Floats, z: float) -> BaseGeometry:
    """Return a level section. Each edge is cut from its lower end, so that its two triangles agree."""
    ends = np.stack([triangles, np.roll(triangles, 1, axis=1)], axis=2)
    edges = ends[(ends[..., 0, 2] < z) != (ends[..., 1, 2] < z)]
    lower, upper = np.where(edges[:, :1, 2:] < z, edges, edges[:, ::-1]).transpose(1, 0, 2)
    cuts = lower + (upper - lower) * (z - lower[:, 2:]) / (upper - lower)[:, 2:]
    outline = shapely.node(shapely.multilinestrings(cuts[:, :2].reshape(-1, 2, 2)))
    return cast(BaseGeometry, shapely.build_area(outline))


def _segments(sections: dict[float, BaseGeometry], inset: float, trim: float) -> Floats:
    """Return the loops' sides. A loop that is smaller than its section keeps its moment by more current."""
    rows = []
    for z, section in sections.items():
        depth = min(inset, section.area / section.length / 3)
        inner = shapely.simplify(
            shapely.buffer(section, -depth, join_style="mitre"), trim, preserve_topology=False
        )
        for ring in shapely.get_rings(shapely.get_parts(shapely.orient_polygons(inner))):
            corners = shapely.get_coordinates(ring)
            rows += [(*a, *b, z, section.area / inner.area) for a, b in pairwise(corners)]
    return np.array(rows)


def _points_along(segments: Floats) -> Floats:
    steps = segments[:, 2:4] - segments[:, :2]
    lengths = np.linalg.norm(steps, axis=1)
    counts = 1 + (lengths / lengths.sum() * (MOST_POINTS - len(segments))).astype(int)
    shares = np.concatenate([(np.arange(count) + 0.5) / count for count in counts])[:, None]
    rows, steps, pieces = (np.repeat(a, counts, axis=0) for a in (segments, steps, counts[:, None]))
    return np.column_stack([rows[:, :2] + shares * steps, rows[:, 4], steps * rows[:, 5:] / pieces])
