"""One line of text as outlines, in any script and either direction."""

from dataclasses import dataclass
from functools import cache

import uharfbuzz as hb
from fontTools.pens.svgPathPen import SVGPathPen

from kluster3d.text.directions import directed_runs


@dataclass(frozen=True)
class Glyph:
    number: int  # in the font, where 0 is the box for what it lacks
    x: float  # in the font's units, with y upwards
    y: float
    character: str  # the first of those that it stands for


class Typeface:
    def __init__(self, font: bytes) -> None:
        self._font = hb.Font(hb.Face(font))
        self.units: int = self._font.face.upem  # to the em
        self.outline = cache(self._outline)

    def missing(self, text: str) -> list[str]:
        glyphs = [glyph for line in text.split("\n") for glyph in self.shaped(line, False)[0]]
        return list(dict.fromkeys(glyph.character for glyph in glyphs if not glyph.number))

    def shaped(self, line: str, right_to_left: bool) -> tuple[list[Glyph], float]:
        """From left to right, and the line's width."""
        glyphs = []
        x = 0.0
        for start, end, backwards in directed_runs(line, right_to_left):
            buffer = hb.Buffer()
            buffer.add_codepoints([ord(character) for character in line], start, end - start)
            buffer.direction = "rtl" if backwards else "ltr"
            buffer.cluster_level = hb.BufferClusterLevel.CHARACTERS
            buffer.guess_segment_properties()
            hb.shape(self._font, buffer)
            for info, at in zip(buffer.glyph_infos, buffer.glyph_positions, strict=True):
                glyphs.append(Glyph(info.codepoint, x + at.x_offset, at.y_offset, line[info.cluster]))
                x += at.x_advance
        return glyphs, x

    def heights(self, glyphs: list[Glyph]) -> tuple[float, float]:
        """How far the ink reaches above the baseline and below it, and no less than plain letters do."""
        boxes = [(g.y, box) for g in glyphs if (box := self._font.get_glyph_extents(g.number))]
        above = max([0.74 * self.units, *(y + box.y_bearing for y, box in boxes)])
        return above, max([0.22 * self.units, *(-y - box.y_bearing - box.height for y, box in boxes)])

    def _outline(self, number: int) -> str:
        """As an SVG path."""
        pen = SVGPathPen(None)
        self._font.draw_glyph_with_pen(number, pen)
        return str(pen.getCommands())
