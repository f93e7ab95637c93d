"""These functions read and write whole files, and tell their failures in plain words."""

import errno
import io
import json
import os
import re
import secrets
import shutil
import stat
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from pathlib import Path
from time import sleep, time
from typing import BinaryIO, Literal, NamedTuple

from filelock import FileLock

from kluster3d.model.errors import BadInputError, FileHeldError, SaveError
from kluster3d.text import tr

MEGABYTE = 1_000_000
_LOCK_PATIENCE_S = 3
_ABANDONED_AFTER_S = 24 * 3600
# These are the pauses after each try at replacing a file that another program holds, as only Windows allows.
_HELD_PAUSES_S = (0.02, 0.05, 0.1, 0.3, 0.5, 1, 0) if os.name == "nt" else (0,)
_ANY_WRITING = stat.S_IWUSR | stat.S_IWGRP | stat.S_IWOTH

FileId = tuple[int, int]  # the device and the inode

_reads: ContextVar[list[Path] | None] = ContextVar("reads", default=None)


@contextmanager
def errors_in_file(path: Path | str | None) -> Iterator[None]:
    """Put a file's name before any complaint about its content."""
    try:
        yield
    except BadInputError as error:
        if path is None or str(error).startswith(f"{path}:"):
            raise
        raise type(error)(f"{path}: {error}") from None


@contextmanager
def noting_reads() -> Iterator[list[Path]]:
    """List the files that are read within the block, so that no output replaces one that another names."""
    paths: list[Path] = []
    token = _reads.set(paths)
    try:
        yield paths
    finally:
        _reads.reset(token)


def read_text(path: Path, most_megabytes: int) -> str:
    return decoded(read_bytes(path, most_megabytes))


def read_bytes(path: Path, most_megabytes: int) -> bytes:
    with open_to_read(path, most_megabytes) as file:
        return file.read()


@contextmanager
def open_to_read(path: Path, most_megabytes: int) -> Iterator[BinaryIO]:
    """Open a file for reading. Raise BadInputError if it is missing, too large or unreadable."""
    if (noted := _reads.get()) is not None:
        noted.append(path)
    try:
        if not path.is_file():
            if path.exists():
                problem = tr("is a folder or a device; name a file")
            else:
                problem = tr("no such file; check the name")
            raise BadInputError(f"{path}: {problem}")
        if path.stat().st_size > most_megabytes * MEGABYTE:
            raise BadInputError(
                tr("{path}: is larger than the limit of {most} MB", path=path, most=most_megabytes)
            )
        with path.open("rb") as file:
            yield file
    except OSError as error:
        raise BadInputError(
            tr("{path}: cannot be read ({strerror})", path=path, strerror=error.strerror)
        ) from None


def decoded(data: bytes, errors: Literal["strict", "replace"] = "strict") -> str:
    """Decode UTF-8, UTF-16 or UTF-32, with or without a byte-order mark, and with any line ending."""
    try:
        # json's detector never guesses. A statistical one takes some short UTF-8 files for other encodings.
        return io.TextIOWrapper(io.BytesIO(data), json.detect_encoding(data), errors).read()
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise BadInputError(tr("line {line} is not UTF-8 text; save the file as UTF-8", line=line)) from None


def write_atomically(path: Path, data: bytes, like: Path | None = None) -> None:
    with atomic_writer(path, like) as file:
        file.write(data)


@contextmanager
def atomic_writer(path: Path, like: Path | None = None) -> Iterator[BinaryIO]:
    """Open a file so that, whatever happens, it holds either all of its old content or all of the new.

    It keeps its mode, or takes that of the file `like`, of which it is a copy. A read-only one is refused.
    """
    target = Path(os.path.realpath(path))
    partial = target.parent / f".kluster3d-{secrets.token_hex(4)}.part"
    try:
        if target.exists() and not target.is_file():
            raise OSError(errno.EISDIR, "it is a folder or a device")
        _refuse_read_only(target)
        with partial.open("xb") as file:
            _copy_access(like or target, partial)  # while it is still empty
            yield file
            file.flush()
            os.fsync(file.fileno())
        _replace(partial, target)
    except OSError as error:
        raise SaveError(path, error) from None
    finally:
        with suppress(OSError):
            partial.unlink()


def _refuse_read_only(path: Path) -> None:
    """Raise for a read-only file. A rename would replace it, since that asks only the folder."""
    if is_read_only(path):
        raise OSError(errno.EACCES, "it is read-only")


def _copy_access(original: Path, new: Path) -> None:
    """Give a new file the original's mode, and its group and owner as far as the system lets us."""
    try:
        status = original.stat()
    except FileNotFoundError:
        return
    if sys.platform != "win32":
        with suppress(OSError):
            os.chown(new, -1, status.st_gid)
            os.chown(new, status.st_uid, -1)
    with suppress(OSError):  # a memory stick's file system has no modes
        new.chmod(stat.S_IMODE(status.st_mode))


def _replace(finished: Path, path: Path) -> None:
    """Rename a finished file over an old one.

    On Windows a viewer or a virus scan may hold the old file. If that lasts, the new one goes beside it.
    """
    for pause_s in _HELD_PAUSES_S:
        with suppress(PermissionError):
            finished.replace(path)
            return
        sleep(pause_s)
    raise FileHeldError(path, finished.rename(unused_name(path)))


def append_durably(path: Path, data: bytes) -> None:
    """Add data to the end of a file, and wait until it is on the disk.

    A kill may leave only the first part of the data, so the file's reader must allow for that.
    """
    size = None
    try:
        _refuse_read_only(path)
        with path.open("ab") as file:
            size = file.tell()
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
    except OSError as error:
        if size is not None:
            with suppress(OSError):
                os.truncate(path, size)
        raise SaveError(path, error) from None


def remove_stale_partials(folder: Path) -> None:
    """Remove the half-written files that a kill has left. A young one may be another program's work."""
    with suppress(OSError):
        for partial in folder.glob(".kluster3d-????????.part"):
            if time() - partial.stat().st_mtime > _ABANDONED_AFTER_S:
                partial.unlink()


def move_into_place(finished: Path, path: Path) -> None:
    """Replace a file by a finished one, which takes the old one's mode."""
    try:
        _refuse_read_only(path)
        _copy_access(path, finished)
        _replace(finished, path)
    except OSError as error:
        raise SaveError(path, error) from None


def make_folder(path: Path) -> None:
    try:
        path.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise SaveError(path, error) from None


def copy_aside(path: Path, suffix: str) -> None:
    """Keep a file that is about to be replaced, as name-suffix and with its mode."""
    try:
        if path.is_file():
            _refuse_read_only(path)
            copy = unused_name(path.with_stem(f"{path.stem}-{suffix}"))
            with path.open("rb") as original, atomic_writer(copy, like=path) as file:
                shutil.copyfileobj(original, file)
    except OSError as error:
        raise SaveError(path, error) from None


@contextmanager
def file_lock(path: Path) -> Iterator[None]:
    """Hold a file's lock, so that two copies of the program never both change the same old content."""
    lock = FileLock(path.with_name(f".{path.name}.lock"), timeout=_LOCK_PATIENCE_S)
    with suppress(OSError, NotImplementedError):  # with no lock to be had, the write is still atomic
        path.parent.mkdir(parents=True, exist_ok=True)
        lock.acquire()
    try:
        yield
    finally:
        lock.release()


class Fingerprint(NamedTuple):
    inode: int
    size: int
    modified_ns: int


def fingerprint(path: Path) -> Fingerprint | None:
    """Return a value that changes whenever a file is replaced or added to, or None if it is missing."""
    with suppress(OSError):
        status = path.stat()
        return Fingerprint(status.st_ino, status.st_size, status.st_mtime_ns)
    return None


def file_id(path: Path) -> FileId | None:
    """Return what all the names of one file share, through links of either kind. A missing one has none."""
    with suppress(OSError):
        status = path.stat()
        return status.st_dev, status.st_ino
    return None


def holds(path: Path, data: bytes) -> bool:
    """Tell whether a file has exactly this content."""
    with suppress(OSError):
        return path.stat().st_size == len(data) and path.read_bytes() == data
    return False


def is_read_only(path: Path) -> bool:
    """Tell whether a file exists and is not to be written. Its mode binds an administrator too."""
    with suppress(OSError):
        return not (path.stat().st_mode & _ANY_WRITING and os.access(path, os.W_OK))
    return False


def unused_name(path: Path, *companions: str) -> Path:
    """Return `path`, or else the first of name-2, name-3 and so on that does not exist.

    `companions` are the suffixes of files that will go with it, whose names must be free too.
    """
    candidate = path
    number = 1
    while any(map(os.path.lexists, (candidate, *map(candidate.with_suffix, companions)))):
        number += 1
        candidate = path.with_stem(f"{path.stem}-{number}")
    return candidate


def unused_path(folder: Path, title: str, suffix: str) -> Path:
    """Return a path for a new file that is named after something a user has typed, and make its folder."""
    make_folder(folder)
    stem = re.sub(r'[\\/:*?"<>|]', "-", title).strip(" .") or "untitled"
    return unused_name(folder / f"{stem}{suffix}")
