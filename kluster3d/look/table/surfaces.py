"""What tables are made of. A top has one map of colour, and a small tile of relief for a close look."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache

import numpy as np

from kluster3d.look.materials import Material, Substance, Texels, colour_map, relief_map, slopes_of
from kluster3d.look.noise import Field, Noise, enlarged, scratches
from kluster3d.look.solids import Detail
from kluster3d.look.table.oak import TOP_MM, oak_ends, oak_top, timber, tinted
from kluster3d.model.furnishings import Surface
from kluster3d.model.geometry import MM, Vec3
from kluster3d.runtime.cache import Cache

_CACHE = Cache("materials", __file__)
TIMBER_TILE = 0.8, 0.2  # m
END_GRAIN_DEPTH = 36 * MM

_FINE_MM = 72.0
_FINE_SIDE = 1024
_SQUARE_MM = TOP_MM, TOP_MM


def _felt() -> Texels:
    fine = Noise(2, (TOP_MM / 2, TOP_MM / 2), 1024)
    broad = Noise(3, _SQUARE_MM, 256)
    nap = 0.05 * (fine(0.5, 1.6) + fine(1.6, 0.5)) + 0.022 * fine(4, 4)
    brushed = enlarged(0.016 * broad(20, 30) + 0.022 * broad(130, 70), 2048)
    lint = np.tile(scratches(2, ((9, 130), (2, 260)), 0.12).astype(np.float32), (2, 2))[..., None]
    colour = tinted((0.06, 0.235, 0.135), np.tile(nap, (2, 2)) + brushed, (1.3, 1, 1.1))
    return colour_map(colour + 0.05 * lint, 0.92)


def _slate() -> Texels:
    """Riven, then honed: the steps between its leaves still show."""
    fine = Noise(3, _SQUARE_MM)
    broad = Noise(4, _SQUARE_MM, 512)
    layers = enlarged(1.9 * broad(380, 150) + 0.5 * broad(80, 30) + 0.15 * broad(16, 8), 2048)
    layers = layers + 0.06 * fine(5, 2)
    leaf = np.floor(layers)
    cleft = leaf + np.minimum((layers - leaf) * 9, 1)
    step = np.roll(cleft, 1, axis=0) - cleft
    cloud = enlarged(0.04 * broad(260, 90) + 0.028 * broad(46, 10) + 0.015 * broad(9, 5), 2048)
    grit = fine(1.3, 0.8)
    tone = 0.05 * np.sin(cleft * 2.4) + cloud + 0.05 * grit + 0.13 * step * np.clip(1 + 16 * cloud, 0, 2)
    return colour_map(tinted((0.195, 0.222, 0.252), tone, (1.12, 1, 0.9)), 0.5 + 0.02 * grit - 0.5 * cloud)


def _glass() -> Texels:
    """Clear glass over a frosted, sea-green underside."""
    noise = Noise(4, _SQUARE_MM, 1024)
    tone = 0.012 * noise(1.5, 1.5) + 0.012 * noise(260, 260)
    smears = np.clip(noise(60, 90) + 0.3 * noise(3, 22) - 1.1, 0, 1)
    wear = scratches(4, ((60, 90), (2, 500)), 0.003)
    colour = tinted((0.215, 0.320, 0.315), tone + 0.02 * smears + 0.1 * wear, (1, 1, 1))
    return colour_map(colour, 0.09 + 0.06 * smears + 0.15 * wear)


def _oak_relief(noise: Noise) -> tuple[Field, Field]:
    """Open pores, the fibres between them, and what the last sanding left."""
    pores = np.clip(2.2 * (noise(3.6, 0.24) + 0.35 * noise(40, 1.6) + 0.3 * noise(0.3, 0.25) - 1.6), 0, 1)
    fibres = 0.65 * noise(2.6, 0.15) + 0.5 * noise(0.4, 0.15) + 0.3 * noise(9, 0.5)
    sanding = scratches(8, ((240, 60), (30, 160)), 0.002)
    height = 0.0012 * fibres - 0.016 * pores + 0.005 * noise(22, 2.4) - 0.004 * sanding
    return height, 0.895 + 0.06 * fibres - 0.45 * pores + 0.04 * sanding


def _felt_relief(noise: Noise) -> tuple[Field, Field]:
    hairs = np.maximum(scratches(3, ((70, 9000),), 0.03), 0.6 * scratches(5, ((50, 16000),), 0.04))
    hairs = (2 * hairs + np.roll(hairs, 1, 0) + np.roll(hairs, 1, 1)) / 4
    tufts = noise(1.1, 1.1)
    return 0.07 * hairs + 0.02 * tufts, 0.62 + 0.5 * hairs + 0.04 * tufts


def _slate_relief(noise: Noise) -> tuple[Field, Field]:
    grit = noise(0.3, 0.22)
    flakes = np.floor(1.2 * noise(16, 6) + 0.25 * noise(2, 1.2))
    return 0.003 * grit + 0.012 * flakes + 0.014 * noise(4, 2), 0.88 + 0.055 * grit


def _glass_relief(noise: Noise) -> tuple[Field, Field]:
    return 0.0006 * noise(30, 30), 0.95 + 0.02 * noise(0.35, 0.35)


@dataclass(frozen=True)
class _Top:
    colours: Callable[[], Texels]
    relief: Callable[[Noise], tuple[Field, Field]]  # height in mm, and openness
    mean_openness: float  # which stands in for the relief where there is none
    substance: Substance
    specular: float


_TOPS: dict[Surface, _Top] = {
    "oak": _Top(lambda: oak_top(fine=False), _oak_relief, 0.87, "varnished", 0.85),
    "felt": _Top(_felt, _felt_relief, 0.76, "cloth", 0.1),
    "slate": _Top(_slate, _slate_relief, 0.88, "varnished", 0.7),
    "glass": _Top(_glass, _glass_relief, 0.95, "varnished", 1.0),
}


def top_span(half_size: float) -> float:
    """The metres that a top's colour covers. On a large table it is enlarged, so that it never repeats."""
    return max(TOP_MM * MM, 2 * half_size)


def top_is_baked(surface: Surface) -> bool:
    return _CACHE.holds(f"{surface}-top")


@cache
def top_material(surface: Surface, with_relief: bool) -> Material:
    top = _TOPS[surface]
    repeats = TOP_MM / _FINE_MM
    shade, relief = (1.0, _relief(surface)) if with_relief else (top.mean_openness, None)
    colours = _colours(surface)
    return Material(
        surface, top.substance, (shade,) * 3, 1.0, colours, relief, (repeats, repeats), top.specular
    )


def fitted_top_material(surface: Surface, half_size: float, detail: Detail) -> Material:
    """The relief keeps its true size, however large the table."""
    material = top_material(surface, detail > 0)
    repeats = top_span(half_size) / (_FINE_MM * MM)
    if surface == "oak" and detail == 2:
        material = replace(material, colour_map=_kept("oak-fine", lambda: oak_top(fine=True)))
    return replace(material, relief_repeats=(repeats, repeats)) if 2 * half_size > TOP_MM * MM else material


@cache
def timber_material(name: str, stain: Vec3) -> Material:
    texels = _kept("timber", lambda: timber((TIMBER_TILE[0] / MM, TIMBER_TILE[1] / MM)))
    return Material(name, "varnished", stain, 1.0, texels, specular=0.8)


@cache
def end_grain_material() -> Material:
    texels = _kept("oak-ends", lambda: oak_ends(END_GRAIN_DEPTH / MM))
    return Material("end grain", "varnished", (0.89, 0.89, 0.89), 1.0, texels, specular=0.6)


@cache
def _colours(surface: Surface) -> Texels:
    return _kept(f"{surface}-top", _TOPS[surface].colours)


@cache
def _relief(surface: Surface) -> Texels:
    def bake() -> Texels:
        height, openness = _TOPS[surface].relief(Noise(7, (_FINE_MM, _FINE_MM), _FINE_SIDE))
        return relief_map(slopes_of(height, (_FINE_MM / _FINE_SIDE,) * 2), openness)

    return _kept(f"{surface}-relief", bake)


def _kept(name: str, bake: Callable[[], Texels]) -> Texels:
    return _CACHE.arrays(name, lambda: {"texels": bake()})["texels"]
