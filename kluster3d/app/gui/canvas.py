"""Drawing in points: a window is about 720 high, whatever its pixels."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from kluster3d.app.gui.painter import Figure, Item, Line, RoundedRect
from kluster3d.app.gui.theme import CAUTION, CLEAR, HOVER, INK, faded
from kluster3d.look.description import Tint
from kluster3d.model.geometry import Vec2, vec2
from kluster3d.view import lettering

LEFT = 0.0
MIDDLE = 0.5
RIGHT = 1.0
_USUAL_SIZE = (880, 700)
_LEAST_SIZE = (700, 470)
_SMALLEST_TEXT = 3  # pixels


class Rect(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def bottom(self) -> float:
        return self.y + self.height

    def holds(self, point: Vec2 | None) -> bool:
        return point is not None and self.x <= point[0] < self.right and self.y <= point[1] < self.bottom

    def inset(self, sideways: float, upright: float = 0.0) -> "Rect":
        return Rect(self.x + sideways, self.y + upright, self.width - 2 * sideways, self.height - 2 * upright)

    def split(self, *widths: float, gap: float = 8.0) -> list["Rect"]:
        """Side by side, in these proportions."""
        unit = (self.width - gap * (len(widths) - 1)) / sum(widths)
        x = self.x
        parts = []
        for width in widths:
            parts.append(Rect(x, self.y, width * unit, self.height))
            x += width * unit + gap
        return parts


class Canvas:
    def __init__(self, pixels: tuple[int, int], magnification: float = 1.0) -> None:
        usual = min(side / points for side, points in zip(pixels, _USUAL_SIZE, strict=True))
        most = min(side / points for side, points in zip(pixels, _LEAST_SIZE, strict=True))
        self.scale = min(usual * magnification, most)
        self.width = pixels[0] / self.scale
        self.height = pixels[1] / self.scale
        self.items: list[Item] = []

    def in_points(self, pixel: Vec2) -> Vec2:
        return pixel[0] / self.scale, pixel[1] / self.scale

    def box(
        self, rect: Rect, fill: Tint, radius: float = 8, edge: Tint = CLEAR, edge_width: float = 2
    ) -> None:
        left, top, right, bottom = (
            round(side * self.scale) for side in (rect.x, rect.y, rect.right, rect.bottom)
        )
        radius = min(radius * self.scale, (right - left) / 2, (bottom - top) / 2)
        line = max(1, round(edge_width * self.scale)) if edge[3] else 0
        self.items.append(RoundedRect((left, top, right - left, bottom - top), fill, radius, edge, line))

    def figure(self, points: ArrayLike, tint: Tint, line_width: float = 0) -> None:
        """A line through the points, or with no width, the polygon that they bound."""
        pixels = np.asarray(points, float) * self.scale
        width = line_width * self.scale
        corner = np.floor(pixels.min(axis=0) - width - 1).astype(int)
        left, top = corner.tolist()
        wide, high = np.ceil(pixels.max(axis=0) + width + 1 - corner).astype(int).tolist()
        outline = tuple(map(vec2, (pixels - corner).round(1)))
        self.items.append(Figure((left, top, wide, high), outline, width, tint))

    def fade(self, rect: Rect, share: float) -> None:
        """Leaves that share of their opacity to the things that have been drawn in a rectangle."""
        for index, item in enumerate(self.items):
            left, top, width, height = item.pixels
            if not rect.holds(self.in_points((left + width / 2, top + height / 2))):
                continue
            if isinstance(item, RoundedRect):
                self.items[index] = item._replace(fill=faded(item.fill, share), edge=faded(item.edge, share))
            elif isinstance(item, Line | Figure):
                self.items[index] = item._replace(tint=faded(item.tint, share))

    def stars(self, rect: Rect, earned: int, most: int = 3) -> None:
        turns = np.arange(10) * np.pi / 5
        star = np.column_stack([np.sin(turns), -np.cos(turns)]) * np.tile([[9], [4]], (5, 1))
        for index in range(most):
            middle = rect.right - 10 - 20 * (most - 1 - index), rect.y + rect.height / 2
            self.figure(star + middle, CAUTION if index < earned else HOVER)

    def text_width(self, text: str, size: float = 16, bold: bool = False) -> float:
        return lettering.width_of(text, self._pixels(size), bold) / self.scale

    def character_edges(self, text: str, size: float = 16) -> list[tuple[float, float]]:
        """Give where each character begins and ends, in points from the left of the line."""
        edges = lettering.character_edges(text, self._pixels(size), False)
        return [(start / self.scale, end / self.scale) for start, end in edges]

    def scrolled_text(self, rect: Rect, text: str, hidden: float, size: float = 16) -> None:
        """Draw the part of a line that fits in `rect`, after `hidden` points of it at the left."""
        pixels = self._pixels(size)
        skipped = round(hidden * self.scale)
        width = min(lettering.width_of(text, pixels, False) - skipped, round(rect.width * self.scale)) + 2
        height = round(pixels * lettering.LINE)
        left = round(rect.x * self.scale) - 1
        top = round((rect.y + rect.height / 2) * self.scale - height / 2)
        if text and width > 0:
            self.items.append(Line((left, top, width, height), text, pixels, False, INK, skipped))

    def text(
        self,
        rect: Rect,
        text: str,
        size: float = 16,
        tint: Tint = INK,
        align: float = LEFT,
        bold: bool = False,
    ) -> None:
        """One line, midway down `rect`. If too long it shrinks a little, and then is cut short."""
        pixels = self._pixels(size)
        room = rect.width * self.scale + 1
        smallest = max(_SMALLEST_TEXT, 0.8 * size * self.scale)
        while lettering.width_of(text, pixels, bold) > room and pixels > smallest:
            pixels -= 1
        text = lettering.shortened(text, pixels, bold, room)
        width = lettering.width_of(text, pixels, bold)
        height = round(pixels * lettering.LINE)
        left = round(rect.x * self.scale + align * (room - 1 - width)) - 1
        top = round((rect.y + rect.height / 2) * self.scale - height / 2)
        if text:
            self.items.append(Line((left, top, width + 2, height), text, pixels, bold, tint))

    def paragraph_height(self, text: str, width: float, size: float = 16) -> float:
        return len(self._lines(text, width, size)) * size * lettering.LINE

    def paragraph(
        self, rect: Rect, text: str, size: float = 16, tint: Tint = INK, align: float = LEFT
    ) -> None:
        step = size * lettering.LINE
        for index, line in enumerate(self._lines(text, rect.width, size)):
            self.text(Rect(rect.x, rect.y + index * step, rect.width, step), line, size, tint, align)

    def _lines(self, text: str, width: float, size: float) -> tuple[str, ...]:
        return lettering.wrapped(text, self._pixels(size), False, int(width * self.scale))

    def _pixels(self, size: float) -> int:
        return max(_SMALLEST_TEXT, round(size * self.scale))
