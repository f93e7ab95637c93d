"""A scene as users write it: millimetres, degrees and seconds.

Its names and defaults are the file's schema. To change one, add a migration in formats/scene.py.
"""

import unicodedata
from collections.abc import Sequence
from datetime import date
from itertools import pairwise
from math import dist
from typing import Annotated, Final, Literal, Self

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, model_validator

from kluster3d.formats.toml_format import TomlFormat
from kluster3d.formats.versions import Data, only_adds_keys
from kluster3d.formats.winners import with_winners
from kluster3d.model.commands import FASTEST_HAND, FASTEST_PULL
from kluster3d.model.furnishings import LONGEST_CORD_MM, SHORTEST_CORD_MM, CordShape, Surface
from kluster3d.model.geometry import MM
from kluster3d.model.stance import Attitude, Grip, Pace, Pole, Stance
from kluster3d.text import tr

NEWEST_GENERATOR: Final = 3
GAME_STONES = 24
MOST_STONES = 240
MOST_PLAYERS = 4
LONGEST_NAME = 60
LONGEST_WAIT_S = 3600
MOST_WAITING_S = 36_000
MOST_MOVING_S = 3600  # of all the moves together
_TOP_SPEEDS_MM_S = {"place": FASTEST_HAND / MM, "hover": FASTEST_HAND / MM, "drag": FASTEST_PULL / MM}
FEWEST_ENTRANTS = 3
MOST_ENTRANTS = 8
DEFAULT_CORD_MM = 900.0

SHORTEST_STONE_MM = 5.0
LONGEST_STONE_MM = 60.0

MeshUnit = Literal["mm", "cm", "m", "in"]
PoleAxis = Literal["thinnest", "x", "y", "z", "-x", "-y", "-z"]
KlusterRule = Literal["lift", "touch"]
Scoring = Literal["penalties", "wins"]
Colour = Literal["red", "blue", "green", "yellow", "violet", "white"]


def _plain_name(name: str) -> str:
    if not name.strip() or len(name) > LONGEST_NAME:
        raise ValueError(tr("a name needs 1 to {longest_name} characters", longest_name=LONGEST_NAME))
    if any(unicodedata.category(character) in ("Cc", "Cs") for character in name):
        raise ValueError(tr("a name cannot hold control characters"))
    return name


Name = Annotated[str, AfterValidator(_plain_name)]
StoneId = Annotated[int, Field(ge=0, lt=MOST_STONES)]
Seat = Annotated[int, Field(ge=0, lt=MOST_PLAYERS)]
Coordinate = Annotated[float, Field(ge=-5000, le=5000)]
Point2 = tuple[Coordinate, Coordinate]
Point3 = tuple[Coordinate, Coordinate, Coordinate]
Speed = Annotated[float, Field(ge=1, le=100_000)]
Angle = Annotated[float, Field(ge=-3600, le=3600)]
Remanence = Annotated[float, Field(ge=0, le=1.5)]
CordLength = Annotated[float, Field(ge=SHORTEST_CORD_MM, le=LONGEST_CORD_MM)]
SoloFaults = Annotated[int, Field(ge=0, le=1000)] | Literal["unlimited"]


class Section(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False, defer_build=True)

    def with_values(self, **values: object) -> Self:
        """Return a checked copy. Keys that were never given stay so."""
        return self.model_validate({key: getattr(self, key) for key in self.model_fields_set} | values)

    def _refuse_together(self, key: str, *others: str) -> None:
        clashing = [other for other in others if other in self.model_fields_set]
        if getattr(self, key) is not None and clashing:
            raise ValueError(
                tr("give either {key} or {others}, not both", key=key, others=tr(" and ").join(clashing))
            )


class SetSection(Section):
    generator: Literal[1, 2, 3] = 1
    seed: int = Field(0, gt=-(2**63), lt=2**63)
    count: int = Field(GAME_STONES, ge=1, le=MOST_STONES)
    remanence_t: Remanence | None = None
    meshes: tuple[str, ...] | None = Field(None, min_length=1, max_length=MOST_STONES)
    unit: MeshUnit | None = None  # by default, the format's own
    length_mm: float | None = Field(None, ge=SHORTEST_STONE_MM, le=LONGEST_STONE_MM)
    pole_axis: PoleAxis | None = None  # by default the format's up, unless the stone stands on edge there

    @property
    def size(self) -> int:
        return len(self.meshes) if self.meshes else self.count

    @model_validator(mode="after")
    def _count_fits_meshes(self) -> Self:
        if self.count not in (self.size, GAME_STONES):
            raise ValueError(
                tr("count is {count}, but meshes names {size}", count=self.count, size=self.size)
            )
        if self.unit and self.length_mm:
            raise ValueError(tr("give either {key} or {others}, not both", key="unit", others="length_mm"))
        if not self.meshes and (self.unit or self.length_mm or self.pole_axis):
            raise ValueError(tr("unit, length_mm and pole_axis are for your own stones; name them in meshes"))
        return self


class TableSection(Section):
    surface: Surface = "oak"
    friction: float | None = Field(None, ge=0, le=5)


class CordSection(Section):
    shape: CordShape = "circle"
    length_mm: CordLength = DEFAULT_CORD_MM
    points_mm: tuple[Point2, ...] | None = Field(None, min_length=3, max_length=20_000)

    @model_validator(mode="after")
    def _one_outline(self) -> Self:
        self._refuse_together("points_mm", "shape", "length_mm")
        return self


class GameSection(Section):
    players: tuple[Name, ...] = Field(("Red", "Blue"), min_length=1, max_length=MOST_PLAYERS)
    colours: tuple[Colour, ...] | None = None
    hands: tuple[tuple[StoneId, ...], ...] | None = None
    hand_sizes: tuple[Annotated[int, Field(ge=1, le=GAME_STONES)], ...] | None = None
    first: int = Field(0, ge=0)
    kluster: KlusterRule = "lift"
    solo_faults: SoloFaults = 2
    turn_seconds: float | None = Field(None, ge=1, le=LONGEST_WAIT_S)
    take_backs: bool = False
    teaching: bool = False  # The coach stops the game at a blunder, and offers to take it back.
    show_poles: bool = False
    aids: bool = False
    play_on: bool = False  # for second and third place
    teams: tuple[tuple[Seat, ...], ...] | None = None
    grip: Grip = "steady"
    grips: tuple[Grip, ...] | None = None  # seat by seat, instead

    def team_of(self, seat: int) -> tuple[int, ...]:
        """Return a seat with its partners, if it has any."""
        return next((team for team in self.teams or () if seat in team), (seat,))

    def grip_of(self, seat: int) -> Grip:
        return self.grips[seat] if self.grips else self.grip

    @model_validator(mode="after")
    def _fits_players(self) -> Self:
        count = len(self.players)
        for key in ("colours", "hands", "hand_sizes", "grips"):
            values = getattr(self, key)
            if values is not None and len(values) != count:
                raise ValueError(
                    tr(
                        "{key} needs one entry for each of the {count} players, not {values}",
                        key=key,
                        count=count,
                        values=len(values),
                    )
                )
        if self.hands and self.hand_sizes:
            raise ValueError(tr("give either hands or hand_sizes, not both"))
        if self.hands and not all(self.hands):
            raise ValueError(tr("every hand needs at least one stone"))
        if self.teams is not None:
            seats = sorted(seat for team in self.teams for seat in team)
            if len(self.teams) < 2 or not all(self.teams) or seats != list(range(count)):
                raise ValueError(
                    tr(
                        "teams needs two or more lists, which have each seat from 0 to {last} once",
                        last=count - 1,
                    )
                )
            if self.play_on:
                raise ValueError(tr("give either {key} or {others}, not both", key="teams", others="play_on"))
        if self.first >= count:
            raise ValueError(
                tr(
                    "first counts from 0, so with {count} players it is at most {last}",
                    count=count,
                    last=count - 1,
                )
            )
        return self


class GameScore(Section):
    stones_left: tuple[Annotated[int, Field(ge=0, le=GAME_STONES)], ...]
    winners: tuple[Seat, ...] = ()


class MatchSection(Section):
    games: int = Field(1, ge=1, le=99)
    scoring: Scoring = "penalties"
    played: tuple[GameScore, ...] = ()  # the games before this one


class CupSection(Section):
    entrants: tuple[Name, ...] = Field(
        min_length=FEWEST_ENTRANTS, max_length=MOST_ENTRANTS
    )  # as they were drawn
    won: tuple[Literal[0, 1], ...] = ()  # the seat that won each game before this one

    @model_validator(mode="after")
    def _has_a_game_left(self) -> Self:
        if len(self.won) > len(self.entrants) - 2:
            raise ValueError(tr("the cup has no game left"))
        return self


class EventSection(Section):
    """It says what a game in the window is part of, and so what follows it."""

    crowded: bool = False  # Each game begins on a new crowded table.
    cup: CupSection | None = None
    ladder: bool = False
    daily: date | None = None  # It is the try that counts at that day's table.


class _Turned(Section):
    stance: Stance = "flat"
    pole: Pole = "north"
    yaw_deg: Angle = 0.0
    tilt_deg: Angle = 0.0
    side: int | None = Field(None, ge=0)

    @property
    def attitude(self) -> Attitude:
        return Attitude(self.stance, self.pole, self.yaw_deg, self.tilt_deg, self.side)

    @model_validator(mode="before")
    @classmethod
    def _side_implies_edge(cls, values: object) -> object:
        if isinstance(values, dict) and values.get("side") is not None:
            return {"stance": "edge"} | values
        return values

    @model_validator(mode="after")
    def _side_is_on_edge(self) -> Self:
        if self.side is not None and self.stance != "edge":
            raise ValueError(tr("side is for a stone on edge; leave out stance, or leave out side"))
        return self


class TableStone(_Turned):
    id: StoneId | None = None
    at_mm: Point2 = (0.0, 0.0)
    pole_known: bool = True  # If not, `pole` is only one way in which the table could lie still.
    position_mm: Point3 | None = None
    quaternion_xyzw: tuple[Coordinate, Coordinate, Coordinate, Coordinate] | None = None

    @model_validator(mode="after")
    def _one_pose(self) -> Self:
        self._refuse_together("position_mm", "at_mm")
        if self.side is not None:
            self._refuse_together("quaternion_xyzw", "side")
        self._refuse_together("quaternion_xyzw", "stance", "pole", "yaw_deg", "tilt_deg")
        if self.quaternion_xyzw and max(map(abs, self.quaternion_xyzw)) < 1e-6:
            raise ValueError(tr("quaternion_xyzw cannot be all zeros; no turn is [0, 0, 0, 1]"))
        return self


class Place(_Turned):
    do: Literal["place"] = "place"
    stone: StoneId | None = None
    at_mm: Point2 = (0.0, 0.0)
    path_mm: tuple[Point3, ...] = Field((), max_length=1000)
    speed_mm_s: Speed = 60.0
    pace: Pace = "careful"


class Hover(_Turned):
    do: Literal["hover"] = "hover"
    stone: StoneId | None = None
    path_mm: tuple[Point3, ...] = Field(min_length=1, max_length=1000)
    speed_mm_s: Speed = 60.0


class Drag(Section):
    do: Literal["drag"] = "drag"
    path_mm: tuple[Point2, ...] = Field(min_length=1, max_length=1000)
    speed_mm_s: Speed = 100.0


class Wait(Section):
    do: Literal["wait"] = "wait"
    seconds: float = Field(1.0, ge=0, le=LONGEST_WAIT_S)


Move = Annotated[Place | Hover | Drag | Wait, Field(discriminator="do")]


def within_time(moves: tuple[Move, ...]) -> tuple[Move, ...]:
    waiting_s = sum(move.seconds for move in moves if move.do == "wait")
    moving_s = sum(
        dist(*leg) / min(move.speed_mm_s, _TOP_SPEEDS_MM_S[move.do])
        for move in moves
        if move.do != "wait"
        for leg in pairwise(_route(move))
    )
    if waiting_s > MOST_WAITING_S:
        raise ValueError(
            tr(
                "the waits add up to {waiting_s:,.0f} s, and the limit is {most_waiting_s:,} s",
                waiting_s=waiting_s,
                most_waiting_s=MOST_WAITING_S,
            )
        )
    if moving_s > MOST_MOVING_S:
        raise ValueError(
            tr(
                "at their speeds the paths take {moving_s:,.0f} s, and the limit is {most_moving_s:,} s",
                moving_s=moving_s,
                most_moving_s=MOST_MOVING_S,
            )
        )
    return moves


def _route(move: Place | Hover | Drag) -> Sequence[Sequence[float]]:
    return [*move.path_mm, (*move.at_mm, 0.0)] if move.do == "place" else move.path_mm


Moves = Annotated[tuple[Move, ...], AfterValidator(within_time)]


class Scene(Section):
    format: Literal[3] = 3
    set: SetSection = SetSection.model_construct()
    table: TableSection = TableSection.model_construct()
    cord: CordSection = CordSection.model_construct()
    game: GameSection | None = None
    match: MatchSection | None = None
    event: EventSection | None = None
    stones: tuple[TableStone, ...] = Field((), max_length=MOST_STONES)
    moves: Moves = Field((), max_length=10_000)

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        size = self.set.size
        if self.game and (size > GAME_STONES or (size < GAME_STONES and not self.set.meshes)):
            raise ValueError(
                tr(
                    "a game has {game_stones} stones, not {size}; leave out [game] for a sandbox",
                    game_stones=GAME_STONES,
                    size=size,
                )
            )
        if len(self.stones) > size:
            raise ValueError(
                tr(
                    "{stones} stones are on the table, but the set has only {size}",
                    stones=len(self.stones),
                    size=size,
                )
            )
        named = [stone.id for stone in self.stones if stone.id is not None] + self._in_hands
        for stone in named:
            if stone >= size:
                raise ValueError(
                    tr(
                        "there is no stone {stone}: the set's ids run from 0 to {size}",
                        stone=stone,
                        size=size - 1,
                    )
                )
            if named.count(stone) > 1:
                raise ValueError(
                    tr("stone {stone} is named twice among [[stones]] and the hands", stone=stone)
                )
        if len(self.table_ids) < len(self.stones):
            raise ValueError(tr("the set has too few stones for both [[stones]] and the hands"))
        is_duel = self.game is not None and len(self.game.players) == 2 and not self.match
        if self.event and (not self.game or (self.event.cup and not is_duel)):
            raise ValueError(tr("[event] needs a [game], and a cup needs two players and no [match]"))
        if self.match:
            players = len(self.game.players) if self.game else 0
            fits = all(
                len(result.stones_left) == players and all(seat < players for seat in result.winners)
                for result in self.match.played
            )
            if not players or not fits or len(self.match.played) >= self.match.games:
                raise ValueError(
                    tr("[match] needs a [game], fewer results than games, and one count a player")
                )
        return self

    @property
    def part_of(self) -> EventSection:
        return self.event or EventSection()

    @property
    def _in_hands(self) -> list[int]:
        return [stone for hand in self.game.hands or () for stone in hand] if self.game else []

    @property
    def table_ids(self) -> list[int]:
        """Gives the ids of `stones`. One without an id is the lowest that is named nowhere."""
        named = {stone.id for stone in self.stones}.union(self._in_hands)
        spare = (stone for stone in range(self.set.size) if stone not in named)
        ids = [next(spare, None) if stone.id is None else stone.id for stone in self.stones]
        return [stone for stone in ids if stone is not None]


def _from_2(scene: Data) -> Data:
    """Version 2 gave each of a match's earlier games one `winner` at most."""
    match = scene.get("match")
    if not isinstance(match, dict) or not isinstance(match.get("played"), list | tuple):
        return scene
    return scene | {"match": match | {"played": [with_winners(result) for result in match["played"]]}}


SCENE = TomlFormat(Scene, migrations={1: only_adds_keys, 2: _from_2})
