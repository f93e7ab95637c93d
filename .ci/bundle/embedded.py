"""The libraries that the wheels embed, as embedded.toml lists them. Few wheels carry their licences."""

import re
import tomllib
from collections.abc import Iterable
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from pathlib import Path, PurePath

_SHARED_LIBRARY = re.compile(r"lib[^.].*\.so(\.[\d.]+)?|.*\.dll")


@dataclass
class Library:
    name: str
    licence: str
    files: list[str] = field(default_factory=list)
    conda: str = ""
    texts: str = ""
    source: str = ""

    @property
    def folder(self) -> str:
        """Gives the name of its folder among the bundle's licences."""
        return self.conda or self.texts

    def has_file(self, name: str) -> bool:
        return any(fnmatchcase(name.lower().removeprefix("lib"), pattern) for pattern in self.files)


_TABLE = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))
LIBRARIES = [Library(**row) for row in _TABLE["library"]]


def conda_packages() -> list[str]:
    return [library.conda for library in LIBRARIES if library.conda]


def unlisted(paths: Iterable[PurePath]) -> list[str]:
    """Gives the names of the shared libraries among these files that the table does not know."""
    names = {path.name for path in paths if _SHARED_LIBRARY.fullmatch(path.name.lower())}
    return sorted(name for name in names if not any(library.has_file(name) for library in LIBRARIES))


def index(licences: Path, packages: Path) -> str:
    """Gives a page that says where each library's licence lies. It raises if one is not there."""
    names = [path.name for path in packages.rglob("*") if _SHARED_LIBRARY.fullmatch(path.name.lower())]
    entries = []
    for library in LIBRARIES:
        if library.files and not any(map(library.has_file, names)) and not library.conda:
            continue  # only the other system's bundle has it, or its licence
        if not any((licences / library.folder).glob("*")):
            raise FileNotFoundError(f"The licence of {library.name} is not in {licences / library.folder}")
        entry = f"{library.name}\n    {library.licence}, in the folder {library.folder}\n"
        if library.source:
            entry += f"    Source: {library.source}\n"
        entries.append(entry)
    return "\n".join(["The packages in the Linux or the Windows bundle hold these libraries.\n", *entries])
