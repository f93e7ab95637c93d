"""Makes and rates the whole bank of puzzles afresh, in about 20 minutes.

Players' progress refers to puzzles by number, so a puzzle that has been released must keep its number.
"""

import json
from collections.abc import Sequence
from itertools import islice

import numpy as np

from kluster3d.files.puzzles import BANK_FILE
from kluster3d.formats.drill import Drill
from kluster3d.formats.puzzle import THEMES, Puzzle, Theme
from kluster3d.model.random_stream import RandomStream
from models.maker_options import maker_parser, output_folder
from models.puzzles.maker.ratings import fit_ratings, solved_shares
from models.puzzles.maker.themes import IDEAS, checked_puzzles

_PUZZLES_A_THEME = 20
_TRIES = 10  # of each puzzle, by each simulated player


def make_bank(themes: Sequence[Theme], count: int, tries: int) -> list[Puzzle]:
    """Give `count` rated puzzles of each theme, and print the progress."""
    found: list[tuple[Theme, Drill]] = []
    shares: list[list[float]] = []
    for theme in themes:
        for drill in islice(checked_puzzles(IDEAS[theme], RandomStream("puzzle", theme)), count):
            shares.append(solved_shares(drill, tries, RandomStream("rating", len(found))))
            found.append((theme, drill))
            print(len(found), theme, shares[-1], flush=True)
    puzzle_ratings, player_ratings = fit_ratings(np.array(shares), tries)
    print("The simulated players' ratings:", player_ratings)
    return [
        Puzzle(
            number=number,
            theme=theme,
            rating=rating,
            scene=drill.scene,
            goal=drill.goal,
            solution=drill.solution,
        )
        for number, ((theme, drill), rating) in enumerate(zip(found, puzzle_ratings, strict=True), 1)
    ]


def bank_line(puzzle: Puzzle) -> str:
    """Give the puzzle as one line of JSON. Defaults are left out, except each move's kind."""
    values = puzzle.model_dump(mode="json", exclude_defaults=True)
    values["solution"] = [
        {"do": move.do} | keys for move, keys in zip(puzzle.solution, values["solution"], strict=True)
    ]
    return json.dumps(values, separators=(",", ":")) + "\n"


def main(arguments: list[str] | None = None) -> None:
    options = maker_parser("puzzles", __doc__).parse_args(arguments)
    folder = output_folder(options)
    if options.draft:
        puzzles = make_bank(["last-gap"], count=1, tries=1)
    else:
        puzzles = make_bank(THEMES, _PUZZLES_A_THEME, _TRIES)
    (folder / BANK_FILE.name).write_text("".join(map(bank_line, puzzles)), "utf-8")


if __name__ == "__main__":
    main()
