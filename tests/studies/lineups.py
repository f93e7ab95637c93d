"""Prints how long a line-up's games are, when their klusters come, and who wins them.

For example: python -m tests.studies.lineups novice,novice --games 200
"""

import argparse
from math import pi
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from kluster3d import selfplay
from kluster3d.files.recordings import read_recording
from kluster3d.rules.difficulty import PRESETS
from tests.scripted_players import CLEAR_OF_CORD_MM, Crumpler, Rings, WidestGap, rings

UNSEEN_SEED = 2026  # the levels are tuned on seeds below 100
UNSEEN_SEED_FOR_FOUR = 3026  # the cord for four was tuned on the other seed too
REACH_MM = PRESETS["classic"].cord_length_mm() / (2 * pi) - CLEAR_OF_CORD_MM
SCRIPTED = {
    "rings": Rings(rings(REACH_MM, (14, 8, 2), (1, 0.6, 0.2))),
    "gap": WidestGap(),
    "crumpler": Crumpler(),
}


def kluster_turns(record):
    """Give the numbers, from 1, of the turns in which stones klustered."""
    return [number for number, turn in enumerate(record.turns, 1) if turn.klusters]


def first_kluster_turn(record):
    """Give the turn of the first kluster, or the turn after the last if there was none."""
    return min(kluster_turns(record), default=len(record.turns) + 1)


def report(lineup, games):
    """Play the line-up's games, and print its figures."""
    difficulty, _, names = lineup.rpartition(":")
    players = [SCRIPTED.get(name, f"bot:{name}") for name in names.split(",")]
    seed = UNSEEN_SEED_FOR_FOUR if len(players) == 4 else UNSEEN_SEED
    with TemporaryDirectory() as folder:
        study = selfplay(players, games, seed=seed, difficulty=difficulty or "classic", recordings=folder)
        records = [read_recording(path) for path in Path(folder).iterdir()]

    least, most = study.interval(study.wins[0])
    turns = median(len(record.turns) for record in records)
    klusters = median(len(kluster_turns(record)) for record in records)
    first_kluster = median(map(first_kluster_turn, records))
    print(f"{lineup}: wins {study.wins} of {len(records)}, and the starter {study.starter_wins}")
    print(f"  the first wins {least:.0%} to {most:.0%}")
    print(f"  medians: {turns} turns, {klusters} klusters from turn {first_kluster}")
    print("  failures", sum(len(result.failures) for result in study.results), flush=True)


def main(arguments=None):
    parser = argparse.ArgumentParser("python -m tests.studies.lineups", description=__doc__)
    names = "levels or scripted players, after any difficulty but classic, such as tight:club,gap"
    parser.add_argument("lineups", nargs="+", help=names)
    parser.add_argument("--games", type=int, default=20, help="for each line-up")
    options = parser.parse_args(arguments)
    for lineup in options.lineups:
        report(lineup, options.games)


if __name__ == "__main__":
    main()
