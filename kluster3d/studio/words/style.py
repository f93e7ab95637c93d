"""A brand as it is applied: its typeface, colours that read, and its logo at any size."""

from functools import cache
from pathlib import Path
from unicodedata import name as unicode_name

import font_source_sans_pro
import numpy as np
from PIL import Image, ImageOps

from kluster3d.files.brands import BrandKit
from kluster3d.model.display import CORD_COLOUR
from kluster3d.studio.words.blocks import lettered
from kluster3d.studio.words.painting import best_ink, contrast, contrasts, on_plate
from kluster3d.studio.words.shaping import Typeface
from kluster3d.text import tr

LEAST_CONTRAST = 4.5
_LOGO_CONTRAST = 1.8
_LOGO_SHARE_SEEN = 0.5


class Style:
    def __init__(self, kit: BrandKit) -> None:
        self.kit = kit
        self.brand = kit.brand
        colours = kit.brand.colours
        self.face = Typeface(kit.font) if kit.font else _own_face()
        self.accent = colours.accent or colours.cord or CORD_COLOUR

    @property
    def has_copy(self) -> bool:
        return bool(self.brand.headline or self.brand.price or self.kit.logo)

    def ink(self, background: str) -> str:
        wanted = self.brand.colours.text
        return wanted if wanted and contrast(wanted, background) >= LEAST_CONTRAST else best_ink(background)

    def lacking(self, text: str) -> str | None:
        """Names the characters that the font cannot draw."""
        named = [f"{c!r} (U+{ord(c):04X} {unicode_name(c, 'unnamed')})" for c in self.face.missing(text)]
        font = self.brand.font or "Source Sans"
        characters = ", ".join(named[:5]) + "…" * (len(named) > 5)
        return tr("the font {font} has no {characters}", font=font, characters=characters) if named else None

    def logo(self, width: float, height: float, background: str | None) -> list[Image.Image]:
        """None or one, within that size. It gets a plate where it would be lost on the background."""
        if not (logo := self.kit.logo):
            return []
        sample = np.asarray(ImageOps.contain(logo, (96, 96))).reshape(-1, 4)
        seen = contrasts(sample[:, :3], background) > _LOGO_CONTRAST if background else np.ones(len(sample))
        margin = (
            0.16
            * min(width, height)
            * (seen @ sample[:, 3].astype(float) < _LOGO_SHARE_SEEN * sample[:, 3].sum())
        )
        scale = min((width - 2 * margin) / logo.width, (height - 2 * margin) / logo.height)
        sized = logo.resize([max(1, round(side * scale)) for side in logo.size], Image.Resampling.LANCZOS)
        return [
            on_plate(sized, best_ink(background), margin, margin, margin) if background and margin else sized
        ]

    def text(
        self, text: str, background: str, size: float, width: float, height: float, left: bool = False
    ) -> list[Image.Image]:
        """None or one."""
        ink = self.ink(background)
        return (
            [lettered(self.face, text, ink, size, width, height, "start" if left else "middle")]
            if text
            else []
        )

    def price(self, size: float, width: float, height: float) -> list[Image.Image]:
        """None or one, on the accent."""
        words = self.text(self.brand.price, self.accent, size, width - 1.2 * size, height - 0.5 * size)
        return [on_plate(layer, self.accent, 0.6 * size, 0.25 * size, 0.8 * size) for layer in words]


@cache
def _own_face() -> Typeface:
    return Typeface(Path(font_source_sans_pro.SourceSansProSemibold).read_bytes())
