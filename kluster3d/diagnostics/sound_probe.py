"""This script sets stones down in the real window, and prints how long each click took to leave the program.

SDL's disk driver stands in for a device. So the figures leave out what the system and the speaker add.
"""

import json
import os
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from threading import Event, Thread
from time import perf_counter, sleep

import numpy as np

from kluster3d.app import routes
from kluster3d.app.screen_factory import screen_for
from kluster3d.app.screens.play.table_screen import TableScreen
from kluster3d.app.table.live_table import LiveTable
from kluster3d.app.window import Window
from kluster3d.engine.client import EngineClient
from kluster3d.engine.queries import WarmUp
from kluster3d.files.opening import new_record
from kluster3d.formats.scene import CordSection, Scene
from kluster3d.model.display import Display
from kluster3d.model.errors import KlusterError
from kluster3d.model.geometry import Vec2

_SIZE = (480, 270)  # so small that a software renderer keeps up with the display
_FRAME_S = 1 / 60  # that of an ordinary display
_REST_S = 1.0  # before each stone, for the last to fall silent
_GRID = (-0.24, -0.08, 0.08, 0.24)  # m; too far apart for any strain to be heard
_CLICK_LEVEL = 0.012  # of full scale; the room's tone stays below it
_WATCH_EVERY_S = 0.001


def measure(capture: Path) -> dict[str, float]:
    """Return the median and the longest wait from a contact to its click, and the frame rate meanwhile."""
    os.environ.update(SDL_AUDIODRIVER="disk", SDL_DISKAUDIOFILE=str(capture))
    capture.touch()
    with closing(EngineClient()) as engine, _growth_of(capture) as growth:
        player = _Player(engine)
        landings = [player.set_down((x, y)) for x in _GRID for y in _GRID]
        player.rest()
    levels = np.abs(np.fromfile(capture, np.float32))
    loud_bytes = np.flatnonzero(levels > _CLICK_LEVEL) * levels.itemsize
    times_s, sizes = np.array(growth).T
    loud_s = times_s[np.searchsorted(sizes[:-1], loud_bytes, side="right")]
    contacts_s, shown_s = np.array(landings).T
    clicks_s = loud_s[np.searchsorted(loud_s, contacts_s - _REST_S / 2)]
    waits_s = clicks_s - contacts_s
    return {
        "median_ms": 1000 * median(waits_s),
        "longest_ms": 1000 * max(waits_s),
        "after_frame_ms": 1000 * median(clicks_s - shown_s),
        "clicks": len(waits_s),
        "frames_a_second": 1 / median(player.frame_lengths_s),
    }


class _Player:
    """This plays in a sandbox, at the pace of a display."""

    def __init__(self, engine: EngineClient) -> None:
        engine.ask(WarmUp())
        window = Window(Display(_SIZE, "low"), engine, screen_for)
        self._frames = window.frames()
        self._began_s = perf_counter()  # the last frame
        self.frame_lengths_s: list[float] = []
        router = window.shell.router
        router.open(routes.MenuRoute.MAIN_MENU)
        router.open(routes.SandboxRoute(new_record(Scene(cord=CordSection(shape="none")))))
        while not isinstance(router.top, TableScreen):
            self._frame()
        self._table: LiveTable = router.top.table

    def rest(self) -> None:
        end_s = perf_counter() + _REST_S
        while perf_counter() < end_s:
            self._frame()

    def set_down(self, spot: Vec2) -> tuple[float, float]:
        """Set a stone down. Return when it met the table, and when the frame that shows it was begun."""
        self.rest()
        while not self._table.placement.set_down(spot):
            self._frame()
        while True:
            # The window asks for the engine's next frame as soon as it has the last.
            asked_s = self._began_s
            last = self._table.frame
            while self._table.frame is last:
                self._frame()
            frame = self._table.frame
            if frame.knocks:
                return asked_s - (frame.snapshot.time_s - frame.knocks[0].time_s), self._began_s

    def _frame(self) -> None:
        sleep(max(0.0, self._began_s + _FRAME_S - perf_counter()))
        now_s = perf_counter()
        self.frame_lengths_s.append(now_s - self._began_s)
        self._began_s = now_s
        next(self._frames)


@contextmanager
def _growth_of(path: Path) -> Iterator[list[tuple[float, int]]]:
    """Yield a list that fills with times, and the file's size at each."""
    growth: list[tuple[float, int]] = []
    done = Event()

    def watch() -> None:
        while not done.wait(_WATCH_EVERY_S):
            size = path.stat().st_size
            growth.append((perf_counter(), size))

    watcher = Thread(target=watch)
    watcher.start()
    try:
        yield growth
    finally:
        done.set()
        watcher.join()


if __name__ == "__main__":
    try:
        with TemporaryDirectory(ignore_cleanup_errors=True) as folder:  # on Windows, SDL still holds the file
            print(json.dumps(measure(Path(folder, "sound.raw"))))
    except KlusterError:
        print("{}")
