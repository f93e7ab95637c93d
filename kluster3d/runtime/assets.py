"""Assets are the files that ship with the program."""

from pathlib import Path
from typing import Literal


def asset_folder(name: Literal["shaders", "models"]) -> Path:
    """Return a folder of assets. It lies inside the package once installed, and beside it in a checkout."""
    package = Path(__file__).resolve().parents[1]
    return package / name if (package / name).is_dir() else package.parent / name
