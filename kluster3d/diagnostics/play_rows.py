"""These rows compare the frames of ordinary play with another release's, at 1280×720 and low quality."""

import json
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from kluster3d.diagnostics.rows import CHECKOUT, NO_WINDOW, Row, environment_for

Figures = dict[str, float | None]  # as play_probe.py prints them

_PROBE = Path(__file__).with_name("play_probe.py")
_ROUNDS = 3
# Each has a title, a kind of frame in this release, and the kind that it is held against in the other.
_COMPARISONS = (
    ("A frame at low, camera still, carrying a stone", "carrying", "carrying"),
    ("A frame at low, camera still, sliding a stone", "sliding", "sliding"),
    ("A frame at low, camera circling", "orbiting", "orbiting"),
    ("A frame at low, leaning in, against any moving camera", "leaning", "orbiting"),
)


def beside(other: Path) -> Iterator[Row]:
    """Yield the rows. The releases take turns, and an uncounted round fills their caches."""
    with TemporaryDirectory() as our_home, TemporaryDirectory() as their_home:
        rounds = [(_play(CHECKOUT, our_home), _play(other, their_home)) for _ in range(_ROUNDS + 1)]
    ours, theirs = zip(*rounds[1:], strict=True)
    for title, our_kind, their_kind in _COMPARISONS:
        here = _median_of(ours, our_kind)
        there = _median_of(theirs, their_kind)
        if here and there:
            detail = f"{here * 1e3:.0f} ms against {there * 1e3:.0f} ms; medians of {_ROUNDS}"
            yield Row(title, here / there, "× the other's", "at most", 1, detail)
        else:
            yield Row(title, None, "× the other's", "at most", 1, NO_WINDOW)
    idle_percent = _median_of(ours, "idle_percent")
    detail = NO_WINDOW if idle_percent is None else ""
    yield Row("A still table, seen from the seat", idle_percent, "% of a core", "at most", 10, detail)


def _median_of(rounds: tuple[Figures, ...], kind: str) -> float | None:
    values = [value for figures in rounds if (value := figures.get(kind)) is not None]
    return median(values) if len(values) == len(rounds) else None


def _play(checkout: Path, home: str) -> Figures:
    """Return a release's figures, or none if it cannot open a window. Its games are kept in `home`."""
    variables = environment_for(checkout) | {"KLUSTER3D_HOME": home}
    done = subprocess.run([sys.executable, "-P", str(_PROBE)], stdout=subprocess.PIPE, env=variables)
    if done.returncode != 0:
        return {}
    return dict(json.loads(done.stdout.splitlines()[-1]))
