"""The danger map, drills, puzzles and the coach."""
