"""The practice aids as things on the table, so that every back end can draw them."""

from functools import cache, lru_cache

import numpy as np
from PIL import Image, ImageDraw

from kluster3d.look.colours import linear_colour
from kluster3d.look.materials import Material, colour_map
from kluster3d.look.solids import Part, Solid, grid_faces, unit
from kluster3d.model.geometry import MM, Floats, Ints, Vec3
from kluster3d.stones.mesh import Mesh

_POLE_COLOURS = {1: "#CC2E29", -1: "#2461D9"}
_VERDICT_COLOURS = {"safe": "#1FAF5C", "marginal": "#F5C21B", "fault": "#B81E1E"}
_IRON = Material("filings", "varnished", (0.016, 0.016, 0.018), 0.38, specular=1.0, two_sided=True)
_STICKER_RADIUS = 4.2 * MM
_PAINT_HEIGHT = 0.06 * MM


@lru_cache(maxsize=48)
def pole_stickers(mesh: Mesh) -> list[Part]:
    """An N on the north face and an S on the south, in the stone's own frame."""
    from scipy.interpolate import RBFInterpolator  # slow to import

    vertices, normals, _ = mesh.surface(2)
    disc = np.outer(np.linspace(0.001, 1, 9), np.exp(-2j * np.pi * np.linspace(0, 1, 41)))
    across = np.column_stack([disc.real.ravel(), disc.imag.ravel()])
    parts = []
    for side in (1, -1):
        facing = np.flatnonzero(normals[:, 2] * side > 0.3)
        facing = facing[np.unique(vertices[facing, :2].round(5), axis=0, return_index=True)[1]]
        radius = min(_STICKER_RADIUS, 0.36 * np.ptp(vertices[:, :2], axis=0).min())
        spots = across * (side, 1) * radius
        values = np.column_stack([vertices[:, 2], normals])[facing]
        found = RBFInterpolator(vertices[facing, :2], values, 8, kernel="linear")(spots)
        points = np.column_stack([spots, found[:, 0] + side * 0.2 * MM])
        solid = Solid(points, unit(found[:, 1:]), grid_faces(*disc.shape), 0.5 + across * (0.5, -0.5))
        parts.append(Part("pole", solid, _sticker(side)))
    return parts


def field_line_parts(segments: Floats, sides: Floats) -> list[Part]:
    """Wires, each in the colour of the pole that it leaves."""
    return [
        Part("field lines", _rods(segments[sides == side], 0.28 * MM, 5), _paint(colour))
        for side, colour in _POLE_COLOURS.items()
        if (sides == side).any()
    ]


def filing_parts(segments: Floats, radii: Floats) -> list[Part]:
    return [Part("filings", _rods(segments, radii[:, None, None, None], 3), _IRON)] if len(segments) else []


def danger_parts(spots: dict[str, Floats], pitch: float) -> list[Part]:
    """Large dots where it is safe, small ones at the margin, and hatching where it faults."""
    turn = np.exp(2j * np.pi * np.arange(10) / 10)
    dash = np.array((-0.5 - 0.11j, 0.5 - 0.11j, 0.5 + 0.11j, -0.5 + 0.11j)) * (1 + 1j)
    outlines = {"safe": 0.46 * turn, "marginal": 0.3 * turn, "fault": dash}
    return [
        Part(f"danger {name}", _stamped(outlines[name] * pitch, centres), _paint(_VERDICT_COLOURS[name]))
        for name, centres in spots.items()
        if len(centres)
    ]


@cache
def _paint(colour: str) -> Material:
    dye: Vec3 = linear_colour(colour)
    return Material(f"paint {colour}", "varnished", dye, 0.6, specular=0.3, two_sided=True)


@cache
def _sticker(side: int) -> Material:
    mask = Image.new("L", (512, 512))
    pen = ImageDraw.Draw(mask)
    if side > 0:
        pen.line([(160, 400), (160, 130), (352, 382), (352, 112)], 255, 56, "curve")
    else:
        pen.arc((152, 100, 360, 284), 90, 335, 255, 56)
        pen.arc((152, 228, 360, 412), 270, 155, 255, 56)
    letter = np.asarray(mask.reduce(4))[..., None] / 255
    colours = colour_map(0.85 * letter + (1 - letter) * linear_colour(_POLE_COLOURS[side]))
    return Material(f"pole {side}", "varnished", (1, 1, 1), 0.6, colours, specular=0.3)


def _rods(segments: Floats, radius: Floats | float, sides: int) -> Solid:
    ways = unit(segments[:, 1] - segments[:, 0])
    aside = unit(np.cross(ways, (0.013, 0.007, 1)))
    turns = (2 * np.pi * np.arange(sides) / sides)[:, None]
    spokes = aside[:, None] * np.sin(turns) + np.cross(aside, ways)[:, None] * np.cos(turns)
    points = segments[:, :, None] + spokes[:, None] * radius
    corner = grid_faces(2, sides + 1)
    faces = corner // (sides + 1) * sides + corner % (sides + 1) % sides
    normals = np.broadcast_to(spokes[:, None], points.shape)
    return _repeated(points.reshape(len(ways), -1, 3), normals.reshape(-1, 3), faces)


def _stamped(outline: Floats, centres: Floats) -> Solid:
    places = (centres @ (1, 1j))[:, None] + outline
    points = np.dstack([places.real, places.imag, np.full(places.shape, _PAINT_HEIGHT)])
    fan = np.array([(0, k, k + 1) for k in range(1, len(outline) - 1)])
    return _repeated(points, np.tile((0.0, 0, 1), (places.size, 1)), fan)


def _repeated(points: Floats, normals: Floats, faces: Ints) -> Solid:
    """`points` are by piece, and every piece has the same `faces`."""
    starts = np.arange(len(points))[:, None, None] * points.shape[1]
    return Solid(points.reshape(-1, 3), normals, (starts + faces).reshape(-1, 3), np.zeros((len(normals), 2)))
