"""Stored data of an older version becomes that of the current one through a row of migrations."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, TypeGuard

from kluster3d.model.errors import BadInputError, NewerFormatError
from kluster3d.text import tr

Data = dict[str, Any]  # as the parser gives it, and not yet checked
Migration = Callable[[Data], Data]

_BEYOND_ANY_VERSION = 2**63


@dataclass(frozen=True)
class Format:
    """A format has a current version, and one migration from each version before it."""

    version: int
    migrations: Mapping[int, Migration]  # the one under n turns version n into n + 1

    def __post_init__(self) -> None:
        if sorted(self.migrations) != list(range(1, self.version)):
            raise ValueError(f"version {self.version} needs one migration from each version before it")

    def is_older(self, version: object) -> TypeGuard[float]:
        """Tell whether a stored value names one of the versions before the current one."""
        return isinstance(version, int | float) and version in self.migrations

    def upgraded(self, data: Data, version: object) -> Data:
        """Return data in the current version. One that never existed is left for the schema to refuse."""
        refuse_newer(version, self.version)
        if not self.is_older(version):
            return data
        try:
            for step in range(int(version), self.version):
                data = self.migrations[step](data)
        except (LookupError, TypeError, ValueError, AttributeError, ArithmeticError) as error:
            raise BadInputError(
                tr("does not follow format {version} ({error!r:.100})", version=version, error=error)
            ) from None
        return data


def only_adds_keys(data: Data) -> Data:
    """Migrate to a version that has new keys, and changes none of the old ones."""
    return data


def refuse_newer(version: object, newest: int, key: str = "format") -> None:
    """Raise NewerFormatError if a later release wrote the data.

    A number that no release could have is damage, and is left for the schema to refuse.
    """
    if isinstance(version, int | float) and newest < version < _BEYOND_ANY_VERSION:
        raise NewerFormatError(
            tr(
                "has {key} {version}, and this kluster3d reads up to {newest}; upgrade it",
                key=key,
                version=version,
                newest=newest,
            )
        )
