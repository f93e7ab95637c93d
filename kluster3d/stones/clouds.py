"""A uniformly magnetised stone as clouds of parallel point dipoles, from coarse to fine."""

import numpy as np

from kluster3d.model.geometry import Floats, Ints
from kluster3d.runtime.compiled import compiled

CLOUD_SIZES = (1, 4, 16, 48)
CLOUD_STARTS = (0, 1, 5, 21, 69)  # where each level lies in a stone's table of dipoles
_FIRST_CUTS = {16: (4, 4, 1), 48: (6, 4, 2)}  # longest axis first; k-means starts from these cells
_SAMPLES = 6000
_K_MEANS_ROUNDS = 12


def dipole_clouds(triangles: Floats, volume: float, spread: Floats) -> Floats:
    """Rows x, y, z and share of the moment; a column for each dipole of each level.

    `spread` is the volume's covariance. A cloud whose own differs from it only by a multiple of
    the identity has the same far field to second order, since a sphere is an exact dipole.
    """
    variances, axes = np.linalg.eigh(spread)
    variances = variances[::-1]
    axes = axes[:, ::-1]
    inside = _interior(triangles, (volume / _SAMPLES) ** (1 / 3))
    levels = [np.array([[0.0, 0.0, 0.0, 1.0]]), _flat_four(variances, axes, inside)]
    levels += [_cells(inside, axes, _FIRST_CUTS[size], spread) for size in CLOUD_SIZES[2:]]
    return np.ascontiguousarray(np.vstack(levels).T)


def load_kernels() -> None:
    """A stone from the cache needs none of them, and the next stone may."""
    _k_means(np.eye(3), np.eye(3))
    _count_windings(np.zeros((0, 3, 3)), np.zeros((1, 1, 1), np.int64))


def _flat_four(variances: Floats, axes: Floats, inside: Floats) -> Floats:
    """A cross in the stone's flat plane, its arms uneven where the stone is lopsided."""
    dipoles = []
    for axis in (0, 1):
        along = inside @ axes[:, axis]
        thin = inside @ axes[:, 2]
        variance = 2 * (variances[axis] - variances[2]) + 1e-12
        skew = 2 * np.mean(along**3 - 3 * along * thin**2) / variance
        skew = np.clip(skew, -np.sqrt(variance), np.sqrt(variance))
        reach = np.sqrt(variance + skew**2 / 4)
        for side in (1, -1):
            share = (reach - side * skew / 2) / (4 * reach)
            dipoles.append([*axes[:, axis] * (skew / 2 + side * reach), share])
    return np.array(dipoles)


def _cells(inside: Floats, axes: Floats, cuts: tuple[int, int, int], spread: Floats) -> Floats:
    cells = [inside]
    for axis, pieces in zip(axes.T, cuts, strict=True):
        ordered = (cell[np.argsort(cell @ axis, kind="stable")] for cell in cells)
        cells = [piece for cell in ordered for piece in np.array_split(cell, pieces)]
    centres, labels = _k_means(inside, np.array([cell.mean(axis=0) for cell in cells]))
    shares = np.bincount(labels, minlength=len(centres)) / len(labels)
    centres = centres - shares @ centres
    covariance = (centres.T * shares) @ centres
    # Leave out as much of a sphere as the cells hide, but never so much that an axis must grow from nothing.
    hidden = max(np.trace(spread - covariance) / 3, np.linalg.eigvalsh(spread)[0] - _thinnest(covariance))
    stretch = _power(spread - hidden * np.eye(3), 0.5) @ _power(covariance, -0.5)
    return np.column_stack([centres @ stretch.T, shares])


def _k_means(points: Floats, centres: Floats) -> tuple[Floats, Ints]:
    """The same result as scipy's kmeans2, which would take most of the time that a stone needs."""
    x, y, z = coordinates = points.T.copy()
    labels = np.zeros(len(points), np.int64)
    distances = np.empty(len(points))
    for _ in range(_K_MEANS_ROUNDS):
        _label_nearest(x, y, z, centres, labels, distances)
        counts = np.bincount(labels, minlength=len(centres))[:, None]
        sums = np.column_stack([np.bincount(labels, values, len(centres)) for values in coordinates])
        np.divide(sums, counts, out=centres, where=counts > 0)
    return centres, labels


@compiled
def _label_nearest(x: Floats, y: Floats, z: Floats, centres: Floats, labels: Ints, least: Floats) -> None:
    for c in range(len(centres)):
        cx, cy, cz = centres[c, 0], centres[c, 1], centres[c, 2]
        for i in range(len(x)):  # with no branch, so that it takes several points at once
            dx, dy, dz = cx - x[i], cy - y[i], cz - z[i]
            squared = dx * dx + dy * dy + dz * dz
            known = least[i]
            label = labels[i]
            nearer = (c == 0) | (squared < known)
            least[i] = squared if nearer else known
            labels[i] = c if nearer else label


def _thinnest(covariance: Floats) -> float:
    return float(np.linalg.eigvalsh(covariance)[0])


def _power(matrix: Floats, exponent: float) -> Floats:
    values, vectors = np.linalg.eigh(matrix)
    return np.asarray((vectors * np.maximum(values, 1e-14) ** exponent) @ vectors.T)


def _interior(triangles: Floats, pitch: float) -> Floats:
    """The points of a grid that lie inside the mesh, convex or not."""
    low = triangles.min(axis=(0, 1))
    high = triangles.max(axis=(0, 1))
    counts = np.ceil((high - low) / pitch).astype(int)
    pitches = (high - low) / counts
    origin = low + pitches * (0.50013, 0.49971, 0.5)  # off-centre, so that no column runs along an edge
    winding = np.zeros(counts, np.int64)
    _count_windings((triangles - origin) / pitches, winding)
    return np.asarray(origin + np.argwhere(winding > 0) * pitches)


@compiled
def _count_windings(triangles: Floats, winding: np.ndarray) -> None:
    """Each triangle adds 1 to the grid points below it if it faces up, and takes 1 if it faces down."""
    for t in range(len(triangles)):
        ax, ay, az = triangles[t, 0, 0], triangles[t, 0, 1], triangles[t, 0, 2]
        bx, by, bz = triangles[t, 1, 0], triangles[t, 1, 1], triangles[t, 1, 2]
        cx, cy, cz = triangles[t, 2, 0], triangles[t, 2, 1], triangles[t, 2, 2]
        area = (bx - ax) * (cy - ay) - (by - ay) * (cx - ax)
        for i in range(max(0, int(min(ax, bx, cx))), min(winding.shape[0], int(max(ax, bx, cx)) + 1)):
            for j in range(max(0, int(min(ay, by, cy))), min(winding.shape[1], int(max(ay, by, cy)) + 1)):
                u = ((i - ax) * (cy - ay) - (j - ay) * (cx - ax)) / area
                v = ((bx - ax) * (j - ay) - (by - ay) * (i - ax)) / area
                if u >= 0 and v >= 0 and u + v <= 1:
                    top = az + u * (bz - az) + v * (cz - az)
                    for k in range(winding.shape[2]):
                        if k < top:
                            winding[i, j, k] += 1 if area > 0 else -1
