"""Translations. The English wording is the key; the catalogues are in locales/."""

import gettext
import io
import locale
import os
import plistlib
import sys
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import get_args

from kluster3d.model.display import Language

LANGUAGE_NAMES: dict[Language, str] = {"en": "English", "da": "Dansk", "fr": "Français", "nl": "Nederlands"}
LOCALES = Path(__file__).with_name("locales")

_language: Language = "en"


def use_language(language: Language) -> None:
    global _language
    _language = language


def current_language() -> Language:
    return _language


def tr(message: str, **values: object) -> str:
    """The values go in after translating, so that a player's name is never read as a pattern."""
    return _catalogue(_language).gettext(message).format(**values)


def trn(one: str, many: str, count: int, **values: object) -> str:
    return _catalogue(_language).ngettext(one, many, count).format(count=count, **values)


def decimal(value: float, places: int = 1) -> str:
    digits = f"{value:.{places}f}"
    return digits if _language == "en" else digits.replace(".", ",")


def system_language() -> Language:
    """The first of the user's languages that we have, or else English."""
    ours: tuple[Language, ...] = get_args(Language)
    return next(
        (language for name in _preferred() for language in ours if name[:2].lower() == language), "en"
    )


def _preferred() -> list[str]:
    for variable in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        if value := os.environ.get(variable):
            return value.split(":")
    if sys.platform == "win32":
        from ctypes import windll

        return [locale.windows_locale.get(windll.kernel32.GetUserDefaultUILanguage(), "")]
    with suppress(OSError, ValueError, KeyError, RuntimeError):  # macOS sets no variable outside a terminal
        preferences = (Path.home() / "Library/Preferences/.GlobalPreferences.plist").read_bytes()
        return list(plistlib.loads(preferences)["AppleLanguages"])
    return [locale.getlocale()[0] or ""]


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
