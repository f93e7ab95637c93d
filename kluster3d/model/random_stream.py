"""Everything random flows from the game's seed, one independent stream for each purpose."""

import random


class RandomStream:
    """A stream gives the same numbers for the same purpose, such as ("deal", seed).

    It draws only on `Random.random`, the one stream that Python keeps the same in every version.
    """

    def __init__(self, *purpose: object) -> None:
        self._draw = random.Random("/".join(map(str, purpose))).random

    def between(self, low: float, high: float) -> float:
        return low + (high - low) * self._draw()

    def index(self, count: int) -> int:
        """Return a whole number from 0 up to, but not including, `count`."""
        return int(self._draw() * count)

    def sign(self) -> int:
        return 1 if self._draw() < 0.5 else -1
