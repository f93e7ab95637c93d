"""game-order.toml holds the order in which past games were last played, which no clock can upset."""

from typing import Literal

from pydantic import Field

from kluster3d.formats.scene import Section
from kluster3d.formats.toml_format import TomlFormat


class GameOrder(Section):
    format: Literal[1] = 1
    games: tuple[str, ...] = ()  # the names of their files, the latest first
    # For those of them that the player also records, the path of that file, so that it can be kept up.
    own_files: dict[str, str] = Field(default_factory=dict)


GAME_ORDER = TomlFormat(GameOrder, migrations={})
