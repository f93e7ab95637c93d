"""A long render keeps what it has finished in a folder beside its output."""

import re
from contextlib import suppress
from pathlib import Path


def parts_folder(out: Path) -> Path:
    return out.with_name(out.name + ".parts")


def clear_parts(folder: Path) -> None:
    """Delete a render's own files from the folder, and the folder too if that empties it."""
    with suppress(OSError):
        for path in folder.iterdir():
            if re.fullmatch(r"[0-9a-f]{12}-\d{5}\.(png|npy)|\.kluster3d-\w+\.part", path.name):
                path.unlink()
        folder.rmdir()
