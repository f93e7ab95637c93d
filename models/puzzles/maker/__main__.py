"""Makes and rates the whole bank of puzzles afresh from self-play, in about 40 minutes.

Players' progress refers to puzzles by number. So before a released bank is replaced, move its lines to
retired.jsonl. The new puzzles are numbered on from the last one there.
"""

import json
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

import numpy as np

from kluster3d.course.cases import Case
from kluster3d.course.claims import CLAIMS
from kluster3d.course.goals import is_solved
from kluster3d.course.laying.finding import found
from kluster3d.course.laying.recipes import THEME_CLAIMS, THEME_RECIPES
from kluster3d.course.laying.tables import WrittenTable
from kluster3d.files.opening import new_record
from kluster3d.files.puzzles import BANK_FILE, bank, retired
from kluster3d.formats.drill import Task
from kluster3d.formats.puzzle import THEMES, Puzzle, Theme
from kluster3d.game.look_ahead import at_rest
from kluster3d.game.moves import play_moves
from kluster3d.game.simulation import Simulation
from kluster3d.model.random_stream import RandomStream
from kluster3d.physics.tolerances import Tuning
from models.maker_options import maker_parser, output_folder
from models.puzzles.maker.positions import GAMES, self_played, shuffled
from models.puzzles.maker.ratings import MIDDLE_RATING, fit_ratings, solved_shares

_PUZZLES_A_THEME = 28  # at most; the games have fewer of some
_TRIES = 12  # of each puzzle, by each simulated player


def find_puzzles(tables: Sequence[WrittenTable], themes: Sequence[Theme], count: int) -> Iterator[Puzzle]:
    """Yield up to `count` puzzles of each theme, as yet unrated."""
    number = max(retired())
    for theme in themes:
        offered = found(THEME_RECIPES[theme], shuffled(tables, theme), THEME_CLAIMS[theme], False)
        for task in islice(filter(holds_with_sleeping_off, offered), count):
            number += 1
            yield Puzzle(
                number=number,
                theme=theme,
                rating=MIDDLE_RATING,
                scene=task.scene,
                goal=task.goal,
                solution=task.solution,
            )


def holds_with_sleeping_off(task: Task) -> bool:
    """Tell whether the solution works in the plain simulation too, and so is on no knife's edge."""
    game = Simulation(new_record(task.scene), Tuning(sleeping=False))
    play_moves(game, task.solution)
    return is_solved(task.goal, game.record)


def fits_its_theme(puzzle: Puzzle) -> bool:
    """Tell whether all that the words of its theme claim is true of a puzzle."""
    case = Case(puzzle, at_rest(new_record(puzzle.scene)))
    return all(CLAIMS[claim](case) for claim in THEME_CLAIMS[puzzle.theme])


def half_hidden(puzzles: Iterable[Puzzle]) -> Iterator[Puzzle]:
    """Yield the puzzles, with the poles of every other one of each theme hidden."""
    seen = Counter[Theme]()
    for puzzle in puzzles:
        assert puzzle.scene.game
        game = puzzle.scene.game.with_values(show_poles=seen[puzzle.theme] % 2 == 0)
        seen[puzzle.theme] += 1
        yield puzzle.with_values(scene=puzzle.scene.with_values(game=game))


def rated(puzzles: Sequence[Puzzle], tries: int) -> list[Puzzle]:
    shares = []
    for puzzle in puzzles:
        shares.append(solved_shares(puzzle, tries, RandomStream("rating", puzzle.number)))
        print(puzzle.number, puzzle.theme, shares[-1], flush=True)
    ratings, player_ratings = fit_ratings(np.array(shares), tries)
    print("The simulated players' ratings:", player_ratings)
    return [puzzle.with_values(rating=rating) for puzzle, rating in zip(puzzles, ratings, strict=True)]


def bank_line(puzzle: Puzzle) -> str:
    return json.dumps(puzzle.plain_values(), separators=(",", ":")) + "\n"


def main(arguments: list[str] | None = None) -> None:
    parser = maker_parser("puzzles", __doc__)
    parser.add_argument("--again", action="store_true", help="only check and rate the present bank again")
    options = parser.parse_args(arguments)
    folder = output_folder(options)
    if options.draft:
        unrated = find_puzzles(self_played(1), ["defuse"], count=1)
    elif options.again:
        unrated = filter(fits_its_theme, filter(holds_with_sleeping_off, bank().values()))
    else:
        unrated = find_puzzles(self_played(GAMES), THEMES, _PUZZLES_A_THEME)
    puzzles = rated(list(half_hidden(unrated)), 1 if options.draft else _TRIES)
    (folder / BANK_FILE.name).write_text("".join(map(bank_line, puzzles)), "utf-8")


if __name__ == "__main__":
    main()
