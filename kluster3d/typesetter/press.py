"""Makes a PDF ready for a print shop: it marks the bleed, and separates the colours by their profile."""

import io
import zlib
from collections.abc import Iterable, Iterator
from typing import Any

from PIL import Image, ImageCms
from pypdf import PdfWriter
from pypdf.generic import (
    ArrayObject,
    ContentStream,
    DictionaryObject,
    FloatObject,
    NameObject,
    NumberObject,
    RectangleObject,
    StreamObject,
    TextStringObject,
)

# pikepdf would not do: its `Buffer` and Panda3D's are one symbol to the linker, and the process crashes.

_POINTS_A_MM = 72 / 25.4
_NEAR_BLACK = 32  # of 255, in each channel
_NEUTRAL = 6  # the most by which the channels of a grey differ
_BLACK_INK_ALONE = (0.0, 0.0, 0.0, 1.0)
_FILLS = (b"scn", b"sc", b"rg", b"g")  # PDF's operators, whose capitals are for strokes
_INTENT = ImageCms.Intent.RELATIVE_COLORIMETRIC  # This and the next are what design programs default to.
_FLAGS = ImageCms.Flags.BLACKPOINTCOMPENSATION
_CMYK = NameObject("/DeviceCMYK")


def for_press(document: bytes, bleed_mm: float, profile: bytes | None) -> bytes:
    """Return a PDF of Typst's with its boxes set, and in CMYK if there is a profile."""
    pdf = PdfWriter(clone_from=io.BytesIO(document))
    pdf.pdf_header = "%PDF-1.7"  # as Typst wrote it
    bleed = bleed_mm * _POINTS_A_MM
    for page in pdf.pages:
        trim = page.trimbox
        page.trimbox = trim
        page.bleedbox = RectangleObject(
            (trim.left - bleed, trim.bottom - bleed, trim.right + bleed, trim.top + bleed)
        )
    if profile:
        # Pictures and flat colours go through one transform, so a backdrop meets the page with no seam.
        transform = _separation(profile)
        done: set[int] = set()
        for page in pdf.pages:
            _separate_drawing(page, page["/Contents"], transform, done)
        pdf.root_object[NameObject("/OutputIntents")] = ArrayObject([_output_intent(pdf, profile)])
    finished = io.BytesIO()
    pdf.write(finished)
    return finished.getvalue()


def as_printed(colours: Iterable[str], profile: bytes) -> dict[str, str]:
    """Return how each colour, given as #RRGGBB, looks once that press has printed it."""
    proof = ImageCms.buildTransform(
        io.BytesIO(profile), ImageCms.createProfile("sRGB"), "CMYK", "RGB", _INTENT, _FLAGS
    )
    separation = _separation(profile)
    patches = {colour: separation.apply(Image.new("RGB", (1, 1), colour)) for colour in colours}
    return {colour: f"#{proof.apply(patch).tobytes().hex()}" for colour, patch in patches.items()}


def _separation(profile: bytes) -> ImageCms.ImageCmsTransform:
    return ImageCms.buildTransform(
        ImageCms.createProfile("sRGB"), io.BytesIO(profile), "RGB", "CMYK", _INTENT, _FLAGS
    )


def _output_intent(pdf: PdfWriter, profile: bytes) -> DictionaryObject:
    stream = StreamObject()
    stream[NameObject("/N")] = NumberObject(4)
    _store(stream, profile)
    name = TextStringObject(ImageCms.getProfileDescription(io.BytesIO(profile)).strip())
    entries = {
        "/Type": NameObject("/OutputIntent"),
        "/S": NameObject("/GTS_PDFX"),
        "/OutputConditionIdentifier": name,
        "/Info": name,
        "/DestOutputProfile": pdf._add_object(stream),  # pypdf has no public way to add a stream
    }
    return DictionaryObject({NameObject(key): value for key, value in entries.items()})


def _separate_drawing(
    owner: Any, drawing: Any, transform: ImageCms.ImageCmsTransform, done: set[int]
) -> None:
    """Separate the drawing of a page, a form or a glyph, and all that it uses. `done` holds what has been."""
    if id(drawing) in done:
        return
    done.add(id(drawing))
    if drawing.get("/Subtype") == "/Image":
        _separate_picture(drawing, transform)
        return
    steps = ContentStream(drawing, None)
    steps.operations = list(_in_inks(steps.operations, transform))
    _store(drawing, steps.get_data())
    if "/Group" in owner:
        owner["/Group"][NameObject("/CS")] = _CMYK
    resources = owner["/Resources"] if "/Resources" in owner else {}  # noqa: SIM401 (`get` follows no reference)
    resources.pop("/ColorSpace", None)
    for thing in _members(resources, "/XObject"):
        _separate_drawing(thing, thing, transform, done)
    for font in _members(resources, "/Font"):
        for glyph in _members(font, "/CharProcs"):  # as coloured emoji are set
            _separate_drawing(font, glyph, transform, done)


def _members(owner: Any, key: str) -> list[Any]:
    return [member.get_object() for member in owner[key].values()] if key in owner else []


def _separate_picture(stream: Any, transform: ImageCms.ImageCmsTransform) -> None:
    size = int(stream["/Width"]), int(stream["/Height"])
    values = zlib.decompress(stream._data)  # pypdf's own reading stops at a size that a poster passes
    picture = Image.frombytes("L" if len(values) == size[0] * size[1] else "RGB", size, values)
    _store(stream, transform.apply(picture.convert("RGB")).tobytes())
    stream[NameObject("/ColorSpace")] = _CMYK


def _store(stream: StreamObject, content: bytes) -> None:
    stream[NameObject("/Filter")] = NameObject("/FlateDecode")
    StreamObject.set_data(stream, zlib.compress(content))


def _in_inks(steps: list[Any], transform: ImageCms.ImageCmsTransform) -> Iterator[Any]:
    for operands, operator in steps:
        if operator.lower() in _FILLS and not isinstance(operands[-1], NameObject):  # A name is a gradient's.
            channels = [round(float(value) * 255) for value in operands]
            inks = _inks_of(channels * 3 if len(channels) == 1 else channels, transform)
            yield list(map(FloatObject, inks)), b"k" if operator in _FILLS else b"K"
        elif operator.lower() != b"cs" or operands[0] == "/Pattern":
            yield operands, operator


def _inks_of(colour: list[int], transform: ImageCms.ImageCmsTransform) -> tuple[float, ...]:
    """Small black type and a QR code would blur if they were built up from four inks."""
    if max(colour) < _NEAR_BLACK and max(colour) - min(colour) < _NEUTRAL:
        return _BLACK_INK_ALONE
    inks = transform.apply(Image.frombytes("RGB", (1, 1), bytes(colour))).tobytes()
    return tuple(round(ink / 255, 4) for ink in inks)
