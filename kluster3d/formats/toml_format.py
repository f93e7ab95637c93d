"""The formats that users write by hand are all TOML, and state their versions in the same way."""

from collections.abc import Mapping
from typing import Any, Generic, TypeVar

from pydantic import BaseModel

from kluster3d.formats.versions import Data, Format, Migration

Model = TypeVar("Model", bound=BaseModel)


class TomlFormat(Generic[Model]):
    """A TOML format joins a schema to the migrations that lead to it.

    The schema's fields are the file's keys, and its field `format` declares the current version. `inner`
    names the tables that are a whole file of another format, with a version of their own.
    """

    def __init__(
        self,
        schema: type[Model],
        migrations: Mapping[int, Migration],
        inner: Mapping[str, "TomlFormat[Any]"] | None = None,
    ) -> None:
        self.schema = schema
        self._inner = inner or {}
        self._format = Format(schema.model_fields["format"].default, migrations)

    def upgraded(self, data: Data) -> Data:
        """Return a file's data in the current version. A file that states no version has the first."""
        version = data.get("format", 1)
        data = self._format.upgraded(data, version)
        if self._format.is_older(version):
            data = data | {"format": self._format.version}
        for key, inner in self._inner.items():
            if isinstance(data.get(key), dict):
                data = data | {key: inner.upgraded(data[key])}
        return data
