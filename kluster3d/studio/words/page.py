"""A picture with room beside it for words, which therefore never cover the product. And a film's end card."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from PIL import Image, ImageColor

from kluster3d.look.optics import Size
from kluster3d.model.display import PageLayout, shape_of
from kluster3d.render.tone_mapping import Pixels
from kluster3d.studio.words.painting import Area, corner_in, paint, stacked
from kluster3d.studio.words.style import Style
from kluster3d.text import tr

_HEAD = 0.23
_FOOT = 0.13
_COLUMN = 0.38
_MARGIN = 0.06  # shares of the trimmed page
_PHONE_TOP = 0.14
_PHONE_BOTTOM = 0.35
_PHONE_SIDE = 0.12  # that its own controls may cover


@dataclass(frozen=True)
class Page:
    trimmed: Size
    bleed: int
    layout: PageLayout  # never "auto"
    footed: bool  # it has a logo or a price line

    @property
    def size(self) -> Size:
        return self.trimmed[0] + 2 * self.bleed, self.trimmed[1] + 2 * self.bleed

    @property
    def view(self) -> tuple[int, int, int, int]:
        """The part that the camera frames: left, top, width and height, from the trimmed corner."""
        (width, height) = self.trimmed
        layout = self.layout
        column = round(_COLUMN * width)
        head = round(_HEAD * height)
        foot = round(_FOOT * height * self.footed)
        if layout in ("left", "right"):
            return column * (layout == "left"), 0, width - column, height
        return (
            (0, 0, width, height)
            if layout == "none"
            else (0, head * (layout == "top"), width, height - head - foot)
        )

    @property
    def picture_size(self) -> Size:
        return self.view[2] + 2 * self.bleed, self.view[3] + 2 * self.bleed

    def holding(self, picture: Pixels, background: str) -> Pixels:
        """The picture runs into the bleed only where it reaches the page's edge."""
        if self.layout == "none":
            return picture
        page = np.zeros((*self.size[::-1], picture.shape[2]), picture.dtype)
        if picture.shape[2] == 3:
            page[:] = np.array(ImageColor.getrgb(background)) * (np.iinfo(picture.dtype).max // 255)
        left, top, width, height = self.view
        rows, columns = (
            slice(self.bleed * (start > 0), length + self.bleed * (1 + (start + length == whole)))
            for start, length, whole in ((top, height, self.trimmed[1]), (left, width, self.trimmed[0]))
        )
        page[top:, left:][rows, columns] = picture[rows, columns]
        return page

    def write(self, page: Pixels, style: Style, background: str, heading: str, text: str) -> None:
        for layer, corner in _copy(self, style, background, heading, text):
            paint(page, layer, corner[0] + self.bleed, corner[1] + self.bleed)


def usual_layout(size: Size, instructions: bool) -> PageLayout:
    return "left" if shape_of(size) == "wide" else "bottom" if instructions else "top"


def safe_area(size: Size) -> Area:
    width, height = size
    if shape_of(size) != "upright":
        return Area(0, 0, width, height).inset(0.07 * width, 0.07 * height)
    return Area(
        _PHONE_SIDE * width,
        _PHONE_TOP * height,
        (1 - 2 * _PHONE_SIDE) * width,
        (1 - _PHONE_TOP - _PHONE_BOTTOM) * height,
    )


def end_card(style: Style, size: Size) -> Image.Image:
    brand, (_, _, width, height) = style.brand, (area := safe_area(size))
    ground = brand.colours.background if style.kit.path else "#1B1D24"
    unit = min(width, height)
    layers = style.logo(0.8 * width, 0.24 * height, ground)
    layers += style.text(brand.headline or "Kluster", ground, 0.17 * unit, width, 0.42 * height)
    plain = "" if style.has_copy else tr("Don’t let them touch.")
    layers += style.price(0.07 * unit, width, 0.2 * height) + style.text(
        plain, ground, 0.075 * unit, width, 0.2 * height
    )
    card = Image.new("RGBA", size, ground)
    words = stacked(layers, 0.07 * height)
    card.alpha_composite(words, corner_in(area, words, down=0.5 if size[0] >= size[1] else 0.9))
    return card


@lru_cache(maxsize=2)
def _copy(
    page: Page, style: Style, ground: str, heading: str, text: str
) -> list[tuple[Image.Image, tuple[int, int]]]:
    (width, height) = page.trimmed
    (left, top, view_width, view_height) = page.view
    unit = min(width, height)
    beside = page.layout in ("left", "right")
    margin = _MARGIN * unit
    if beside:
        column = Area(0 if left else view_width, 0, width - view_width, height).inset(
            1.2 * margin, 1.2 * margin
        )
        head = column.inset(0, 0.2 * height)
        logo_area, price_area = (
            column._replace(y=y, height=0.13 * height)
            for y in (column.y, head.y + head.height + 0.07 * height)
        )
    else:
        head = Area(0, 0 if top else view_height, width, _HEAD * height).inset(margin, 0.025 * height)
        head = head._replace(y=head.y + 0.02 * height * bool(top))
        foot = Area(0, (1 - _FOOT) * height, width, _FOOT * height).inset(margin, 0.03 * height)
        foot = foot._replace(y=foot.y - 0.008 * height)
        logo_area = price_area = foot
    shared = 0.46 if not beside and style.kit.logo and style.brand.price else 1
    large, share = (0.068, 0.42) if text else (0.125, 1)
    words = style.text(heading, ground, large * unit, head.width, share * head.height, beside)
    words += style.text(text, ground, 0.04 * unit, head.width, 0.52 * head.height, beside)
    layers = [(stacked(words, 0.04 * head.height, 0.0 if beside else 0.5), head, 0.0 if beside else 0.5)]
    if page.footed:
        first, second = (0.0, 0.0) if beside else (0.5, 0.5) if shared == 1 else (0.0, 1.0)
        layers += [
            (logo, logo_area, first)
            for logo in style.logo(shared * logo_area.width, logo_area.height, ground)
        ]
        layers += [
            (tag, price_area, second)
            for tag in style.price(0.046 * unit, shared * price_area.width, price_area.height)
        ]
    return [(layer, corner_in(area, layer, across)) for layer, area, across in layers]
