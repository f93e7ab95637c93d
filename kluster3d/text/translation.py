"""Messages are translated by their English wording, from the catalogues in text/locales."""

import gettext
import io
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from math import isfinite
from pathlib import Path

from kluster3d.model.display import Language

LOCALES = Path(__file__).with_name("locales")

_language: Language = "en"


def use_language(language: Language) -> None:
    global _language
    _language = language


@contextmanager
def speaking(language: Language) -> Iterator[None]:
    before = _language
    use_language(language)
    try:
        yield
    finally:
        use_language(before)


def current_language() -> Language:
    return _language


def tr(message: str, **values: object) -> str:
    """Translate a message, and only then fill in its values, so that no name is read as a pattern."""
    return _catalogue(_language).gettext(message).format(**values)


def trn(one: str, many: str, count: int, **values: object) -> str:
    """Translate a message in the form that suits `count`, which is also one of its values."""
    return _catalogue(_language).ngettext(one, many, count).format(count=count, **values)


def decimal(value: float, places: int = 1) -> str:
    """Write a number with the current language's decimal sign."""
    digits = f"{value:.{places}f}"
    return digits if _language == "en" else digits.replace(".", ",")


@cache
def _catalogue(language: Language) -> gettext.NullTranslations:
    if language == "en":
        return gettext.NullTranslations()
    from babel.messages import mofile, pofile  # slow to import, and English does without

    compiled = io.BytesIO()
    with (LOCALES / f"{language}.po").open("rb") as source:
        mofile.write_mo(compiled, pofile.read_po(source))
    compiled.seek(0)
    return gettext.GNUTranslations(compiled)


def number_in(text: str) -> float | None:
    """Return a number as a player types it in any of our languages, or None if it is none."""
    try:
        number = float(text.replace(",", ".").replace("−", "-"))
    except ValueError:
        return None
    return number if isfinite(number) else None
