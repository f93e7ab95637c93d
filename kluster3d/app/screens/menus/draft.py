"""A game while it is being set up."""

from collections.abc import Collection
from dataclasses import dataclass, field
from typing import Literal

from kluster3d.formats.scene import (
    GAME_STONES,
    MOST_PLAYERS,
    Colour,
    CordSection,
    EventSection,
    GameSection,
    MatchSection,
    Scene,
    TableSection,
)
from kluster3d.formats.settings import RememberedPlayer, Settings
from kluster3d.model.levels import BOT_PREFIX, USUAL_DIFFICULTY, Difficulty, Level
from kluster3d.model.random_stream import RandomStream
from kluster3d.model.stance import Grip
from kluster3d.record.cord_outline import resized
from kluster3d.rules.deal import even_sizes
from kluster3d.rules.difficulty import PRESETS
from kluster3d.text import tr

WhoStarts = Literal["youngest", "magnet", "random"]

_TEAMS = (0, 2), (1, 3)  # Partners sit opposite each other.


def colour_names() -> dict[Colour, str]:
    return {
        "red": tr("Red"),
        "blue": tr("Blue"),
        "green": tr("Green"),
        "yellow": tr("Yellow"),
        "violet": tr("Violet"),
        "white": tr("White"),
    }


@dataclass
class GameDraft:
    names: list[str] = field(default_factory=lambda: [""] * 4)  # a blank one goes by the colour
    levels: list[Level | None] = field(default_factory=lambda: [None] * 4)  # None for a person
    colours: list[Colour] = field(default_factory=lambda: list(colour_names())[:4])
    hand_sizes: list[int] = field(default_factory=lambda: even_sizes(GAME_STONES, 2))
    who_starts: WhoStarts = "youngest"
    first: int = 0
    cord: CordSection = field(default_factory=CordSection)
    table: TableSection = field(default_factory=TableSection)
    options: GameSection = field(default_factory=GameSection)
    match: MatchSection = field(default_factory=MatchSection)
    difficulty: Difficulty = USUAL_DIFFICULTY
    grips: list[Grip | None] = field(default_factory=lambda: [None] * 4)  # None follows the difficulty
    own_cord_mm: float | None = None  # of the player's real set
    typed_seats: set[int] = field(default_factory=set)  # whose names were typed this time, and so stay
    is_crowded: bool = False
    has_teams: bool = False  # if four play

    @staticmethod
    def as_last_time(settings: Settings) -> "GameDraft":
        draft = GameDraft(own_cord_mm=settings.own_cord_mm)
        draft.choose_difficulty(settings.difficulty)
        draft.seat_players(len(settings.players) or 2)
        for seat, player in enumerate(settings.players):
            draft.names[seat] = player.name or ""
            draft.levels[seat] = player.level
            draft.grips[seat] = player.grip
            draft.paint(seat, player.colour)
        return draft

    @property
    def remembered(self) -> list[RememberedPlayer]:
        seats = zip(self.hand_sizes, self.names, self.levels, self.colours, self.grips, strict=False)
        return [
            RememberedPlayer(name=name if name.strip() else None, level=level, colour=colour, grip=grip)
            for _, name, level, colour, grip in seats
        ]

    def choose_difficulty(self, difficulty: Difficulty) -> None:
        """A drawn loop keeps its length, since it might not fit another."""
        self.difficulty = difficulty
        if not self.cord.points_mm:
            self.cord = resized(self.cord, self._usual_cord_mm)

    @property
    def _usual_cord_mm(self) -> float:
        return self.own_cord_mm or PRESETS[self.difficulty].cord_length_mm(len(self.hand_sizes))

    def grip_of(self, seat: int) -> Grip:
        return (None if self.levels[seat] else self.grips[seat]) or PRESETS[self.difficulty].grip

    def choose_grip(self, seat: int, grip: Grip) -> None:
        if grip != self.grip_of(seat):
            self.grips[seat] = None if grip == PRESETS[self.difficulty].grip else grip

    @property
    def players(self) -> list[str]:
        return [self._name(seat) for seat in range(len(self.hand_sizes))]

    def _name(self, seat: int) -> str:
        if level := self.levels[seat]:
            return BOT_PREFIX + level
        return self.names[seat] if self.names[seat].strip() else colour_names()[self.colours[seat]]

    def seat_players(self, count: int) -> None:
        """The cord follows, unless its length was chosen."""
        is_usual = self.cord.length_mm == self._usual_cord_mm
        self.hand_sizes = even_sizes(GAME_STONES, count)
        self.first = min(self.first, count - 1)
        if is_usual:
            self.choose_difficulty(self.difficulty)

    def seat_guest(self, name: str, guests: Collection[str]) -> None:
        """Give a guest the seat of their name, or else the first that is still free."""
        count = len(self.hand_sizes)
        if name.casefold() in map(str.casefold, self.players):
            return
        taken = {guest.casefold() for guest in guests}
        free = [
            seat
            for seat in range(MOST_PLAYERS)
            if seat >= count
            or not (self.levels[seat] or self.names[seat].casefold() in taken or seat in self.typed_seats)
        ]
        if free:
            if free[0] == count:
                self.seat_players(count + 1)
            self.names[free[0]] = name
            self.levels[free[0]] = None

    def paint(self, seat: int, colour: Colour) -> None:
        """Whoever had that colour gets this seat's old one."""
        self.colours = [self.colours[seat] if own == colour else own for own in self.colours]
        self.colours[seat] = colour

    def resize_hand(self, seat: int, size: int) -> None:
        """The others make up the difference, as evenly as they can."""
        sizes = self.hand_sizes
        others = [other for other in range(len(self.hand_sizes)) if other != seat]
        sizes[seat] = size
        while excess := sum(sizes) - GAME_STONES:
            sizes[(max if excess > 0 else min)(others, key=sizes.__getitem__)] -= 1 if excess > 0 else -1

    def scene(self, fresh: Scene) -> Scene:
        """`fresh` supplies the stones' seed and strength."""
        count = len(self.hand_sizes)
        first = (
            RandomStream("starter", fresh.set.seed).index(count)
            if self.who_starts == "random"
            else self.first
        )
        preset = PRESETS[self.difficulty]
        grips = [self.grip_of(seat) for seat in range(count)]
        has_teams = self.has_teams and count == MOST_PLAYERS
        game = self.options.with_values(
            players=self.players,
            colours=self.colours[:count],
            hand_sizes=self.hand_sizes,
            first=first,
            teams=_TEAMS if has_teams else None,
            play_on=self.options.play_on and not has_teams,
            grip=preset.grip,
            grips=None if set(grips) == {preset.grip} else grips,
        )
        stones = fresh.set.with_values(generator=preset.generator)
        event = EventSection(crowded=True) if self.is_crowded else None
        return Scene(set=stones, game=game, cord=self.cord, table=self.table, match=self.match, event=event)
