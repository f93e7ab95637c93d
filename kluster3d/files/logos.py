"""A user's logo is a PNG, a JPEG, or an SVG that holds all that it needs."""

import io
import re
import warnings
from pathlib import Path
from xml.etree import ElementTree

import resvg_py
from PIL import Image, ImageOps

from kluster3d.files.disk import errors_in_file, read_bytes
from kluster3d.model.errors import BadInputError
from kluster3d.text import tr

_MOST_MEGABYTES = 20
_MOST_PIXELS = 40_000_000
_KEPT_SIDE = 3000  # pixels
_DEEP_GREYS_A_GREY = 257  # 65,535 / 255, from 16 bits to 8
_WITHIN_ITSELF = re.compile(r"#|data:(image/(png|jpe?g|gif|webp)|font/|application/(x-)?font)", re.IGNORECASE)
_IN_STYLE = re.compile(r"""(?:url\(|@import\s*(?=["']))\s*["']?\s*([^"')]*)""", re.IGNORECASE)
_LINKED_STYLE = re.compile(rb"""<\?xml-stylesheet[^>]*href\s*=\s*["']([^"']*)""")


def read_logo(path: Path) -> Image.Image:
    """Return a logo with an alpha channel, trimmed to what shows."""
    data = read_bytes(path, _MOST_MEGABYTES)
    with errors_in_file(path):
        logo = _picture(_rendered(data) if path.suffix.lower() == ".svg" else data)
        if not (shown := logo.getchannel("A").getbbox()):
            raise BadInputError(tr("shows nothing"))
    logo = logo.crop(shown)
    logo.thumbnail((_KEPT_SIDE, _KEPT_SIDE), Image.Resampling.LANCZOS)
    return logo


def _picture(data: bytes) -> Image.Image:
    too_large = BadInputError(
        tr("has more than {most_pixels} million pixels; save it smaller", most_pixels=_MOST_PIXELS // 10**6)
    )
    try:
        with (
            warnings.catch_warnings(action="ignore"),
            Image.open(io.BytesIO(data), formats=("PNG", "JPEG")) as image,
        ):
            if image.width * image.height > _MOST_PIXELS:
                raise too_large
            shallow = image.point(lambda grey: grey / _DEEP_GREYS_A_GREY) if image.mode == "I;16" else image
            return ImageOps.exif_transpose(shallow).convert("RGBA")
    except Image.DecompressionBombError:
        raise too_large from None
    except (OSError, SyntaxError, ValueError):
        raise BadInputError(tr("is damaged, or is no PNG, JPEG or SVG")) from None


def _rendered(svg: bytes) -> bytes:
    """Check an SVG, and return it as a PNG. The renderer is given the very tree that was checked."""
    try:
        root = ElementTree.fromstring(svg)
        _refuse_links([link.decode(errors="replace") for link in _LINKED_STYLE.findall(svg)], root)
        texts = ("".join(element.itertext()) for element in root.iter() if _name(element.tag) == "text")
        if any(text.strip() for text in texts):
            raise BadInputError(
                tr("has live text, which needs a font from elsewhere; convert it to outlines")
            )
        text = ElementTree.tostring(root, "unicode")
        return bytes(
            resvg_py.svg_to_bytes(text, width=_KEPT_SIDE, height=_KEPT_SIDE, dpi=96, skip_system_fonts=True)
        )
    except (ElementTree.ParseError, ValueError, LookupError, RecursionError) as error:
        raise BadInputError(tr("is not a valid SVG ({error:.100})", error=str(error))) from None


def _refuse_links(links: list[str], root: ElementTree.Element) -> None:
    for element in root.iter():
        links += [value for key, value in element.attrib.items() if _name(key) in ("href", "src")]
        styles = list(element.attrib.values())
        if _name(element.tag) == "style":
            styles.append(element.text or "")
        links += [link for style in styles for link in _IN_STYLE.findall(style)]
    for link in links:
        if not _WITHIN_ITSELF.match(link.strip()):
            raise BadInputError(
                tr("points at {link!r:.80}, outside itself; embed that, or remove it", link=link)
            )


def _name(qualified: str) -> str:
    return qualified.rpartition("}")[2]
