"""The puzzles ship with the game in one file, the bank, which has one to a line."""

from datetime import date
from functools import cache
from pathlib import Path

from kluster3d.formats.puzzle import Puzzle
from kluster3d.runtime.assets import asset_folder

BANK_FILE = asset_folder("models") / "puzzles" / "puzzles.jsonl"
_RETIRED_FILE = BANK_FILE.with_name("retired.jsonl")
_DAILY_STRIDE = 1021  # puzzles from one day's to the next; it is prime, so every puzzle has its day


def bank() -> dict[int, Puzzle]:
    """Return the puzzles that are offered, by their numbers."""
    return _read(BANK_FILE)


def retired() -> dict[int, Puzzle]:
    """Return the puzzles that are no longer offered. One that was missed still comes back when it is due."""
    return _read(_RETIRED_FILE)


def every_puzzle() -> dict[int, Puzzle]:
    return retired() | bank()


@cache
def _read(path: Path) -> dict[int, Puzzle]:
    puzzles = map(Puzzle.model_validate_json, path.read_text("utf-8").splitlines())
    return {puzzle.number: puzzle for puzzle in puzzles}


def puzzle_of(difficulty: int, seed: int) -> Puzzle:
    """Return a puzzle from the bank's easiest, middle or hardest third, for difficulty 1, 2 or 3."""
    ranked = sorted(bank().values(), key=lambda puzzle: puzzle.rating)
    third = len(ranked) // 3
    return ranked[(difficulty - 1) * third + seed % third]


def daily_puzzle(day: date) -> Puzzle:
    """Return a day's puzzle, which is the same for everybody."""
    puzzles = list(bank().values())
    return puzzles[day.toordinal() * _DAILY_STRIDE % len(puzzles)]
