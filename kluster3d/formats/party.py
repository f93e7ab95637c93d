"""party.toml says which phones played the last game, so that Continue can bring them back."""

from typing import Annotated, Literal

from pydantic import Field

from kluster3d.formats.scene import Name, Section
from kluster3d.formats.toml_format import TomlFormat

MOST_GUESTS = 12

Key = Annotated[str, Field(pattern="^[A-Za-z0-9_-]{16,64}$")]


class KeptGuest(Section):
    name: Name
    key: Key


class KeptParty(Section):
    format: Literal[1] = 1
    game: str | None = None  # its identity
    host: str = Field("", max_length=64)
    port: int = Field(0, ge=0, le=65535)
    guests: tuple[KeptGuest, ...] = Field((), max_length=MOST_GUESTS)


PARTY = TomlFormat(KeptParty, migrations={})
