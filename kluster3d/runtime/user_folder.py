"""Where one kind of the user's files lives. KLUSTER3D_HOME puts them all in one folder."""

import os
from collections.abc import Callable
from pathlib import Path


def user_folder(name: str, usual: Callable[..., Path]) -> Path:
    home = os.environ.get("KLUSTER3D_HOME")
    return Path(home) / name if home else usual("kluster3d", appauthor=False)
