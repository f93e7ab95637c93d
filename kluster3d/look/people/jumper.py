"""A torso in a cable-knit jumper, leaning a little towards the table. `body.py` gives its frame."""

from functools import cache

import numpy as np

from kluster3d.look.hands.skinned import YARNS
from kluster3d.look.materials import Material, Texels, colour_map
from kluster3d.look.solids import Detail, Part, Solid, grid_faces, smooth_normals
from kluster3d.model.display import Sleeve
from kluster3d.model.geometry import Floats, vec3

# Sections from the lap to the neck, in metres: the height above the table top, the half width, the half
# depth, and how far the section's middle lies from the table's edge.
_SECTIONS = np.array(
    [
        (-0.24, 0.190, 0.125, 0.190),
        (-0.10, 0.180, 0.122, 0.170),
        (0.02, 0.172, 0.118, 0.150),
        (0.14, 0.182, 0.120, 0.132),
        (0.26, 0.200, 0.115, 0.115),
        (0.35, 0.215, 0.085, 0.105),
        (0.40, 0.150, 0.066, 0.100),
        (0.43, 0.062, 0.056, 0.090),
    ]
)
_SQUARENESS = 2.6  # of a section, where 2 is an ellipse
_GRIDS = ((34, 33), (68, 65), (100, 97))  # rows and columns, by detail
_FOLD_HEIGHT = 0.008
_TILE = 0.062  # the side of one repeat of the knitting, in metres
_BRIGHTER = 1.35  # than the yarn, since the pattern's shading darkens it
_GIRTH_TILES = 16
_TILE_TEXELS = 128


@cache
def jumper(sleeve: Sleeve, detail: Detail) -> Part:
    yarn = vec3(YARNS[sleeve], _BRIGHTER)
    material = Material(f"{sleeve} jumper", "cloth", yarn, 0.95, _knitting(), specular=0.1)
    return Part("jumper", _torso(detail), material)


@cache
def _torso(detail: Detail) -> Solid:
    rows, columns = _GRIDS[detail]
    heights = np.linspace(_SECTIONS[0, 0], _SECTIONS[-1, 0], rows)[:, None]
    half_width, half_depth, middle = (np.interp(heights, _SECTIONS[:, 0], row) for row in _SECTIONS.T[1:])
    # The seam is at the back, and the columns crowd towards the front, which is all that is seen closely.
    share = np.linspace(-1, 1, columns)
    from_front = np.pi * share * (0.45 + 0.55 * share**2)
    across = np.sin(from_front)
    forwards = np.cos(from_front)
    radius = (abs(across / half_width) ** _SQUARENESS + abs(forwards / half_depth) ** _SQUARENESS) ** (
        -1 / _SQUARENESS
    )
    folds = _folds(from_front, heights)
    radius += _FOLD_HEIGHT * folds
    levels = np.broadcast_to(heights, radius.shape)
    vertices = np.dstack([middle - radius * forwards, -radius * across, levels]).reshape(-1, 3)
    faces = grid_faces(rows, columns)

    # The knitting sags between the folds, and so its rows are not quite level.
    around = np.broadcast_to(from_front / (2 * np.pi) * _GIRTH_TILES, radius.shape)
    uvs = np.dstack([around + 0.03 * folds, levels / _TILE + 0.1 * folds]).reshape(-1, 2)
    # Little light reaches the cloth in a fold, under the arms, or behind the table's edge.
    openness = (0.74 + 0.26 * folds) * (0.4 + 0.6 * np.cos(from_front / 2) ** 4)
    openness *= np.interp(heights, (-0.06, 0.08), (0.6, 1.0))
    return Solid(vertices, smooth_normals(vertices, faces), faces, uvs, openness.ravel())


def _folds(from_front: Floats, heights: Floats) -> Floats:
    """Return the cloth's height above a smooth body, from −1 to 1. Leaning gathers it across the belly."""
    sag = 0.03 * np.cos(1.7 * from_front) + 0.012 * np.sin(2.3 * from_front + 0.6)
    gathers = np.sin((heights + sag) * 78 + 1.3 * np.sin(2.1 * from_front + heights * 17))
    drape = np.sin(from_front * 6.5 + heights * 9 + 1)
    return np.asarray(0.75 * gathers * np.exp(-np.square((heights - 0.03) / 0.15)) + 0.25 * drape)


@cache
def _knitting() -> Texels:
    """Return one repeat of the pattern: a twisted cable, with narrow ribs between it and the next."""
    steps = (np.arange(_TILE_TEXELS) + 0.5) / _TILE_TEXELS
    along, across = np.meshgrid(steps, steps, indexing="ij")
    ribs = 0.72 + 0.26 * abs(np.sin(across * np.pi * 8)) ** 0.7

    # Two strands wind round each other, and whichever is in front hides the other.
    turn = 2 * np.pi * along
    cable = np.full_like(ribs, 0.5)
    for side in (1, -1):
        off_strand = (across - 0.5 - side * 0.105 * np.sin(turn)) / 0.125
        depth = 0.85 + 0.15 * side * np.cos(turn)
        roundness = np.sqrt(np.maximum(0, 1 - off_strand**2))
        strand = roundness**0.7 * depth * (0.88 + 0.12 * np.cos(off_strand * 2 * np.pi))
        cable = np.maximum(cable, strand)
    shade = np.where(abs(across - 0.5) < 0.25, cable, ribs)
    stitches = 0.92 + 0.08 * np.sin(2 * np.pi * (along * 16 + abs(across * 16 % 1 - 0.5)))
    return colour_map((shade * stitches)[..., None].repeat(3, axis=2))
