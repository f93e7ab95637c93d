"""A page holds photographs, with room beside them for words. Its template says where each goes."""

import json
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import Any, NamedTuple, Self

import numpy as np
from PIL import Image, ImageColor

from kluster3d.files.brands import BrandKit
from kluster3d.look.optics import Size
from kluster3d.model.errors import BadInputError
from kluster3d.render.tone_mapping import Pixels
from kluster3d.studio.request import INCH_MM, RenderRequest
from kluster3d.studio.words.painting import paint
from kluster3d.typesetter.compiler import Values

_SMALL_PAGE = 800_000  # pixels
_FINER = 3


class View(NamedTuple):
    """The part of a page that one photograph fills, in pixels from the trimmed corner."""

    left: int
    top: int
    width: int
    height: int


@dataclass(frozen=True, eq=False)
class Page:
    request: RenderRequest
    template: str
    values: Values  # all that the template needs

    @property
    def bleed(self) -> int:
        return self.request.bleed

    @property
    def size(self) -> Size:
        width, height = self.request.size
        return width + 2 * self.bleed, height + 2 * self.bleed

    @property
    def is_bare(self) -> bool:
        return self.template == "poster" and self.values["layout"] == "none"

    @cached_property
    def findings(self) -> list[dict[str, Any]]:
        if self.is_bare:
            return [{"view": (0, 0, *self.request.size)}]
        return self.request.kit.typesetter.findings(self.template, self.values)

    @cached_property
    def views(self) -> list[View]:
        """Give the views, which are all of one size."""
        areas = [finding["view"] for finding in self.findings if "view" in finding]
        left, top, width, height = areas[0]
        size = max(1, round(left + width) - round(left)), max(1, round(top + height) - round(top))
        return [View(round(x), round(y), *size) for x, y, _, _ in areas]

    @property
    def view_size(self) -> Size:
        return self.views[0].width, self.views[0].height

    @property
    def picture_size(self) -> Size:
        return self.views[0].width + 2 * self.bleed, self.views[0].height + 2 * self.bleed

    def saying(self, **wording: object) -> Self:
        """Return the same page with other words. Its photographs stay where they are."""
        return replace(self, values={**self.values, "wording": {**self.values["wording"], **wording}})

    def proof(self) -> list[str]:
        """Refuse words that cannot be read on this page, and return a remark on each that gave way."""
        size = "{}x{}".format(*self.request.size)
        remarks = []
        for finding in self.findings:
            if part := finding.get("too-long"):
                raise BadInputError(
                    f"{part}: is too long to be read at {size}; shorten it, or give a larger size"
                )
            if part := finding.get("left-out"):
                remarks.append(f"{part}: is left out at {size}, where it could not be read")
            if part := finding.get("recoloured"):
                wanted = self.values["brand"]["text"]
                remarks.append(
                    f"{part}: {wanted} would not read on {self.values['ground']}, so it is set plain"
                )
        return list(dict.fromkeys(remarks))

    def pixels(self, photographs: list[Pixels]) -> Pixels:
        """Return the page as a picture."""
        if self.is_bare:
            return photographs[0]
        kind = photographs[0].dtype
        page = np.zeros((*self.size[::-1], photographs[0].shape[2]), kind)
        if page.shape[2] == 3:
            page[:] = np.array(ImageColor.getrgb(self.values["ground"])) * (np.iinfo(kind).max // 255)
        for photograph, view in zip(photographs, self.views, strict=True):
            shown, left, top = self._placed(photograph, view)
            page[top + self.bleed :, left + self.bleed :][: len(shown), : shown.shape[1]] = shown
        paint(page, _words(self.request.kit, self.template, json.dumps(self.values)))
        return page

    def pdf(self, photographs: list[Pixels]) -> bytes:
        """Return the page as a PDF. Paper has its exact size, which is seldom a whole number of pixels."""
        from kluster3d.typesetter.press import for_press  # slow to import

        request = self.request
        typesetter = request.kit.typesetter
        pixel_mm = INCH_MM / (request.dpi or 72)
        size = np.divide(request.shot.output.size_mm or np.multiply(request.size, pixel_mm), pixel_mm)
        bleed = request.bleed_mm / pixel_mm
        placed = []
        for photograph, view in zip(photographs, self.views, strict=True):
            shown, left, top = self._placed(photograph, view)
            corners = np.array([(left, top), (left + shown.shape[1], top + len(shown))], float)
            corners = np.where(corners <= 0, -bleed, np.where(corners >= request.size, size + bleed, corners))
            area = [*corners[0], *(corners[1] - corners[0])]
            placed.append({"file": typesetter.file_of(Image.fromarray(shown)), "area": area})
        paper = {"px": pixel_mm * 72 / INCH_MM, "size": size.tolist(), "bleed": bleed, "photographs": placed}
        return for_press(
            typesetter.pdf(self.template, {**self.values, **paper}), request.bleed_mm, request.press_profile
        )

    def _placed(self, photograph: Pixels, view: View) -> tuple[Pixels, int, int]:
        """Return what shows of a photograph, and its corner. It bleeds only at the page's edge."""
        width, height = self.request.size
        reaches = (
            view.left == 0,
            view.top == 0,
            view.left + view.width >= width,
            view.top + view.height >= height,
        )
        left, top, right, bottom = (self.bleed if edge else 0 for edge in reaches)
        rows = slice(self.bleed - top, self.bleed + view.height + bottom)
        columns = slice(self.bleed - left, self.bleed + view.width + right)
        return photograph[rows, columns], view.left - left, view.top - top


@lru_cache(maxsize=1)  # A film sets the same words for many frames.
def _words(kit: BrandKit, template: str, values: str) -> Image.Image:
    """A small page is set larger and scaled down, since Typst would put its logo on whole pixels."""
    layout = json.loads(values)
    finer = _FINER if np.prod(layout["size"]) < _SMALL_PAGE else 1
    return kit.typesetter.image(template, layout | {"px": finer}).reduce(finer)
