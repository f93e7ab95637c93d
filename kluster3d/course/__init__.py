"""The course judges tries at drills and puzzles, and checks what their words claim."""
