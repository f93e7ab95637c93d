"""The window's speed, with 23 stones down, at 1280×720 and low quality. Each probe is its own process."""

import json
import subprocess
import sys
from collections.abc import Iterator
from time import time
from typing import Any

from kluster3d.diagnostics.rows import Row

_NO_WINDOW = "needs a display, such as xvfb-run's"


def measure() -> Iterator[Row]:
    ours, theirs = (_probe("frame_probe", renderer).get("seconds") for renderer in ("ours", "simplepbr"))
    detail = f"{ours * 1e3:.0f} ms against {theirs * 1e3:.0f} ms" if ours and theirs else "needs OpenGL"
    yield Row("A frame at low", ours and theirs and ours / theirs, "× simplepbr's", "at most", 0.333, detail)
    _probe("window_probe", "menu")  # fills the caches
    started, menu, table = time(), _probe("window_probe", "menu"), _probe("window_probe", "table")
    note = "" if table else _NO_WINDOW
    yield Row(
        "Frames a second, moving the held stone", table.get("frames_a_second"), "", "at least", 30, note
    )
    yield Row("The game's pace meanwhile", table.get("pace"), "× real time", "at least", 0.99, note)
    yield Row("Everything but drawing", table.get("work_ms"), "ms a frame", "at most", 8, note)
    yield Row("A still table", table.get("idle_percent"), "% of a core", "at most", 10, note)
    yield Row("Launch to menu, warm", menu["shown_at"] - started if menu else None, "s", "at most", 2, note)
    yield Row("Memory at the table", table.get("megabytes"), "MB", "at most", 600, note)


def _probe(module: str, name: str) -> dict[str, Any]:
    """Empty if it cannot run here."""
    done = subprocess.run(
        [sys.executable, "-m", f"kluster3d.diagnostics.{module}", name], stdout=subprocess.PIPE
    )
    return {} if done.returncode else dict(json.loads(done.stdout.splitlines()[-1]))
