"""What is made of printed board or paper: the box, and the rule booklet. Each stands on its edge."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import product
from math import cos, radians, sin

import numpy as np
from PIL import Image

from kluster3d.formats.brand import BoxSide
from kluster3d.look.colours import linear
from kluster3d.look.materials import Material, colour_map
from kluster3d.look.solids import Part, Solid, grid_faces, joined, smooth_normals, unit
from kluster3d.model.geometry import MM, Floats, Pose, Vec2, Vec3

_BOARD = 0.55 * MM  # thick
_FOLD = 1.0 * MM  # the radius of a crease
_SLIT = 0.45 * MM  # between the lid and the front, where its flap tucks in
_BULGE = 0.008  # of a wall's shorter side
_LEAF = 0.35 * MM  # thick, of a few pages together
_LEAVES_DEG = 0, 7, 11, 19, 30  # how far each of the booklet's leaves stands open
_WHITEST = 0.88  # the share of light that unprinted board gives back
_RIM_TEXELS = 8  # round a print, since textures repeat
_RAW_BOARD = Material("raw board", "cloth", (0.74, 0.72, 0.66), 0.9)
_UNLIT = Material("inside of the box", "cloth", (0.015, 0.013, 0.01), 1.0)
_PAPER = Material("paper", "cloth", (0.8, 0.79, 0.75), 0.9)
# Each face's right and down, as one who looks at it sees them.
_FACES = {
    "front": ((1, 0, 0), (0, 0, -1)),
    "back": ((-1, 0, 0), (0, 0, -1)),
    "left": ((0, -1, 0), (0, 0, -1)),
    "right": ((0, 1, 0), (0, 0, -1)),
    "top": ((1, 0, 0), (0, -1, 0)),
    "bottom": ((1, 0, 0), (0, 1, 0)),
}


@dataclass(frozen=True, eq=False)
class Paperware:
    name: str
    own_parts: list[Part]  # round the origin, with the front towards −y
    own_corners: Floats  # of a convex body that holds it
    at: Vec2 = (0.0, 0.0)
    heading: float = 0.0  # rad

    @property
    def pose(self) -> Pose:
        return _pose(self.at, self.heading)

    @cached_property
    def parts(self) -> list[Part]:
        return [replace(part, solid=part.solid.placed(self.pose)) for part in self.own_parts]

    @property
    def corners(self) -> Floats:
        return self.pose.carry(self.own_corners)


@dataclass(frozen=True)
class _Block:
    """An upright cuboid, whose faces are creased where they meet."""

    low: Vec3
    high: Vec3

    @property
    def corners(self) -> Floats:
        return np.array(list(product(*zip(self.low, self.high, strict=True))))

    def face(self, name: str, cut_edges: tuple[str, ...] = (), bulge: float = 0.0) -> Solid:
        """Return one face. Towards the faces that `cut_edges` names it ends square, and has no crease."""
        right, down = map(np.array, _FACES[name])
        outward = np.cross(down, right)
        middle = np.add(self.low, self.high) / 2
        half = np.subtract(self.high, self.low) / 2
        halves = abs(np.array([right, down])) @ half
        x, y = np.meshgrid(*map(_stations, halves))
        flat = np.outer(x, right) + np.outer(y, down) + outward * half
        cuts = [np.cross(*_FACES[other][::-1]) for other in cut_edges]
        # A crease bends round the edge of a smaller block, which has no end where the board is cut.
        low = _FOLD - half + sum(np.minimum(cut, 0) for cut in cuts)
        high = half - _FOLD + sum(np.maximum(cut, 0) for cut in cuts)
        core = flat.clip(low, high)
        core -= outward * (core @ outward - (abs(outward) @ half - _FOLD))[:, None]
        uvs = np.column_stack([x.ravel(), y.ravel()]) / halves / 2 + 0.5
        swell = bulge * 2 * halves.min() * np.sin(np.pi * uvs).prod(axis=1)
        vertices = middle + core + unit(flat - core) * _FOLD + np.outer(swell, outward)
        faces = grid_faces(*x.shape)[:, ::-1]
        grounded = np.interp(vertices[:, 2], (0, 1.5 * _FOLD), (0.15, 1))
        return Solid(vertices, smooth_normals(vertices, faces), faces, uvs, grounded)

    def square_faces(self, *names: str) -> Solid:
        """Return those faces, or all, with no creases."""
        return joined([self.face(name, tuple(_FACES)) for name in names or _FACES])


def carton(size: Vec3, artwork: Mapping[BoxSide, Image.Image], fill_light: float = 1.0) -> Paperware:
    """Return a folding box whose lid hinges at the back, and tucks in behind the front.

    `size` is its width, depth and height. `fill_light` brightens the walls, as a photographer's lamp would.
    """
    x, y, height = size[0] / 2, size[1] / 2, size[2]
    whole = _Block((-x, -y, 0), (x, y, height))
    body = _Block((-x, -y, 0), (x, y, height - _BOARD))
    lid = _Block((_FOLD - x, _BOARD + _SLIT - y, height - 4 * _FOLD), (x - _FOLD, y, height))
    sides = ("left", "right")
    solids: dict[BoxSide, Solid] = {
        "front": joined([body.face("front", ("top",), _BULGE), _in_colour_of_rim(body.face("bottom"))]),
        "back": whole.face("back", bulge=_BULGE),
        "left": body.face("left", bulge=_BULGE),
        "right": body.face("right", bulge=_BULGE),
        "top": joined([lid.face("top", sides, _BULGE), _in_colour_of_rim(lid.face("front", sides))]),
    }
    parts = [
        _printed(f"box {side}", solid, artwork[side], 1.0 if side == "top" else fill_light)
        for side, solid in solids.items()
    ]
    front_edge = _Block((_FOLD - x, -y, 0), (x - _FOLD, _BOARD - y, height - _BOARD))
    lid_edges = _Block((_FOLD - x, 2 * _FOLD - y, height - _BOARD), (x - _FOLD, y - _FOLD, height))
    glued_seam = _Block((-x, y - _FOLD - _BOARD, _FOLD), (0, y - _FOLD, height - 2 * _FOLD))
    seam = glued_seam.square_faces("left").placed(_pose((-0.05 * MM, 0), 0))
    edges = joined([front_edge.square_faces("top"), lid_edges.square_faces(*sides), seam])
    inside = _Block(
        (0.5 * _FOLD - x, 0.5 * _FOLD - y, _FOLD), (x - 0.5 * _FOLD, y - 0.5 * _FOLD, height - _FOLD)
    )
    parts += [Part("box edges", edges, _RAW_BOARD), Part("box inside", inside.square_faces(), _UNLIT)]
    return Paperware("box", parts, whole.corners)


def booklet(width: float, height: float, cover: Image.Image, fill_light: float = 1.0) -> Paperware:
    """Return a stapled booklet, which stands because it is a little open. Its spine is on the left."""
    leaf = _Block((0, 0, 0), (width, _LEAF, height))
    poses = [_pose((-width / 2, 0), radians(angle)) for angle in _LEAVES_DEG]
    papers = [leaf.square_faces("back", "top", "right").placed(poses[0])]
    for pose in poses[1:]:
        page = leaf.square_faces()
        # Between the leaves it is darker, and most so towards the spine and the table.
        light = 0.3 + 0.7 * (page.vertices[:, 0] / width) ** 2 * page.vertices[:, 2] / height
        papers.append(replace(page, openness=np.where(page.normals[:, 2] > 0.5, 1, light)).placed(pose))
    front = _printed("booklet cover", leaf.square_faces("front").placed(poses[0]), cover, fill_light)
    corners = np.vstack([pose.carry(leaf.corners) for pose in (poses[0], poses[-1])])
    return Paperware("booklet", [front, Part("booklet pages", joined(papers), _PAPER)], corners)


def _stations(half: float) -> Floats:
    """Return where a face's vertices lie along one side: close together at each crease."""
    insets = np.array((0, 0.35, 0.7, 1, 1.3)) * min(_FOLD, half / 2)
    middle = np.linspace(insets[-1] - half, half - insets[-1], 11)[1:-1]
    return np.concatenate([insets - half, middle, (half - insets)[::-1]])


def _pose(at: Vec2, heading: float) -> Pose:
    return Pose((*at, 0.0), (0, 0, sin(heading / 2), cos(heading / 2)))


def _in_colour_of_rim(solid: Solid) -> Solid:
    """Have a face take its colour from the bottom row of a print."""
    return replace(solid, uvs=solid.uvs * (1, 0) + (0, 1))


def _printed(name: str, solid: Solid, picture: Image.Image, brightness: float) -> Part:
    rim = (_RIM_TEXELS, _RIM_TEXELS)
    texels = np.pad(np.asarray(picture.convert("RGB"), np.float32), (rim, rim, (0, 0)), "edge")
    uvs = (solid.uvs * picture.size + _RIM_TEXELS) / texels.shape[1::-1]
    colours = colour_map(_WHITEST * linear(texels / 255))
    material = Material(name, "varnished", (brightness,) * 3, 0.3, colours, specular=0.4)
    return Part(name, replace(solid, uvs=uvs), material)
