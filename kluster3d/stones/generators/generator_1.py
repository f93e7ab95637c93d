"""Generator 1: tumbled pebbles with flats cut on purpose.

Stored scenes name their stones by seed and id, so once released nothing here may change a stone.
The shapes are drawn in millimetres.
"""

from dataclasses import dataclass, replace
from math import cos, radians, sin, sqrt, tan

import numpy as np

from kluster3d.model.geometry import MM, Floats, Ints, cross
from kluster3d.model.random_stream import RandomStream
from kluster3d.stones.facets import facet_towards
from kluster3d.stones.generators.sphere import sphere
from kluster3d.stones.mass import mass_properties
from kluster3d.stones.shape import Shape, Stone, in_single_precision

MEAN_REMANENCE_T = 0.34  # between the isotropic ferrites and Y30; docs/physics.md has the calibration
REMANENCE_SPREAD = 0.06
_ROUGH_ERROR = 0.12  # a rough mesh misplaced the centre of mass by at most 0.09 in 10,000 pebbles


@dataclass(frozen=True)
class _Cut:
    normal: Floats
    distance: float
    rounding: float  # depth over which it blends into its neighbours
    grind: float = 0.0  # taken off after rounding, which leaves a truly plane flat
    lean_deg: float = 0.0  # the least lean that the stone must survive on that flat


def make_stone(seed: int, stone_id: int) -> Stone:
    spread = RandomStream("strength", seed, stone_id).between(-REMANENCE_SPREAD, REMANENCE_SPREAD)
    return Stone(_shape(seed, stone_id), round(MEAN_REMANENCE_T * (1 + spread), 4))


def _shape(seed: int, stone_id: int) -> Shape:
    rng = RandomStream("shape", seed, stone_id)
    while True:
        shape = _attempt(rng, slanted=stone_id % 5 != 2)
        if shape is not None:
            return shape


def _attempt(rng: RandomStream, slanted: bool) -> Shape | None:
    """One random pebble, or None if it is off size or would not stand on its flats."""
    half_size = np.array(
        [
            rng.between(9.6, 13.4),
            rng.between(7.0, 8.4) if slanted else rng.between(7.2, 10.0),
            rng.between(4.5, 5.08) if slanted else rng.between(3.92, 4.8),
        ]
    )
    flats = _flats(rng, half_size, slanted)
    cuts = flats + [_sparing(flats, cut) for cut in _rounded_sides(rng, half_size, slanted)]
    directions, faces, coarse_faces, rough_faces = sphere()
    rays = directions * half_size
    if slanted and _plainly_too_small(flats[-1], cuts, rays, rough_faces):
        return None
    vertices, normals = _ground_surface(rays, faces, cuts)
    solid = mass_properties(vertices[coarse_faces])
    centred = (vertices - solid.centre) * MM
    if any(facet_towards(centred, flat.normal).steadiness < radians(flat.lean_deg) for flat in flats[::-1]):
        return None

    solid = mass_properties(vertices[faces])
    inertia = solid.inertia
    long_axis = np.arctan2(-2 * inertia[0, 1], inertia[1, 1] - inertia[0, 0]) / 2
    align = _turn_about_z(-long_axis).T
    vertices = (vertices - solid.centre) @ align
    length, width, _ = np.ptp(vertices, axis=0)
    if abs(long_axis) > radians(20) or not (width >= 13 and 1.12 * width <= length <= 24.5):
        return None
    return Shape(
        in_single_precision(vertices * MM),
        in_single_precision(normals @ align),
        faces,
        coarse_faces,
        rough_faces,
    )


def _flats(rng: RandomStream, half_size: Floats, slanted: bool) -> list[_Cut]:
    """Top and bottom, a long side, an end and perhaps a slant."""
    length, width, height = half_size
    rounding = rng.between(3.2, 3.9)
    cuts = [
        _Cut(np.array([0.0, 0.0, 1.0]), height, rounding, 0.08, 20),
        _Cut(np.array([0.0, 0.0, -1.0]), height, rounding, 0.08, 20),
        _Cut(_direction(270 + rng.between(-9, 9), 0), width * rng.between(0.92, 1.05), 3.4, 0.18, 14),
        _Cut(_direction(180 + rng.between(-12, 12), 0), length * rng.between(0.82, 0.95), 3.4, 0.18, 8),
    ]
    if slanted:
        normal = _direction(90 + rng.between(-16, 16), rng.sign() * rng.between(22, 28))
        cuts.append(_Cut(normal, rng.between(5.6, 6.8), 2.8, 0.32, 14))
    return cuts


def _rounded_sides(rng: RandomStream, half_size: Floats, slanted: bool) -> list[_Cut]:
    """The rest of the outline, and a few worn corners."""
    bearings = [rng.between(-52, -28), rng.between(-14, 14), rng.between(28, 58)]
    bearings += [rng.between(122, 146), rng.between(216, 236)]
    if not slanted:
        bearings += [rng.between(66, 88), rng.between(94, 118)]
    cuts = []
    for bearing in bearings:
        normal = _direction(bearing, rng.between(-12, 12))
        reach = np.linalg.norm(normal * half_size) * rng.between(0.92, 1.22)
        cuts.append(_Cut(normal, float(reach), rng.between(5.0, 7.5)))
    for side in (1, -1):
        for bearing in (-40, 30, 135, 225):
            normal = _direction(bearing + rng.between(-28, 28), side * rng.between(38, 68))
            reach = np.linalg.norm(normal * half_size) * rng.between(1.1, 1.42)
            cuts.append(_Cut(normal, float(reach), rng.between(3.0, 4.5)))
    return cuts


def _sparing(flats: list[_Cut], cut: _Cut) -> _Cut:
    """Move a cut out until its rounding spares the middle of every flat."""
    distance = cut.distance
    for flat in flats:
        facing = float(cut.normal @ flat.normal)
        patch = flat.distance * tan(radians(flat.lean_deg)) + 0.5
        reach = facing * flat.distance + patch * sqrt(1 - facing**2)
        distance = max(distance, reach + 0.62 * cut.rounding)
    return replace(cut, distance=distance)


def _plainly_too_small(slant: _Cut, cuts: list[_Cut], rays: Floats, rough_faces: Ints) -> bool:
    """Most pebbles would fall off their slant. This spots five in six of them early, and rejects no other.

    To stand, a pebble must hold the circle that its centre of mass passes over as it leans.
    """
    vertices, _ = _rounded_surface(rays[: rough_faces.max() + 1], cuts)
    centre = mass_properties(vertices[rough_faces]).centre
    height = slant.distance - slant.grind - centre @ slant.normal
    level = cross(slant.normal, np.array([0.0, 0.0, 1.0]))
    level /= np.linalg.norm(level)
    bearings = np.linspace(0, 2 * np.pi, 12, endpoint=False)[:, None]
    around = np.cos(bearings) * level + np.sin(bearings) * cross(slant.normal, level)
    circle = centre + height * slant.normal + (height * tan(radians(slant.lean_deg)) - _ROUGH_ERROR) * around
    normals, distances, roundings = _columns(cuts)
    depth = np.maximum(0, 1 + (normals @ circle.T - distances) / roundings)
    return bool((depth**3).sum(axis=0).max() > 1)


def _ground_surface(rays: Floats, faces: Ints, cuts: list[_Cut]) -> tuple[Floats, Floats]:
    """Vertices and normals. The vertices nearest a flat's rim move onto it, or it would be jagged."""
    planes = np.array([cut.normal / (cut.distance - cut.grind) for cut in cuts if cut.grind])
    vertices, _ = _rounded_surface(rays, cuts)
    excess = (vertices @ planes.T).max(axis=1) - 1
    near = faces.ravel()
    far = np.roll(faces, -1, axis=1).ravel()
    crossing = (excess[near] * excess[far] < 0) & (np.abs(excess[near]) < np.abs(excess[far]))
    rim, first = np.unique(near[crossing], return_index=True)
    beyond = far[crossing][first]
    share = excess[rim] / (excess[rim] - excess[beyond])
    vertices[rim] += 0.9 * share[:, None] * (vertices[beyond] - vertices[rim])
    vertices, normals = _rounded_surface(vertices, cuts)
    return vertices / np.maximum(1, (vertices @ planes.T).max(axis=1))[:, None], normals


def _rounded_surface(rays: Floats, cuts: list[_Cut]) -> tuple[Floats, Floats]:
    """Where each ray leaves the convex solid Σ max(0, 1 + (n·x − d) / r)³ ≤ 1, and the normal there."""
    normals, distances, roundings = _columns(cuts)
    slopes = (rays @ normals.T).T.copy()  # a row for each cut, since numpy is slow along short rows
    depth, rates, terms = np.empty((3, *slopes.shape))  # reused: new arrays would double the time
    reach = np.divide(distances, np.maximum(slopes, 1e-9, out=terms), out=terms).min(axis=0)
    for _ in range(5):  # Newton's method, which cannot overshoot from outside a convex solid
        np.multiply(reach, slopes, out=depth)
        depth -= distances
        depth /= roundings
        depth += 1
        np.maximum(0, depth, out=depth)
        np.multiply(3, depth, out=rates)
        rates *= depth
        rates /= roundings
        np.square(depth, out=terms)
        terms *= depth
        reach -= (_sum_of_rows(terms) - 1) / _sum_of_rows(np.multiply(rates, slopes, out=terms))
    outward = rates.T.copy() @ normals
    return rays * reach[:, None], outward * (1 / np.sqrt(np.dot(outward * outward, np.ones(3))))[:, None]


def _columns(cuts: list[_Cut]) -> tuple[Floats, Floats, Floats]:
    """Normals, distances and roundings, with a row for each cut."""
    distances, roundings = np.array([[cut.distance for cut in cuts], [cut.rounding for cut in cuts]])
    return np.array([cut.normal for cut in cuts]), distances[:, None], roundings[:, None]


def _sum_of_rows(rows: Floats) -> Floats:
    """Of 16 to 23 rows. Another order would round differently, and change the stones."""
    total = rows[:8] + rows[8:16]
    while len(total) > 1:
        total = total[::2] + total[1::2]
    return np.asarray(sum(rows[16:], total[0]))


def _direction(bearing_deg: float, elevation_deg: float) -> Floats:
    bearing = radians(bearing_deg)
    elevation = radians(elevation_deg)
    return np.array([cos(bearing) * cos(elevation), sin(bearing) * cos(elevation), sin(elevation)])


def _turn_about_z(angle: float) -> Floats:
    z, w = sin(angle / 2), cos(angle / 2)
    along = w * w - z * z
    across = 2 * (z * w)
    return np.array([[along, -across, 0], [across, along, 0], [0, 0, z * z + w * w]])
