"""The typesetter sets a line of the window that needs other fonts than the game's. Lengths are in pixels."""

import unicodedata
from typing import Any

from PIL import Image, ImageChops

from kluster3d.typesetter.compiler import letters_of, own_typesetter

_USUAL_WEIGHT = 400
_BOLD_WEIGHT = 600  # that of the game's own headings
_RIGHT_TO_LEFT = ("R", "AL")  # Unicode's bidirectional classes


def line_width(text: str, size: int, bold: bool) -> float:
    (width,) = own_typesetter().findings("line", _values(text, size, bold))
    return float(width)


def coverage(text: str, size: int, bold: bool, whole: tuple[int, int], start: tuple[int, int]) -> Image.Image:
    """Draw the line in a grey picture of the size `whole`, with its baseline beginning at `start`."""
    place = {"margin": start[0], "baseline": start[1], "height": whole[1]}
    line = own_typesetter().image("line", _values(text, size, bold) | place).crop((0, 0, *whole))
    # A coloured emoji keeps its drawing, where its alpha alone would be a blot.
    return ImageChops.multiply(line.getchannel("A"), line.convert("L"))


def edges(text: str, size: int, bold: bool) -> list[tuple[float, float]]:
    """Give where each character begins and ends. From right to left, the end is the lesser."""
    pages = own_typesetter().images("line", _values(text, size, bold) | {"marks_letters": True})
    found: list[tuple[float, float]] = []
    end = 0
    for letter, page in zip(letters_of(text), pages, strict=True):
        start, _, end, _ = page.getchannel("A").getbbox() or (end, 0, end, 0)
        if unicodedata.bidirectional(letter[0]) in _RIGHT_TO_LEFT:
            start, end = end, start
        found += [(start, end)] * len(letter)
    return found


def _values(text: str, size: int, bold: bool) -> dict[str, Any]:
    weight = _BOLD_WEIGHT if bold else _USUAL_WEIGHT
    place = {"margin": 0, "baseline": 0, "height": 1, "marks_letters": False}
    return {"text": text, "size": size, "weight": weight, **place}
