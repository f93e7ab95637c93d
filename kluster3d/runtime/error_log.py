"""Every process of the program writes its unexpected errors to one log."""

import os
import platform
import sys
import traceback
from datetime import datetime
from pathlib import Path

import platformdirs

from kluster3d.runtime.user_folder import user_folder
from kluster3d.runtime.version import VERSION
from kluster3d.text.translation import tr

_MOST_BYTES = 1_000_000  # a longer log is set aside, in place of the one that was set aside before
_LONGEST_SUMMARY = 200  # characters


def log_file() -> Path:
    return user_folder("logs", platformdirs.user_log_path) / "errors.log"


def log_error(error: BaseException) -> bool:
    """Add the error and its traceback to the log, and tell whether the log could be written."""
    heading = (
        f"{datetime.now():%Y-%m-%d %H:%M:%S}: Kluster 3D {VERSION},"
        f" Python {platform.python_version()}, {platform.platform()}"
    )
    details = _without_own_folders("".join(traceback.format_exception(error)))
    path = log_file()
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        if path.exists() and path.stat().st_size > _MOST_BYTES:
            path.replace(path.with_suffix(".old.log"))
        with path.open("a", encoding="utf-8", errors="backslashreplace") as log:
            log.write(f"{heading}\n{details}\n")
    except OSError:
        return False
    return True


def report_of(error: BaseException) -> str:
    """Log an unexpected error, and give the words that tell the user of it and of the log."""
    last_line = "".join(traceback.format_exception_only(error)).strip().splitlines()[-1]
    cause = last_line[:_LONGEST_SUMMARY]
    if log_error(error):
        return tr("Unexpected error ({cause}). The details are in {path}", cause=cause, path=log_file())
    return tr("Unexpected error ({cause}). It could not be logged in {path}", cause=cause, path=log_file())


def _without_own_folders(text: str) -> str:
    """Leave out where the program and the user's files are, since a log is sent to others."""
    home = os.path.expanduser("~")  # noqa: PTH111 (Path.home raises where there is none)
    folders = {*sys.path, str(Path(__file__).parents[2]), os.environ.get("KLUSTER3D_HOME", ""), home}
    for folder in sorted(folders, key=len, reverse=True):
        if Path(folder).is_absolute() and Path(folder).name:
            for spelling in (folder + os.sep, repr(folder + os.sep)[1:-1]):  # repr doubles backslashes
                text = text.replace(spelling, "")
    return text
