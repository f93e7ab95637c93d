"""These benchmarks set the danger map beside the full simulation, and beside the clock."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress

from kluster3d.diagnostics.positions import mid_game, random_attitude, spot_in_loop
from kluster3d.diagnostics.rows import Row, seconds_each
from kluster3d.diagnostics.scenes import last_stone_to_play
from kluster3d.formats.scene import NEWEST_GENERATOR, Place
from kluster3d.game.look_ahead import try_move
from kluster3d.model.errors import IllegalMoveError
from kluster3d.model.geometry import MM, UPRIGHT, Vec2, vec2
from kluster3d.model.random_stream import RandomStream
from kluster3d.record.game_record import GameRecord
from kluster3d.stones.stances import orientation_of
from kluster3d.tactics.danger import DangerSurvey, danger_map
from kluster3d.tactics.findings import Verdict
from kluster3d.tactics.still_table import StillTable

_UNSEEN_FROM = 1000  # the map was fitted on lower seeds
_PLACEMENTS_A_POSITION = 21
_SPOTS_TO_FIND_BORDER = 300
_NEAR_BORDER = 4 * MM


def measure(positions: int = 24, generator: int = NEWEST_GENERATOR) -> Iterator[Row]:
    trials = [trial for seed in range(positions) for trial in _trials(_UNSEEN_FROM + seed, generator)]
    counts = Counter((verdict, faulted) for verdict, faulted, _ in trials)
    safe, wrongly_safe = (counts[Verdict.SAFE, faulted] for faulted in (False, True))
    wrongly_fault, fault = (counts[Verdict.FAULT, faulted] for faulted in (False, True))
    called = safe + wrongly_safe + wrongly_fault + fault
    yield Row(
        "The danger map agrees with simulation",
        100 * (safe + fault) / called,
        "%",
        "at least",
        90,
        f"of {called} calls in {len(trials)} placements",
    )
    yield Row(
        "Placements called safe that fault",
        100 * wrongly_safe / (safe + wrongly_safe),
        "%",
        "at most",
        3,
        f"{wrongly_safe} of {safe + wrongly_safe}",
    )
    yield Row(
        "The loop called marginal",
        100 * sum(share for *_, share in trials) / len(trials),
        "%",
        "at most",
        20,
        "the mean",
    )
    record = last_stone_to_play()
    seconds = seconds_each(
        lambda: danger_map(StillTable.of(record), record.setup.stones[0], UPRIGHT), calls=3
    )[0]
    yield Row("A danger map, 23 stones down", 1000 * seconds, "ms", "at most", 50)


def _trials(seed: int, generator: int) -> Iterator[tuple[Verdict, bool, float]]:
    """Yield each placement's verdict, whether it faulted, and the share of its map that is marginal.

    A third of the placements stand, and a third are near a border between two verdicts.
    """
    record = mid_game(seed, generator)
    rng = RandomStream("trial", seed)
    assert record.end.tally
    hand = record.end.tally.hands[0]
    for index in range(_PLACEMENTS_A_POSITION):
        attitude = random_attitude(rng, upright=index % 3 == 0)
        stone_id = hand[rng.index(len(hand))]
        stone = record.setup.stones[stone_id]
        chart = danger_map(StillTable.of(record), stone, orientation_of(stone.shape, attitude))
        seeks_border = (index // 3) % 3 == 0
        candidates = _SPOTS_TO_FIND_BORDER if seeks_border else 1
        spots = [vec2(spot_in_loop(rng), MM) for _ in range(candidates)]
        at = next((spot for spot in spots if _near_border(chart, spot)), spots[0])
        with suppress(IllegalMoveError):  # earlier stones have dented the loop there
            move = Place(stone=stone_id, at_mm=vec2(at, 1 / MM), **vars(attitude))
            yield chart.verdict_at(at), _faults(record, move), chart.marginal_share


def _near_border(chart: DangerSurvey, spot: Vec2) -> bool:
    around = [
        (spot[0] + dx * _NEAR_BORDER, spot[1] + dy * _NEAR_BORDER)
        for dx, dy in ((1, 0), (0, 1), (-1, 0), (0, -1))
    ]
    return len({chart.verdict_at(point) for point in around}) > 1


def _faults(record: GameRecord, move: Place) -> bool:
    trial = try_move(record, [move])
    return not (trial and trial.clean)
