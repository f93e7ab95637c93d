"""A row is one benchmark's result. This module also says how times are taken."""

import os
import sys
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from statistics import median
from time import perf_counter
from typing import Literal

CHECKOUT = Path(__file__).parents[2]
NO_WINDOW = "needs a display, such as xvfb-run's"


@dataclass(frozen=True)
class Row:
    work: str
    value: float | None  # None if it could not be measured here
    unit: str
    bound: Literal["at most", "at least"]
    target: float
    detail: str = ""

    @property
    def met(self) -> bool | None:
        if self.value is None:
            return None
        return self.value <= self.target if self.bound == "at most" else self.value >= self.target


def environment_for(checkout: Path) -> dict[str, str]:
    """Return the environment in which `python -P` imports a checkout's release."""
    return os.environ | {"PYTHONPATH": str(checkout.resolve())}


def row_beside(other: Path, work: str, at_most: float, seconds: Callable[[Path], float | None]) -> Row:
    """Return this release's time over the other's.

    They take turns, and an uncounted round fills the caches.
    """
    times = [[seconds(checkout) or 0.0 for checkout in (CHECKOUT, other)] for _ in range(4)][1:]
    here, there = map(median, zip(*times, strict=True))
    detail = f"{here:.3f} s against {there:.3f} s; medians of 3" if here and there else NO_WINDOW
    return Row(work, here / there if here and there else None, "× the other's", "at most", at_most, detail)


def seconds_each(*works: Callable[[], object], calls: int, rounds: int = 9) -> list[float]:
    """Return the median time of a call of each work. They take turns, so a busy spell slows them alike."""
    times: list[list[float]] = [[] for _ in works]
    for _ in range(rounds):
        for work, taken in zip(works, times, strict=True):
            start = perf_counter()
            for _ in range(calls):
                work()
            taken.append((perf_counter() - start) / calls)
    return [median(taken) for taken in times]


def peak_megabytes() -> float | None:
    """Return the most memory that this process has held, or None on Windows, which has no `resource`."""
    if sys.platform == "win32":
        return None
    import resource

    unit_bytes = 1 if sys.platform == "darwin" else 1024
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit_bytes / 1e6
