"""Finds a sheet of paper in a photograph. Its known size gives the scale and the perspective."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
import shapely
from PIL import Image
from scipy import ndimage
from scipy.optimize import least_squares
from skimage.measure import label, regionprops
from skimage.transform import ProjectiveTransform

from kluster3d.model.geometry import Floats, Vec2
from kluster3d.scan.perspective import Perspective, centred

_SEARCHED_SIDE = 480  # pixels
_LEVELS = 28  # of brightness, at which the picture is cut into patches
_AREAS = (0.01, 0.7)  # of the picture
_LEAST_FILL = 0.93  # of the patch's four corners, and of its hull
_LEAST_STEP = 10  # of 255, by which paper is brighter than the table along every edge
_POINTS_AN_EDGE = 32
_EDGE_REACH = 0.008  # of the picture's longer side
_FOCAL_LENGTHS = np.geomspace(0.9, 6, 40)  # in half diagonals, from a phone's wide lens to its longest
_MOST_MISSHAPE = 0.2
_USUAL_DISTORTION = 0.04
_EDGE_NOISE_MM = 0.25


def perspective_of_sheet(photo: Image.Image, sheet_mm: Vec2) -> Perspective | None:
    """Return the perspective of the clearest sheet that lies wholly in the picture, if there is one."""
    whiteness = np.asarray(photo).min(axis=2).astype(np.float32)  # Coloured things are dark in some channel.
    soft = ndimage.gaussian_filter(whiteness, 1)
    found = [(_step_round(corners, soft), corners) for corners in _bright_quadrilaterals(whiteness)]
    for step, corners in sorted(found, key=lambda pair: -pair[0]):
        if step > _LEAST_STEP and (perspective := _fitted(corners, soft, photo.size, sheet_mm)):
            return perspective
    return None


def perspective_of_corners(corners: Floats, size: tuple[int, int], sheet_mm: Vec2) -> Perspective | None:
    across, down = (corners - corners.mean(axis=0)).T
    guessed = _guessed(corners[np.argsort(np.arctan2(down, across))], size, sheet_mm)
    return guessed[1] if guessed else None


def _bright_quadrilaterals(whiteness: Floats) -> Iterator[Floats]:
    """Yield the corners of each patch that is brighter than its surroundings, clockwise in the picture."""
    shrunk = max(1, round(max(whiteness.shape) / _SEARCHED_SIDE))
    small = ndimage.median_filter(np.asarray(Image.fromarray(whiteness).reduce(shrunk)), 3)
    darkest, brightest = np.percentile(small, (15, 99.5))
    for level in np.linspace(darkest, brightest, _LEVELS, endpoint=False):
        for patch in regionprops(label(ndimage.binary_opening(small > level, iterations=2))):
            top, left, bottom, right = patch.bbox
            is_whole = top and left and bottom < small.shape[0] and right < small.shape[1]
            if not (is_whole and _AREAS[0] < patch.area / small.size < _AREAS[1]):
                continue
            rim = np.argwhere(patch.image & ~ndimage.binary_erosion(patch.image))[:, ::-1] + (
                left + 0.5,
                top + 0.5,
            )
            hull = shapely.MultiPoint(rim).convex_hull
            corners = _four_corners(shapely.get_coordinates(hull)[:0:-1])
            if min(patch.area_filled, shapely.Polygon(corners).area) > _LEAST_FILL * hull.area:
                yield corners * shrunk


def _four_corners(outline: Floats) -> Floats:
    """Drop the points of a convex outline that add least to its area."""
    while len(outline) > 4:
        before, after = (np.roll(outline, step, axis=0) - outline for step in (1, -1))
        outline = np.delete(
            outline, abs(before[:, 0] * after[:, 1] - before[:, 1] * after[:, 0]).argmin(), axis=0
        )
    return outline


def _profiles(corners: Floats, picture: Floats) -> tuple[Floats, Floats]:
    """Return short lines that cross the four edges outwards, and the picture's brightness along each."""
    ways = np.roll(corners, -1, axis=0) - corners
    points = corners[:, None] + ways[:, None] * np.linspace(0.07, 0.93, _POINTS_AN_EDGE)[:, None]
    outwards = ways[:, ::-1] * (1, -1) / np.linalg.norm(ways, axis=1, keepdims=True)
    reach = max(4.0, _EDGE_REACH * max(picture.shape))
    lines = points[:, :, None] + outwards[:, None, None] * np.linspace(-reach, reach, 41)[:, None]
    return lines, ndimage.map_coordinates(
        picture, np.moveaxis(lines[..., ::-1] - 0.5, -1, 0), order=1, mode="nearest"
    )


def _step_round(corners: Floats, picture: Floats) -> float:
    """Return how much brighter it is inside than outside, at the edge where that is least."""
    _, brightness = _profiles(corners, picture)
    return float(np.median(brightness[..., 8] - brightness[..., -8], axis=1).min())


def _guessed(corners: Floats, size: tuple[int, int], sheet_mm: Vec2) -> tuple[Floats, Perspective] | None:
    """Return where the corners lie on the table, and their perspective, if a camera can see a sheet so."""
    ways_round = [np.array(sides) * ((0, 1), (1, 1), (1, 0), (0, 0)) for sides in (sheet_mm, sheet_mm[::-1])]
    guesses = [ProjectiveTransform.from_estimate(sheet, centred(corners, size)) for sheet in ways_round]
    misshapes = [_misshape(guess.params) if guess else np.inf for guess in guesses]
    best = np.argmin(misshapes)
    if not misshapes[best] < _MOST_MISSHAPE:
        return None
    homography = guesses[best].params
    return ways_round[best], Perspective(homography / homography[2, 2], size)


def _fitted(corners: Floats, picture: Floats, size: tuple[int, int], sheet_mm: Vec2) -> Perspective | None:
    """Return the perspective that best puts the sheet's edges where the picture has them."""
    guessed = _guessed(corners, size, sheet_mm)
    if not guessed:
        return None
    sheet, start = guessed
    lines, brightness = _profiles(corners, picture)
    falls = np.maximum(brightness[..., :-1] - brightness[..., 1:], 0)
    weights = np.maximum(falls - falls.max(axis=2, keepdims=True) / 2, 1e-9)[..., None]
    edges = ((lines[:, :, :-1] + lines[:, :, 1:]) / 2 * weights).sum(axis=2) / weights.sum(axis=2)

    def perspective_of(values: Floats) -> Perspective:
        return replace(start, homography=np.append(values[:8], 1).reshape(3, 3), distortion=float(values[8]))

    def misses(values: Floats) -> Floats:
        on_table = perspective_of(values).on_table(edges)
        # The edges run along x and along y by turns.
        off_mm = [on_table[edge, :, 1 - edge % 2] - sheet[edge, 1 - edge % 2] for edge in range(4)]
        return np.append(np.concatenate(off_mm) / _EDGE_NOISE_MM, values[8] / _USUAL_DISTORTION)

    best = least_squares(misses, np.append(start.homography.ravel()[:8], 0), loss="soft_l1", x_scale="jac")
    return perspective_of(best.x)


def _misshape(homography: Floats) -> float:
    """Return how far the table's axes are from square and equally long, for the lens that suits them best."""
    axes = homography[:, :2] * np.column_stack([np.ones((len(_FOCAL_LENGTHS), 2)), _FOCAL_LENGTHS])[..., None]
    lengths = np.linalg.norm(axes, axis=1)
    askew = (axes[..., 0] * axes[..., 1]).sum(axis=1) / lengths.prod(axis=1)
    return float(np.hypot(askew, np.log(lengths[:, 0] / lengths[:, 1])).min())
