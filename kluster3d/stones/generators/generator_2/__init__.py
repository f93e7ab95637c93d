"""Generator 2: a bag of tumbled stones. Ovals, wedges, kidneys and chunks, in many sizes, dented and chipped.

Stored scenes name their stones by seed and id, so once released nothing in this package may change a stone.
The shapes are drawn in millimetres.
"""

import numpy as np

from kluster3d.model.geometry import MM, Floats, Ints
from kluster3d.model.random_stream import RandomStream
from kluster3d.stones.generators.generator_1 import MEAN_REMANENCE_T, REMANENCE_SPREAD
from kluster3d.stones.generators.generator_2.cuts import surface
from kluster3d.stones.generators.generator_2.fitting import LONGEST, fitted, stretch_to
from kluster3d.stones.generators.generator_2.flats import flats_for, ground, pressings, stands
from kluster3d.stones.generators.generator_2.kinds import Blank, Kind, chunk, kidney, oval, wedge
from kluster3d.stones.generators.generator_2.scars import scars
from kluster3d.stones.generators.generator_2.vectors import lengths
from kluster3d.stones.generators.generator_2.warps import warped_with_normals
from kluster3d.stones.generators.sphere import sphere
from kluster3d.stones.mass import mass_properties
from kluster3d.stones.shape import Shape, Stone, in_single_precision

# Kind, volume, and whether it has a slant, which only a stone that is thick for its width can rest on.
_BAG: tuple[tuple[Kind, float, bool], ...] = (
    *((oval, volume, True) for volume in (1600, 1850, 2100, 2300)),
    *((kidney, volume, True) for volume in (1750, 1950, 2050)),
    *((wedge, volume, True) for volume in (1700, 1900, 2100, 2300, 2450)),
    *((chunk, volume, True) for volume in (1550, 1750, 1950, 2050, 2150, 2300)),
    *((oval, volume, False) for volume in (1350, 2950)),
    (kidney, 2750, False),
    (wedge, 3050, False),
    *((chunk, volume, False) for volume in (3050, 3350)),
)
_VOLUME_SPREAD = 0.03
_KEPT_SHARES = 0.88, 1.01  # of its volume, once it has flats. So the largest is always twice the smallest
_NARROWEST = 13.0
_HEIGHTS = (7.6, 10.0)
_RADII = 8.6, 14.8  # within those that the physics is tuned for


def make_stone(seed: int, stone_id: int) -> Stone:
    """Each run of 24 ids holds the whole bag, in an order of its own."""
    order = RandomStream("bag 2", seed, stone_id // len(_BAG))
    kind, volume, slanted = sorted(_BAG, key=lambda _: order.between(0, 1))[stone_id % len(_BAG)]
    rng = RandomStream("stone 2", seed, stone_id)
    remanence_t = MEAN_REMANENCE_T * (1 + rng.between(-REMANENCE_SPREAD, REMANENCE_SPREAD))
    volume *= 1 + rng.between(-_VOLUME_SPREAD, _VOLUME_SPREAD)
    while (shape := _attempt(rng, kind, volume, slanted)) is None:
        pass
    return Stone(shape, round(remanence_t, 4))


def _attempt(rng: RandomStream, kind: Kind, volume: float, slanted: bool) -> Shape | None:
    """One random stone, or None if it is off size or would not stand."""
    directions, faces, coarse_faces, rough_faces = sphere()
    blank = Blank.drawn(rng, volume, slanted)
    rays = (directions * blank.half_size).T.copy()
    lump = fitted(kind(blank), blank, rays[:, : rough_faces.max() + 1], rough_faces)
    points, normals = warped_with_normals(lump.warps, *surface(lump.cuts, rays))
    points, normals = warped_with_normals(scars(rng, points, normals), points, normals)
    solid = mass_properties(points.T[coarse_faces])
    stretch = stretch_to(blank, points, solid.volume)[:, None]
    points = (points - solid.centre[:, None]) * stretch
    normals = normals / stretch
    if (flats := flats_for(lump.cuts, points)) is None:
        return None
    points, normals = warped_with_normals(pressings(flats), points, normals)
    finished = ground(_centred(points, coarse_faces), flats)
    if finished is None or not _of_real_size(finished := _centred(finished, faces)):
        return None
    vertices, normals = (in_single_precision(rows.T.copy()) for rows in (finished * MM, normals))
    shape = Shape(vertices, normals, faces, coarse_faces, rough_faces)
    kept_share = shape.volume / MM**3 / volume
    return shape if _KEPT_SHARES[0] <= kept_share <= _KEPT_SHARES[1] and stands(vertices, flats) else None


def _centred(points: Floats, faces: Ints) -> Floats:
    return points - mass_properties(points.T[faces]).centre[:, None]


def _of_real_size(points: Floats) -> bool:
    length, width, height = np.ptp(points, axis=1)
    return bool(
        _NARROWEST <= width <= length / 1.08
        and length <= LONGEST
        and _HEIGHTS[0] <= height <= _HEIGHTS[1]
        and _RADII[0] <= lengths(points).max() <= _RADII[1]
    )
