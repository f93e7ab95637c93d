"""Prints the two tables of docs/tactics.md that say how much room each stance takes.

Run it with: python -m tests.studies.room_by_stance
"""

import argparse
from collections import defaultdict

import numpy as np

from kluster3d.diagnostics.positions import mid_game
from kluster3d.files.opening import new_record
from kluster3d.formats.scene import Scene
from kluster3d.model.stance import Attitude
from kluster3d.stones.stances import orientation_of
from kluster3d.tactics.danger import COARSE, danger_map, room, room_after
from kluster3d.tactics.findings import CM2
from kluster3d.tactics.position import FLAT
from kluster3d.tactics.still_table import StillTable

STANDING = tuple(Attitude("edge", "north", yaw_deg) for yaw_deg in range(-180, 180, 60))
TABLETS = 3  # the generator
FIRST_SEED = 100  # of the games from which positions are taken
STONES_A_ROW = 3  # a row of the second table gathers positions with 1 to 3 stones, 4 to 6, and so on


def print_room_taken_by_stance():
    """Print the median, least and most room, in cm², that a stone takes in the middle of an empty loop."""
    empty = StillTable.of(new_record(Scene(set={"generator": TABLETS})))
    print(f"An empty loop: {room(empty) / CM2:.0f} cm²")
    for stance in ("flat", "edge"):
        taken = []
        for stone in range(len(empty.stones)):
            shape = empty.stones[stone].shape
            left = room_after(empty, stone, orientation_of(shape, Attitude(stance)), (0, 0))
            taken.append((room(empty) - left) / CM2)
        print(stance, np.percentile(taken, [50, 0, 100]).round())


def best_of(situation, stone, attitudes):
    """Give the largest safe area for the stone, and the least room that a safe move can leave, in cm²."""
    areas = []
    rooms = []
    for attitude in attitudes:
        orientation = orientation_of(situation.stones[stone].shape, attitude)
        chart = danger_map(situation, situation.stones[stone], orientation, COARSE)
        areas.append(chart.safe_area)
        rooms += [room_after(situation, stone, orientation, at) for at, _ in chart.safest_spots(3)]
    return max(areas) / CM2, min(rooms, default=np.nan) / CM2


def print_standing_by_crowd(records):
    """Print how lying flat compares with standing, by the number of stones on the table."""
    rows = defaultdict(list)
    for record in records:
        for turn in record.turns:
            situation = StillTable.of(record, turn.end.layout)
            stone = turn.end.tally.hands[0][0]
            row = (len(turn.end.layout.stones) - 1) // STONES_A_ROW
            rows[row].append([*best_of(situation, stone, FLAT), *best_of(situation, stone, STANDING)])
    print("stones, positions, [safe area and room left: flat, standing], share with no safe way to stand")
    for row, found in sorted(rows.items()):
        stones = f"{STONES_A_ROW * row + 1} to {STONES_A_ROW * (row + 1)}"
        cannot_stand = np.isnan(np.array(found)[:, 3]).mean()
        print(stones, len(found), np.nanmedian(found, axis=0).round(), f"{cannot_stand:.0%}")


def main(arguments=None):
    parser = argparse.ArgumentParser("python -m tests.studies.room_by_stance", description=__doc__)
    parser.add_argument("--games", type=int, default=12, help="to take the second table's positions from")
    options = parser.parse_args(arguments)
    print_room_taken_by_stance()
    print_standing_by_crowd(mid_game(FIRST_SEED + number, TABLETS) for number in range(options.games))


if __name__ == "__main__":
    main()
