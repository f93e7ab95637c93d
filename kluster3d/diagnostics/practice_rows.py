"""These benchmarks time the coach's review of a game, and the laying of a puzzle."""

from collections.abc import Iterator
from itertools import count, islice
from time import perf_counter

from kluster3d.bots.playing import plan_of
from kluster3d.diagnostics.rows import Row
from kluster3d.files.opening import new_record
from kluster3d.files.puzzles import bank
from kluster3d.formats.scene import Scene
from kluster3d.game.moves import with_moves
from kluster3d.game.warm_up import prepare_stones
from kluster3d.record.game_record import GameRecord
from kluster3d.record.whole_turns import only, whole_turns
from kluster3d.rules.difficulty import new_game_values
from kluster3d.tactics.review import remark_on
from kluster3d.tactics.warm_up import load_kernels

_TURNS = 30
_GAMES = 3
_FIRST_VERDICTS = 3


def measure() -> Iterator[Row]:
    load_kernels()
    times = [_review_times(record) for record in islice(_long_games(), _GAMES)]
    first, whole = (sorted(sum(game[:turns]) for game in times) for turns in (_FIRST_VERDICTS, _TURNS))
    yield Row(
        "A review's first three verdicts", first[-1], "s", "at most", 2, f"the slowest of {_GAMES} games"
    )
    yield Row(
        "A review of 30 turns", whole[_GAMES // 2], "s", "at most", 30, f"the slowest took {whole[-1]:.0f} s"
    )
    began = perf_counter()
    prepare_stones(new_record(bank()[min(bank())].scene))
    yield Row("Reading the puzzles and laying one", perf_counter() - began, "s", "at most", 2)


def _long_games() -> Iterator[GameRecord]:
    """Yield games between casual players, on classic, that last for at least `_TURNS` turns."""
    for seed in count(1000):
        record = new_record(Scene.model_validate(new_game_values(["A", "B"], seed, "classic", None)))
        while record.end.tally and not record.end.tally.over and len(record.turns) < _TURNS:
            record = with_moves(record, plan_of("casual", record), one_turn=True)[0]
        if len(record.turns) >= _TURNS:
            yield record


def _review_times(record: GameRecord) -> list[float]:
    times = []
    for span in whole_turns(record):
        began = perf_counter()
        remark_on(only(record, span))
        times.append(perf_counter() - began)
    return times
