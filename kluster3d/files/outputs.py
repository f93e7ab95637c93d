"""Every command checks its outputs before its work, so that it destroys nothing of the user's."""

import os
from collections.abc import Callable, Iterable
from pathlib import Path

from kluster3d.files.disk import FileId, file_id, is_read_only
from kluster3d.model.errors import BadInputError

_PLACE_ADVICE = "choose another place"


class Outputs:
    """These are the files that one command means to write. Each is claimed first, and a claim may be refused.

    `inputs` are the files that the command reads, as `disk.noting_reads` lists them.
    """

    def __init__(self, inputs: Iterable[Path] = ()) -> None:
        self._inputs: dict[FileId, Path] = {found: path for path in inputs if (found := file_id(path))}
        self._claimed: dict[str, Path] = {}

    def claim(self, path: Path) -> None:
        """Claim a file that the user named, and so means to have replaced."""
        target = os.path.realpath(path)
        found = file_id(path)
        if found and found in self._inputs:
            source = self._inputs[found]
            alias = "" if source == path else f" as {source}"
            raise BadInputError(f"{path} is read by this command{alias}; give the output another name")
        if target in self._claimed:
            raise BadInputError(f"{self._claimed[target]} and {path} are one file; give each its own name")
        check_place(path)
        if found and not Path(target).is_file():
            raise BadInputError(f"{path} is a folder or a device; name a file")
        if is_read_only(path):
            raise BadInputError(f"{path} is read-only; give the output another name")
        self._claimed[target] = path

    def claim_unnamed(self, path: Path, is_ours: Callable[[Path], bool], stranger: str) -> None:
        """Claim a file whose name the command chose. It replaces only one that `is_ours`.

        `stranger` says what any other file is, and what the user can do about it.
        """
        self.claim(path)
        if os.path.lexists(path) and not is_ours(path):
            raise BadInputError(f"{path} {stranger}")


def check_place(path: Path) -> None:
    """Refuse a name that cannot be made. Its folders need not exist yet."""
    target = Path(os.path.realpath(path))
    try:
        folder = next(parent for parent in target.parents if _exists(parent)) if target.name else target
        for name in target.relative_to(folder).parts:
            _exists(folder / name)  # only the file system knows which names it takes
        is_locked = _is_locked(folder)
    except OSError as error:
        raise BadInputError(f"cannot write {path} ({error.strerror}); {_PLACE_ADVICE}") from None
    if is_locked:
        raise BadInputError(f"cannot write {path}, since its folder is locked; {_PLACE_ADVICE}")


def can_write(path: Path) -> bool:
    """Tell whether a claim on this file would succeed."""
    try:
        Outputs().claim(path)
    except BadInputError:
        return False
    return True


def _exists(path: Path) -> bool:
    try:
        path.stat()
    except FileNotFoundError:
        return False
    return True


def _is_locked(folder: Path) -> bool:
    if os.name == "nt":  # there a folder's read-only flag only tells Explorer that it has its own look
        return False
    return is_read_only(folder)
