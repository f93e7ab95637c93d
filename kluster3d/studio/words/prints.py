"""A brand's print on the pouch, the box and the booklet."""

from functools import lru_cache
from typing import get_args

import numpy as np
from PIL import Image, ImageOps

from kluster3d.files.brands import BrandKit
from kluster3d.formats.brand import BoxPrint, BoxSide
from kluster3d.look.materials import Print
from kluster3d.look.optics import Size
from kluster3d.look.paperware import Paperware, booklet, carton
from kluster3d.model.geometry import MM, Vec2, vec3
from kluster3d.studio.words.branding import brand_values, logo_values

_POUCH_SIZE = (640, 500)
_LINEN = "#B5A88F"
_PAPER = "#FFFDF8"
_PLAIN_BOX = BoxPrint(colour="#1F2A36")
_PIXELS_A_MM = 12
_LONGEST_SIDE = 2048  # pixels
_TRIMMED_AT_MOST = 1.1  # The ratio by which artwork may differ in shape, as it does if it has a bleed.
_BOOKLET_SHARE = 0.84  # of the box's front
_WIDEST_BOOKLET = 0.75  # of its height
_LARGEST_BOOKLET_MM = (148, 210)


@lru_cache(maxsize=4)
def pouch_print(kit: BrandKit, is_upside_down: bool) -> Print | None:
    wanted = kit.brand.pouch
    if not (wanted.text or (wanted.logo and kit.logo)):
        return None
    cloth = wanted.colour or _LINEN
    logo = logo_values(kit, cloth, wanted.ink) if wanted.logo else None
    sheet = _typeset(kit, "pouch", _POUCH_SIZE, cloth, text=wanted.text, ink=wanted.ink, logo=logo)
    return Print(sheet.rotate(180) if is_upside_down else sheet)


@lru_cache(maxsize=2)
def printed_box(kit: BrandKit, fill_light: float) -> Paperware:
    """Return the box. Beside the brand's own artwork, a side that has none is left plain."""
    box = kit.brand.box or _PLAIN_BOX
    given = [kit.pictures[key] for key in _sides_mm(box) if key in kit.pictures]
    ground = box.colour or (_rim_colour(given[0]) if given else kit.brand.colours.background)
    sides: dict[BoxSide, Image.Image] = {}
    for side, (key, size_mm) in zip(get_args(BoxSide), _sides_mm(box).items(), strict=True):
        size = _in_pixels(size_mm)
        if key in kit.pictures:
            sides[side] = _fitted(kit.pictures[key], size, ground)
        elif given:
            sides[side] = Image.new("RGB", size, ground)
        else:
            logo = logo_values(kit, ground) if box.logo else None
            sides[side] = _typeset(kit, side, size, ground, title=box.title, text=box.text, logo=logo)
    return carton(vec3(np.array(box.size_mm) * MM), sides, fill_light)


@lru_cache(maxsize=2)
def printed_booklet(kit: BrandKit, fill_light: float) -> Paperware:
    """Return a booklet that goes in the box."""
    box = kit.brand.box or _PLAIN_BOX
    room_mm = np.minimum(_BOOKLET_SHARE * np.array(_sides_mm(box)["box.front"]), _LARGEST_BOOKLET_MM)
    if cover := kit.pictures.get("booklet.cover"):
        width, height = np.array(cover.size) * min(room_mm / cover.size)
        cover = _fitted(cover, _in_pixels((width, height)), _PAPER)
    else:
        width, height = min(room_mm[0], _WIDEST_BOOKLET * room_mm[1]), room_mm[1]
        logo = logo_values(kit, _PAPER)
        cover = _typeset(kit, "cover", _in_pixels((width, height)), _PAPER, title=box.title, logo=logo)
    return booklet(width * MM, height * MM, cover, fill_light)


def misfits(kit: BrandKit) -> list[str]:
    """Return a sentence for each piece of artwork that has another shape than its side of the box."""
    return [
        f"{key} has another shape than its side of {size_mm[0]:g}×{size_mm[1]:g} mm, so it gets margins"
        for key, size_mm in _sides_mm(kit.brand.box or _PLAIN_BOX).items()
        if key in kit.pictures and not _is_alike(kit.pictures[key].size, size_mm)
    ]


def _sides_mm(box: BoxPrint) -> dict[str, Vec2]:
    width, depth, height = box.size_mm
    sizes = (width, height), (width, height), (depth, height), (depth, height), (width, depth)
    return {f"box.{side}": size for side, size in zip(get_args(BoxSide), sizes, strict=True)}


def _in_pixels(size_mm: Vec2) -> Size:
    scale = min(_PIXELS_A_MM, _LONGEST_SIDE / max(size_mm))
    return max(1, round(size_mm[0] * scale)), max(1, round(size_mm[1] * scale))


def _is_alike(one: Vec2, other: Vec2) -> bool:
    return 1 / _TRIMMED_AT_MOST < (one[0] / one[1]) / (other[0] / other[1]) < _TRIMMED_AT_MOST


def _fitted(artwork: Image.Image, size: Size, ground: str) -> Image.Image:
    """Return artwork at that size. It is never stretched, and loses no more than a bleed."""
    flat = Image.alpha_composite(Image.new("RGBA", artwork.size, ground), artwork)
    if _is_alike(artwork.size, size):
        return ImageOps.fit(flat, size, Image.Resampling.LANCZOS)
    return ImageOps.pad(flat, size, Image.Resampling.LANCZOS, _rim_colour(flat))


def _rim_colour(artwork: Image.Image) -> str:
    pixels = np.asarray(Image.alpha_composite(Image.new("RGBA", artwork.size, "white"), artwork))
    rim = np.vstack([pixels[0], pixels[-1], pixels[:, 0], pixels[:, -1]])
    colours, counts = np.unique(rim[:, :3], axis=0, return_counts=True)
    return "#{:02X}{:02X}{:02X}".format(*colours[counts.argmax()])


def _typeset(kit: BrandKit, side: str, size: Size, ground: str, **values: object) -> Image.Image:
    sheet = {"side": side, "size": size, "ground": ground, "ink": None, "legal": kit.brand.legal}
    return kit.typesetter.image("print", {"brand": brand_values(kit), **sheet, **values})
