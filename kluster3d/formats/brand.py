"""A brand as users write it.

Its names and defaults are the file's schema. To change one, add a migration at the end of this file.
"""

from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from kluster3d.formats.scene import Section
from kluster3d.formats.shot import FileName, HexColour, Words, tidy_lines
from kluster3d.formats.toml_format import TomlFormat
from kluster3d.formats.versions import only_adds_keys

BoxSide = Literal["front", "back", "left", "right", "top"]
BoxLength = Annotated[float, Field(ge=15, le=400)]
LanguageTag = Annotated[str, Field(pattern=r"^[a-z]{2,3}(-[A-Za-z0-9]{2,8})*$")]  # such as "nl" or "pt-BR"


class Wording(Section):
    """What a poster or a banner says, in one language."""

    language: LanguageTag | None = None  # by which a long word is hyphenated
    headline: Words = ""
    subhead: Words = ""
    price: Words = ""
    legal: Annotated[str, Field(max_length=600), AfterValidator(tidy_lines)] = ""
    age: Annotated[str, Field(max_length=5), AfterValidator(tidy_lines)] = ""  # on a badge, such as "14+"
    qr: Words = ""  # what the QR code holds


class Colours(Section):
    background: HexColour = "#FFFFFF"
    text: HexColour | None = None  # by default, whichever of dark and white reads better
    accent: HexColour | None = None  # of the price line and the arrows; by default, the cord's
    cord: HexColour | None = None


class PouchPrint(Section):
    text: Words = ""
    logo: bool = True
    ink: HexColour | None = None  # one for all; by default, the logo keeps its own colours
    colour: HexColour | None = None  # of the cloth; by default, undyed


class BoxPrint(Section):
    title: Words = "Kluster"
    text: Words = ""
    logo: bool = True
    colour: HexColour | None = None  # by default the background, or the rim of the artwork
    size_mm: tuple[BoxLength, BoxLength, BoxLength] = (104, 44, 128)  # width, depth and height
    front: FileName | None = None
    back: FileName | None = None
    left: FileName | None = None
    right: FileName | None = None
    top: FileName | None = None


class BookletPrint(Section):
    cover: FileName | None = None


class Brand(Wording):
    format: Literal[2] = 2
    logo: FileName | None = None
    font: FileName | None = None
    font_weight: int | None = Field(None, ge=100, le=1000)  # of headlines, in a variable font or our own
    cord_mm: float = Field(900, ge=500, le=1600)  # the length of the cord in the box
    colours: Colours = Colours.model_construct()
    pouch: PouchPrint = PouchPrint.model_construct()
    booklet: BookletPrint = BookletPrint.model_construct()
    box: BoxPrint | None = None


BRAND = TomlFormat(Brand, migrations={1: only_adds_keys})
