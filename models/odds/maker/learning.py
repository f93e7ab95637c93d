"""Plays games between computer players, and counts what followed from each turn."""

from collections.abc import Iterable, Sequence
from concurrent.futures import Executor
from pathlib import Path
from typing import NamedTuple

import numpy as np

from kluster3d.api.studies import selfplay
from kluster3d.files.recordings import read_recording
from kluster3d.model.geometry import Floats
from kluster3d.model.levels import BOT_PREFIX, Difficulty, Level
from kluster3d.record.game_record import GameRecord
from kluster3d.tactics.odds import HAND_CHANGES, PLACES, Odds, weights_of
from kluster3d.tactics.win_chance import places_left

_SEED = 1  # The studies that check the odds use seeds from 1,000.
_PLACES_TO_A_STONE = 1.2  # A clean turn takes about so many, where there are plenty.
_LEAST_FAULTS = 0.002  # No table is quite safe, so each counts this share of a turn as a fault.


class Lineup(NamedTuple):
    levels: tuple[Level, ...]
    difficulty: Difficulty
    games: int


# The players are of middling skill, as those are who ask for their chances.
LINEUPS = (
    Lineup(("thumb",), "classic", 6),
    Lineup(("casual",), "gentle", 8),
    Lineup(("casual", "thumb"), "classic", 70),
    Lineup(("thumb", "club"), "classic", 8),
    Lineup(("casual", "thumb", "casual", "thumb"), "classic", 8),
)
DRAFT_LINEUPS = (Lineup(("casual", "thumb"), "gentle", 1),)


class Step(NamedTuple):
    """A step is one turn, as the odds see it."""

    places_before: float
    hand_change: int
    places_after: float


def learn(lineups: Sequence[Lineup], folder: Path, executor: Executor) -> Odds:
    """Play whichever games the folder lacks, on any executor, and return the odds that all of them show."""
    recordings = []
    for number, (levels, difficulty, games) in enumerate(lineups):
        kept = folder / "-".join((difficulty, *levels))
        kept.mkdir(parents=True, exist_ok=True)
        selfplay(
            [BOT_PREFIX + level for level in levels],
            games,
            seed=_SEED + number,
            difficulty=difficulty,
            executor=executor,
            recordings=kept,
            journal=kept.with_suffix(".jsonl"),
        )
        recordings += sorted(kept.glob("*.kluster"))
        print(f"{games} games of {', '.join(levels)} on {difficulty}", flush=True)
    return Odds(chances_of(step for game in executor.map(steps_in, recordings) for step in game))


def steps_in(path: Path) -> list[Step]:
    record = read_recording(path)
    places = [
        places_left(GameRecord(record.setup, record.turns[:count])) for count in range(len(record.turns) + 1)
    ]
    steps = []
    for turn, before, after in zip(record.turns, places, places[1:], strict=False):
        assert turn.start.tally and turn.end.tally
        hands = turn.start.tally.hands
        mover = turn.start.tally.to_play
        steps.append(Step(before, len(turn.end.tally.hands[mover]) - len(hands[mover]), after))
    return steps


def chances_of(steps: Iterable[Step]) -> Floats:
    """Return the chance of each change of the hand and each number of places after, by the places before."""
    counts = np.zeros((len(HAND_CHANGES), len(PLACES), len(PLACES)))
    for index, places in enumerate(PLACES):
        # One imagined turn stands in where the games have none, as on a table that is larger than theirs.
        counts[0, index] = min(1, places) * weights_of(places - _PLACES_TO_A_STONE)
        counts[HAND_CHANGES.index(1), index] = max(1 - places, _LEAST_FAULTS) * weights_of(places + 1)
    for step in steps:
        change = HAND_CHANGES.index(min(step.hand_change, HAND_CHANGES[-1]))
        counts[change] += np.outer(weights_of(step.places_before), weights_of(step.places_after))
    return np.asarray(counts / counts.sum(axis=(0, 2), keepdims=True))
