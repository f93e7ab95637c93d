"""One rule says what is stale: a result is stale once any of the code that made it has changed.

That code is the module that made the result, every module of ours that it imports, directly or not, and the
libraries that those import. Other code may round differently, and a game must not depend on what is cached.
"""

import re
import sys
import zlib
from collections.abc import Iterator
from functools import cache
from importlib.machinery import PathFinder
from pathlib import Path
from typing import NamedTuple

_PACKAGE = "kluster3d"
_ROOT = Path(__file__).parents[2]

# Parsing the modules would add a fifth of a second to every start. These patterns are enough, because
# ruff allows no relative import, and only one module to an `import` statement.
_IMPORT = re.compile(r"^ *import ([\w.]+)", re.MULTILINE)
_FROM_IMPORT = re.compile(r"^ *from ([\w.]+) import (\([^)]*\)|.*)", re.MULTILINE)


class Code(NamedTuple):
    """This names some of our modules, and the libraries that they import."""

    files: frozenset[Path]
    libraries: frozenset[str]


@cache
def code_checksum(module_file: str) -> str:
    """Return a checksum that changes whenever a module, or anything that it imports, does."""
    code = code_behind(Path(module_file))
    facts = [
        sys.version,
        *sorted(_file_checksum(file) for file in code.files),
        *sorted(_installation(library) for library in code.libraries),
    ]
    return f"{zlib.crc32(repr(facts).encode()):08x}"


def code_behind(module_file: Path) -> Code:
    """Return a module together with all that it imports, directly or not."""
    files = {module_file}
    libraries: set[str] = set()
    unread = [module_file]
    while unread:
        imported = _imported_by(unread.pop())
        unread.extend(imported.files - files)
        files |= imported.files
        libraries |= imported.libraries
    return Code(frozenset(files), frozenset(libraries))


@cache
def _imported_by(file: Path) -> Code:
    files: set[Path] = set()
    libraries: set[str] = set()
    for name in _imported_names(file.read_text("utf-8")):
        top_level = name.partition(".")[0]
        if top_level == _PACKAGE:
            files.update(_files_of(name))
        elif top_level not in sys.stdlib_module_names:
            libraries.add(top_level)
    return Code(frozenset(files), frozenset(libraries))


def _imported_names(source: str) -> Iterator[str]:
    """Yield the dotted name of everything that may be a module, in imports at any depth."""
    yield from _IMPORT.findall(source)
    for module, members in _FROM_IMPORT.findall(source):
        yield module
        if module.startswith(_PACKAGE) and _is_package(module):
            yield from (f"{module}.{member}" for member in re.findall(r"\w+", members))


@cache
def _is_package(name: str) -> bool:
    return _ROOT.joinpath(*name.split(".")).is_dir()


@cache
def _files_of(name: str) -> tuple[Path, ...]:
    """Return the file of one of our modules, or nothing if the name is that of a function or a constant."""
    path = _ROOT.joinpath(*name.split("."))
    file = path / "__init__.py" if _is_package(name) else path.with_suffix(".py")
    return (file,) if file.is_file() else ()


@cache
def _file_checksum(file: Path) -> int:
    """Return a module's checksum, which covers any table of numbers beside it under the same name."""
    checksum = zlib.crc32(file.read_bytes())
    table = file.with_suffix(".npz")
    return zlib.crc32(table.read_bytes(), checksum) if table.is_file() else checksum


@cache
def _installation(library: str) -> str:
    """Describe the installed copy of a library, without the time that importing it would take."""
    spec = PathFinder.find_spec(library)
    if spec is None or spec.origin is None:
        return library
    status = Path(spec.origin).stat()
    return f"{spec.origin} {status.st_size} {status.st_mtime_ns}"
