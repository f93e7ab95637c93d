"""A user's font is checked before anything is drawn with it."""

import io
from pathlib import Path

from fontTools.ttLib import TTFont

from kluster3d.files.disk import read_bytes
from kluster3d.model.errors import BadInputError
from kluster3d.text import tr

_MOST_MEGABYTES = 50


def read_font(path: Path, weight: int | None = None) -> bytes:
    """Return a font file's bytes, once each of its tables has been read.

    The typesetter passes over a damaged font, and says nothing, so the damage must be found here.
    """
    data = read_bytes(path, _MOST_MEGABYTES)
    if data.startswith(b"wOF"):
        raise BadInputError(tr("{path}: is a web font; give its .ttf or .otf", path=path))
    try:
        font = TTFont(io.BytesIO(data), fontNumber=0, lazy=True)
        tables = {tag for tag in font.reader.tables if font.reader[tag]}
        drawable = font.getBestCmap() and font["head"].unitsPerEm and tables & {"glyf", "CFF ", "CFF2"}
        weights = [axis for axis in font["fvar"].axes if axis.axisTag == "wght"] if "fvar" in tables else []
    except Exception:  # fontTools raises whatever its parser runs into
        raise BadInputError(tr("{path}: is damaged, or is no TrueType or OpenType font", path=path)) from None
    if not drawable:
        raise BadInputError(tr("{path}: has no letters drawn as outlines; choose another font", path=path))
    if weight and not any(axis.minValue <= weight <= axis.maxValue for axis in weights):
        raise BadInputError(
            tr(
                "{path}: has no weight {weight}; leave out font_weight, or change it",
                path=path,
                weight=weight,
            )
        )
    return data
