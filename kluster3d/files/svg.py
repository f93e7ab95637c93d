"""Draws an SVG as a browser would, or refuses it by what it names.

The typesetter leaves out, or draws in black, whatever it does not know, and says nothing. So the SVG is first
put in terms that it knows, and what cannot be is refused. It is given the very tree that was checked.
"""

import re
from collections import defaultdict
from collections.abc import Callable
from functools import partial
from typing import Any

from lxml import etree
from PIL import Image

from kluster3d.model.errors import BadInputError, TypesettingError
from kluster3d.text import tr
from kluster3d.typesetter.compiler import Typesetter
from kluster3d.typesetter.fonts import Face, face_named

Element = Any  # lxml has no types

_WITHIN_ITSELF = re.compile(r"#|data:(image/(png|jpe?g|gif|webp)|font/|application/)", re.IGNORECASE)
_LINK_IN_CSS = re.compile(r"""(?:url\(|@import\s*(?=["']))\s*["']?\s*([^"')]*)""", re.IGNORECASE)
_COMMENT = re.compile(r"/\*.*?\*/", re.DOTALL)
# Fonts are never fetched, and a picture has no dark mode. Live text is checked for its font later.
_FOR_BROWSERS = re.compile(
    r"""@import\s*(url\([^)]*font[^)]*\)|["'][^"']*font[^"']*["'])[^;]*;?
    | @font-face\s*\{[^}]*\}
    | @media[^{]*dark[^{]*\{([^{}]*\{[^{}]*\})*\s*\}""",
    re.IGNORECASE | re.VERBOSE,
)
_VARIABLE = re.compile(r"(--[\w-]+)\s*:\s*([^;}]{1,200})")
_USE_OF_VARIABLE = re.compile(r"var\(\s*(--[\w-]+)\s*(?:,\s*((?:[^()]|\([^()]*\))*))?\)")
_PAINT = re.compile(r"(?<![\w.#-])((?:fill|stroke|stop-color|flood-color|color)\s*:\s*)([^;}!]+)")
_DECLARATION = re.compile(r"([a-z-]+):([^;]+)")
_FAMILIES = re.compile(r"font-family\s*:\s*([^;}]+)")
# The short form, such as `font: bold 12px/1.2 Arial`.
_WHOLE_FONT = re.compile(r"(?<![\w-])(font\s*:[^;}]*?\d(?:px|pt|em|%)(?:/\S+)?\s+([^;}]+))")
_NO_COLOUR = re.compile(r"none|currentcolor|inherit|context-\w+|url\(.*", re.IGNORECASE | re.DOTALL)
_INKSCAPES_PROFILE = re.compile(r"\s*icc-color\(.*\)")  # which follows the same colour in sRGB
_PAINT_ATTRIBUTES = "fill", "stroke", "stop-color", "flood-color", "color"
_ANY_FONT = "", "inherit", "sans-serif", "serif", "system-ui"
_DEEPEST_VARIABLES = 4
_MOST_USES = 2000  # at each depth, since variables that name each other could multiply without end


def rendered_svg(data: bytes, side: int, typesetter: Typesetter) -> Image.Image:
    """Return an SVG as a picture whose longer side has that many pixels."""
    try:
        root = etree.fromstring(
            data, etree.XMLParser(resolve_entities="internal", huge_tree=True)
        )  # for pictures
        _rewrite_css(root, lambda css: _FOR_BROWSERS.sub("", _COMMENT.sub("", css)))
        _refuse_links(root)
        _rewrite_css(root, partial(_without_variables, _variables(root)))
        _rewrite_css(root, partial(_PAINT.sub, lambda paint: paint[1] + _in_srgb(paint[2].strip())))
        _settle_fonts(root, typesetter)
        return typesetter.image("drawing", {"svg": etree.tostring(root, encoding="unicode"), "side": side})
    except (etree.XMLSyntaxError, TypesettingError) as error:
        raise BadInputError(tr("is not a valid SVG ({error:.100})", error=str(error))) from None


def _rewrite_css(root: Element, change: Callable[[str], str], elements: list[Element] | None = None) -> None:
    """Change the style sheets, and the styles of some elements or of all. An attribute counts as CSS too."""
    for sheet in root.iter("{*}style"):
        sheet.text = change(sheet.text or "")
    for element in root.iter("{*}*") if elements is None else elements:
        if "style" in element.attrib:
            element.set("style", change(element.get("style")))
        is_animation = "attributeName" in element.attrib  # whose `fill` is no colour
        for key in (*_PAINT_ATTRIBUTES, "font-family"):
            if element.get(key, "").strip() and not is_animation:
                for name, value in _DECLARATION.findall(change(f"{key}:{element.get(key)}")):
                    element.set(name, value)


def _all_css(root: Element) -> str:
    sheets = [sheet.text or "" for sheet in root.iter("{*}style")]
    return ";".join([*sheets, *root.xpath("//@style")])


def _refuse_links(root: Element) -> None:
    """Refuse whatever would be drawn from another file. A link that one clicks draws nothing."""
    links = [note.get("href") or "" for note in root.xpath("/processing-instruction('xml-stylesheet')")]
    links += _LINK_IN_CSS.findall(_all_css(root))
    for element in root.iter("{*}*"):
        for key, value in element.attrib.items():
            if etree.QName(key).localname in ("href", "src") and etree.QName(element).localname != "a":
                element.set(key, value.replace("data:img/", "data:image/"))  # as Photoshop writes it
                links.append(element.get(key))
            else:
                links += _LINK_IN_CSS.findall(value)
    for link in links:
        if not _WITHIN_ITSELF.match(link.strip()):
            raise BadInputError(
                tr("points at {link!r:.80}, outside itself; embed that, or remove it", link=link)
            )


def _variables(root: Element) -> dict[str, set[str]]:
    values = defaultdict(set)
    for name, value in _VARIABLE.findall(_all_css(root)):
        values[name].add(value.strip())
    return values


def _without_variables(variables: dict[str, set[str]], css: str) -> str:
    """Fill in each variable that has one value throughout. A colour that keeps one is refused later."""

    def value_of(use: re.Match[str]) -> str:
        values = variables.get(use[1]) or {use[2] or use[0]}
        return next(iter(values)) if len(values) == 1 else use[0]

    for _ in range(_DEEPEST_VARIABLES):
        css = _USE_OF_VARIABLE.sub(value_of, css, count=_MOST_USES)
    return css


def _in_srgb(paint: str) -> str:
    from coloraide import Color  # slow to import

    if _NO_COLOUR.fullmatch(paint):
        return paint
    try:
        return Color(_INKSCAPES_PROFILE.sub("", paint)).convert("srgb").to_string(hex=True)
    except ValueError:
        raise BadInputError(
            tr("has the colour {colour!r:.80}, which cannot be read; give it as #RRGGBB", colour=paint)
        ) from None


def _settle_fonts(root: Element, typesetter: Typesetter) -> None:
    """Name the font of live text as the typesetter knows it. Text that it cannot set is refused."""
    for frame in root.iter("{*}flowRoot", "{*}foreignObject"):
        if words := _words_in(frame):
            raise BadInputError(
                tr("has the words {words!r:.40} in a text frame; convert them to outlines", words=words)
            )
    texts = [text for text in root.iter("{*}text") if _words_in(text)]
    if not texts:
        return
    if lacking := typesetter.lacking(" ".join(map(_words_in, texts))):
        raise BadInputError(tr("no font has {characters}", characters=" ".join(lacking)))
    around = dict.fromkeys(part for text in texts for part in (*text.iterancestors(), *text.iter("{*}*")))
    _rewrite_css(root, partial(_WHOLE_FONT.sub, r"\1;font-family:\2"), list(around))
    _rewrite_css(root, partial(_FAMILIES.sub, lambda named: _font_css(named[1], typesetter)), list(around))
    root.set("font-family", root.get("font-family") or typesetter.families[0])


def _font_css(families: str, typesetter: Typesetter) -> str:
    """Return the declarations for the first of a list of fonts. The others are only stand-ins for it."""
    name = families.split(",")[0].strip().strip("'\"")
    is_any = name.lower() in _ANY_FONT
    face = Face(typesetter.families[0], None, False) if is_any else face_named(name, typesetter.fonts)
    if not face:
        raise BadInputError(
            tr(
                "has live text in the font {font!r:.60}; install that, or convert the text to outlines",
                font=name,
            )
        )
    weight = f";font-weight:{face.weight}" if face.weight else ""
    slant = ";font-style:italic" if face.is_italic else ""
    return f"font-family:'{face.family}'{weight}{slant}"


def _words_in(element: Element) -> str:
    return " ".join("".join(element.itertext()).split())
