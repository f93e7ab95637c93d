"""These are the places where the user's own files live."""

from pathlib import Path

import platformdirs

from kluster3d.runtime.user_folder import user_folder


def settings_file() -> Path:
    return user_folder("settings", platformdirs.user_config_path) / "settings.toml"


def data_folder() -> Path:
    return user_folder("data", platformdirs.user_data_path)


def games_folder() -> Path:
    return data_folder() / "games"


def photos_folder() -> Path:
    return user_folder("photos", lambda name, **_: platformdirs.user_pictures_path() / name)
