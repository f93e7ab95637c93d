"""Plays games between computer players, and writes their positions as scenes for drills and puzzles."""

from collections.abc import Iterator, Sequence
from itertools import product

from kluster3d.bots.playing import with_turn_of
from kluster3d.course.laying.tables import WrittenTable, table_of
from kluster3d.formats.scene import CordSection, Scene
from kluster3d.model.levels import Level
from kluster3d.model.random_stream import RandomStream
from kluster3d.record.game_record import GameRecord
from kluster3d.record.setup import set_up
from kluster3d.rules.difficulty import new_game_values

# Every game has the same stones, so that a drill opens at once. The cord makes the games differ.
_SET_SEED = 0
_LINEUPS: Sequence[tuple[Level, Level]] = (("club", "casual"), ("thumb", "casual"), ("master", "casual"))
_CORDS = [
    CordSection(shape=shape, length_mm=length)
    for length in (720, 790, 660, 750, 690, 770, 705, 735)
    for shape in ("circle", "oval", "wavy")
]
GAMES = len(_LINEUPS) * len(_CORDS)
_MOST_TURNS = 26


def self_played(games: int) -> list[WrittenTable]:
    """Return the positions of so many games."""
    return [table for number in range(games) for table in _tables_of_game(number)]


def _tables_of_game(number: int) -> list[WrittenTable]:
    cord, levels = list(product(_CORDS, _LINEUPS))[number]
    values = new_game_values(["A", "B"], _SET_SEED, "classic", None)
    record = GameRecord(set_up(Scene.model_validate(values).with_values(cord=cord)))
    tables = []
    while (tally := record.end.tally) and not tally.over and len(record.turns) < _MOST_TURNS:
        tables += [table] if record.turns and (table := table_of(record)) else []
        record = with_turn_of(levels[tally.to_play], record)
    return tables


def shuffled(tables: Sequence[WrittenTable], purpose: str) -> Iterator[WrittenTable]:
    rng = RandomStream("tables", purpose)
    return (table for table in sorted(tables, key=lambda _: rng.between(0, 1)))
