"""Plays games between computer players, and writes their positions as scenes for drills and puzzles."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import product

import numpy as np

from kluster3d.bots.playing import with_turn_of
from kluster3d.formats.scene import GAME_STONES, CordSection, GameSection, Scene, TableStone
from kluster3d.game.look_ahead import at_rest
from kluster3d.model.geometry import MM, tilt_deg, vec2
from kluster3d.model.levels import BOT_PREFIX, Level
from kluster3d.model.random_stream import RandomStream
from kluster3d.record.game_record import GameRecord
from kluster3d.record.setup import set_up
from kluster3d.rules.difficulty import new_game_values
from kluster3d.stones.sets import StoneSet
from kluster3d.stones.stances import attitude_of, orientation_of
from kluster3d.tactics.findings import STANDS_FROM_DEG
from kluster3d.tactics.position import Position

# Every game has the same stones, so that a drill opens at once. The cord makes the games differ.
_SET_SEED = 0
_LINEUPS: Sequence[tuple[Level, Level]] = (("club", "casual"), ("thumb", "casual"), ("master", "casual"))
_CORDS = [
    CordSection(shape=shape, length_mm=length)
    for length in (720, 790, 660)
    for shape in ("circle", "oval", "wavy")
]
GAMES = len(_LINEUPS) * len(_CORDS)
_MOST_TURNS = 26
_CHOICE = 3  # stones in each hand
_CORD_UNMOVED = 2 * MM
_LEANING_DEG = 3  # A stone that is further than this from every stance leans, and cannot be written plainly.


@dataclass(frozen=True, eq=False)
class Table:
    """A table is a position from a game, with its figures rounded and small hands dealt anew."""

    scene: Scene

    @cached_property
    def position(self) -> Position:
        return Position.of(at_rest(GameRecord(set_up(self.scene))))

    @property
    def standing(self) -> list[TableStone]:
        return [stone for stone in self.scene.stones if stone.stance != "flat"]

    @property
    def is_sound(self) -> bool:
        """Tells whether it stays as it is written."""
        layout = self.position.situation.layout
        stands = sum(tilt_deg(pose.orientation) > STANDS_FROM_DEG for pose in layout.stones.values())
        return layout.settled and stands == len(self.standing)

    def let_out(self, more_mm: float) -> Iterator["Table"]:
        """Yield the same stones in a longer loop, unless the cord has been moved."""
        cord = self.scene.cord
        if not cord.points_mm:
            yield Table(self.scene.with_values(cord=cord.with_values(length_mm=cord.length_mm + more_mm)))

    def with_strong_stones(self) -> "Table":
        game = self.scene.game
        assert game
        spare = _spare_stones(self.scene)
        hands = (spare[-_CHOICE:], spare[:_CHOICE])
        return Table(self.scene.with_values(game=game.with_values(hands=hands)))

    def against(self, level: Level) -> "Table":
        assert self.scene.game
        game = self.scene.game.with_values(players=("Learner", BOT_PREFIX + level))
        return Table(self.scene.with_values(game=game))


def self_played(games: int) -> list[Table]:
    """Return the positions of so many games."""
    return [table for number in range(games) for table in _tables_of_game(number)]


def _tables_of_game(number: int) -> list[Table]:
    cord, levels = list(product(_CORDS, _LINEUPS))[number]
    values = new_game_values(["A", "B"], _SET_SEED, "classic", None)
    record = GameRecord(set_up(Scene.model_validate(values).with_values(cord=cord)))
    tables = []
    while (tally := record.end.tally) and not tally.over and len(record.turns) < _MOST_TURNS:
        tables += [table] if record.turns and (table := table_of(record)) else []
        record = with_turn_of(levels[tally.to_play], record)
    return tables


def shuffled(tables: Sequence[Table], purpose: str) -> Iterator[Table]:
    rng = RandomStream("tables", purpose)
    return (table for table in sorted(tables, key=lambda _: rng.between(0, 1)))


def table_of(record: GameRecord) -> Table | None:
    """Return a game's position, unless a stone leans or too few are left for two hands."""
    lying = [_written(record, stone) for stone in record.end.layout.stones]
    if None in lying or len(lying) + 2 * _CHOICE > GAME_STONES:
        return None
    scene = Scene(set=record.setup.scene.set, cord=_cord_of(record)).with_values(stones=lying)
    return Table(scene.with_values(game=dealt(scene)))


def dealt(scene: Scene) -> GameSection:
    """Give the learner the weakest stone that is left, a middling one and the strongest."""
    spare = _spare_stones(scene)
    own = (spare[0], spare[len(spare) // 2], spare[-1])
    others = tuple(stone for stone in spare if stone not in own)[:_CHOICE]
    return GameSection(
        players=("Learner", BOT_PREFIX + "thumb"), hands=(own, others), grip="real", show_poles=True
    )


def _spare_stones(scene: Scene) -> list[int]:
    """Return the stones that are not on the table, the weakest first."""
    stones = StoneSet(scene.set, ())
    return sorted(set(range(GAME_STONES)) - set(scene.table_ids), key=lambda stone: stones[stone].moment)


def _written(record: GameRecord, stone: int) -> TableStone | None:
    pose = record.end.layout.stones[stone]
    shape = record.setup.stones[stone].shape
    attitude = attitude_of(shape, pose.orientation)
    if abs(np.dot(orientation_of(shape, attitude), pose.orientation)) < np.cos(np.radians(_LEANING_DEG) / 2):
        return None
    return TableStone(id=stone, at_mm=vec2(np.round(vec2(pose.position, 1 / MM), 1)), **vars(attitude))


def _cord_of(record: GameRecord) -> CordSection:
    joints = np.array(record.end.layout.cord)
    if abs(joints - record.setup.start.layout.cord).max() < _CORD_UNMOVED:
        return record.setup.scene.cord
    return CordSection(points_mm=tuple(map(vec2, np.round(joints / MM, 1))))
