"""The program keeps some files for the player, each with a copy of its last good version beside it."""

import os
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Generic, Literal

from kluster3d.files.disk import copy_aside, errors_in_file, file_lock, read_text, write_atomically
from kluster3d.files.toml_models import dump, parse
from kluster3d.formats.toml_format import Model, TomlFormat
from kluster3d.model.errors import BadInputError, NewerFormatError, SaveError
from kluster3d.text import tr

# TOML that is cut off between two lines is still valid, so these two comments show that a file is whole.
_FIRST_LINE = "# Keep the last line of this file, which shows that it is whole.\n"
_LAST_LINE = "# End of file\n"


@dataclass(frozen=True)
class Trouble:
    """A trouble says why a file cannot be used, and what is used instead."""

    cause: str
    remedy: Literal["left alone", "last good copy", "fresh start"]

    @property
    def notice(self) -> str:
        if self.remedy == "left alone":
            return tr("A newer version wrote this file, so it is left alone. {cause}", cause=self.cause)
        if self.remedy == "last good copy":
            return tr("A file is damaged, so its last good copy is in use. {cause}", cause=self.cause)
        return tr("A file is damaged and has no good copy, so it starts afresh. {cause}", cause=self.cause)


class KeptFile(Generic[Model]):
    """A kept file survives damage, and two copies of the program may read and change it at once."""

    def __init__(self, path: Path, toml_format: TomlFormat[Model], largest_mb: int) -> None:
        self._path = path
        self._last_good = path.with_suffix(".last-good")
        self._format = toml_format
        self._largest_mb = largest_mb

    def load(self) -> tuple[Model, Trouble | None]:
        """Return the content, or else the last good copy's, or else the defaults, with any trouble."""
        content, trouble = self._best_content()
        if not trouble and _exists(self._path) and not _exists(self._last_good):
            self._make_first_copy(content)
        return content, trouble

    def change(self, change: Callable[[Model], Model]) -> tuple[Model, Trouble | None]:
        """Store what `change` makes of the content. Return that, and any trouble that the file had.

        A damaged file is first copied aside, and one from a newer release raises NewerFormatError.
        """
        with file_lock(self._path):
            old, trouble = self._best_content()
            if trouble:
                self._set_aside_if_damaged(self._path)
                self._set_aside_if_damaged(self._last_good)
            new = change(old)
            if trouble or new.model_dump() != old.model_dump() or not _exists(self._path):
                data = _stored(new)
                write_atomically(self._path, data)
                write_atomically(self._last_good, data)
        return new, trouble

    def _best_content(self) -> tuple[Model, Trouble | None]:
        if not _exists(self._path):
            return self._format.schema(), None
        try:
            return self._read(self._path), None
        except BadInputError as error:
            cause = str(error)
            is_newer = isinstance(error, NewerFormatError)
        try:
            return self._read(self._last_good), Trouble(cause, "left alone" if is_newer else "last good copy")
        except BadInputError:
            return self._format.schema(), Trouble(cause, "left alone" if is_newer else "fresh start")

    def _read(self, path: Path) -> Model:
        with errors_in_file(path):
            text = read_text(path, self._largest_mb)
            if not text.strip():
                raise BadInputError(tr("is empty"))
            if _is_cut_off(text):
                raise BadInputError(tr("is cut off before its last line"))
            return parse(text, self._format)

    def _set_aside_if_damaged(self, path: Path) -> None:
        try:
            if _exists(path):
                self._read(path)
        except NewerFormatError:
            raise
        except BadInputError:
            copy_aside(path, "unreadable")

    def _make_first_copy(self, content: Model) -> None:
        """Make the last good copy of a file that has none, such as one that was written by hand."""
        with file_lock(self._path), suppress(SaveError):
            if not _exists(self._last_good):
                write_atomically(self._last_good, _stored(content))


def _stored(content: Model) -> bytes:
    return f"{_FIRST_LINE}{dump(content)}\n{_LAST_LINE}".encode()


def _is_cut_off(text: str) -> bool:
    begins_as_ours = _FIRST_LINE.startswith(text[: len(_FIRST_LINE)])
    return begins_as_ours and _LAST_LINE.strip() not in map(str.strip, text.split("\n"))


def _exists(path: Path) -> bool:
    return os.path.exists(path)  # noqa: PTH110 (Path.exists raises in a forbidden folder)
