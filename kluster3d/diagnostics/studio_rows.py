"""The studio's speed beside the path tracer's, each as a whole command."""

import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

from kluster3d.diagnostics.rows import CHECKOUT, Row, environment_for, row_beside
from kluster3d.render.back_ends import PATH_TRACER


def measure() -> list[Row]:
    _seconds("--size", "64x36")  # fills the caches
    ours = _seconds()
    traced = _seconds("--path-trace")
    detail = "needs OpenGL and the extra 'photo'"
    if ours and traced:
        detail = f"{ours:.1f} s against {traced:.0f} s at {PATH_TRACER.still_passes} samples"
    return [
        Row("A 1080p still", ours and traced and ours / traced, "× the path tracer's", "at most", 0.2, detail)
    ]


def beside(other: Path) -> list[Row]:
    def frame_seconds(checkout: Path) -> float | None:
        """A long film's time less a short one's, so that starting up is left out."""
        film = "--kluster", "--size", "1080x1920", "--seconds", "3", "--fps"
        short, long = (_seconds(*film, str(fps), checkout=checkout, out="a.mp4") for fps in (1, 6))
        return short and long and (long - short) / 15

    return [
        row_beside(other, "A 1080p still", 1, lambda checkout: _seconds(checkout=checkout)),
        row_beside(other, "A frame of a 1080×1920 film", 1, frame_seconds),
    ]


def _seconds(*flags: str, checkout: Path = CHECKOUT, out: str = "hero.png") -> float | None:
    with TemporaryDirectory() as folder:
        command = [
            sys.executable,
            "-P",
            "-m",
            "kluster3d",
            "render",
            "-o",
            str(Path(folder, out)),
            *flags,
        ]
        start = perf_counter()
        return (
            None
            if subprocess.run(command, capture_output=True, env=environment_for(checkout)).returncode
            else perf_counter() - start
        )
