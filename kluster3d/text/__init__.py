"""This package holds what the program says, in each of its languages."""

import locale
import os
import plistlib
import sys
from contextlib import suppress
from pathlib import Path

from kluster3d.model.display import Language
from kluster3d.text.translation import (
    LOCALES,
    current_language,
    decimal,
    number_in,
    speaking,
    tr,
    trn,
    use_language,
)

__all__ = [
    "LANGUAGE_NAMES",
    "LOCALES",
    "current_language",
    "decimal",
    "number_in",
    "speaking",
    "system_language",
    "tr",
    "trn",
    "use_language",
]

LANGUAGE_NAMES: dict[Language, str] = {"en": "English", "da": "Dansk", "fr": "Français", "nl": "Nederlands"}


def system_language() -> Language:
    """Return the first of the user's languages that we have, or else English."""
    for name in _preferred():
        for language in LANGUAGE_NAMES:
            if name[:2].lower() == language:
                return language
    return "en"


def _preferred() -> list[str]:
    """Return the names of the user's languages, the most wanted first."""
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
