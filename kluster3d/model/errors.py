"""These failures are told to the user in one line, with no traceback."""

import errno
from pathlib import Path


class KlusterError(Exception):
    """Something went wrong that the user can cure; the message says how."""


class BadInputError(KlusterError):
    """A flag or a file is malformed."""


class NewerFormatError(BadInputError):
    """A later version wrote the file, so it must be left as it is."""


class LeftOutError(KlusterError):
    """A drill or a puzzle could not be laid out for the player's own set."""


class TypesettingError(KlusterError):
    """The typesetter could not use what it was given."""


class MeshWarning(UserWarning):
    """A stone's mesh was mended, or may not be what was meant."""


class IllegalMoveError(BadInputError):
    """A command is well formed, but the rules forbid it."""


class SaveError(KlusterError):
    """A file could not be written. Its last good version, if it had one, is untouched."""

    def __init__(self, path: Path, cause: OSError) -> None:
        super().__init__(f"cannot write {path} ({cause.strerror}); choose another place, or make room")
        self.path = path
        self.errno = cause.errno
        self._cause = cause

    def __reduce__(self) -> tuple[type, tuple[object, ...]]:
        return SaveError, (self.path, self._cause)


class FileHeldError(SaveError):
    """The old file could not be replaced, so the new one has another name."""

    def __init__(self, path: Path, kept_as: Path) -> None:
        super().__init__(path, OSError(errno.EBUSY, ""))
        self.kept_as = kept_as
        self.args = (
            f"cannot replace {path}, which is locked or open in another program; the new one is {kept_as}",
        )

    def __reduce__(self) -> tuple[type, tuple[object, ...]]:
        return FileHeldError, (self.path, self.kept_as)
