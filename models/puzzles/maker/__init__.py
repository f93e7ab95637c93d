"""Makes and rates the bank of puzzles in `models/puzzles`: `python -m models.puzzles.maker`."""
