"""Writes pictures, which are tagged sRGB, and pages."""

import io
import zlib
from pathlib import Path
from typing import BinaryIO

import numpy as np
import png
from PIL import Image, ImageCms
from PIL.PngImagePlugin import PngInfo

from kluster3d.files.disk import atomic_writer, write_atomically
from kluster3d.files.seals import sealed
from kluster3d.render.tone_mapping import Pixels
from kluster3d.studio.words.page import Page

_SRGB_CHUNK = b"sRGB", b"\0"


def save_page(page: Page, photographs: list[Pixels], path: Path, in_series: bool) -> None:
    if page.request.suffix == ".pdf":
        document = page.pdf(photographs)
        write_atomically(path, sealed(document, ".pdf") if in_series else document)
        return
    pixels = page.pixels(photographs)
    if page.request.shot.output.crop:
        pixels = _cropped(pixels)
    save_image(pixels, path, page.request.dpi, in_series)


def save_image(pixels: Pixels, path: Path, dpi: float | None = None, in_series: bool = False) -> None:
    """Write a picture. One that is `in_series` gets a seal, so that the next series may replace it."""
    with atomic_writer(path) as file:
        if in_series:
            buffer = io.BytesIO()
            _encode(pixels, buffer, path.suffix, dpi)
            file.write(sealed(buffer.getvalue(), path.suffix))
        else:
            _encode(pixels, file, path.suffix, dpi)


def _encode(pixels: Pixels, file: BinaryIO, suffix: str, dpi: float | None) -> None:
    density = {"dpi": (dpi, dpi)} if dpi else {}
    if pixels.dtype == np.uint16:
        _write_deep_png(pixels, file, dpi)
    elif suffix.lower() == ".png":
        tags = PngInfo()
        tags.add(*_SRGB_CHUNK)
        # On a photograph, runs alone pack within 2 % of the usual search, in a fifth of its time.
        Image.fromarray(pixels).save(file, "PNG", pnginfo=tags, compress_type=zlib.Z_RLE, **density)
    else:
        profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
        kind = "WEBP" if suffix.lower() == ".webp" else "JPEG"
        Image.fromarray(pixels).save(file, kind, quality=92, subsampling=0, icc_profile=profile, **density)


def _cropped(pixels: Pixels) -> Pixels:
    """To all that is not wholly transparent, with a pixel to spare."""
    rows, columns = (np.flatnonzero(pixels[..., 3].any(axis=axis)) for axis in (1, 0))
    if not len(rows):
        return pixels
    return pixels[max(0, rows[0] - 1) : rows[-1] + 2, max(0, columns[0] - 1) : columns[-1] + 2]


def _write_deep_png(pixels: Pixels, file: BinaryIO, dpi: float | None) -> None:
    """Pillow has no 16-bit colour."""
    height, width, channels = pixels.shape
    writer = png.Writer(width, height, greyscale=False, alpha=channels == 4, bitdepth=16, compression=3)
    if dpi:
        writer.x_pixels_per_unit = writer.y_pixels_per_unit = round(dpi / 0.0254)
        writer.unit_is_meter = True
    preamble = writer.write_preamble
    writer.write_preamble = lambda out: (preamble(out), png.write_chunk(out, *_SRGB_CHUNK))
    writer.write_packed(file, (row.astype(">u2").tobytes() for row in pixels))
