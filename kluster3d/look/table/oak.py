"""Oak boards, sawn from logs. The grain runs along u, and sizes here are in millimetres."""

from dataclasses import dataclass

import numpy as np
from PIL import Image, ImageDraw, ImageFilter

from kluster3d.look.materials import Texels, colour_map
from kluster3d.look.noise import Field, Noise, enlarged
from kluster3d.model.geometry import Vec2, Vec3

TOP_MM = 864.0  # the side of the square that a top's colour is baked for
JOINTS_MM = (-432, -318, -196, -88, 47, 139, 252, 338, 432)  # across it, from its middle

_SIDE = 2048
_COLOUR = 0.285, 0.166, 0.083
_CONTRAST = 0.88, 1.06, 1.22  # darker wood is redder
_RING_STEP = 0.04
_CUP = 262.0, -118.0, 34.0  # where it stood, and its foot's radius


@dataclass(frozen=True)
class _Board:
    pith: float  # across from the board's middle: beyond its edge, the board is quarter-sawn
    depth: float  # of the pith below the face
    taper: float  # how much deeper it gets along the board, which draws the rings out into arches
    ring_width: float
    tone: float
    warmth: float
    knot: Vec3 | None = None  # along, across from the middle, and its radius


_BOARDS = (
    _Board(-14, 62, 26, 3.4, 0.03, 0.02),
    _Board(120, 45, -8, 2.5, -0.13, 0.035),
    _Board(22, 74, -34, 3.0, 0.09, -0.02, (-262, -12, 5.5)),
    _Board(-9, 52, 33, 3.0, -0.02, 0.01),
    _Board(-130, 30, 6, 2.6, 0.08, -0.02),
    _Board(16, 50, -27, 3.6, -0.11, 0.02, (318, 20, 3.6)),
    _Board(85, 70, 14, 2.6, 0.05, -0.01),
    _Board(-24, 80, 32, 3.1, -0.05, 0.04),
)


def oak_top(fine: bool) -> Texels:
    """`fine` doubles the rows, since it is across the grain that wood is sharp."""
    small = Noise(5, (TOP_MM / 2, TOP_MM / 4), _SIDE // 2)
    broad = Noise(6, (TOP_MM, TOP_MM), 512)
    streaks = np.stack([small(7.5, 0.42), small(30, 0.5), small(15, 2.2), small(70, 2.0)])
    streaks = np.tile(streaks if fine else (streaks[:, ::2] + streaks[:, 1::2]) * 0.54, 2)
    wavers = 4.2 * broad(330, 130) + 0.55 * broad(70, 30) + 0.13 * broad(16, 9)
    clouds = 0.07 * broad(480, 50) + 0.04 * broad(260, 9) + 0.014 * broad(16, 46)
    haze = 0.025 * broad(150, 150) + 0.012 * broad(25, 25)
    slow = np.vstack([[enlarged(field, _SIDE) for field in (wavers, clouds, haze)], _marks(broad.random)])
    x, y = (((np.arange(n, dtype=np.float32) + 0.5) / n - 0.5) * TOP_MM for n in (_SIDE, _SIDE << fine))
    strips = []
    for board, near, far in zip(_BOARDS, JOINTS_MM, JOINTS_MM[1:], strict=False):
        rows = np.arange(*np.searchsorted(y, (near, far)))
        across = y[rows, None] - (near + far) / 2
        (*figure, haze, dents, wipes) = slow[:, rows >> fine]
        shift = broad.random.integers(_SIDE)  # so that nothing carries on over a joint
        own = np.roll(np.vstack([streaks.take(rows, axis=1, mode="wrap"), figure]), shift, axis=2)
        tone, roughness = _face(board, x, across, own, broad.random)
        joint = np.exp(-(np.minimum(((far - near) / 2 - abs(across)) / 0.42, 5) ** 2)) * (
            1 + 4 * figure[1][:1]
        )
        ring = _cup_ring(x, y[rows, None]) * (1 + 14 * haze)
        tone -= 1.05 * joint + 0.16 * ring + 0.2 * dents
        roughness += haze + 0.3 * joint + 0.11 * ring + 0.15 * dents + 0.1 * wipes
        warm = np.multiply(_COLOUR, np.exp(np.array((0.5, -0.2, -1)) * board.warmth))
        strips.append(colour_map(tinted(warm, tone, _CONTRAST), roughness))
    return np.roll(np.vstack(strips), (len(y) // 2, len(x) // 2), (0, 1))  # u and v are 0 in the middle


def oak_ends(thickness_mm: float) -> Texels:
    """The same boards, cut across: u runs down from the top."""
    noise = Noise(9, (thickness_mm * 16, TOP_MM), 1024)
    down = np.linspace(0, thickness_mm, 64)
    strips = []
    y = ((np.arange(1024) + 0.5) / 1024 - 0.5) * TOP_MM
    grit = noise(0.9, 1.2)[:, :64]
    for board, near, far in zip(_BOARDS, JOINTS_MM, JOINTS_MM[1:], strict=False):
        rows = slice(*np.searchsorted(y, (near, far)))
        across = y[rows, None] - (near + far) / 2
        earlywood, shade = _rings(np.hypot(across - board.pith, board.depth - down), board, noise.random)
        rays = np.sin(np.arctan2(across - board.pith, board.depth - down) * 150) ** 8
        joint = (far - near) / 2 - abs(across) < 0.5
        tone = board.tone + shade - 0.35 * earlywood + 0.1 * rays + 0.07 * grit[rows] - 0.6 * joint
        strips.append(colour_map(tinted(_COLOUR, tone - 0.42 * np.tanh(down / 3), _CONTRAST), 0.6))
    return np.roll(np.vstack(strips), len(y) // 2, 0)


def timber(tile_mm: Vec2) -> Texels:
    """One straight-grained board, for legs and rails."""
    noise = Noise(10, tile_mm, 512)
    board = _Board(-10, 60, 0, 3.0, 0, 0)
    across = np.sin(np.linspace(0, 2 * np.pi, 512, endpoint=False))[:, None] * tile_mm[1] / 4
    radius = np.hypot(across + 3 * noise(300, 80), board.depth + 1.6 * noise(260, 60) + 0.1 * noise(16, 5))
    earlywood, shade = _rings(radius, board, noise.random)
    pores = np.clip(noise(8, 0.8) + 1.8 * earlywood - 1.2, 0, 1.2)
    tone = shade + 0.05 * noise(200, 14) + 0.04 * noise(30, 1) - 0.12 * earlywood - 0.3 * pores
    return colour_map(tinted(_COLOUR, tone, _CONTRAST), 0.42 + 0.15 * pores)


def tinted(colour: Vec3 | Field, tone: Field, contrast: Vec3) -> Field:
    tone = tone.astype(np.float32)
    return np.dstack([float(c) * np.exp(tone * power) for c, power in zip(colour, contrast, strict=True)])


def _face(
    board: _Board, x: Field, across: Field, noises: Field, random: np.random.Generator
) -> tuple[Field, Field]:
    """Tone and roughness. Near the pith the rings open into arches; far from it the rays show as flecks."""
    dashes, fibres, flakes, bands, waver, cloud = noises
    depth = board.depth + board.taper * (x / TOP_MM + 0.05 * np.sin(x / 70 + board.depth))
    sideways = across - board.pith + waver
    knot = np.zeros_like(waver)
    radius = np.hypot(sideways, depth + 0.25 * waver[::-1]) + 0.07 * flakes + 0.08 * bands + 0.09 * fibres
    if board.knot:
        swell, knot = _knot(board.knot, x, across + 0.07 * flakes)
        radius += swell
    earlywood, shade = _rings(radius, board, random)
    quartered = sideways**2 / (sideways**2 + depth**2)
    pores = np.clip(0.8 * dashes + 0.25 * fibres + (1.85 - 4 * cloud) * earlywood - 1.25, 0, 1.25)
    rays = np.clip(np.roll(fibres, 700, axis=1) - 1.55, 0, 0.8) * (1 - quartered)
    aslant = (np.arange(len(across))[:, None] + (x * 0.16 + 2 * waver) / (across[1] - across[0])).astype(int)
    flecks = np.take_along_axis(flakes, aslant % len(across), 0) + 5 * cloud + 0.2 * fibres
    flecks = np.clip(2 * (flecks - 1.3), 0, 1) * quartered**3
    tone = board.tone + cloud + shade + 0.045 * fibres + 0.036 * bands + 0.015 * dashes + knot
    tone += 0.1 * flecks - (0.12 * earlywood + 0.38 * pores) * (1 - flecks) - 0.36 * rays + 0.09
    return tone, 0.33 + 0.3 * board.warmth + 0.012 * fibres + 0.1 * pores - 0.06 * flecks


def _rings(radius: Field, board: _Board, random: np.random.Generator) -> tuple[Field, Field]:
    """How much of the porous wood of spring there is, and the year's own shade."""
    years = np.arange(160)
    widths = board.ring_width * np.exp(0.33 * random.normal(size=160) + 0.3 * np.sin(years / 2.7))
    year, season = np.divmod(np.interp(np.arange(0, 260, _RING_STEP), np.cumsum(widths), years), 1)
    since = season * widths[year.astype(int)]
    earlywood = np.clip(since / 0.12, 0, 1) * (0.75 * np.exp(-((since / 1.0) ** 3)) + 0.25 * (1 - season))
    shade = 0.045 * random.normal(size=160)[year.astype(int)] + 0.025 * np.sin(2 * np.pi * (season - 0.35))
    index = (radius / _RING_STEP).astype(np.int32)
    return earlywood.astype(np.float32)[index], shade.astype(np.float32)[index]


def _knot(knot: Vec3, x: Field, across: Field) -> tuple[Field, Field]:
    """How far the trunk's rings swell over a branch, and the branch's tone."""
    along = (x - knot[0]) / knot[2]
    aside = (across - knot[1]) / knot[2]
    near = np.hypot(along / 1.25 + 0.15 * aside, aside)
    wake = np.hypot(along / 3.4, aside)
    heart = np.clip((1 - near) * 6, 0, 1)
    check = np.exp(-(((aside - 0.35 * along + 0.08 * np.sin(5 * along)) / 0.08) ** 2) - near**2 * 2)
    tone = heart * (0.1 * np.sin(near * 19) - 0.42) - 0.45 * np.exp(-(((near - 1) / 0.13) ** 2)) - 1.2 * check
    return 3.2 * knot[2] / (1 + (wake / 2.2) ** 2), tone - 0.34 * np.exp(-wake / 2.2)


def _cup_ring(x: Field, y: Field) -> Field:
    east = x - _CUP[0]
    north = y - _CUP[1]
    wet = np.clip(0.55 + (0.5 * east - 0.4 * north) / _CUP[2], 0, 1)
    return np.asarray(wet * np.exp(-np.minimum(((np.hypot(east, north) - _CUP[2]) / (0.5 + wet)) ** 2, 30)))


def _marks(random: np.random.Generator) -> Field:
    """Dents and scratches; and the arcs left by a damp cloth."""
    dents = Image.new("L", (_SIDE, _SIDE))
    wipes = Image.new("L", (_SIDE, _SIDE))
    pen = ImageDraw.Draw(dents)
    cloth = ImageDraw.Draw(wipes)
    for x, y, size, depth in random.uniform((0, 0, 0, 60), (_SIDE, _SIDE, 1, 255), (420, 4)).tolist():
        east, north = (random.normal(size=2) * (2 + 45 * size**5)).tolist()
        pen.line((x, y, x + east, y + north), int(depth * (1 - 0.6 * size)), 1 + 2 * (size < 0.2))
    for x, y, reach, start in random.uniform((0, 0, 130, 0), (_SIDE, _SIDE, 420, 360), (46, 4)).tolist():
        for out, lag, damp in random.uniform((0, 0, 20), (90, 40, 130), (16, 3)).tolist():
            box = x - reach - out, y - reach - out, x + reach + out, y + reach + out
            cloth.arc(box, start + lag, start + lag + 55, int(damp), 2)
    return np.array([image.filter(ImageFilter.SMOOTH) for image in (dents, wipes)], np.float32) / 255
