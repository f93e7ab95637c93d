"""One line of text as outlines, in any script and either direction."""

from dataclasses import replace
from functools import cache, partial

import uharfbuzz as hb

from kluster3d.text.directions import directed_runs
from kluster3d.view.glyphs import Glyph, glyph_outline, shaped_run


class Typeface:
    def __init__(self, font: bytes) -> None:
        self._font = hb.Font(hb.Face(font))
        self.units: int = self._font.face.upem  # to the em
        self.outline = cache(partial(glyph_outline, self._font))

    def missing(self, text: str) -> list[str]:
        lacking = []
        for line in text.split("\n"):
            lacking += [line[glyph.place] for glyph in self.shaped(line, False)[0] if not glyph.number]
        return list(dict.fromkeys(lacking))

    def shaped(self, line: str, right_to_left: bool) -> tuple[list[Glyph], float]:
        """Return the glyphs from left to right, placed from the line's start, and its width."""
        glyphs = []
        x = 0.0
        for start, end, backwards in directed_runs(line, right_to_left):
            for glyph in shaped_run(self._font, line, range(start, end), backwards, marks_apart=True):
                glyphs.append(replace(glyph, x=x + glyph.x))
                x += glyph.advance
        return glyphs, x

    def heights(self, glyphs: list[Glyph]) -> tuple[float, float]:
        """How far the ink reaches above the baseline and below it, and no less than plain letters do."""
        boxes = [(g.y, box) for g in glyphs if (box := self._font.get_glyph_extents(g.number))]
        above = max([0.74 * self.units, *(y + box.y_bearing for y, box in boxes)])
        return above, max([0.22 * self.units, *(-y - box.y_bearing - box.height for y, box in boxes)])
