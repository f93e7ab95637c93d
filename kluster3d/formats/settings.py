"""settings.toml."""

from typing import Literal

from pydantic import Field

from kluster3d.formats.scene import MOST_PLAYERS, Colour, CordLength, Name, Remanence, Section
from kluster3d.formats.shot import HexColour
from kluster3d.formats.toml_format import TomlFormat
from kluster3d.formats.versions import only_adds_keys
from kluster3d.model.display import CORD_COLOUR, Language, Quality, RoomName, SkinTone, Sleeve
from kluster3d.model.levels import USUAL_DIFFICULTY, Difficulty, Level
from kluster3d.model.stance import Grip


class SeatSettings(Section):
    skin: SkinTone
    sleeve: Sleeve | Literal["seat"]  # "seat" is the colour that the seat has in each game
    hand: Literal["left", "right"]


class RememberedPlayer(Section):
    name: Name | None = None  # None goes by the colour
    level: Level | None = None  # None for a person
    colour: Colour
    grip: Grip | None = None  # None follows the difficulty


class Settings(Section):
    format: Literal[3] = 3
    language: Language | Literal["system"] = "system"
    quality: Quality | Literal["auto"] = "auto"
    full_screen: bool = False
    interface_scale: float = Field(1.0, ge=0.75, le=1.5)
    reduced_motion: bool = False
    view: Literal["seat", "above"] = "seat"  # with which each table opens
    lean_in: bool = True
    turn_to_seat: bool = False  # the view from above goes round to the mover, as that from a seat always does
    kluster_replay: bool = True
    pad_each: bool = True  # if there are enough gamepads; else any of them plays for whoever is to move
    hands: bool = True
    seats: tuple[SeatSettings, ...] = Field((), max_length=MOST_PLAYERS)  # any others look as usual
    room: RoomName = "living-room"
    cord_colour: HexColour = CORD_COLOUR
    volume: float = Field(0.8, ge=0, le=1)
    mute: bool = False
    own_set: bool = True  # Games and practice use what has been measured of it, which are the next three.
    remanence_t: Remanence | None = None
    cord_length_mm: CordLength | None = None
    tipping_mm: float | None = Field(None, gt=0, le=1000)  # from which a standing stone falls
    difficulty: Difficulty = USUAL_DIFFICULTY  # this and the players are as the set-up was last left
    players: tuple[RememberedPlayer, ...] = Field((), max_length=MOST_PLAYERS)
    keys: dict[str, str] = Field(default_factory=dict)  # action to key, where not the usual one

    @property
    def strength_t(self) -> float | None:
        """Gives the strength of the player's own stones, if those are in use."""
        return self.remanence_t if self.own_set else None

    @property
    def own_cord_mm(self) -> float | None:
        return self.cord_length_mm if self.own_set else None


SETTINGS = TomlFormat(Settings, migrations={1: only_adds_keys, 2: only_adds_keys})
