"""A line of the interface in several fonts, with its letters joined and ordered as their scripts require."""

import io
from collections.abc import Iterator
from itertools import groupby

import resvg_py
import uharfbuzz as hb
from PIL import Image
from uniseg.graphemecluster import grapheme_clusters

from kluster3d.text.directions import directed_runs
from kluster3d.view.glyphs import glyph_outline, shaped_run
from kluster3d.view.system_fonts import can_draw, font_in, system_font_for


class ShapedLine:
    """Lengths are in ems. The line as a whole runs from left to right, as the game's languages do."""

    def __init__(self, text: str, own_font_file: str, bold: bool) -> None:
        self._text = text
        self._outlines: list[str] = []  # as SVG elements, with y upwards
        self.width = 0.0
        self.character_edges = [(0.0, 0.0)] * len(text)  # where each begins and ends
        fonts = list(_font_of_each_character(text, font_in(own_font_file), bold))
        for start, end, backwards in directed_runs(text, False):
            parts = [list(places) for _, places in groupby(range(start, end), fonts.__getitem__)]
            if backwards:
                parts.reverse()
            for places in parts:
                self._add(fonts[places[0]], places[0], places[-1] + 1, backwards)

    def coverage(self, size: tuple[int, int], baseline: tuple[int, int], em: int) -> Image.Image:
        """Draw the line in a grey picture of that size, from the pixel `baseline`, with `em` pixels an em."""
        svg = (
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{size[0]}" height="{size[1]}">'
            f'<g transform="matrix({em} 0 0 {-em} {baseline[0]} {baseline[1]})">'
            f"{''.join(self._outlines)}</g></svg>"
        )
        png = resvg_py.svg_to_bytes(svg, skip_system_fonts=True)
        return Image.open(io.BytesIO(png)).convert("RGBA").getchannel("A")

    def _add(self, font: hb.Font, start: int, end: int, backwards: bool) -> None:
        """Shape the characters from `start` up to `end`, and set them at the right of the line."""
        unit = 1 / font.face.upem
        spans: dict[int, tuple[float, float]] = {}  # of each cluster of glyphs, by its first character
        for glyph in shaped_run(font, self._text, range(start, end), backwards):
            left = self.width
            matrix = f"matrix({unit} 0 0 {unit} {left + glyph.x * unit} {glyph.y * unit})"
            self._outlines.append(f'<path transform="{matrix}" d="{glyph_outline(font, glyph.number)}"/>')
            self.width += glyph.advance * unit
            cluster_left, _ = spans.get(glyph.place, (left, left))
            spans[glyph.place] = cluster_left, self.width
        firsts = sorted(spans)
        for first, after in zip(firsts, [*firsts[1:], end], strict=True):
            left, right = spans[first]
            if backwards:
                self._share_out(range(first, after), right, left)
            else:
                self._share_out(range(first, after), left, right)

    def _share_out(self, places: range, start: float, end: float) -> None:
        """Give the characters of one cluster, such as a ligature, equal parts of its width."""
        step = (end - start) / len(places)
        for count, place in enumerate(places):
            self.character_edges[place] = start + count * step, start + (count + 1) * step


def _font_of_each_character(text: str, own: hb.Font, bold: bool) -> Iterator[hb.Font]:
    """Keep each letter with its marks, and a word in one font where that font has all of it."""
    last_borrowed = None
    for letter in grapheme_clusters(text):
        if can_draw(own, letter):
            font = own
        elif last_borrowed and can_draw(last_borrowed, letter):
            font = last_borrowed
        else:
            last_borrowed = system_font_for(letter, bold)
            font = last_borrowed or own  # which draws a box
        yield from [font] * len(letter)
