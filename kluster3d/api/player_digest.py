"""A digest is a checksum of what decides how a user's own player moves: its code and its values."""

import ast
import hashlib
import sys
import sysconfig
from collections import deque
from collections.abc import Iterator, Mapping
from contextlib import suppress
from enum import Enum
from functools import lru_cache, partial
from importlib.util import find_spec
from numbers import Number
from pathlib import Path, PurePath
from types import CodeType, FunctionType, MethodType, ModuleType, SimpleNamespace

import numpy as np

_PLAIN = (str, bytes, bytearray, Number, PurePath, Enum, range, type(None))
_LIBRARY_FOLDERS = {"site-packages", "dist-packages"}


def player_digest(player: object) -> str:
    """Return a checksum that is the same in every process, until the player or its code is changed."""
    digest = hashlib.sha256()
    for fact in (*_sources(type(player)), *_values(player)):
        digest.update(hashlib.sha256(fact).digest())
    return digest.hexdigest()[:16]


def _sources(kind: type) -> Iterator[bytes]:
    """Yield the code of a class's modules, and of all the user's modules that those import."""
    waiting = [_top_name(base.__module__) for base in kind.__mro__]
    seen = {"kluster3d", *sys.stdlib_module_names}
    while waiting:
        name = waiting.pop()
        if name in seen:
            continue
        seen.add(name)
        for file in _files_of(name, even_if_installed=name == _top_name(kind.__module__)):
            with suppress(OSError, SyntaxError, ValueError, RecursionError):
                code, imports = _code_and_imports(file.read_bytes())
                yield code
                waiting += imports


@lru_cache(maxsize=1024)  # a program may run many studies, and its package takes seconds to parse
def _code_and_imports(source: bytes) -> tuple[bytes, tuple[str, ...]]:
    """Return a module's code without its comments and layout, and the packages that it imports."""
    tree = _WithoutStudies().visit(ast.parse(source))
    return ast.unparse(tree).encode(errors="backslashreplace"), tuple(_imports(tree))


def _top_name(module: str) -> str:
    """Return the top-level package of a module. A script is `__mp_main__` in the processes of a pool."""
    return "__main__" if module == "__mp_main__" else module.partition(".")[0]


def _files_of(name: str, even_if_installed: bool) -> list[Path]:
    """Return the source files of a top-level module or package, without importing it."""
    places: list[str] = []
    if module := sys.modules.get(name):
        places = list(getattr(module, "__path__", None) or [getattr(module, "__file__", None) or ""])
    elif spec := find_spec(name):
        places = list(spec.submodule_search_locations or [spec.origin or ""])
    files = []
    for place in map(Path, filter(None, places)):
        if even_if_installed or not _is_installed(place):
            files += sorted(place.rglob("*.py")) if place.is_dir() else [place]
    return files


def _is_installed(place: Path) -> bool:
    return bool(_LIBRARY_FOLDERS & set(place.parts)) or place.is_relative_to(sysconfig.get_path("stdlib"))


def _imports(tree: ast.AST) -> Iterator[str]:
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (_top_name(alias.name) for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
            yield _top_name(node.module)


class _WithoutStudies(ast.NodeTransformer):
    """This drops the calls of `selfplay`, so that a script that holds its player may ask for more games."""

    def visit_Call(self, node: ast.Call) -> ast.AST:
        if ast.unparse(node.func).rpartition(".")[2] == "selfplay":
            return ast.Constant(None)
        return self.generic_visit(node)


def _values(player: object) -> Iterator[bytes]:
    """Yield what an object holds, however deep, with nothing that depends on where it lies in memory."""
    waiting = [player]
    seen: dict[int, object] = {}  # it keeps each alive, so that no id is used twice
    while waiting:
        value = waiting.pop()
        if isinstance(value, _PLAIN):
            yield _plain(value)
        elif isinstance(value, np.ndarray) and not value.dtype.hasobject:
            yield repr((value.shape, value.dtype)).encode() + value.tobytes()
        elif id(value) not in seen:
            seen[id(value)] = value
            parts = _parts(value)
            yield f"{type(value).__qualname__} {len(parts)}".encode()
            waiting += parts


def _plain(value: object) -> bytes:
    text = hex(value) if type(value) is int else repr(value)  # repr refuses a very long integer
    return text.encode(errors="backslashreplace")


def _parts(value: object) -> list[object]:
    """Return what a value is made of. A lock, a file or a random generator counts only by its type."""
    match value:
        case Mapping():
            return [part for pair in value.items() for part in pair]
        case list() | tuple() | deque():
            return list(value)
        case set() | frozenset():
            return sorted(value, key=repr)
        case SimpleNamespace():
            return [vars(value)]
        case partial():
            return [value.func, value.args, value.keywords]
        case MethodType():
            return [value.__func__, value.__self__]
        case FunctionType():
            return [value.__code__, value.__defaults__, value.__kwdefaults__, *_plain_cells(value)]
        case CodeType():
            return [value.co_code, value.co_consts, value.co_names]
        case ModuleType():
            return [value.__name__]
        case type():
            return [value.__qualname__, *_methods(value)]
        case np.ndarray():  # of objects
            return list(value.flat)
    if _top_name(type(value).__module__) in sys.stdlib_module_names - {"argparse"}:
        return []
    if callable(as_list := getattr(type(value), "tolist", None)):  # another library's array
        return [np.asarray(as_list(value))]
    slots = [name for base in type(value).__mro__ for name in getattr(base, "__slots__", ())]
    held = [getattr(value, name, None) for name in slots if not name.startswith("__")]
    return [type(value), getattr(value, "__dict__", None), *held]


def _plain_cells(function: FunctionType) -> list[object]:
    """Return the constants that a function has closed over. A list or the like may change as it plays."""
    constants: list[object] = []
    for cell in function.__closure__ or ():
        with suppress(ValueError):  # the cell is empty
            if isinstance(cell.cell_contents, _PLAIN):
                constants.append(cell.cell_contents)
    return constants


def _methods(kind: type) -> list[object]:
    """Return the methods of a class from a notebook or a prompt, which has no file to tell its code."""
    return [
        member
        for base in kind.__mro__
        if not getattr(sys.modules.get(base.__module__), "__file__", None)
        for member in vars(base).values()
        if isinstance(member, FunctionType)
    ]
