"""The table: a top, its edge, and a frame of four legs with rails tenoned into them."""

from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import pairwise

import numpy as np

from kluster3d.look.materials import Material
from kluster3d.look.solids import Detail, Part, Solid, joined, unit
from kluster3d.look.table.oak import JOINTS_MM, TOP_MM
from kluster3d.look.table.shapes import moulding, moved, post, quarter_turned, sheet
from kluster3d.look.table.surfaces import (
    END_GRAIN_DEPTH,
    TIMBER_TILE,
    end_grain_material,
    fitted_top_material,
    timber_material,
    top_span,
)
from kluster3d.model.furnishings import Surface
from kluster3d.model.geometry import MM, Floats, Vec2, Vec3

FLOOR = -0.74

_CELLS = 20
_CUPPING = 0.012  # the slope at a board's edges
_GLASS_EDGE = Material("glass edge", "varnished", (0.035, 0.15, 0.12), 0.08)
_STEEL = Material("painted steel", "varnished", (0.03, 0.032, 0.035), 0.35)


@dataclass(frozen=True)
class _Build:
    """In millimetres."""

    edge: tuple[Vec2, ...]  # outward and up from the rim of the flat top
    leg: tuple[Vec3, ...]  # height above the floor, half width, corners' radius; it goes on up to the top
    rail: float  # how deep
    overhang: float  # of the top, beyond the legs
    stain: Vec3 | None  # of the frame's wood; none for steel


def _round(*rows: Vec2) -> tuple[Vec3, ...]:
    return tuple((height, radius, radius) for height, radius in rows)


_BUILDS: dict[Surface, _Build] = {
    "oak": _Build(
        ((0, 0), (1.9, -0.4), (3.5, -1.5), (4.6, -3.1), (5, -5), (5, -7), (5, -27), (4.4, -29.5), (2, -32)),
        ((0, 15, 3), (3, 18, 3), (8, 18.1, 3), (590, 30, 3), (600, 30, 3)),
        rail=82,
        overhang=42,
        stain=(0.86, 0.86, 0.86),
    ),
    "felt": _Build(
        ((0, 0), (0.1, -0.8), (0.9, -0.8), (1.5, 0), (11, 0), (15, -1), (18.5, -4), (20, -9), (19, -14),
         (15, -18), (14, -19), (14, -26), (11, -28)),
        (*_round((0, 9), (12, 14), (30, 15), (44, 11), (52, 17), (62, 12.5), (260, 18), (470, 25), (510, 24),
                 (535, 15), (545, 15), (552, 24), (562, 24), (570, 16), (584, 18), (596, 25)),
         (606, 26, 3), (612, 26, 3)),
        rail=70,
        overhang=12,
        stain=(0.42, 0.2, 0.17),
    ),
    "slate": _Build(
        ((0, 0), (0.4, -0.1), (2.2, -1.9), (2.4, -2.6), (2.4, -19), (1, -21)),
        ((0, 22, 2), (3, 25, 2), (8, 25, 2), (600, 32, 2)),
        rail=74,
        overhang=26,
        stain=(0.24, 0.21, 0.22),
    ),
    "glass": _Build(
        ((0, 0), (0.3, -0.05), (1.5, -1.2), (1.6, -1.8), (1.6, -10.5), (0.4, -12)),
        _round((0, 13), (1, 15), (9, 15), (10, 8), (18, 8), (19, 12), (24, 12.1), (660, 19)),
        rail=34,
        overhang=36,
        stain=None,
    ),
}  # fmt: skip


@lru_cache(maxsize=8)
def table_parts(surface: Surface, half_size: float, detail: Detail) -> list[Part]:
    """The first is the flat top, at z = 0."""
    build = _BUILDS[surface]
    top = fitted_top_material(surface, half_size, detail)
    steps = (2, 4, 6)[detail]
    frame = timber_material(f"{surface} table's frame", build.stain) if build.stain else _STEEL
    side = moulding(half_size, np.array(build.edge) * MM, steps // 2)
    sides = [quarter_turned(side, quarter) for quarter in range(4)]
    parts = [Part("table top", _top(surface, half_size), top)]
    if surface == "oak":
        ends = [_end_grain(end, half_size) for end in sides[::2]]
        parts += [
            Part("table edge", _shaded(joined([_wrapped(s, half_size) for s in sides[1::2]])), top),
            Part("table ends", _shaded(joined(ends)), end_grain_material()),
        ]
    elif surface == "slate":
        parts.append(Part("table edge", _shaded(joined([_wrapped(s, half_size) for s in sides])), top))
    else:
        parts.append(Part("table edge", _shaded(_sawn(sides)), frame if build.stain else _GLASS_EDGE))
    return [*parts, Part("table frame", _frame(build, half_size, steps), frame)]


def _top(surface: Surface, half_size: float) -> Solid:
    """Each oak board has its own rows, whose normals lean as if it had cupped: the sheen breaks at joints."""
    span = top_span(half_size)
    joints = np.array(JOINTS_MM[1:-1] if surface == "oak" else ()) * span / TOP_MM
    edges = np.concatenate([[-half_size], joints[abs(joints) < half_size], [half_size]])
    rows = max(1, round(_CELLS / (len(edges) - 1)))
    boards = []
    for near, far in pairwise(edges):
        x, y = np.meshgrid(np.linspace(-half_size, half_size, _CELLS + 1), np.linspace(near, far, rows + 1))
        board = sheet(np.dstack([x, y, 0 * x]), np.dstack([x, y]) / span)
        lean = (2 * (y - near) / (far - near) - 1) * np.cos(near * 40) + 0.5 * np.sin(near * 70 + 3 * x)
        normals = np.dstack([0 * x, _CUPPING * lean * (surface == "oak"), 1 + 0 * x])
        boards.append(replace(board, normals=unit(normals).reshape(-1, 3)))
    return joined(boards)


def _wrapped(side: Solid, half_size: float) -> Solid:
    """The top's own figure, mirrored over its edge."""
    outward = np.round(unit(side.vertices[:, :2].mean(axis=0)))
    place = side.vertices[:, :2]
    flat = place + (half_size - side.uvs[:, 1] - place @ outward)[:, None] * outward
    return replace(side, uvs=flat / top_span(half_size))


def _end_grain(side: Solid, half_size: float) -> Solid:
    down = 0.02 + 0.96 * side.uvs[:, 1] / max(END_GRAIN_DEPTH, side.uvs[:, 1].max())
    return replace(side, uvs=np.column_stack([down, side.vertices[:, 1] / top_span(half_size)]))


def _sawn(members: list[Solid]) -> Solid:
    """Each from its own part of the plank."""
    return joined([replace(m, uvs=m.uvs / TIMBER_TILE + 0.382 * k) for k, m in enumerate(members)])


def _shaded(edge: Solid) -> Solid:
    return replace(edge, openness=np.clip(1 + 0.7 * edge.normals[:, 2], 0, 1))


def _frame(build: _Build, half_size: float, steps: int) -> Solid:
    lip, under = np.array(build.edge[-1]) * MM
    profile = np.array(build.leg) * MM + (FLOOR, 0, 0)
    half = profile[-1, 1]
    corner = half_size - build.overhang * MM - half
    leg = post(np.vstack([profile, (under, *profile[-1, 1:])]), steps)
    thick = 10 * MM
    depth = build.rail * MM / 2
    rail = post(np.array([(z, thick, 2 * MM) for z in (-corner, corner)]), steps // 2, depth - thick)
    face = corner + (half - thick - 4 * MM if build.stain else 0)
    members = [
        moved(leg, np.eye(3), np.array((corner, corner, 0))),
        moved(rail, np.array([[1.0, 0, 0], [0, 0, 1], [0, -1, 0]]), np.array((face, 0, under - depth))),
    ]
    pegs = _pegs(corner, half, under - depth * np.array((0.55, 1.45))) if build.stain and steps > 2 else []
    x, y = np.meshgrid(np.array((1, -1)) * (half_size + lip), np.array((-1, 1)) * (half_size + lip))
    underside = sheet(np.dstack([x, y, under + 0 * x]), np.dstack([x, y]))
    frame = _sawn([underside, *(quarter_turned(m, quarter) for m in members + pegs for quarter in range(4))])
    return replace(frame, openness=_openness(frame, half_size, under))


def _pegs(corner: float, half: float, heights: Floats) -> list[Solid]:
    """They pin the rails' tenons, and stand a little proud of the leg."""
    peg = post(np.array([(0, 4.5, 4.5), (1.2, 4, 4), (1.5, 0, 0)]) * MM, 2)
    facing_x = np.array([[0.0, 1, 0], [0, 0, 1], [1, 0, 0]])
    return [
        moved(peg, facing_x, np.array((corner + half, end * (corner - 0.45 * half), z)))
        for end in (-1, 1)
        for z in heights
    ]


def _openness(frame: Solid, half_size: float, under: float) -> Floats:
    """The top hides the ceiling from whatever is close under it, or faces inward."""
    place = frame.vertices[:, :2]
    drop = under - frame.vertices[:, 2]
    outward = np.clip((frame.normals[:, :2] * np.sign(place) * (abs(place) > 0.6 * half_size)).sum(1), -1, 1)
    return np.asarray((0.6 + 0.4 * outward) * (1 - 0.7 * np.exp(-drop / 0.09)))
