"""Makes and rates the whole bank of puzzles afresh from self-play, in about half an hour.

Players' progress refers to puzzles by number. So before a released bank is replaced, move its lines to
retired.jsonl. The new puzzles are numbered on from the last one there.
"""

import json
from collections.abc import Sequence
from itertools import islice

import numpy as np

from kluster3d.course.laying.finding import found, with_poles_hidden
from kluster3d.course.laying.recipes import THEME_CLAIMS, THEME_RECIPES
from kluster3d.course.laying.tables import WrittenTable
from kluster3d.files.puzzles import BANK_FILE, retired
from kluster3d.formats.drill import Task
from kluster3d.formats.puzzle import THEMES, Puzzle, Theme
from kluster3d.model.random_stream import RandomStream
from models.maker_options import maker_parser, output_folder
from models.puzzles.maker.positions import GAMES, self_played, shuffled
from models.puzzles.maker.ratings import fit_ratings, solved_shares

_PUZZLES_A_THEME = 28  # at most; the games have fewer of some
_TRIES = 6  # of each puzzle, by each simulated player


def make_bank(
    tables: Sequence[WrittenTable], themes: Sequence[Theme], count: int, tries: int
) -> list[Puzzle]:
    """Give up to `count` rated puzzles of each theme, of which every other hides its poles."""
    tasks: list[tuple[Theme, Task]] = []
    shares: list[list[float]] = []
    for theme in themes:
        offered = found(THEME_RECIPES[theme], shuffled(tables, theme), THEME_CLAIMS[theme], False)
        for index, task in enumerate(islice(offered, count)):
            shares.append(solved_shares(task, tries, RandomStream("rating", len(tasks))))
            tasks.append((theme, with_poles_hidden(task) if index % 2 else task))
            print(len(tasks), theme, shares[-1], flush=True)
    puzzle_ratings, player_ratings = fit_ratings(np.array(shares), tries)
    print("The simulated players' ratings:", player_ratings)
    return [
        Puzzle(
            number=number,
            theme=theme,
            rating=rating,
            scene=task.scene,
            goal=task.goal,
            solution=task.solution,
        )
        for number, ((theme, task), rating) in enumerate(
            zip(tasks, puzzle_ratings, strict=True), max(retired()) + 1
        )
    ]


def bank_line(puzzle: Puzzle) -> str:
    return json.dumps(puzzle.plain_values(), separators=(",", ":")) + "\n"


def main(arguments: list[str] | None = None) -> None:
    options = maker_parser("puzzles", __doc__).parse_args(arguments)
    folder = output_folder(options)
    if options.draft:
        puzzles = make_bank(self_played(1), ["defuse"], count=1, tries=1)
    else:
        puzzles = make_bank(self_played(GAMES), THEMES, _PUZZLES_A_THEME, _TRIES)
    (folder / BANK_FILE.name).write_text("".join(map(bank_line, puzzles)), "utf-8")


if __name__ == "__main__":
    main()
