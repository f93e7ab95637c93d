"""This script plays at a half-full table in whichever release is on its path, by pointer and keys alone.

It prints JSON: the seconds that each kind of frame takes, and the share of a core that a still table takes.
"""

import json
import sys
from collections.abc import Callable
from math import cos, sin, tau
from pathlib import Path
from runpy import run_module
from tempfile import TemporaryDirectory
from time import perf_counter

import psutil

from kluster3d.app.input.state import LEFT_BUTTON, Change, InputEvent, Moved
from kluster3d.app.screens.play.table_screen import TableScreen
from kluster3d.app.window import Window
from kluster3d.model.geometry import MM, Vec2
from kluster3d.stones.generators import GENERATORS

_RING_STONES = 12
_RING_MM = 120.0
_CARRIED_MM = 90.0  # the radius at which the pointer circles
_SLID_MM = 15.0  # and that while the stone is low, in the empty middle
_SETTLING_S = 2.0
_MEASURED_S = 4.0
_CARRIED_S = 23.0  # long enough for the other player to fidget once
_LEANINGS = 4


class Player:
    def __init__(self, window: Window) -> None:
        self._shell = window.shell
        self._camera = window.shell.viewport.camera
        self._frames = window.frames()
        while not isinstance(self._shell.router.top, TableScreen):
            next(self._frames)

    def measure(self) -> dict[str, float | None]:
        self._frames_s(2 * _SETTLING_S, self._carry)
        carrying = self._frames_s(_CARRIED_S, self._carry)

        self._frames_s(_SETTLING_S)
        busy_before_s = _processor_seconds()
        self._frames_s(_MEASURED_S)
        idle_percent = 100 * (_processor_seconds() - busy_before_s) / _MEASURED_S

        leaning = [frame_s for _ in range(_LEANINGS) for frame_s in self._lower_and_lift()]

        self._send(Change(LEFT_BUTTON, 1, self._pixel_at(0)))
        self._frames_s(_SETTLING_S, self._slide)
        sliding = self._frames_s(_MEASURED_S, self._slide)
        self._lift()
        self._frames_s(_SETTLING_S)

        self._send(Change("l", 1))
        self._frames_s(_SETTLING_S, self._carry)
        orbiting = self._frames_s(_MEASURED_S, self._carry)

        frames = {"carrying": carrying, "sliding": sliding, "orbiting": orbiting, "leaning": leaning}
        means = {kind: sum(times) / len(times) if times else None for kind, times in frames.items()}
        return {**means, "idle_percent": idle_percent}

    def _lower_and_lift(self) -> list[float]:
        """Return the times of the frames in which the camera travels meanwhile."""
        self._send(Change(LEFT_BUTTON, 1, self._pixel_at(0)))
        times = self._frames_s(1.0, only_travelling=True)
        self._lift()
        return times + self._frames_s(1.3, only_travelling=True)

    def _frames_s(
        self, seconds: float, act: Callable[[], None] | None = None, only_travelling: bool = False
    ) -> list[float]:
        """Run the window for so long, and return the time of each frame that it drew."""
        times = []
        end = perf_counter() + seconds
        while (began := perf_counter()) < end:
            if act:
                act()
            has_drawn = next(self._frames)
            if has_drawn and not (only_travelling and self._camera.now == self._camera.goal):
                times.append(perf_counter() - began)
        return times

    def _carry(self) -> None:
        self._send(Moved(self._pixel_at(_CARRIED_MM)))

    def _slide(self) -> None:
        self._send(Moved(self._pixel_at(_SLID_MM)))

    def _lift(self) -> None:
        self._send(Change("backspace", 1), Change("backspace", 0), Change(LEFT_BUTTON, 0, self._pixel_at(0)))

    def _pixel_at(self, radius_mm: float) -> Vec2:
        """Return the pixel of a spot that circles the middle of the table."""
        angle = 3 * perf_counter()
        return self._camera.pixel_of((radius_mm * MM * cos(angle), radius_mm * MM * sin(angle), 0.0))

    def _send(self, *events: InputEvent) -> None:
        self._shell.input.waiting.extend(events)


def _half_full_table() -> str:
    """Return a scene for two with the release's newest stones, half of which lie round the loop."""
    angles = [tau * index / _RING_STONES for index in range(_RING_STONES)]
    stones = [f"{{ at_mm = [{_RING_MM * cos(angle):.1f}, {_RING_MM * sin(angle):.1f}] }}" for angle in angles]
    return f"""
        format = 2
        stones = [{", ".join(stones)}]
        set.generator = {max(GENERATORS)}
        game.hands = [[12, 13, 14, 15, 16, 17], [18, 19, 20, 21, 22, 23]]
        game.grip = "real"
    """


def _processor_seconds() -> float:
    processes = [psutil.Process(), *psutil.Process().children(recursive=True)]
    return sum(sum(process.cpu_times()[:2]) for process in processes)


def _measure_instead_of_running(window: Window) -> None:
    print(json.dumps(Player(window).measure()))


if __name__ == "__main__":
    # The game is opened by its public command, since releases differ in how they name their screens.
    Window.run = _measure_instead_of_running  # type: ignore[method-assign,assignment]
    with TemporaryDirectory() as folder:
        scene = Path(folder, "table.toml")
        scene.write_text(_half_full_table())
        sys.argv[1:] = ["play", str(scene), "--size", "1280x720", "--quality", "low"]
        run_module("kluster3d", run_name="__main__")
