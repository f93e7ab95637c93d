"""A script that times some work in whichever release is on its path, and so uses only the public API.

For each line `WORK SEED` that it reads, it prints the processor's seconds.
"""

import sys
from functools import cache
from math import cos, pi, sin
from time import process_time

import kluster3d

_RINGS = ((11, 118), (5, 55))  # stones, and millimetres from the middle: wide apart, with room for one more
_PLAYS = 10
_JUDGED_TURNS = 24


def fresh(seed: int) -> float:
    """Counted from the process's start."""
    _sixteen_down(seed)
    return process_time()


def play(_: int) -> float:
    game = _sixteen_down(0)
    start = process_time()
    for _ in range(_PLAYS):
        twin = game.copy()
        twin.play(kluster3d.Place())
    seconds = (process_time() - start) / _PLAYS
    if len(twin.stones) != len(game.stones) + 1:
        sys.exit("the placement was not clean")
    return seconds


def selfplay(seed: int) -> float:
    """For each turn, since one seed's game may be four times as long in one release as in another."""
    start = process_time()
    results = list[kluster3d.GameResult]()
    kluster3d.selfplay(["bot:novice", "bot:novice"], games=1, seed=seed, progress=results.append)
    return (process_time() - start) / results[0].turns


def judge(seed: int) -> float:
    """For each move, over the first turns of a game between two novices."""
    game = kluster3d.Game(seed=seed)
    seconds: list[float] = []
    while not game.over and len(seconds) < _JUDGED_TURNS:
        moves = kluster3d.Bot("novice").choose(game)
        game.copy().play(*moves)  # This makes the stone, which is no part of judging it.
        start = process_time()
        game.fault_chance(*moves)
        seconds.append(process_time() - start)
        game.play(*moves)
    return sum(seconds) / len(seconds)


@cache
def _sixteen_down(seed: int) -> "kluster3d.Game":
    game = kluster3d.Game(seed=seed)
    for count, radius in _RINGS:
        for way in (2 * pi * k / count for k in range(count)):
            game.play(kluster3d.Place(at_mm=(radius * cos(way), radius * sin(way))))
    return game


if __name__ == "__main__":
    for work, seed in map(str.split, sys.stdin):
        print(
            {"fresh": fresh, "play": play, "selfplay": selfplay, "judge": judge}[work](int(seed)), flush=True
        )
