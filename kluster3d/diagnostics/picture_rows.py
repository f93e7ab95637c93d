"""These benchmarks time the window, with 23 stones down, at 1280×720 and low quality.

Each probe is a process of its own.
"""

import json
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from time import time
from typing import Any

from kluster3d.diagnostics.rows import CHECKOUT, NO_WINDOW, Row, environment_for
from kluster3d.diagnostics.scenes import crowded_stones, last_stone_to_play
from kluster3d.files.opening import new_record
from kluster3d.files.recordings import RecordingWriter
from kluster3d.formats.scene import CordSection, GameSection, Place, Scene, SetSection
from kluster3d.game.moves import with_moves

_LONG_GAME = 200  # turns


def measure() -> Iterator[Row]:
    ours, theirs = (_probe("frame_probe", renderer).get("seconds") for renderer in ("ours", "simplepbr"))
    ratio = None
    detail = "needs OpenGL"
    if ours and theirs:
        ratio = ours / theirs
        detail = f"{ours * 1e3:.0f} ms against {theirs * 1e3:.0f} ms"
    yield Row("A frame at low", ratio, "× simplepbr's", "at most", 0.333, detail)
    with TemporaryDirectory() as folder:
        _write_recordings(Path(folder))
        for name in ("menu", "table"):  # These runs fill the caches, and each needs things of its own there.
            _probe("window_probe", name, folder)
        started = time()
        menu, table, collapse, save = (
            _probe("window_probe", name, folder) for name in ("menu", "table", "collapse", "save")
        )
        phones = _probe("window_probe", "phones", folder)
        clicks = _probe("sound_probe", "", folder)
    note = "" if table else NO_WINDOW
    yield Row(
        "Frames a second, moving the held stone", table.get("frames_a_second"), "", "at least", 30, note
    )
    yield Row("The game's pace meanwhile", table.get("pace"), "× real time", "at least", 0.99, note)
    yield Row("Everything but drawing", table.get("work_ms"), "ms a frame", "at most", 8, note)
    yield Row("A still table", table.get("idle_percent"), "% of a core", "at most", 10, note)
    yield Row("Launch to menu, warm", menu["shown_at"] - started if menu else None, "s", "at most", 2, note)
    yield Row("Memory at the table, all processes", table.get("megabytes"), "MB", "at most", 750, note)
    yield Row("From the pointer's move to the held stone's", table.get("lag"), "frames", "at most", 1, note)
    for during, frames in {"a collapse of 24": collapse, f"a save at turn {_LONG_GAME}": save}.items():
        ratio = frames["longest_ms"] / frames["median_ms"] if frames else None
        detail = "{longest_ms:.0f} ms against {median_ms:.0f} ms".format(**frames) if frames else note
        yield Row(f"The longest frame during {during}", ratio, "× the median", "at most", 2, detail)
    yield _click_row(clicks)
    yield from _phone_rows(phones)


def _phone_rows(times: dict[str, Any]) -> Iterator[Row]:
    ratio = times["watched_ms"] / times["alone_ms"] if times else None
    detail = "{watched_ms:.1f} ms against {alone_ms:.1f} ms".format(**times) if times else NO_WINDOW
    yield Row("A frame with twelve phones", ratio, "× one with none", "at most", 1.1, detail)
    later_ms = times["touch_ms"] - times["mouse_ms"] if times else None
    detail = "{touch_ms:.0f} ms against {mouse_ms:.0f} ms".format(**times) if times else NO_WINDOW
    yield Row(
        "From a phone's aim to the stone's move", later_ms, "ms more than the mouse's", "at most", 50, detail
    )


def _click_row(clicks: dict[str, Any]) -> Row:
    detail = NO_WINDOW
    if clicks:
        words = (
            "the longest of {clicks}, at {frames_a_second:.0f} frames a second; median {median_ms:.0f} ms,"
            " of which {after_frame_ms:.0f} follow the frame that shows it"
        )
        detail = words.format(**clicks)
    return Row("From a contact to its click", clicks.get("longest_ms"), "ms", "at most", 50, detail)


def _write_recordings(folder: Path) -> None:
    alone = GameSection(players=("Solo",), solo_faults="unlimited")
    crowd = Scene(
        set=SetSection(count=24), cord=CordSection(shape="none"), stones=tuple(crowded_stones(24, 0))
    )
    each_second_snaps = [Place()] * _LONG_GAME
    records = {
        "table": last_stone_to_play(),
        "collapse": new_record(crowd),
        "long-game": with_moves(new_record(Scene(game=alone)), each_second_snaps)[0],
    }
    for name, record in records.items():
        RecordingWriter().save(record, folder / f"{name}.kluster")


def _probe(module: str, name: str, folder: str = "") -> dict[str, Any]:
    """Run a probe and return its figures, or none if it cannot run here.

    Its games and settings are kept in `folder`, apart from the user's.
    """
    done = subprocess.run(
        [sys.executable, "-P", "-m", f"kluster3d.diagnostics.{module}", name, folder],
        stdout=subprocess.PIPE,
        env=environment_for(CHECKOUT) | ({"KLUSTER3D_HOME": folder} if folder else {}),
    )
    if done.returncode != 0:
        return {}
    return dict(json.loads(done.stdout.splitlines()[-1]))
