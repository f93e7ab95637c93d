"""What the network learns from: views from above, spoilt as a phone spoils them, with the right answers."""

import io

import numpy as np
from PIL import Image
from scipy.ndimage import gaussian_filter, map_coordinates
from scipy.spatial import KDTree

from kluster3d.look.cord.strand import smoothed
from kluster3d.model.geometry import MM, Floats
from kluster3d.model.tracing import USUAL_LENGTH_MM
from kluster3d.render.tone_mapping import Pixels
from kluster3d.scan.network import CELL_MM, Planes, features
from models.finder.maker.paintings import SIDE_MM
from models.finder.maker.tables import Photograph, Truth

PIECE_MM = 112
_CORD_SPREAD_MM = 2.0
_STONE_SPREAD_MM = 3.0


def from_above(photograph: Photograph) -> tuple[Pixels, Truth]:
    """Return a photograph as a painting is given, with its camera looking up the picture."""
    turn = complex(*photograph.optics.axes[0, :2])
    steps = (np.arange(SIDE_MM) + 0.5 - SIDE_MM / 2) * MM
    spots = ((steps - 1j * steps[:, None]) * turn).ravel()
    seen = photograph.optics.pixels(np.column_stack([spots.real, spots.imag, 0 * spots.real])) - 0.5
    soft = gaussian_filter(photograph.pixels.astype(np.float32), (0.6, 0.6, 0))
    planes = [
        map_coordinates(plane, seen.T[::-1], order=1, mode="nearest") for plane in np.moveaxis(soft, 2, 0)
    ]
    return np.dstack(planes).reshape(SIDE_MM, SIDE_MM, 3).astype(np.uint8), _moved(
        photograph.truth, 0j, 1 / turn, False
    )


def spoilt(pixels: Pixels, blur: float, rng: np.random.Generator) -> Pixels:
    """Return a picture with a colour cast, glare, blur of up to so many pixels, noise and JPEG's blocks."""
    height, width, _ = pixels.shape
    light = (
        (pixels / np.float32(255)) ** rng.uniform(0.8, 1.25)
        * rng.uniform(0.75, 1.15)
        * rng.normal(1, 0.05, 3)
    )
    down, across = (np.linspace(0, 1, side) - rng.random() for side in (height, width))
    glare = np.exp(-np.add.outer(down**2, across**2) / rng.uniform(0.1, 0.35) ** 2)
    light += (1 - light) * glare[..., None] * max(0, rng.uniform(-0.3, 0.5))
    spread = rng.uniform(0, blur)
    light = gaussian_filter(light.astype(np.float32), (spread, spread, 0))
    light += rng.uniform(0, 0.03) * rng.standard_normal(light.shape, np.float32)
    Image.fromarray((light.clip(0, 1) * 255).astype(np.uint8)).save(
        file := io.BytesIO(), "JPEG", quality=int(rng.integers(60, 96))
    )
    return np.asarray(Image.open(file))


def lesson(view: Pixels, truth: Truth, rng: np.random.Generator) -> tuple[Planes, Planes]:
    """Return a random piece of a view as the network takes it, and its right answers."""
    middle = complex(*(truth.centres[rng.integers(len(truth.centres))] + rng.normal(0, 25 * MM, 2)))
    angle = rng.normal(0, 0.35) if rng.random() < 0.8 else rng.uniform(0, 7)
    turn = np.exp(1j * angle + rng.normal(0, 0.07))
    is_mirrored = rng.random() < 0.5
    steps = (np.arange(PIECE_MM) + 0.5 - PIECE_MM / 2) * MM
    spots = ((-steps if is_mirrored else steps) - 1j * steps[:, None]) / turn + middle
    places = SIDE_MM / 2 - 0.5 + np.array([-spots.imag, spots.real]) / MM
    piece = np.dstack(
        [map_coordinates(plane, places, order=1, mode="nearest") for plane in np.moveaxis(view, 2, 0)]
    )
    return features(spoilt(piece, 1.1, rng)), _answers(_moved(truth, middle, turn, is_mirrored))


def _moved(truth: Truth, origin: complex, turn: complex, is_mirrored: bool) -> Truth:
    side = -1 if is_mirrored else 1

    def move(points: Floats) -> Floats:
        moved = (points @ (1, 1j) - origin) * turn
        return np.column_stack([side * moved.real, moved.imag])

    angles = side * (truth.angles + np.angle(turn))
    return Truth(move(truth.cord), move(truth.centres), truth.is_standing, angles, truth.lengths * abs(turn))


def _answers(truth: Truth) -> Planes:
    steps = np.arange(0, PIECE_MM, CELL_MM) + 0.5 - PIECE_MM / 2
    cells = np.dstack(np.meshgrid(steps, -steps))
    from_cord = KDTree(smoothed(np.vstack([truth.cord, truth.cord[:1]]), 3) / MM).query(
        cells, distance_upper_bound=9
    )[0]
    from_stone, nearest = KDTree(truth.centres / MM).query(cells)
    planes = [
        np.exp(-((from_cord / _CORD_SPREAD_MM) ** 2) / 2),
        np.exp(-((from_stone / _STONE_SPREAD_MM) ** 2) / 2),
        truth.is_standing[nearest],
        np.cos(2 * truth.angles)[nearest],
        np.sin(2 * truth.angles)[nearest],
        truth.lengths[nearest] / MM / USUAL_LENGTH_MM - 1,
    ]
    return np.dstack(planes).astype(np.float32)
