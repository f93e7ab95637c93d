"""A photograph is read upright and at a size that will do. Nothing but its pixels is taken from the file."""

import io
import warnings
from pathlib import Path

from PIL import Image, ImageOps

from kluster3d.files.disk import errors_in_file, read_bytes
from kluster3d.model.errors import BadInputError
from kluster3d.text import tr

PHOTO_SUFFIXES = ".jpg", ".jpeg", ".png", ".webp"
_FORMATS = "JPEG", "PNG", "WEBP"
_MOST_MEGABYTES = 100
_MOST_PIXELS = 64_000_000
_KEPT_SIDE = 2000  # pixels


def read_photo(path: Path) -> Image.Image:
    data = read_bytes(path, _MOST_MEGABYTES)
    too_large = tr(
        "has more than {most_pixels} million pixels; save it smaller", most_pixels=_MOST_PIXELS // 10**6
    )
    with errors_in_file(path), warnings.catch_warnings(action="ignore"):
        try:
            with Image.open(io.BytesIO(data), formats=_FORMATS) as image:
                if image.width * image.height > _MOST_PIXELS:
                    raise BadInputError(too_large)
                image.thumbnail((_KEPT_SIDE, _KEPT_SIDE), Image.Resampling.LANCZOS, reducing_gap=1)
                return ImageOps.exif_transpose(image).convert("RGB")
        except Image.DecompressionBombError:
            raise BadInputError(too_large) from None
        except (OSError, SyntaxError, ValueError):
            raise BadInputError(tr("is damaged, or is no JPEG, PNG or WebP. Export a HEIC as JPEG")) from None
