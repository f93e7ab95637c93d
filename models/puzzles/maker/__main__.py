"""Makes and rates the whole bank of puzzles afresh from self-play, in about 20 minutes.

Players' progress refers to puzzles by number. So before a released bank is replaced, move its lines to
retired.jsonl. The new puzzles are numbered on from the last one there.
"""

import json
from collections.abc import Sequence
from itertools import islice

import numpy as np

from kluster3d.files.puzzles import BANK_FILE, retired
from kluster3d.formats.drill import Claim, Task
from kluster3d.formats.puzzle import THEMES, Puzzle, Theme
from kluster3d.model.random_stream import RandomStream
from models.maker_options import maker_parser, output_folder
from models.puzzles.maker import lying, room, standing
from models.puzzles.maker.finding import Recipe, found, with_poles_hidden
from models.puzzles.maker.positions import GAMES, Table, self_played, shuffled
from models.puzzles.maker.ratings import fit_ratings, solved_shares

_PUZZLES_A_THEME = 28  # at most; the games have fewer of some
_TRIES = 6  # of each puzzle, by each simulated player

_RECIPES: dict[Theme, Recipe] = {
    "last-gap": Recipe(lying.in_the_last_gap, range(9, 20)),
    "stand-it": Recipe(standing.anywhere, range(7, 20)),
    "trap": Recipe(standing.as_a_trap, range(6, 20), opponent="novice"),
    "defuse": Recipe(standing.defusing, range(4, 20), range(1, 20)),
    "make-room": Recipe(room.pulling_out, range(7, 20)),
}
# These are what each theme's words claim.
THEME_CLAIMS: dict[Theme, tuple[Claim, ...]] = {
    "last-gap": ("little-room-is-left",),
    "stand-it": ("turn-matters",),
    "trap": (),
    "defuse": (),
    "make-room": ("none-lies-anywhere",),
}


def make_bank(tables: Sequence[Table], themes: Sequence[Theme], count: int, tries: int) -> list[Puzzle]:
    """Give up to `count` rated puzzles of each theme, of which every other hides its poles."""
    tasks: list[tuple[Theme, Task]] = []
    shares: list[list[float]] = []
    for theme in themes:
        offered = found(_RECIPES[theme], shuffled(tables, theme), THEME_CLAIMS[theme], False)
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
        puzzles = make_bank(self_played(1), ["defuse"], count=1, tries=1)
    else:
        puzzles = make_bank(self_played(GAMES), THEMES, _PUZZLES_A_THEME, _TRIES)
    (folder / BANK_FILE.name).write_text("".join(map(bank_line, puzzles)), "utf-8")


if __name__ == "__main__":
    main()
