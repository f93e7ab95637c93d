"""Generator 3: tumbled tablets, like the real game's stones.

A tablet has two broad faces, an uneven outline, sides that each lean their own way, and edges worn round.
Stored scenes name their stones by seed and id, so once released nothing in this package may change a stone.
The shapes are drawn in millimetres.
"""

from math import radians

import numpy as np

from kluster3d.model.geometry import MM, Floats
from kluster3d.model.random_stream import RandomStream
from kluster3d.stones.facets import facet_towards
from kluster3d.stones.generators.generator_1 import MEAN_REMANENCE_T, REMANENCE_SPREAD
from kluster3d.stones.generators.generator_3.bag import BAG, Pattern
from kluster3d.stones.generators.generator_3.outline import drawn_outline
from kluster3d.stones.generators.generator_3.skin import skin_faces, tumbled_skin
from kluster3d.stones.shape import Shape, Stone, in_single_precision

# The real stones' sizes.
_NARROWEST_MM = 13.0
_LONGEST_MM = 25.0
_LOWEST_MM = 7.6
_HIGHEST_MM = 10.0

# The physics is tuned for stones within these.
_LEAST_RADIUS_MM = 8.6
_MOST_RADIUS_MM = 14.8
_MOST_FULLNESS = 0.925

_MOST_ASKEW = radians(15)  # The long axis may come out this far from how it was drawn.

# A standing tablet must survive these leans.
_LEAST_LEAN_ON_EDGE = radians(10)
_LEAST_LEAN_ON_END = radians(6.5)
_WITHIN_STANCE = radians(35)  # A stance's side must face this near to the stance's direction.
_CONSIDERED_WITHIN = radians(40.5)
_FIT_DOUBT = radians(1)  # A stance judges the simplified hull, whose sides are a little smaller.


def make_stone(seed: int, stone_id: int) -> Stone:
    """Make one stone of a set. Each run of 24 ids holds the whole bag, in an order of its own."""
    order = RandomStream("bag 3", seed, stone_id // len(BAG))
    pattern = sorted(BAG, key=lambda _: order.between(0, 1))[stone_id % len(BAG)]
    rng = RandomStream("stone 3", seed, stone_id)
    remanence_t = MEAN_REMANENCE_T * (1 + rng.between(-REMANENCE_SPREAD, REMANENCE_SPREAD))
    while True:
        shape = _attempt(rng, pattern)
        if shape is not None:
            return Stone(shape, round(remanence_t, 4))


def _attempt(rng: RandomStream, pattern: Pattern) -> Shape | None:
    """Return one random tablet, or None if it is off size or could not stand."""
    import trimesh  # It is slow to import, and a stone from the cache does without.

    height = pattern.height_mm + rng.between(-0.15, 0.15)
    outline = drawn_outline(rng, pattern)
    if outline is None:
        return None
    points, normals = tumbled_skin(rng, outline.walls, height)
    faces, coarse_faces, rough_faces = skin_faces()
    tablet = trimesh.Trimesh(points, faces, process=False)
    inertia = tablet.moment_inertia
    askew = np.arctan2(-2 * inertia[0, 1], inertia[1, 1] - inertia[0, 0]) / 2
    if abs(askew) > _MOST_ASKEW:
        return None
    straighten = trimesh.transformations.rotation_matrix(-askew, (0, 0, 1))[:3, :3].T
    points = (points - tablet.center_mass) @ straighten
    side_normals = outline.side_normals @ straighten
    if not _is_of_real_size(points, float(tablet.volume)) or not _stands(points, side_normals):
        return None
    vertices = in_single_precision(points * MM)
    return Shape(vertices, in_single_precision(normals @ straighten), faces, coarse_faces, rough_faces)


def _is_of_real_size(points: Floats, volume: float) -> bool:
    bearings = np.radians(np.arange(360))
    reaches = (points[:, :2] @ np.array([np.cos(bearings), np.sin(bearings)])).max(axis=0)
    widths = reaches[:180] + reaches[180:]
    height = np.ptp(points[:, 2])
    # The area of a convex outline follows from its reach in every direction, and how that changes.
    step = bearings[1]
    changes = (np.roll(reaches, -1) - reaches) / step
    area = (reaches**2 - changes**2).sum() * step / 2
    return bool(
        widths.min() >= _NARROWEST_MM
        and widths.max() <= _LONGEST_MM
        and _LOWEST_MM <= height <= _HIGHEST_MM
        and _LEAST_RADIUS_MM <= np.linalg.norm(points, axis=1).max() <= _MOST_RADIUS_MM
        and volume <= _MOST_FULLNESS * area * height
    )


def _stands(points: Floats, normals: Floats) -> bool:
    """Tell whether the tablet stands firmly both on its edge and on its end."""
    leans = np.array([facet_towards(points * MM, normal).steadiness for normal in normals])
    on_edge = _is_firm_along(1, normals, leans, _LEAST_LEAN_ON_EDGE)
    return on_edge and _is_firm_along(0, normals, leans, _LEAST_LEAN_ON_END)


def _is_firm_along(axis: int, normals: Floats, leans: Floats, least_lean: float) -> bool:
    """Tell whether each side that a stance might choose along an axis faces that way and is firm.

    A stance prefers a side that is steady, square to the axis and upright.
    """
    off_axis = np.arccos(abs(normals[:, axis]))
    fits = leans - 0.2 * off_axis - abs(np.arcsin(normals[:, 2]))
    fits[off_axis > _CONSIDERED_WITHIN] = -np.inf
    likely = fits >= fits.max() - _FIT_DOUBT
    return bool((off_axis[likely] < _WITHIN_STANCE).all() and (leans[likely] >= least_lean).all())
