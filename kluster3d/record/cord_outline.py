"""What a scene says of the cord becomes a closed chain of equal links."""

import numpy as np
import shapely

from kluster3d.formats.scene import CordSection
from kluster3d.model.errors import BadInputError
from kluster3d.model.furnishings import LONGEST_CORD_MM, SHORTEST_CORD_MM, CordShape
from kluster3d.model.geometry import MM, Floats, Vec2, vec2
from kluster3d.model.loop import loop_length
from kluster3d.model.table import CORD_RADIUS
from kluster3d.text import tr

_LINK = 14 * MM  # the usual length of a link
FEWEST_LINKS = 32
MOST_LINKS = 112  # pybullet allows a body 128 coordinates
_SMOOTHING = 8 * MM  # the radius to which a drawn loop's corners are rounded
_SIMPLIFYING = 0.2 * MM  # how far a drawn loop may move when points are left out of it
_PULLED_POINTS_MM = 6
_LEAST_MAIN_SHARE = 0.9  # of a drawing's area, that its largest loop must enclose
_LEAST_GAP = 1.9 * CORD_RADIUS  # between the centre lines of two links that are not neighbours


def lay_cord(spec: CordSection) -> tuple[tuple[Vec2, ...], float]:
    """Return the cord's joints and its length, or raise BadInputError if it cannot lie as described."""
    if spec.points_mm:
        outline = _drawn_outline(np.array(spec.points_mm) * MM)
    elif spec.shape == "none":
        return (), 0.0
    else:
        outline = _preset_outline(spec.shape, spec.length_mm * MM)
    joints = _chain_along(outline)
    if _overlaps_itself(np.array(joints)):
        raise BadInputError(tr("cord.points_mm: the cord would lie on itself; keep its sides 4 mm apart"))
    return joints, loop_length(outline)


def length_mm(spec: CordSection) -> float:
    return loop_length(np.array(spec.points_mm)) if spec.points_mm else spec.length_mm


def resized(spec: CordSection, new_length_mm: float) -> CordSection:
    """Return a cord of the same shape at another length."""
    plain = CordSection(shape=spec.shape, length_mm=new_length_mm)
    if not spec.points_mm:
        return plain
    points_mm = np.array(spec.points_mm) * plain.length_mm / length_mm(spec)
    return CordSection(points_mm=points_mm.round(2).tolist())


def reshaped(spec: CordSection, shape: object) -> CordSection:
    """Return a cord of the same length in another shape."""
    length = float(np.clip(round(length_mm(spec), 1), SHORTEST_CORD_MM, LONGEST_CORD_MM))
    return CordSection(length_mm=length).with_values(shape=shape)


def tidied_drawing(trail: Floats) -> CordSection:
    """Return a pointer's trail as a smooth, centred loop of an allowed length."""
    points = rounded_loop(trail) / MM
    middle = (points.min(axis=0) + points.max(axis=0)) / 2
    drawn = CordSection(points_mm=(points - middle).tolist())
    spec = resized(drawn, float(np.clip(length_mm(drawn), SHORTEST_CORD_MM, LONGEST_CORD_MM)))
    lay_cord(spec)  # This refuses a loop that would lie on itself.
    return spec


def rounded_loop(trail: Floats) -> Floats:
    """Return a pointer's trail as a smooth loop. Any overshoot is cut off."""
    areas = shapely.get_parts(shapely.make_valid(shapely.Polygon(trail)).buffer(0))
    largest = max(areas, key=lambda area: area.area, default=None)
    if largest is None or largest.area <= _LEAST_MAIN_SHARE * sum(area.area for area in areas):
        raise BadInputError("the loop crosses itself")
    # Growing, shrinking and growing again rounds the corners that point inwards and those that point out.
    rounded = shapely.Polygon(largest.exterior).buffer(_SMOOTHING).buffer(-2 * _SMOOTHING).buffer(_SMOOTHING)
    if not isinstance(rounded, shapely.Polygon) or rounded.is_empty:
        raise BadInputError("the loop touches itself")
    return shapely.get_coordinates(rounded.exterior.simplify(_SIMPLIFYING))[:-1]


def evenly_spaced(points_mm: Floats) -> Floats:
    """Return points round a loop that lie close enough for any part of it to be pulled."""
    ring = shapely.LinearRing(points_mm)
    count = max(FEWEST_LINKS, round(ring.length / _PULLED_POINTS_MM))
    return shapely.get_coordinates(ring.interpolate(np.arange(count) / count, normalized=True))


def _drawn_outline(points: Floats) -> Floats:
    length_mm = loop_length(points) / MM
    if not SHORTEST_CORD_MM - 0.5 <= length_mm <= LONGEST_CORD_MM + 0.5:
        raise BadInputError(
            tr(
                "cord.points_mm: the loop is {length_mm:.0f} mm long,"
                " and must be {shortest_cord_mm:.0f} to {longest_cord_mm:.0f} mm",
                length_mm=length_mm,
                shortest_cord_mm=SHORTEST_CORD_MM,
                longest_cord_mm=LONGEST_CORD_MM,
            )
        )
    if not shapely.LinearRing(points).is_simple:
        raise BadInputError(
            tr("cord.points_mm: the cord crosses itself; give the points in order round the loop")
        )
    return points


def _preset_outline(shape: CordShape, length: float) -> Floats:
    angles = np.linspace(0, 2 * np.pi, 720, endpoint=False)
    outline = np.column_stack([np.cos(angles), np.sin(angles)])
    if shape == "oval":
        outline *= (1.45, 1)
    elif shape == "wavy":
        outline *= (1 + 0.13 * np.cos(5 * angles) + 0.05 * np.sin(3 * angles))[:, None]
    return np.asarray(outline * length / loop_length(outline))


def _chain_along(outline: Floats) -> tuple[Vec2, ...]:
    """Return the joints of equal links that follow a closed outline and add up to its length."""
    ring = shapely.LinearRing(outline)
    count = int(np.clip(round(ring.length / _LINK), FEWEST_LINKS, MOST_LINKS))
    joints = shapely.get_coordinates(ring.interpolate(np.arange(count) / count, normalized=True))
    difference = np.roll(np.eye(count), 1, axis=1) - np.eye(count)
    for _ in range(12):  # the least change that makes every link the right length
        links = difference @ joints
        lengths = np.maximum(np.linalg.norm(links, axis=1), 1e-9)
        errors = ring.length / count - lengths
        if np.abs(errors).max() < 1e-10:
            break
        slopes = (difference[:, :, None] * (links / lengths[:, None])[:, None]).reshape(count, -1)
        joints = joints + np.linalg.lstsq(slopes, errors)[0].reshape(count, 2)
    return tuple(map(vec2, joints))


def _overlaps_itself(joints: Floats) -> bool:
    links = np.asarray(shapely.linestrings(np.stack([joints, np.roll(joints, -1, axis=0)], axis=1)))
    first, second = np.triu_indices(len(links), 2)
    apart = second - first < len(links) - 1
    return bool(shapely.distance(links[first[apart]], links[second[apart]]).min() < _LEAST_GAP)
