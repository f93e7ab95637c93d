"""How long games from a crowded start are: `python -m tests.studies.crowded_games`."""

import argparse

import numpy as np

from kluster3d.bots.playing import with_turn_of
from kluster3d.formats.scene import Scene
from kluster3d.record.game_record import GameRecord
from kluster3d.record.setup import set_up
from kluster3d.rules.difficulty import new_game_values
from kluster3d.tactics.crowding import crowded


def turns_of(number):
    """Gives a game's count of turns between two casual players, and the turn of its first fault."""
    scene = crowded(Scene(**new_game_values(["A", "B"], 0, "classic", None)), draw=number)
    record = GameRecord(set_up(scene))
    turns = 0
    first_fault = None
    while not record.end.tally.over:
        record = with_turn_of("casual", record)
        turns += 1
        first_fault = first_fault or (turns if any(record.end.tally.faults) else None)
    return turns, first_fault or turns


def main(arguments=None):
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=20)
    turns, first_faults = np.transpose(
        [turns_of(number) for number in range(parser.parse_args(arguments).games)]
    )
    print(f"Turns: median {np.median(turns):g}, {turns.min()} to {turns.max()}.", end=" ")
    print(f"The first fault: median turn {np.median(first_faults):g}.")


if __name__ == "__main__":
    main()
