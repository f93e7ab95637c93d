"""A brand's artwork on the pouch and on the box."""

from functools import lru_cache

import numpy as np
from PIL import Image, ImageChops

from kluster3d.look import box
from kluster3d.look.materials import Print
from kluster3d.studio.words.blocks import lettered
from kluster3d.studio.words.painting import DARK, Area, corner_in, drawn, stacked
from kluster3d.studio.words.style import Style

_POUCH_SIZE = (640, 500)
_LINEN = "#B5A88F"
_BOX_PIXELS_A_METRE = 11_000
# On the box's front, in its widths: pebbles inside a loop, two of which have met.
_PEBBLES = (0.3, 0.03, 20), (0.52, -0.06, -30), (0.625, -0.035, 50), (0.47, 0.085, 5), (0.72, 0.065, -15)


@lru_cache(maxsize=4)
def pouch_print(style: Style, upside_down: bool) -> Print | None:
    wanted = style.brand.pouch
    (width, height) = _POUCH_SIZE
    words = (
        [lettered(style.face, wanted.text, wanted.ink or DARK, 84, width, 0.4 * height)]
        if wanted.text
        else []
    )
    room = height - sum(layer.height + 24 for layer in words)
    logos = style.logo(width, 0.9 * room, None if wanted.ink else _LINEN) if wanted.logo else []
    if not (logos or words):
        return None
    sheet = Image.new("RGBA", _POUCH_SIZE)
    art = stacked([_in_one_ink(logo, wanted.ink) for logo in logos] + words, 24)
    sheet.paste(art, corner_in(Area(0, 0, width, height), art))
    return Print(sheet.rotate(180) if upside_down else sheet)


@lru_cache(maxsize=2)
def box_print(style: Style) -> Print:
    wanted = style.brand.box
    assert wanted
    width, height, depth = (round(side * _BOX_PIXELS_A_METRE) for side in (box.WIDTH, box.HEIGHT, box.DEPTH))
    ground = wanted.colour or style.brand.colours.background
    sheet = Image.new("RGBA", (width + depth, height + depth), ground)
    sheet.alpha_composite(_emblem(width, style.accent, style.ink(ground)), (0, round(0.38 * height)))

    def put(layers: list[Image.Image], area: Area) -> None:
        for layer in layers:
            sheet.alpha_composite(layer, corner_in(area, layer))

    room = 0.84 * width
    put(
        style.logo(0.56 * width, 0.11 * height, ground) * wanted.logo,
        Area(0, 0.05 * height, width, 0.12 * height),
    )
    put(
        style.text(wanted.title, ground, 0.24 * width, room, 0.22 * height),
        Area(0, 0.18 * height, width, 0.22 * height),
    )
    put(
        style.text(wanted.text, ground, 0.07 * width, room, 0.17 * height),
        Area(0, 0.78 * height, width, 0.18 * height),
    )
    spine = style.text(wanted.title, ground, 0.45 * depth, room, 0.7 * depth)
    put(spine, Area(0, height, width, depth))
    put([layer.rotate(-90, expand=True) for layer in spine], Area(width, 0, depth, height))
    return Print(sheet)


def _emblem(width: int, cord: str, stone: str) -> Image.Image:
    loop = "M.14 .02C.12-.13 .34-.15 .5-.16S.88-.15 .87 0S.7 .18 .5 .17S.16 .17 .14 .02Z"
    pebble = 'x="-.055" y="-.036" width=".11" height=".072" rx=".036"'
    pebbles = "".join(
        f'<rect {pebble} transform="translate({x} {y}) rotate({turn})"/>' for x, y, turn in _PEBBLES
    )
    shapes = (
        f'<path d="{loop}" fill="none" stroke="{cord}" stroke-width=".018"/><g fill="{stone}">{pebbles}</g>'
    )
    return drawn(f'<g transform="scale({width}) translate(0 .24)">{shapes}</g>', (width, width // 2))


def _in_one_ink(logo: Image.Image, ink: str | None) -> Image.Image:
    """Its outline; or of one with no clear ground, what is dark in it."""
    if not ink:
        return logo
    inked = Image.new("RGBA", logo.size, ink)
    cover = logo.getchannel("A")
    inked.putalpha(ImageChops.invert(logo.convert("L")) if np.asarray(cover).mean() > 250 else cover)
    return inked
