"""This release beside a checkout of another. They take turns, in child processes."""

import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from random import sample
from statistics import mean
from subprocess import PIPE, Popen, run
from tempfile import TemporaryDirectory
from time import time

from kluster3d.diagnostics.rows import CHECKOUT, NO_WINDOW, Row, environment_for
from kluster3d.model.errors import BadInputError, KlusterError

Probe = Callable[[str, int], float]  # the seconds for some work of release_probe.py, with a seed
_PROBE = Path(__file__).with_name("release_probe.py")


def measure(other: Path) -> Iterator[Row]:
    if not (other / "kluster3d" / "__init__.py").is_file():
        raise BadInputError(f"{other} is no checkout of Kluster 3D; give the folder that holds kluster3d/")
    ours = CHECKOUT
    with _probe(ours) as here, _probe(other) as there:
        yield _row("copy() and a clean play(), 16 stones down", 3, "play", (here, there), rounds=20)
        yield _row("Self-play, two novices, for each turn", 2, "selfplay", (here, there), rounds=8)
        # One game's moves may cost four times as much to judge as another's.
        yield _row("fault_chance() of a novice's move", 3, "judge", (here, there), rounds=12)
    anew = partial(_in_new_process, ours), partial(_in_new_process, other)
    yield _row("A fresh process: import, a new seed, 16 placements", 2.5, "fresh", anew, rounds=5)
    yield from _first_launch_rows(ours, other)


def _first_launch_rows(*folders: Path) -> Iterator[Row]:
    """In the time on the clock. Moving work from before the menu to after it must not pass for a gain."""
    ours, theirs = map(_first_launch, folders)
    for title, first in (
        ("the wait from Start to the table", 1),
        ("all the waiting, with that for the menu", 0),
    ):
        here = sum(ours[first:])
        there = sum(theirs[first:])
        detail = f"{here:.1f} s against {there:.1f} s" if here and there else NO_WINDOW
        yield Row(
            f"First launch: {title}", here / there if here and there else None, "×", "at most", 0.5, detail
        )


def _first_launch(folder: Path) -> list[float]:
    """With empty caches. No times if there is no window."""
    with TemporaryDirectory() as home:
        variables = {"KLUSTER3D_HOME": home, "NUMBA_CACHE_DIR": home}  # Releases 1 and 2 use the second.
        command = [sys.executable, "-P", str(_PROBE.with_name("launch_probe.py")), str(time())]
        return list(
            map(float, run(command, stdout=PIPE, env=environment_for(folder) | variables).stdout.split())
        )


def _row(title: str, target: float, work: str, probes: Sequence[Probe], rounds: int) -> Row:
    """In processor time. New seeds keep their stones out of any cache. An uncounted round compiles."""
    times = [[probe(work, seed) for probe in probes] for seed in sample(range(10**9), rounds + 1)][1:]
    ours, theirs = map(mean, zip(*times, strict=True))
    detail = f"{ours * 1e3:,.0f} ms against {theirs * 1e3:,.0f} ms; means of {rounds}"
    return Row(title, theirs / ours, "× faster", "at least", target, detail)


def _in_new_process(folder: Path, work: str, seed: int) -> float:
    with _probe(folder) as probe:
        return probe(work, seed)


@contextmanager
def _probe(folder: Path) -> Iterator[Probe]:
    command = [sys.executable, "-P", str(_PROBE)]
    with Popen(command, bufsize=0, stdin=PIPE, stdout=PIPE, env=environment_for(folder)) as child:

        def ask(work: str, seed: int) -> float:
            assert child.stdin and child.stdout
            with suppress(OSError, ValueError):
                child.stdin.write(f"{work} {seed}\n".encode())
                return float(child.stdout.readline())
            raise KlusterError(f"the release in {folder} could not be timed; the cause is above")

        yield ask
