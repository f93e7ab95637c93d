"""Each kind of the user's files lives where the system keeps such files, or under KLUSTER3D_HOME."""

import os
from collections.abc import Callable
from pathlib import Path


def user_folder(name: str, usual: Callable[..., Path]) -> Path:
    """Return the folder `name` under KLUSTER3D_HOME if that is set, or else the one that `usual` gives."""
    home = os.environ.get("KLUSTER3D_HOME")
    return Path(home) / name if home else usual("kluster3d", appauthor=False)
