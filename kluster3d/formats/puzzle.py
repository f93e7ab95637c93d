"""A puzzle is a rated position with a goal. The puzzles ship with the program, and so need no version."""

from typing import Literal, get_args

from kluster3d.formats.drill import Task

Theme = Literal["last-gap", "stand-it", "trap", "defuse", "make-room"]
THEMES: tuple[Theme, ...] = get_args(Theme)
FIRST_RATING = 1200.0  # of a player who has tried no puzzle


class Puzzle(Task):
    number: int  # progress refers to it, so a number is never used again
    theme: Theme
    rating: int
