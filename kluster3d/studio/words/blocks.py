"""Text broken into lines, and set as large as its room allows."""

from dataclasses import dataclass
from functools import lru_cache
from math import ceil, inf
from typing import Literal

from PIL import Image
from uniseg.linebreak import line_break_units

from kluster3d.studio.words.painting import drawn
from kluster3d.studio.words.shaping import Typeface
from kluster3d.text.directions import runs_right_to_left
from kluster3d.view.glyphs import Glyph

Align = Literal["start", "middle"]
_GAP = 0.16
_OVERHANG = 0.08
_SHRINK = 0.95  # in ems: between lines, and to spare all round
_RATHER_SHRUNK = 0.72  # to this share of its size, than broken where its writer did not
_LONGEST_UNBROKEN = 16  # ems. A longer line is prose, and wraps


@dataclass(frozen=True)
class _Line:
    glyphs: list[Glyph]
    width: float
    right_to_left: bool


@lru_cache(maxsize=16)
def lettered(
    face: Typeface,
    text: str,
    colour: str,
    size: float,
    width: float,
    height: float = inf,
    align: Align = "middle",
) -> Image.Image:
    """At `size` pixels to the em, or smaller if it must be. The picture is no larger than the text."""
    unbroken = max(face.shaped(line, False)[1] for line in text.split("\n")) / face.units + 3 * _OVERHANG
    if width / unbroken > _RATHER_SHRUNK * size and unbroken < _LONGEST_UNBROKEN:
        size = min(size, width / unbroken)
    while True:
        scale = size / face.units
        margin = _OVERHANG * face.units
        room = width / scale - 2 * margin
        lines = [line for paragraph in text.split("\n") for line in _balanced(face, paragraph, room)]
        heights = [face.heights(line.glyphs) for line in lines]
        wide = max(line.width for line in lines)
        tall = sum(map(sum, heights)) + _GAP * face.units * (len(lines) - 1) + 2 * margin
        if (wide <= room and tall * scale <= height) or size < 2:
            break
        size *= _SHRINK
    paths = []
    y = margin
    for line, (above, below) in zip(lines, heights, strict=True):
        x, y = margin + (wide - line.width) * (0.5 if align == "middle" else line.right_to_left), y + above
        places = ((face.outline(glyph.number), x + glyph.x, y - glyph.y) for glyph in line.glyphs)
        paths += [
            f'<path d="{d}" transform="matrix(1 0 0 -1 {left} {top})"/>' for d, left, top in places if d
        ]
        y += below + _GAP * face.units
    group = f'<g fill="{colour}" transform="scale({scale})">{"".join(paths)}</g>'
    return drawn(group, (ceil((wide + 2 * margin) * scale), ceil(tall * scale)))


def _balanced(face: Typeface, paragraph: str, room: float) -> list[_Line]:
    """In the fewest lines, and those about equally long."""
    lines = _broken(face, paragraph, room)
    while len(lines) > 1 and len(narrower := _broken(face, paragraph, room := room * _SHRINK)) == len(lines):
        if max(line.width for line in narrower) > room:
            break
        lines = narrower
    return lines


def _broken(face: Typeface, paragraph: str, room: float) -> list[_Line]:
    backwards = runs_right_to_left(paragraph)
    texts = [""]
    for word in _words(paragraph):
        if texts[-1] and face.shaped((texts[-1] + word).rstrip(" "), backwards)[1] > room:
            texts.append("")
        texts[-1] += word
    return [_Line(*face.shaped(text.rstrip(" "), backwards), backwards) for text in texts]


@lru_cache(maxsize=64)
def _words(paragraph: str) -> list[str]:
    return list(line_break_units(paragraph))
