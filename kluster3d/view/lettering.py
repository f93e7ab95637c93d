"""Measures and rasterises plain text. What the game's font lacks is drawn from the system's fonts."""

import re
from functools import lru_cache
from itertools import pairwise
from typing import TYPE_CHECKING, Any

import font_source_sans_pro
import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFont

from kluster3d.view.system_fonts import has_all

if TYPE_CHECKING:
    from kluster3d.view.shaped_line import ShapedLine

_UNDRAWABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff]")
LINE = 1.3  # a line's height, in font sizes
_FINER = 3  # drawn larger and scaled down, or letters snap to whole pixels and space unevenly


@lru_cache(maxsize=4096)
def width_of(text: str, size: int, bold: bool) -> int:
    """Give the line's width in pixels."""
    if line := _shaped(text, bold):
        return round(line.width * size)
    return round(_font(size * _FINER, bold).getlength(_one_line(text)) / _FINER)


@lru_cache(maxsize=16)
def character_edges(text: str, size: int, bold: bool) -> tuple[tuple[float, float], ...]:
    """Give where each character begins and ends, in pixels. From right to left, the end is the lesser."""
    if line := _shaped(text, bold):
        return tuple((start * size, end * size) for start, end in line.character_edges)
    return tuple(pairwise(width_of(text[:count], size, bold) for count in range(len(text) + 1)))


def shortened(text: str, size: int, bold: bool, width: float) -> str:
    if width_of(text, size, bold) <= width:
        return text
    while text and width_of(text + "…", size, bold) > width:
        text = text[:-1]
    return text.rstrip() + "…"


@lru_cache(maxsize=256)
def wrapped(text: str, size: int, bold: bool, width: int) -> tuple[str, ...]:
    if len(paragraphs := text.strip("\n").split("\n")) > 1:
        return tuple(line for paragraph in paragraphs for line in wrapped(paragraph, size, bold, width))
    lines = [""]
    for word in _one_line(paragraphs[0]).split(" "):
        if lines[-1] and width_of(f"{lines[-1]} {word}", size, bold) > width:
            lines.append("")
        lines[-1] += f" {word}" if lines[-1] else word
        while width_of(lines[-1], size, bold) > width and len(lines[-1]) > 1:  # such as a long path
            fitting = max(1, len(shortened(lines[-1], size, bold, width)) - 1)
            lines[-1:] = lines[-1][:fitting], lines[-1][fitting:]
    return tuple(lines)


def raster(text: str, size: int, bold: bool) -> NDArray[Any]:
    """Coverage, top row first, with a pixel to spare on each side."""
    finer_size = (width_of(text, size, bold) + 2) * _FINER, round(size * LINE) * _FINER
    baseline = (_FINER, round(size * 0.98) * _FINER)
    if line := _shaped(text, bold):
        image = line.coverage(finer_size, baseline, size * _FINER)
    else:
        image = Image.new("L", finer_size)
        ImageDraw.Draw(image).text(baseline, _one_line(text), 255, _font(size * _FINER, bold), anchor="ls")
    return np.asarray(image.reduce(_FINER))


def _one_line(text: str) -> str:
    """Pillow refuses line breaks, and the stray halves of characters that a file's name can hold."""
    return _UNDRAWABLE.sub(" ", text)


@lru_cache(maxsize=256)
def _shaped(text: str, bold: bool) -> "ShapedLine | None":
    """Lay out a line that needs other fonts than the game's. For any other line, give None."""
    line = _one_line(text)
    if has_all(_font_file(bold), line):
        return None
    from kluster3d.view.shaped_line import ShapedLine  # slow to import, and seldom needed

    return ShapedLine(line, _font_file(bold), bold)


@lru_cache(maxsize=64)
def _font(size: int, bold: bool) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(_font_file(bold), size)


def _font_file(bold: bool) -> str:
    return str(font_source_sans_pro.SourceSansProSemibold if bold else font_source_sans_pro.SourceSansPro)
