"""Turns a run of text into placed glyphs and their outlines, for the window and the studio alike."""

from dataclasses import dataclass

import uharfbuzz as hb
from fontTools.pens.svgPathPen import SVGPathPen


@dataclass(frozen=True)
class Glyph:
    """Lengths are in the font's units, with y upwards."""

    number: int  # in the font, where 0 is the box for what it lacks
    place: int  # in the line, of the first character that it stands for
    x: float  # from the pen to where it is drawn
    y: float
    advance: float  # of the pen


def shaped_run(
    font: hb.Font, line: str, places: range, backwards: bool, marks_apart: bool = False
) -> list[Glyph]:
    """Return the glyphs of those places of a line, from left to right.

    The rest of the line decides how letters join. A mark has its letter's place, unless `marks_apart`.
    """
    buffer = hb.Buffer()
    buffer.add_codepoints([ord(character) for character in line], places.start, len(places))
    buffer.direction = "rtl" if backwards else "ltr"
    if marks_apart:
        buffer.cluster_level = hb.BufferClusterLevel.CHARACTERS
    buffer.guess_segment_properties()
    hb.shape(font, buffer)
    return [
        Glyph(info.codepoint, info.cluster, at.x_offset, at.y_offset, at.x_advance)
        for info, at in zip(buffer.glyph_infos, buffer.glyph_positions, strict=True)
    ]


def glyph_outline(font: hb.Font, number: int) -> str:
    """Return the outline of a glyph as an SVG path."""
    pen = SVGPathPen(None)
    font.draw_glyph_with_pen(number, pen)
    return str(pen.getCommands())
