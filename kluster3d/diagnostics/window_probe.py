"""This script drives the real window and its engine, and prints what it measured as JSON."""

import json
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from dataclasses import replace
from functools import partial
from itertools import pairwise
from math import cos, dist, sin
from pathlib import Path
from statistics import mean, median
from time import perf_counter, time
from typing import IO

import psutil

from kluster3d.app import routes
from kluster3d.app.input.state import Moved
from kluster3d.app.screen_factory import screen_for
from kluster3d.app.screens.menus.main import MainMenu
from kluster3d.app.screens.play.table_screen import TableScreen
from kluster3d.app.table.live_table import LiveTable
from kluster3d.app.window import Window
from kluster3d.engine.client import EngineClient
from kluster3d.engine.queries import ReadRecording, WarmUp
from kluster3d.formats.party import MOST_GUESTS
from kluster3d.model.display import Display
from kluster3d.model.errors import KlusterError
from kluster3d.model.geometry import MM
from kluster3d.party.addresses import Address
from kluster3d.party.party import Party

_WARMING_S = 2.0
_MEASURED_S = 5.0
_AIMS_MM = [50.0, -50.0] * 5


class Probe:
    """Each public method is one measurement. `folder` holds the recordings that they open."""

    def __init__(self, engine: EngineClient, folder: Path) -> None:
        engine.ask(WarmUp())
        self._window = Window(Display((1280, 720), "low"), engine, screen_for)
        self._folder = folder
        self._shell = self._window.shell
        self._frames = self._window.frames()
        self._shell.settings = self._shell.settings.with_values(kluster_replay=False)  # it pauses the table
        self._shell.router.open(routes.MenuRoute.MAIN_MENU)

    def menu(self) -> dict[str, float]:
        while True:
            was_drawn = next(self._frames)
            top = self._shell.router.top
            if was_drawn and isinstance(top, MainMenu) and top.table_view():
                return {"shown_at": time()}

    def table(self) -> dict[str, float]:
        table = self._open("table")
        list(self._circling(2 * _WARMING_S))
        start_s = perf_counter()
        game_s = table.frame.snapshot.time_s
        work = [self._window.work_s for _ in self._circling(_MEASURED_S)]
        elapsed_s = perf_counter() - start_s
        game_s = table.frame.snapshot.time_s - game_s
        lags = [self._frames_until_it_follows(table, (640 + 150 * (-1) ** trial, 360)) for trial in range(9)]
        self._rest(_WARMING_S)
        processes = [psutil.Process(), *psutil.Process().children(recursive=True)]
        busy_s = _processor_seconds(processes)
        self._rest(_MEASURED_S)
        return {
            "frames_a_second": len(work) / elapsed_s,
            "pace": game_s / elapsed_s,
            "work_ms": 1000 * mean(work),
            "lag": median(lags),
            "idle_percent": 100 * (_processor_seconds(processes) - busy_s) / _MEASURED_S,
            "megabytes": sum(process.memory_info().rss for process in processes) / 1e6,
        }

    def collapse(self) -> dict[str, float]:
        table = self._open("collapse")
        table.connection.set_speed(0)
        return self._longest_frame(
            lambda: table.connection.set_speed(1), lambda: table.frame.snapshot.time_s > 1
        )

    def save(self) -> dict[str, float]:
        table = self._open("long-game")
        turns = len(table.record.turns)
        return self._longest_frame(
            lambda: table.placement.set_down((0, 0)), lambda: len(table.record.turns) > turns
        )

    def phones(self) -> dict[str, float]:
        """Frames with and without twelve phones take turns, so that a busy spell slows them alike."""
        table = self._open("table")
        list(self._circling(_WARMING_S))
        alone: list[float] = []
        watched: list[float] = []
        for _ in range(3):
            alone += self._frame_lengths()
            with self._joined([f"Guest {number}" for number in range(MOST_GUESTS)]):
                watched += self._frame_lengths()

        def point(x: float) -> None:
            self._shell.input.waiting.append(Moved((640 + 3 * x, 360)))

        by_mouse = [self._seconds_until_it_follows(table, partial(point, x)) for x in _AIMS_MM]
        with self._joined(["Solo"]) as phone:
            touches = [partial(print, [x, 0.0], file=phone, flush=True) for x in _AIMS_MM]
            by_touch = [self._seconds_until_it_follows(table, touch) for touch in touches]
        lengths = {"alone_ms": alone, "watched_ms": watched, "mouse_ms": by_mouse, "touch_ms": by_touch}
        return {name: 1000 * median(seconds) for name, seconds in lengths.items()}

    @contextmanager
    def _joined(self, names: list[str]) -> Iterator[IO[str]]:
        party = self._shell.party = Party(Address("127.0.0.1"))
        command = [sys.executable, "-P", "-m", "kluster3d.diagnostics.phone_probe", party.url, *names]
        with subprocess.Popen(command, stdin=subprocess.PIPE, text=True) as phones:
            while len(party.guests) < len(names):
                if phones.poll() is not None:
                    raise KlusterError("the phones could not join")
                next(self._frames)
            self._rest(1)
            assert phones.stdin
            yield phones.stdin
        self._shell.end_party()

    def _frame_lengths(self) -> list[float]:
        return [later - earlier for earlier, later in pairwise(self._circling(_WARMING_S))]

    def _seconds_until_it_follows(self, table: LiveTable, move: Callable[[], object]) -> float:
        self._rest(0.7)
        before = _held_at(table)
        began_s = perf_counter()
        move()
        while dist(_held_at(table), before) < 0.05 * MM:
            next(self._frames)
        return perf_counter() - began_s

    def _open(self, name: str) -> LiveTable:
        path = self._folder / f"{name}.kluster"
        self._shell.router.open(routes.GameRoute(ReadRecording(path), path))
        while not isinstance(screen := self._shell.router.top, TableScreen):
            next(self._frames)
        return screen.table

    def _circling(self, seconds: float, orbiting: bool = False) -> Iterator[float]:
        """Yield the time of each frame, while a circling pointer keeps the window drawing."""
        end = perf_counter() + seconds
        camera = self._shell.viewport.camera
        while (now := perf_counter()) < end:
            self._shell.input.waiting.append(Moved((640 + 200 * cos(3 * now), 360 + 150 * sin(3 * now))))
            if orbiting:
                camera.jump(replace(camera.now, yaw_deg=sin(now)))
            if next(self._frames):
                yield perf_counter()

    def _longest_frame(self, begin: Callable[[], object], has_ended: Callable[[], bool]) -> dict[str, float]:
        """Time the frames while something happens. The camera moves, so that each has the same to draw."""
        list(self._circling(_WARMING_S, orbiting=True))
        begin()
        times = [perf_counter()]
        while not has_ended():
            times += self._circling(0.2, orbiting=True)
        times += self._circling(0.5, orbiting=True)
        lengths = [later - earlier for earlier, later in pairwise(times)]
        return {"longest_ms": 1000 * max(lengths), "median_ms": 1000 * median(lengths)}

    def _frames_until_it_follows(self, table: LiveTable, pixel: tuple[float, float]) -> int:
        """Count the frames that are drawn after the pointer's move, until the held stone follows it."""
        self._rest(0.7)
        before = _held_at(table)
        frames = 0
        self._shell.input.waiting.append(Moved(pixel))
        next(self._frames)
        while dist(_held_at(table), before) < 0.05 * MM:
            if next(self._frames):
                frames += 1
        return frames

    def _rest(self, seconds: float) -> None:
        end = perf_counter() + seconds
        while perf_counter() < end:
            next(self._frames)


def _held_at(table: LiveTable) -> tuple[float, ...]:
    snapshot = table.presenter.snapshot
    return snapshot.stones[snapshot.held or 0].position


def _processor_seconds(processes: list[psutil.Process]) -> float:
    return sum(sum(process.cpu_times()[:2]) for process in processes)


if __name__ == "__main__":
    try:
        with closing(EngineClient()) as client:
            print(json.dumps(getattr(Probe(client, Path(sys.argv[2])), sys.argv[1])()))
    except KlusterError:
        print("{}")
