"""A rated puzzle, and how ratings work."""

from typing import Literal, get_args

from kluster3d.formats.drill import Drill, Goal
from kluster3d.formats.scene import Moves, Scene, Section

Theme = Literal["last-gap", "stand-it", "trap", "defuse", "make-room"]
THEMES: tuple[Theme, ...] = get_args(Theme)
FIRST_RATING = 1200.0


class Puzzle(Section):
    number: int  # progress refers to it, so a number is never used again
    theme: Theme
    rating: int
    scene: Scene
    goal: Goal
    solution: Moves

    def as_drill(self) -> Drill:
        return Drill(title=self.theme, scene=self.scene, goal=self.goal, solution=self.solution)


def chance_to_solve(player_rating: float, puzzle_rating: float) -> float:
    """Elo's curve."""
    return float(1 / (1 + 10 ** ((puzzle_rating - player_rating) / 400)))
