"""Finds, among the fonts that are installed, one that can draw what the game's own font lacks."""

import os
import sys
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path

import platformdirs
import uharfbuzz as hb

_SUFFIXES = (".ttf", ".otf", ".ttc", ".otc")
_USUAL_WEIGHT = 400  # on OpenType's scale
_BOLD_WEIGHT = 600  # that of the game's own headings
_SANS_SERIF_NAMES = ("sans", "gothic", "segoe", "hei", "nirmala", "leelawadee", "arial")
_ONLY_BOXES = "lastresort"  # a font that has a box for every character


@dataclass(frozen=True)
class _Installed:
    name: str  # of its family, in lower case and without spaces
    font: hb.Font


@cache
def font_in(path: str) -> hb.Font:
    """Give the first font in that file."""
    return hb.Font(hb.Face(hb.Blob.from_file_path(path)))


def has_all(path: str, text: str) -> bool:
    """Tell whether the font in that file has every character of the text."""
    return all(font_in(path).get_nominal_glyph(ord(character)) for character in text)


def can_draw(font: hb.Font, text: str) -> bool:
    """Tell whether the font has an outline for all that is visible. One of coloured pictures has none."""
    buffer = hb.Buffer()
    buffer.add_str(text)
    buffer.guess_segment_properties()
    hb.shape(font, buffer)
    glyphs = [info.codepoint for info in buffer.glyph_infos]
    return all(glyphs) and not (font.face.has_color_png or _is_blank(font, glyphs, text))


@lru_cache(maxsize=4096)
def system_font_for(text: str, bold: bool) -> hb.Font | None:
    """Give the installed font that can draw the text and looks most like the game's own, if any can."""
    return next((font for font in _best_first(bold) if can_draw(font, text)), None)


def _is_blank(font: hb.Font, glyphs: list[int], text: str) -> bool:
    if text.isspace() or not text.isprintable():
        return False
    boxes = map(font.get_glyph_extents, glyphs)
    return not any(box and box.width for box in boxes)


@cache
def _best_first(bold: bool) -> list[hb.Font]:
    weight = _BOLD_WEIGHT if bold else _USUAL_WEIGHT

    def unlikeness(installed: _Installed) -> tuple[bool, bool, bool, float, float, str]:
        style = installed.font.get_style_value
        return (
            bool(style(hb.StyleTag.ITALIC) or style(hb.StyleTag.SLANT_ANGLE)),
            not any(word in installed.name for word in _SANS_SERIF_NAMES),
            "mono" in installed.name,
            abs(style(hb.StyleTag.WEIGHT) - weight - 1),  # of two that are equally near, the heavier
            abs(style(hb.StyleTag.WIDTH) - 100),
            installed.name,
        )

    return [installed.font for installed in sorted(_installed(), key=unlikeness)]


@cache
def _installed() -> list[_Installed]:
    """Open every installed font. HarfBuzz maps a file, and reads only the tables that it is asked for."""
    fonts = []
    for path in _font_files():
        with suppress(hb.HarfBuzzError):  # a file that cannot be read draws nothing
            font = font_in(str(path))
            family = font.face.get_name(hb.OTNameIdPredefined.FONT_FAMILY) or path.stem
            fonts.append(_Installed(family.lower().replace(" ", ""), font))
    return [installed for installed in fonts if _ONLY_BOXES not in installed.name]


def _font_files() -> Iterator[Path]:
    for top in _font_folders():
        for folder, _, names in os.walk(top):
            yield from (Path(folder, name) for name in sorted(names) if name.lower().endswith(_SUFFIXES))


def _font_folders() -> list[str]:
    if sys.platform == "win32":
        places = [r"%WINDIR%\Fonts", r"%LOCALAPPDATA%\Microsoft\Windows\Fonts"]
    elif sys.platform == "darwin":
        places = ["/System/Library/Fonts", "/Library/Fonts", "$HOME/Library/Fonts"]
    else:
        shared = platformdirs.site_data_dir("fonts", multipath=True).split(os.pathsep)
        places = [*shared, platformdirs.user_data_dir("fonts"), "$HOME/.fonts"]
    return [os.path.expandvars(place) for place in places]
