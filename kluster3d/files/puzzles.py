"""The puzzles that ship, one to a line."""

from datetime import date
from functools import cache

from kluster3d.formats.puzzle import Puzzle
from kluster3d.runtime.assets import asset_folder

BANK_FILE = asset_folder("models") / "puzzles" / "puzzles.jsonl"
_DAILY_STRIDE = 1021


@cache
def bank() -> dict[int, Puzzle]:
    puzzles = map(Puzzle.model_validate_json, BANK_FILE.read_text("utf-8").splitlines())
    return {puzzle.number: puzzle for puzzle in puzzles}


def puzzle_of(difficulty: int, seed: int) -> Puzzle:
    """From the easiest third of the bank, the middle third or the hardest."""
    ranked = sorted(bank().values(), key=lambda puzzle: puzzle.rating)
    third = len(ranked) // 3
    return ranked[(difficulty - 1) * third + seed % third]


def daily_puzzle(day: date) -> Puzzle:
    """The same for everybody. The stride is prime, so every puzzle has its day."""
    puzzles = list(bank().values())
    return puzzles[day.toordinal() * _DAILY_STRIDE % len(puzzles)]
