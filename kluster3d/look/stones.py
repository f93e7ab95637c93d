"""A stone's surface: its polish, tint and wear, each its own.

Its maps hold two charts side by side, the north face and the south, each with the rim unfolded round it.
"""

from functools import cache, lru_cache
from math import cos, radians

import numpy as np
from PIL import Image, ImageDraw, ImageFilter

from kluster3d.look.hematite import DULLEST, POLISHED, ROUNDED, SATIN, TABLET, Polish
from kluster3d.look.materials import Material, Texels, colour_map, relief_map, slopes_of
from kluster3d.look.noise import Field, Noise, scratches
from kluster3d.look.solids import Detail, Part, Solid, summed_at_corners, unit
from kluster3d.model.geometry import MM, Floats, Ints, vec3
from kluster3d.model.random_stream import RandomStream
from kluster3d.runtime.cache import Arrays, Cache
from kluster3d.stones.mesh import Mesh

_CACHE = Cache("materials", __file__)
_CHART_MM = 36.0
_CHART_SIDES = (64, 256, 512)  # texels, by detail
_CELLS = 32
_RIDGE_MM = 0.48  # of a fingerprint
_LEVEL_WITHIN = radians(4)
_TABLET_FROM = 0.5  # the share that is level. Tumbled tablets have 0.55 or more, and beans 0.44 or less
_SATIN_WITHIN = radians(22)  # of facing a pole
_SATIN_FADE_MM = 0.25
_LEAST_DRAWN_SIDE = 256  # texels; on a smaller chart, a face's rim would be jagged


def stone_part(mesh: Mesh, stone: int, detail: Detail) -> Part:
    return Part(f"stone-{stone:02}", stone_solid(mesh, stone, detail), stone_material(mesh, stone, detail))


@lru_cache(maxsize=96)
def stone_solid(mesh: Mesh, stone: int, detail: Detail) -> Solid:
    vertices, normals, faces = mesh.surface(detail)
    south = vertices[faces, 2].sum(axis=1, keepdims=True) < 0
    used, corners = np.unique(faces + south * len(vertices), return_inverse=True)
    chart, origin = np.divmod(used, len(vertices))
    points = vertices[origin]
    uvs = (_on_chart(mesh, points, chart) + np.outer(chart, (1, 0))) / (2, 1)
    return Solid(points, _polished(mesh, stone, points, normals[origin]), corners.reshape(-1, 3), uvs)


@lru_cache(maxsize=48)
def stone_material(mesh: Mesh, stone: int, detail: Detail) -> Material:
    polish = polish_of(mesh)
    rng = RandomStream("finish", stone)
    side = _CHART_SIDES[detail]
    warmth = 1 + polish.tint_spread * rng.between(-0.06, 0.075) * np.array((1, 0.15, -1))
    brightness = 1 + polish.tint_spread * rng.between(-0.2, 0.22)
    tint = vec3(np.array(polish.colour) * brightness * warmth)
    row = rng.index(side)
    column = rng.index(side)
    wear = {name: tile[row : row + side, column : column + 2 * side] for name, tile in _wear(side).items()}
    satin = polish.satin * _flat_faces(mesh, side) if polish.satin else np.zeros_like(wear["mottle"])
    unworn = POLISHED + rng.between(-0.02, 0.05)
    unworn_here = unworn + (SATIN - unworn) * satin
    patches = np.clip((_dull_patches(mesh, stone, side) + 0.13 * wear["mottle"] - 0.42) * 2.6, 0, 1)
    rims = 4 * satin * (1 - satin)
    chips = polish.chipping * np.clip(
        (0.6 * wear["mottle"] + 0.5 * wear["grit"] + 1.7 * rims - 2.1) * 2, 0, 1
    )
    patches = np.maximum(patches, chips * rims)
    grease = _fingerprints(RandomStream("prints", stone), wear["mottle"]) if detail else 0.0
    dullness = np.maximum(wear["pits"], patches * (0.62 + 0.1 * wear["grit"]))
    # Grease dulls a mirror, and gives a satin face a little shine.
    smears = 0.015 * wear["mottle"] + (0.13 - 0.19 * satin) * grease
    roughness = unworn_here + smears + (DULLEST - unworn_here) * dullness
    shade = 1 - 0.5 * wear["pits"] - patches * (0.14 + 0.07 * wear["grit"])
    face_shade = 0.9 + 0.035 * wear["mottle"] + 0.04 * wear["grit"] - 0.45 * wear["pits"]
    shade = shade * (polish.side_shade + (face_shade - polish.side_shade) * satin)
    maps = colour_map(shade[..., None].repeat(3, axis=2), roughness / DULLEST)
    relief: Texels | None = None
    if detail:
        relief = relief_map(wear["slopes"] + wear["grit_slopes"] * patches[..., None])
    return Material(f"hematite-{stone:02}", "hematite", tint, DULLEST, maps, relief, polish=polish)


@lru_cache(maxsize=96)
def polish_of(mesh: Mesh) -> Polish:
    """Return the polish that suits the shape: a tablet's, if it is mostly level when seen from a pole."""
    areas = _face_areas(mesh.vertices, mesh.faces)
    from_pole = abs(areas[:, 2])
    level = from_pole > cos(_LEVEL_WITHIN) * np.linalg.norm(areas, axis=1)
    return TABLET if from_pole[level].sum() > _TABLET_FROM * from_pole.sum() else ROUNDED


def _face_areas(points: Floats, faces: Ints) -> Floats:
    """Return each triangle's normal, as long as twice its area."""
    corners = points[faces]
    return np.asarray(np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0]))


def _flat_faces(mesh: Mesh, side: int) -> Field:
    """Return the charts with 1 where the surface faces a pole, fading to 0 over the worn edge."""
    areas = _face_areas(mesh.vertices, mesh.faces)
    least = cos(_SATIN_WITHIN) * np.linalg.norm(areas, axis=1)
    drawn_side = max(side, _LEAST_DRAWN_SIDE)
    charts = Image.new("L", (2 * drawn_side, drawn_side))
    pen = ImageDraw.Draw(charts)
    for south, up in enumerate((1, -1)):
        places = (_on_chart(mesh, mesh.vertices, south) + np.array((south, 0))) * drawn_side
        for triangle in places[mesh.faces[up * areas[:, 2] > least]].reshape(-1, 6).tolist():
            pen.polygon(triangle, fill=255)
    softened = charts.filter(ImageFilter.GaussianBlur(_SATIN_FADE_MM / _CHART_MM * drawn_side))
    return np.asarray(softened.reduce(drawn_side // side), np.float32) / np.float32(255)


def _polished(mesh: Mesh, stone: int, points: Floats, normals: Floats) -> Floats:
    """Return the normals of a tumbled surface, which is domed and wavy, each stone in its own way."""
    polish = polish_of(mesh)
    rng = RandomStream("polish", stone)
    bend = polish.dome * points / np.abs(mesh.vertices).max(axis=0)
    for size in (0.030, 0.022, 0.016, 0.011, 0.008, 0.006):
        way = unit(np.array([rng.between(-1, 1) for _ in range(3)]))
        wave = np.sin(points @ way * 8.5 / size + rng.between(0, 7))
        bend += size * way * wave[:, None]
    return unit(normals + bend - normals * (bend * normals).sum(axis=1, keepdims=True))


def _on_chart(mesh: Mesh, points: Floats, south: Floats | int) -> Floats:
    """Return where the points lie on a chart, from 0 to 1 both ways."""
    half_size = np.abs(mesh.vertices).max(axis=0)
    below_face = half_size[2] - points[:, 2] * (1 - 2 * np.asarray(south))
    unfolded = points[:, :2] + points[:, :2] / half_size[:2] * 0.85 * below_face[:, None]
    return np.asarray(0.5 + unfolded / max(_CHART_MM * MM, 2 * half_size[:2].max() + 2 * half_size[2]))


def _dull_patches(mesh: Mesh, stone: int, side: int) -> Field:
    """Return where the stone is dull: in hollows, which a tumbler cannot reach, and at a few flaws."""
    rng = RandomStream("patches", stone)
    points = mesh.vertices
    faces = mesh.faces
    corners = points[faces]
    sums = summed_at_corners(np.column_stack([corners.mean(axis=1), np.ones(len(faces))]), faces, len(points))
    rise = ((sums[:, :3] / np.maximum(sums[:, 3:], 1) - points) * mesh.normals).sum(axis=1)
    edge = np.linalg.norm(corners[:, 0] - corners[:, 1], axis=1).mean()
    dull = np.clip(rise / edge**2 * 0.022 - 0.1, 0, 1)
    for _ in range(1 + rng.index(3)):
        gaps = np.linalg.norm(points - points[rng.index(len(points))], axis=1)
        dull = np.maximum(dull, rng.between(0.5, 0.9) * np.exp(-np.square(gaps / (rng.between(2, 5) * MM))))
    charts = []
    for south in (0, 1):
        seen = points[:, 2] * (1 - 2 * south) > -MM
        cells = (_on_chart(mesh, points[seen], south) * _CELLS).astype(int).clip(0, _CELLS - 1) @ (1, _CELLS)
        total, count = (np.bincount(cells, weights, _CELLS**2) for weights in (dull[seen], None))
        charts.append((total / np.maximum(count, 1)).reshape(_CELLS, _CELLS))
    coarse = Image.fromarray(np.hstack(charts).astype(np.float32))
    return np.asarray(coarse.resize((2 * side, side), Image.Resampling.BICUBIC))


def _fingerprints(rng: RandomStream, mottle: Field) -> Field:
    """Return a print on each face, as broken arcs about a core."""
    side = len(mottle)
    prints = []
    across = (np.arange(side, dtype=np.float32) / side - 0.5) * _CHART_MM
    for unevenness in np.hsplit(mottle, 2):
        x, y = across - rng.between(-6, 6), across[:, None] - rng.between(-5, 5)
        core = np.hypot((x - rng.between(-3, 3) + rng.between(-0.4, 0.4) * y) * 0.75, y - rng.between(-4, 4))
        ridges = np.sin((core + 0.09 * unevenness) * (2 * np.pi / _RIDGE_MM)) * 0.5 + 0.5
        pressed = np.clip(1.3 - (x * x + y * y) / rng.between(25, 50) + 0.25 * unevenness, 0, 1)
        prints.append(ridges * pressed * rng.between(0.3, 1))
    return np.hstack(prints)


@cache
def _wear(side: int) -> Arrays:
    """Return a field two charts high and three wide, from which each stone's are cut."""
    tile = _CACHE.arrays(f"stone-wear-{side}", lambda: _baked_wear(2 * side))
    return {name: np.hstack([field, field[:, :side]]).astype(np.float32) for name, field in tile.items()}


def _baked_wear(side: int) -> Arrays:
    """Return the fields of wear. Stones knock rather than rub, so they wear in pits and short scuffs."""
    noise = Noise(8, (2 * _CHART_MM, 2 * _CHART_MM), side)
    texel_mm = (2 * _CHART_MM / side,) * 2
    crowding = noise(9, 9)
    pits = np.clip((noise(0.5, 0.42) + 0.5 * crowding - 3.0) * 2.5, 0, 1)
    pits = np.maximum(pits, np.clip((noise(1.5, 1.2) + 0.3 * noise(0.4, 0.4) - 3.25) * 4, 0, 1))
    scuffs = np.asarray(
        Image.fromarray(scratches(6, ((22, 700), (7, 2500)), 0.001).astype(np.float32)).reduce(1024 // side)
    ) * np.clip(0.3 + 0.3 * crowding, 0, 1)
    grit = noise(0.25, 0.25)
    height_mm = 0.0016 * noise(2.2, 2.2) + 0.00016 * noise(0.45, 0.45) - 0.03 * pits
    fields = {
        "pits": np.maximum(pits, 0.4 * scuffs),
        "mottle": 0.85 * noise(5, 5) + 0.5 * noise(1.2, 1.2),
        "grit": grit,
        "slopes": slopes_of(height_mm, texel_mm),
        "grit_slopes": slopes_of(0.002 * grit + 0.012 * noise(0.9, 0.9), texel_mm),
    }
    return {name: field.astype(np.float16) for name, field in fields.items()}
