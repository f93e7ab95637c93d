"""Finds a sheet of paper in a photograph. Its known size gives the scale and the perspective."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
import shapely
from numpy.typing import NDArray
from PIL import Image
from scipy import ndimage
from scipy.optimize import least_squares
from skimage.measure import label, regionprops
from skimage.transform import ProjectiveTransform

from kluster3d.model.geometry import Floats, Vec2
from kluster3d.scan.network import Planes
from kluster3d.scan.perspective import Perspective, centred

_SEARCHED_SIDE = 480  # pixels
_LEVELS = 28  # of brightness, at which the picture is cut into patches
_EDGE_SLOPES = 0.6, 1, 1.5, 2.5, 4, 7  # of 255 a pixel
_AREAS = (0.01, 0.7)  # of the picture
_LEAST_FILL = 0.93  # of the patch's four corners, and of its hull
_LEAST_STEP = 5  # of 255, by which paper differs from the table along every edge
_POINTS_AN_EDGE = 32
_EDGE_REACH = 0.008  # of the picture's longer side
_FOCAL_LENGTHS = np.geomspace(0.9, 6, 40)  # in half diagonals, from a phone's wide lens to its longest
_MOST_MISSHAPE = 0.2
_USUAL_DISTORTION = 0.04
_EDGE_NOISE_MM = 0.25


def perspective_of_sheet(photo: Image.Image, sheet_mm: Vec2) -> Perspective | None:
    """Return the perspective of the clearest sheet that lies wholly in the picture, if there is one."""
    soft = ndimage.gaussian_filter(np.asarray(photo, np.float32), (1, 1, 0))
    shrunk = max(1, round(max(photo.size) / _SEARCHED_SIDE))
    small = np.asarray(photo.reduce(shrunk), np.float32)
    for masks in (_bright_parts(small), _smooth_parts(small), _tinted_parts(small)):
        found = [corners * shrunk for mask in masks for corners in _quadrilaterals(mask)]
        for step, corners in sorted(
            ((_step_round(one, soft), one) for one in found), key=lambda pair: -pair[0]
        ):
            if step > _LEAST_STEP and (perspective := _fitted(corners, soft, photo.size, sheet_mm)):
                return perspective
    return None


def perspective_of_corners(corners: Floats, size: tuple[int, int], sheet_mm: Vec2) -> Perspective | None:
    across, down = (corners - corners.mean(axis=0)).T
    guessed = _guessed(corners[np.argsort(np.arctan2(down, across))], size, sheet_mm)
    return guessed[1] if guessed else None


def _bright_parts(picture: Planes) -> Iterator[NDArray[np.bool_]]:
    whiteness = ndimage.median_filter(picture.min(axis=2), 3)  # Coloured things are dark in some channel.
    darkest, brightest = np.percentile(whiteness, (15, 99.5))
    for level in np.linspace(darkest, brightest, _LEVELS, endpoint=False):
        yield ndimage.binary_opening(whiteness > level, iterations=2)


def _smooth_parts(picture: Planes) -> Iterator[NDArray[np.bool_]]:
    """A reflection on a glossy table may be as white as the sheet beside it, but an edge still parts them."""
    slopes = np.linalg.norm(ndimage.gaussian_gradient_magnitude(picture, 1, axes=(0, 1)), axis=2)
    for level in _EDGE_SLOPES:
        yield ndimage.binary_opening(slopes < level, iterations=3)


def _tinted_parts(picture: Planes) -> Iterator[NDArray[np.bool_]]:
    """Where that edge is faint, the reflection still has the table's tint, and the sheet has the light's."""
    red, green, blue = np.moveaxis(ndimage.gaussian_filter(picture, (1, 1, 0)), 2, 0)
    for tint in (red - green, green - blue, blue - red):
        least, most = np.percentile(tint, (2, 98))
        for level in np.linspace(least, most, _LEVELS):
            yield ndimage.binary_opening(tint > level, iterations=2)
            yield ndimage.binary_opening(tint < level, iterations=2)


def _quadrilaterals(mask: NDArray[np.bool_]) -> Iterator[Floats]:
    """Yield the corners of each patch that has four, clockwise in the picture."""
    for patch in regionprops(label(mask)):
        top, left, bottom, right = patch.bbox
        is_whole = top and left and bottom < mask.shape[0] and right < mask.shape[1]
        if not (is_whole and _AREAS[0] < patch.area / mask.size < _AREAS[1]):
            continue
        rim = np.argwhere(patch.image & ~ndimage.binary_erosion(patch.image))[:, ::-1] + (
            left + 0.5,
            top + 0.5,
        )
        hull = shapely.MultiPoint(rim).convex_hull
        corners = _four_corners(shapely.get_coordinates(hull)[:0:-1])
        if min(patch.area_filled, shapely.Polygon(corners).area) > _LEAST_FILL * hull.area:
            yield _sharpened(corners, rim)


def _sharpened(corners: Floats, rim: Floats) -> Floats:
    """A patch's corners are blunt, so return where the middle parts of its four edges would meet."""
    lines = []
    for start, end in zip(corners, np.roll(corners, -1, axis=0), strict=True):
        along, across = ((rim - start) @ (1, 1j) / ((end - start) @ (1, 1j))).view(float).reshape(-1, 2).T
        edge = rim[(abs(along - 0.5) < 0.4) & (abs(across) < 0.06)]
        if len(edge) < 2:
            return corners
        normal = np.linalg.eigh(np.cov(edge.T))[1][:, 0]
        lines.append((*normal, -normal @ edge.mean(axis=0)))
    meetings = np.cross(np.roll(lines, 1, axis=0), lines)
    return np.asarray(meetings[:, :2] / meetings[:, 2:]) if abs(meetings[:, 2]).min() > 0.1 else corners


def _four_corners(outline: Floats) -> Floats:
    """Drop the points of a convex outline that add least to its area."""
    while len(outline) > 4:
        before, after = (np.roll(outline, step, axis=0) - outline for step in (1, -1))
        outline = np.delete(
            outline, abs(before[:, 0] * after[:, 1] - before[:, 1] * after[:, 0]).argmin(), axis=0
        )
    return outline


def _profiles(corners: Floats, picture: Planes) -> tuple[Floats, Floats]:
    """Return short lines that cross the four edges outwards, and the picture's colours along each."""
    ways = np.roll(corners, -1, axis=0) - corners
    points = corners[:, None] + ways[:, None] * np.linspace(0.07, 0.93, _POINTS_AN_EDGE)[:, None]
    outwards = ways[:, ::-1] * (1, -1) / np.linalg.norm(ways, axis=1, keepdims=True)
    reach = max(4.0, _EDGE_REACH * max(picture.shape))
    lines = points[:, :, None] + outwards[:, None, None] * np.linspace(-reach, reach, 41)[:, None]
    places = np.moveaxis(lines[..., ::-1] - 0.5, -1, 0)
    planes = [
        ndimage.map_coordinates(plane, places, order=1, mode="nearest")
        for plane in np.moveaxis(picture, 2, 0)
    ]
    return lines, np.stack(planes, axis=-1).astype(float)


def _step_round(corners: Floats, picture: Planes) -> float:
    """Return by how much the colour changes at the faintest edge, or 0 if it is not whiter inside."""
    _, colours = _profiles(corners, picture)
    inside, outside = colours[:, :, 8], colours[:, :, -8]
    is_whiter = np.median(inside.min(axis=2) - outside.min(axis=2)) > 0
    return float(np.median(np.linalg.norm(inside - outside, axis=2), axis=1).min()) if is_whiter else 0.0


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


def _fitted(corners: Floats, picture: Planes, size: tuple[int, int], sheet_mm: Vec2) -> Perspective | None:
    """Return the perspective that best puts the sheet's edges where the picture has them."""
    guessed = _guessed(corners, size, sheet_mm)
    if not guessed:
        return None
    sheet, start = guessed
    lines, colours = _profiles(corners, picture)
    falls = np.linalg.norm(np.diff(colours, axis=2), axis=3)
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
