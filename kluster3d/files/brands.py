"""A brand file is read together with the logo, the font and the artwork that it names."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import get_args

from PIL import Image

from kluster3d.files.artwork import read_artwork
from kluster3d.files.disk import errors_in_file, read_text
from kluster3d.files.fonts import read_font
from kluster3d.files.shots import named_in
from kluster3d.files.toml_models import parse
from kluster3d.formats.brand import BRAND, BoxSide, Brand
from kluster3d.formats.campaign import CAMPAIGN, Campaign
from kluster3d.typesetter.compiler import Typesetter, own_typesetter

_LARGEST_MB = 1


@dataclass(frozen=True, eq=False)
class BrandKit:
    brand: Brand
    path: Path | None = None  # None for the plain look, which has no file
    font: bytes | None = None
    pictures: Mapping[str, Image.Image] = field(default_factory=dict)  # by their keys, such as "box.front"

    @property
    def logo(self) -> Image.Image | None:
        return self.pictures.get("logo")

    @cached_property
    def typesetter(self) -> Typesetter:
        return Typesetter(self.font) if self.font else own_typesetter()


def read_brand(path: Path) -> BrandKit:
    with errors_in_file(path):
        brand = parse(read_text(path, _LARGEST_MB), BRAND)
        files = files_of(brand, path)
        font = read_font(files.pop("font"), brand.font_weight) if brand.font else None
        pictures: dict[str, Image.Image] = {}
        kit = BrandKit(brand, path, font, pictures)
        for key, file in files.items():
            picture = read_artwork(file, kit.typesetter)
            pictures[key] = picture.crop(picture.getchannel("A").getbbox()) if key == "logo" else picture
    return kit


def files_of(brand: Brand, path: Path) -> dict[str, Path]:
    """Return the files that the brand at that path names, by their keys."""
    names = {"font": brand.font, "logo": brand.logo, "booklet.cover": brand.booklet.cover}
    names |= {f"box.{side}": getattr(brand.box, side) for side in get_args(BoxSide) if brand.box}
    return {key: named_in(path, name.strip()) for key, name in names.items() if name}


def read_campaign(path: Path) -> tuple[Campaign, BrandKit]:
    with errors_in_file(path):
        campaign = parse(read_text(path, _LARGEST_MB), CAMPAIGN)
    return campaign, read_brand(named_in(path, campaign.brand.strip()))
