"""Files of the first format, and a way to tamper with a recording."""

import io
import zipfile
from pathlib import Path

FIRST = Path(__file__).parent / "files" / "format-1"


def rewritten(path, member, change):
    packed = io.BytesIO()
    with zipfile.ZipFile(path) as old, zipfile.ZipFile(packed, "w") as new:
        for name in old.namelist():
            new.writestr(name, change(old.read(name)) if name == member else old.read(name))
    return packed.getvalue()
