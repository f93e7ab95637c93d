"""Drives the real window with xdotool."""

import ctypes
import subprocess
import sys
from pathlib import Path
from time import monotonic, sleep

import numpy as np
import psutil
from PIL import ImageGrab

INSTALLED = Path(sys.executable).with_name("kluster3d")
PATIENCE_S = 120


def megabytes(pid=None):
    """With its children's."""
    process = psutil.Process(pid)
    return sum(one.memory_info().rss for one in (process, *process.children())) / 1e6


class Driver:
    def __init__(self, program, environment):
        self.program, self._environment = program, environment
        self._window = self.until(
            lambda: self.xdotool("search", "--onlyvisible", "--name", "Kluster 3D").split()
        )[0]
        self.xdotool("windowmove", self._window, 0, 0, "windowfocus", self._window)

    def xdotool(self, *words):
        return subprocess.run(
            ["xdotool", *map(str, words)], env=self._environment, capture_output=True, text=True
        ).stdout

    def until(self, condition):
        deadline = monotonic() + PATIENCE_S
        while not (result := condition()):
            assert self.program.poll() is None, self.program.stderr.read()
            assert monotonic() < deadline, f"the window never got there; see {self._keep_screen()}"
            sleep(0.05)
        return result

    def move(self, pixel):
        self.xdotool("mousemove", round(pixel[0]), round(pixel[1]))

    def click_at(self, pixel, times=1):
        self.move(pixel)
        self.xdotool("click", "--repeat", times, "--delay", 120, 1)

    def resize(self, width, height):
        self.xdotool("windowsize", self._window, width, height)

    def lose_focus(self, for_a_moment=False):
        (desktop,) = self.xdotool("search", "--maxdepth", 0, "--name", "").split()
        back = ["windowfocus", self._window] if for_a_moment else []
        self.xdotool("windowfocus", desktop, *back)

    def regain_focus(self):
        self.xdotool("windowfocus", self._window)

    def close_window(self):
        """As a window manager's close button does. This xdotool can only destroy a window."""
        x11 = ctypes.CDLL("libX11.so.6")
        x11.XOpenDisplay.restype = ctypes.c_void_p
        display = ctypes.c_void_p(x11.XOpenDisplay(self._environment["DISPLAY"].encode()))
        protocols, delete = (
            x11.XInternAtom(display, name, 0) for name in (b"WM_PROTOCOLS", b"WM_DELETE_WINDOW")
        )
        client_message = (ctypes.c_long * 24)(33, 0, 0, 0, int(self._window), protocols, 32, delete)
        x11.XSendEvent(display, ctypes.c_ulong(int(self._window)), 0, ctypes.c_long(0), client_message)
        x11.XCloseDisplay(display)

    def screen(self):
        return np.asarray(ImageGrab.grab(xdisplay=self._environment["DISPLAY"]), int)

    def _keep_screen(self):
        path = Path(self._environment["KLUSTER3D_HOME"], "screen.png")
        ImageGrab.grab(xdisplay=self._environment["DISPLAY"]).save(path)
        return path

    def kill(self):
        """Returns what the program had written on stderr."""
        self.program.kill()
        return self.program.communicate()[1]


def engine_of(program):
    (engine,) = (
        child
        for child in psutil.Process(program.pid).children()
        if "--multiprocessing-fork" in child.cmdline()
    )
    return engine
