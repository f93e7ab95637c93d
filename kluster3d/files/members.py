"""The names inside a recording's zip, and how reading a damaged one fails."""

import zipfile
import zlib

MANIFEST, SCENE = "manifest.json", "scene.toml"
DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, LookupError, ValueError, TypeError, OSError, RuntimeError)


def stone_member(index: int) -> str:
    return f"stones/{index:03}.npz"


def turn_member(index: int, extension: str) -> str:
    return f"turns/{index + 1:04}.{extension}"
