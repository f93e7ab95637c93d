"""Fonts by their names."""

import io
import re
from collections.abc import Iterable
from typing import NamedTuple

from fontTools.ttLib import TTFont, newTable
from typst import FontInfo

_FAMILY_NAME = 1  # OpenType's numbers for the entries of a font's names
_POSTSCRIPT_NAME = 6
_TYPOGRAPHIC_FAMILY_NAME = 16
_ENGLISH_ON_WINDOWS = 3, 1, 0x409
_WEIGHTS = {
    "thin": 100,
    "extralight": 200,
    "light": 300,
    "regular": 400,
    "roman": 400,
    "book": 400,
    "medium": 500,
    "semibold": 600,
    "bold": 700,
    "extrabold": 800,
    "black": 900,
    "heavy": 900,
}
_STYLE = re.compile(rf"(?:ps)?({'|'.join(_WEIGHTS)})?(italic|oblique|it)?(?:mt)?")


class Face(NamedTuple):
    family: str
    weight: int | None  # None if the name gives none
    is_italic: bool


def under_unique_family(font: bytes) -> bytes:
    """Return a font under a family name that no installed one has. A PDF still shows its PostScript name."""
    tables = TTFont(io.BytesIO(font), fontNumber=0, lazy=True, recalcBBoxes=False, recalcTimestamp=False)
    names = tables.get("name") or newTable("name")
    for entry in (_FAMILY_NAME, _TYPOGRAPHIC_FAMILY_NAME):
        names.removeNames(nameID=entry)
    names.setName("Kluster Brand Face", _FAMILY_NAME, *_ENGLISH_ON_WINDOWS)
    if not names.getDebugName(_POSTSCRIPT_NAME):  # without which Typst passes the font over
        names.setName("KlusterBrandFace", _POSTSCRIPT_NAME, *_ENGLISH_ON_WINDOWS)
    tables["name"] = names
    renamed = io.BytesIO()
    tables.save(renamed)
    return renamed.getvalue()


def face_named(name: str, fonts: Iterable[FontInfo]) -> Face | None:
    """Find a font by its family, or by a PostScript name such as `LeagueSpartan-Bold`."""
    wanted = _bare(name)
    for family in sorted({font.family for font in fonts}, key=len, reverse=True):
        if wanted.startswith(_bare(family)) and (style := _STYLE.fullmatch(wanted, len(_bare(family)))):
            return Face(family, _WEIGHTS.get(style[1]), bool(style[2]))
    return None


def _bare(name: str) -> str:
    return re.sub(r"[\W_]", "", name.lower())
