"""A brand file is read together with the logo and the font that it names."""

from dataclasses import dataclass
from pathlib import Path

from PIL import Image

from kluster3d.files.disk import errors_in_file, read_text
from kluster3d.files.fonts import read_font
from kluster3d.files.logos import read_logo
from kluster3d.files.shots import named_in
from kluster3d.files.toml_models import parse
from kluster3d.formats.brand import BRAND, Brand

_LARGEST_MB = 1


@dataclass(frozen=True, eq=False)
class BrandKit:
    brand: Brand
    logo: Image.Image | None = None
    font: bytes | None = None
    path: Path | None = None  # None for the plain look, which has no file


def read_brand(path: Path) -> BrandKit:
    with errors_in_file(path):
        brand = parse(read_text(path, _LARGEST_MB), BRAND)
        font = read_font(named_in(path, brand.font.strip())) if brand.font else None
        logo = read_logo(named_in(path, brand.logo.strip())) if brand.logo else None
    return BrandKit(brand, logo, font, path)
