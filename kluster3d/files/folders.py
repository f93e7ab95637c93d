"""Where the user's own files live. KLUSTER3D_HOME puts them all in one folder."""

import os
from collections.abc import Callable
from pathlib import Path

import platformdirs


def settings_file() -> Path:
    return _folder("settings", platformdirs.user_config_path) / "settings.toml"


def data_folder() -> Path:
    return _folder("data", platformdirs.user_data_path)


def games_folder() -> Path:
    return data_folder() / "games"


def photos_folder() -> Path:
    return _folder("photos", lambda name, **_: platformdirs.user_pictures_path() / name)


def cache_folder() -> Path:
    return _folder("cache", platformdirs.user_cache_path)


def _folder(name: str, usual: Callable[..., Path]) -> Path:
    home = os.environ.get("KLUSTER3D_HOME")
    return Path(home) / name if home else usual("kluster3d", appauthor=False)
