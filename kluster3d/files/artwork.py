"""A user's logos and artwork are read in their true colours, as sRGB with straight alpha."""

import io
import warnings
from pathlib import Path

from PIL import Image, ImageCms, ImageOps

from kluster3d.files.disk import errors_in_file, read_bytes
from kluster3d.files.svg import rendered_svg
from kluster3d.model.errors import BadInputError
from kluster3d.text import tr
from kluster3d.typesetter.compiler import Typesetter

_FORMATS = "PNG", "JPEG", "TIFF", "WEBP"
_DESIGNERS_OWN = ".pdf", ".ai", ".eps", ".psd"
_MOST_MEGABYTES = 50
_MOST_PIXELS = 40_000_000
_KEPT_SIDE = 3000  # pixels, which is 250 dpi for a logo on A0
_DEEP_GREYS_A_GREY = 257  # 65,535 / 255, from 16 bits to 8


def read_artwork(path: Path, typesetter: Typesetter) -> Image.Image:
    """Return a picture. The typesetter draws an SVG, and has the fonts for its text."""
    data = read_bytes(path, _MOST_MEGABYTES)
    with errors_in_file(path):
        if path.suffix.lower() in _DESIGNERS_OWN:
            raise BadInputError(tr("is of a kind that cannot be used; export it as SVG, PNG or TIFF"))
        is_svg = path.suffix.lower() == ".svg"
        picture = rendered_svg(data, _KEPT_SIDE, typesetter) if is_svg else _picture(data)
        if not picture.getchannel("A").getbbox():
            raise BadInputError(tr("shows nothing"))
    picture.thumbnail((_KEPT_SIDE, _KEPT_SIDE), Image.Resampling.LANCZOS)
    return picture


def read_press_profile(path: Path) -> bytes:
    data = read_bytes(path, _MOST_MEGABYTES)
    try:
        ImageCms.buildTransform(ImageCms.createProfile("sRGB"), io.BytesIO(data), "RGB", "CMYK")
    except (OSError, ImageCms.PyCMSError):
        raise BadInputError(f"{path}: is no ICC profile for CMYK; ask the print shop for theirs") from None
    return data


def _picture(data: bytes) -> Image.Image:
    too_large = BadInputError(
        tr("has more than {most_pixels} million pixels; save it smaller", most_pixels=_MOST_PIXELS // 10**6)
    )
    try:
        with (
            warnings.catch_warnings(action="ignore"),
            Image.open(io.BytesIO(data), formats=_FORMATS) as image,
        ):
            if image.width * image.height > _MOST_PIXELS:
                raise too_large
            return _in_srgb(ImageOps.exif_transpose(image))
    except Image.DecompressionBombError:
        raise too_large from None
    except ImageCms.PyCMSError:
        raise BadInputError(tr("has a colour profile that does not fit it; save it as sRGB")) from None
    except BadInputError:
        raise
    except (OSError, SyntaxError, ValueError):
        raise BadInputError(tr("is damaged, or is no PNG, JPEG, TIFF, WebP or SVG")) from None


def _in_srgb(image: Image.Image) -> Image.Image:
    profile = image.info.get("icc_profile")
    if image.mode == "CMYK" and not profile:
        raise BadInputError(tr("is CMYK with no profile, so its colours are unknown; embed one, or use sRGB"))
    if image.mode == "I;16":
        image = image.point(lambda grey: grey / _DEEP_GREYS_A_GREY).convert("L")
    picture = image.convert("RGBA")
    if not profile:
        return picture
    mode = "CMYK" if image.mode == "CMYK" else Image.getmodebase(image.mode).replace("P", "RGB")
    # Black that is printed is never quite black, but whoever drew it meant it to be.
    true_colours = ImageCms.buildTransform(
        io.BytesIO(profile),
        ImageCms.createProfile("sRGB"),
        mode,
        "RGB",
        ImageCms.Intent.RELATIVE_COLORIMETRIC,
        flags=ImageCms.Flags.BLACKPOINTCOMPENSATION,
    ).apply(image.convert(mode))
    true_colours.putalpha(picture.getchannel("A"))
    return true_colours
