"""From the network's answers to the cord's line and the stones. Lengths are in millimetres."""

import numpy as np
import shapely
from scipy import ndimage
from skimage.feature import peak_local_max
from skimage.measure import find_contours, label, regionprops

from kluster3d.model.geometry import Floats, vec2
from kluster3d.model.tracing import TracedStone
from kluster3d.scan.network import CELL_MM, Answers, Planes

_CORD_CHANCES = 0.4, 0.25, 0.12  # Each is tried if those before it leave the loop open.
_BRIDGED_CELLS = 2, 5  # so that a stone on the cord does not break the loop
_LEAST_AREA_MM2 = 4000
_MOST_SQUARENESS = 0.94  # What fills more of its rectangle is the edge of a sheet, a mat or a tile.
_POINTS_APART_MM = 6
_LEAST_STONE = 0.3  # as a chance, like the next two
_SURE_STONE = 0.55
_SURE_STANCE = 0.7
_STONES_APART_CELLS = 6
_OUTSIDE_MM = 2  # A stone whose middle is further out than this is no part of the position.


def loop_in(found: Answers) -> Floats | None:
    """Return the middle line of the largest closed loop of cord, if there is one."""
    for bridged in _BRIDGED_CELLS:
        for chance in _CORD_CHANCES:
            from_cord = ndimage.distance_transform_edt(found.cord < chance)
            height, width = found.cord.shape
            holes = [
                hole
                for hole in regionprops(label(from_cord > bridged, connectivity=1))
                if min(hole.bbox[:2]) > 0 and hole.bbox[2] < height and hole.bbox[3] < width
            ]
            for hole in sorted(holes, key=lambda hole: -hole.area):
                if hole.area * CELL_MM**2 < _LEAST_AREA_MM2:
                    break
                outline = max(find_contours(np.pad(hole.image_filled, 1), 0.5), key=len) + hole.bbox[:2] - 1
                inside = shapely.Polygon(outline)
                if inside.area < _MOST_SQUARENESS * inside.minimum_rotated_rectangle.area:
                    return _on_table(_along_ridge(inside.buffer(bridged + 1).exterior, found.cord), found)
    return None


def stones_in(found: Answers, cord_mm: Floats) -> tuple[TracedStone, ...]:
    loop = shapely.Polygon(cord_mm).buffer(_OUTSIDE_MM)
    around = np.indices((5, 5)).reshape(2, -1).T - 2
    stones = []
    for peak in peak_local_max(found.stone, _STONES_APART_CELLS, _LEAST_STONE, exclude_border=3):
        cells = tuple((peak + around).T)
        weights = found.stone[cells] ** 2 / (found.stone[cells] ** 2).sum()
        at_mm = _on_table(peak + weights @ around, found)
        standing, along, across, length_mm = (float(weights @ plane[cells]) for plane in found[2:])
        is_sure = found.stone[tuple(peak)] > _SURE_STONE and max(standing, 1 - standing) > _SURE_STANCE
        angle_deg = float(np.degrees(np.arctan2(across, along)) / 2)
        if shapely.contains_xy(loop, *at_mm):
            stones.append(TracedStone(vec2(at_mm), standing > 0.5, angle_deg, length_mm, None, not is_sure))
    return tuple(stones)


def _along_ridge(rim: shapely.LinearRing, chances: Planes) -> Floats:
    """Return evenly spaced cells of a ring, each moved sideways to where the cord is likeliest."""
    count = round(rim.length * CELL_MM / _POINTS_APART_MM)
    points = shapely.get_coordinates(rim.interpolate(np.arange(count) / count, normalized=True))
    for reach in (3.0, 2.0):
        ways = np.roll(points, -1, axis=0) - np.roll(points, 1, axis=0)
        sideways = ways[:, ::-1] * (1, -1) / np.linalg.norm(ways, axis=1, keepdims=True)
        steps = np.linspace(-reach, reach, 13)
        weights = (
            ndimage.map_coordinates(chances, (points + sideways * steps[:, None, None]).T, order=1) ** 2
            + 1e-3
        )
        shifts = ndimage.gaussian_filter1d(weights @ steps / weights.sum(axis=1), 0.7, mode="wrap")
        points = points + sideways * shifts[:, None]
    return points


def _on_table(cells: Floats, found: Answers) -> Floats:
    """Cells count rows and columns. The view's middle is the table's origin."""
    return np.asarray(((cells - np.array(found.cord.shape) / 2) * CELL_MM + 0.5)[..., ::-1] * (1, -1))
