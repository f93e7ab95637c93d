"""Lists how each room is made."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from kluster3d.model.display import RoomName
from models.rooms.maker.cafe import cafe
from models.rooms.maker.living_room import living_room
from models.rooms.maker.stage import Stage
from models.rooms.maker.studio import DARK, WHITE, studio


@dataclass(frozen=True)
class Recipe:
    build: Callable[[], Stage]
    cast: float  # the share of the light's colour that the white balance leaves


ROOMS: dict[RoomName, Recipe] = {
    "living-room": Recipe(living_room, 0.6),
    "cafe": Recipe(cafe, 0.6),
    "studio": Recipe(partial(studio, DARK), 0.0),
    "white-studio": Recipe(partial(studio, WHITE), 0.0),
}
