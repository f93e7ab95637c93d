"""A campaign as users write it: one brand's picture, in several sizes and languages.

Its names and defaults are the file's schema. To change one, add a migration at the end of this file.
"""

from typing import Literal, Self

from pydantic import Field, model_validator

from kluster3d.formats.brand import LanguageTag, Wording
from kluster3d.formats.scene import Section
from kluster3d.formats.shot import FileName, Side
from kluster3d.formats.toml_format import TomlFormat


class Translation(Wording):
    """A key that is left out keeps the brand's words."""

    language: LanguageTag


class Campaign(Section):
    format: Literal[1] = 1
    brand: FileName
    shot: Literal["pack", "lifestyle"] = "pack"
    seed: int = Field(0, ge=0, lt=2**63)
    file_type: Literal["png", "jpg", "webp"] = "png"
    sizes: tuple[tuple[Side, Side], ...] = Field(min_length=1, max_length=100)
    languages: tuple[Translation, ...] = Field((), max_length=100)  # by default, the brand's own words

    @model_validator(mode="after")
    def _each_once(self) -> Self:
        tags = [translation.language.lower() for translation in self.languages]
        sizes = [f"{width}x{height}" for width, height in self.sizes]
        for key, values in (("sizes", sizes), ("languages", tags)):
            if repeated := [value for value in values if values.count(value) > 1]:
                raise ValueError(f"{key} has {repeated[0]} twice")
        return self


CAMPAIGN = TomlFormat(Campaign, migrations={})
