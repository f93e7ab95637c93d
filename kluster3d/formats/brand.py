"""A brand as users write it.

Its names and defaults are the file's schema. To change one, add a migration in formats/brand.py.
"""

from typing import Literal

from kluster3d.formats.scene import Section
from kluster3d.formats.shot import FileName, HexColour, Words
from kluster3d.formats.toml_format import TomlFormat


class Colours(Section):
    background: HexColour = "#FFFFFF"
    text: HexColour | None = None  # by default, whichever of dark and white reads better
    accent: HexColour | None = None  # of the price line and the arrows; by default, the cord's
    cord: HexColour | None = None


class PouchPrint(Section):
    text: Words = ""
    logo: bool = True
    ink: HexColour | None = None  # one for all; by default, the logo keeps its own colours


class BoxPrint(Section):
    title: Words = "Kluster"
    text: Words = ""
    logo: bool = True
    colour: HexColour | None = None  # by default, the background


class Brand(Section):
    format: Literal[1] = 1
    logo: FileName | None = None
    font: FileName | None = None
    headline: Words = ""
    price: Words = ""
    colours: Colours = Colours.model_construct()
    pouch: PouchPrint = PouchPrint.model_construct()
    box: BoxPrint | None = None


BRAND = TomlFormat(Brand, migrations={})
