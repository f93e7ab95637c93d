"""A user's font is checked before anything is drawn with it."""

import io
from pathlib import Path

from fontTools.ttLib import TTFont

from kluster3d.files.disk import read_bytes
from kluster3d.model.errors import BadInputError
from kluster3d.text import tr

_MOST_MEGABYTES = 50


def read_font(path: Path) -> bytes:
    """Return a font file's bytes, once each of its tables has been read.

    HarfBuzz draws nothing from a damaged font, and says nothing, so the damage must be found here.
    """
    data = read_bytes(path, _MOST_MEGABYTES)
    if data.startswith(b"wOF"):
        raise BadInputError(tr("{path}: is a web font; give its .ttf or .otf", path=path))
    try:
        font = TTFont(io.BytesIO(data), fontNumber=0, lazy=True)
        tables = {tag for tag in font.reader.tables if font.reader[tag]}
        drawable = font.getBestCmap() and font["head"].unitsPerEm and tables & {"glyf", "CFF ", "CFF2"}
    except Exception:  # fontTools raises whatever its parser runs into
        raise BadInputError(tr("{path}: is damaged, or is no TrueType or OpenType font", path=path)) from None
    if not drawable:
        raise BadInputError(tr("{path}: has no letters drawn as outlines; choose another font", path=path))
    return data
