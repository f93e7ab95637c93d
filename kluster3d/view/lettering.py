"""Measures and rasterises plain text. What the game's font lacks is drawn from the system's fonts."""

import re
from functools import cache, lru_cache
from itertools import pairwise
from typing import Any

import font_source_sans_pro
import numpy as np
from fontTools.ttLib import TTFont
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFont

from kluster3d.view import borrowed_letters

_UNDRAWABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff]")
_BREAK = re.compile(r" (?!(?:mm|cm²?|%)(?!\w))")  # A unit stays with its figure.
LINE = 1.3  # a line's height, in font sizes
_FINER = 3  # drawn larger and scaled down, or letters snap to whole pixels and space unevenly


@lru_cache(maxsize=4096)
def width_of(text: str, size: int, bold: bool) -> int:
    """Give the line's width in pixels."""
    if _borrows_letters(text):
        return round(borrowed_letters.line_width(_one_line(text), size, bold))
    return round(_font(size * _FINER, bold).getlength(_one_line(text)) / _FINER)


@lru_cache(maxsize=16)
def character_edges(text: str, size: int, bold: bool) -> tuple[tuple[float, float], ...]:
    """Give where each character begins and ends, in pixels. From right to left, the end is the lesser."""
    if _borrows_letters(text):
        finer = borrowed_letters.edges(_one_line(text), size * _FINER, bold)
        return tuple((start / _FINER, end / _FINER) for start, end in finer)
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
    for word in _BREAK.split(_one_line(paragraphs[0])):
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
    if _borrows_letters(text):
        image = borrowed_letters.coverage(_one_line(text), size * _FINER, bold, finer_size, baseline)
    else:
        image = Image.new("L", finer_size)
        ImageDraw.Draw(image).text(baseline, _one_line(text), 255, _font(size * _FINER, bold), anchor="ls")
    return np.asarray(image.reduce(_FINER))


def _one_line(text: str) -> str:
    """Pillow refuses line breaks, and the stray halves of characters that a file's name can hold."""
    return _UNDRAWABLE.sub(" ", text)


def _borrows_letters(text: str) -> bool:
    return not text.isascii() and not _own_characters().issuperset(_one_line(text))


@cache
def _own_characters() -> frozenset[str]:
    with TTFont(_font_file(False), lazy=True) as font:
        return frozenset(map(chr, font.getBestCmap()))


@lru_cache(maxsize=64)
def _font(size: int, bold: bool) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(_font_file(bold), size)


def _font_file(bold: bool) -> str:
    return str(font_source_sans_pro.SourceSansProSemibold if bold else font_source_sans_pro.SourceSansPro)
