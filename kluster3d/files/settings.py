"""These functions read and change the user's settings."""

import secrets

from kluster3d.files.folders import settings_file
from kluster3d.files.kept_file import KeptFile
from kluster3d.formats.scene import CordSection, GameSection, Scene, SetSection
from kluster3d.formats.settings import SETTINGS, Settings
from kluster3d.model.levels import USUAL_DIFFICULTY
from kluster3d.rules.difficulty import PRESETS

__all__ = ["Settings", "fresh_scene", "kept_settings", "load_settings", "store_settings", "traced_set"]

_LARGEST_MB = 1


def kept_settings() -> KeptFile[Settings]:
    return KeptFile(settings_file(), SETTINGS, _LARGEST_MB)


def load_settings() -> tuple[Settings, str | None]:
    """Return the settings, and what is wrong with their file, if anything is."""
    settings, trouble = kept_settings().load()
    return settings, trouble.cause if trouble else None


def store_settings(**changes: object) -> None:
    """Change only these settings, so that what another copy of the program has stored meanwhile stays."""
    kept_settings().change(lambda settings: settings.with_values(**changes))


def traced_set(settings: Settings) -> SetSection:
    """Return the stones that stand in for those of a real table."""
    return SetSection(generator=PRESETS[USUAL_DIFFICULTY].generator, remanence_t=settings.strength_t)


def fresh_scene(settings: Settings) -> Scene:
    """Return a two-player game with stones that nobody has seen."""
    seed = secrets.randbelow(1_000_000)
    preset = PRESETS[USUAL_DIFFICULTY]
    stones = SetSection(generator=preset.generator, seed=seed, remanence_t=settings.strength_t)
    return Scene(
        set=stones,
        cord=CordSection(length_mm=settings.own_cord_mm or preset.cord_length_mm()),
        game=GameSection(grip=preset.grip),
    )
