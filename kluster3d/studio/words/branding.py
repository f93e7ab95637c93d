"""A brand as the templates take it."""

from functools import lru_cache
from unicodedata import name as unicode_name

from PIL import Image

from kluster3d.files.brands import BrandKit
from kluster3d.look.logos import in_one_ink, plate_for
from kluster3d.model.display import CORD_COLOUR
from kluster3d.model.errors import BadInputError
from kluster3d.text import tr
from kluster3d.typesetter.compiler import Values

_OWN_WEIGHT = 600  # of headlines in our own font
_REGULAR = 400
_MOST_NAMED = 5


def brand_values(kit: BrandKit) -> Values:
    colours = kit.brand.colours
    return {
        "weight": kit.brand.font_weight or (_REGULAR if kit.font else _OWN_WEIGHT),
        "text": colours.text,
        "accent": colours.accent or colours.cord or CORD_COLOUR,
        "cord": colours.cord or CORD_COLOUR,
    }


@lru_cache(maxsize=8)
def logo_values(kit: BrandKit, ground: str, ink: str | None = None) -> Values | None:
    """Return the logo for that ground, in its own colours or in one ink."""
    if not kit.logo:
        return None
    logo = in_one_ink(kit.logo, ink) if ink else kit.logo
    plate = None if ink else plate_for(logo, ground)
    # Typst scales colour apart from alpha, so what is clear would leave a black fringe.
    behind = Image.new("RGB", logo.size, plate or ground)
    filled = Image.composite(logo.convert("RGB"), behind, logo.getchannel("A").point(lambda a: 255 * (a > 0)))
    filled.putalpha(logo.getchannel("A"))
    return {"file": kit.typesetter.file_of(filled), "aspect": logo.width / logo.height, "plate": plate}


def refuse_lacking(kit: BrandKit, name: str, text: str) -> None:
    """Raise an error that names the characters of a text which no font has."""
    if text.isascii() or not (lacking := kit.typesetter.lacking(text)):
        return
    named = [f"{c!r} (U+{ord(c):04X} {unicode_name(c, 'unnamed')})" for c in "".join(lacking)[:_MOST_NAMED]]
    problem = tr("no font has {characters}", characters=", ".join(named))
    raise BadInputError(
        tr("{name}: {lacking}; change the words, or the brand’s font", name=name, lacking=problem)
    )
