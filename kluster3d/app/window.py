"""The window and its loop, which draws only when something has changed."""

from collections.abc import Iterator
from time import perf_counter, sleep
from typing import cast

from panda3d.core import GraphicsWindow, WindowProperties

from kluster3d.app.icon import show_icon
from kluster3d.app.input.devices import Devices
from kluster3d.app.shell import ScreenFor, Shell
from kluster3d.engine.client import EngineClient
from kluster3d.model.display import Display
from kluster3d.render.raster.graphics import open_window

_TITLE = "Kluster 3D"
_SHORTEST_FRAME_S = 1 / 144
_DOZE_AFTER_S, _DOZING_FRAME_S, _POLL_S = 0.4, 0.1, 0.016
_GAMEPADS_AFTER_S = 3.0
_REPAINT_S = 3.0  # Panda does not say when a window has been uncovered


class Window:
    def __init__(self, display: Display, engine: EngineClient, screen_for: ScreenFor) -> None:
        properties = WindowProperties()
        properties.title = _TITLE
        self._window = cast(GraphicsWindow, open_window(properties, display.size))
        show_icon(self._window)
        self._devices = Devices(self._window)
        self.shell = Shell(self._window, display, engine, screen_for)
        self.work_s = 0.0  # of the last frame, apart from drawing
        self._full_screen, self._windowed = False, self._window.get_properties()

    def run(self) -> None:
        try:
            for _ in self.frames():
                pass
        finally:
            self.shell.router.quit()
            if self.shell.render_job:
                self.shell.render_job.stop()

    def frames(self) -> Iterator[bool]:
        """Yields after each turn of the loop, with whether it drew."""
        shell, window = self.shell, self._window
        opened = updated = drawn = changed = perf_counter()
        state = WindowProperties()
        while shell.router.screens and not window.is_closed():
            shell.input.waiting.extend(self._devices.input_events())
            now, stale = perf_counter(), window.get_properties() != state
            state = window.get_properties()
            changed = now if shell.input.active else changed  # the engine's answer is still to come
            if stale or now - changed < _DOZE_AFTER_S or now - updated > _DOZING_FRAME_S:
                stale, updated = shell.frame(now - updated) or stale, now
                self._follow_settings()
                if self._devices.gamepads:
                    self._devices.gamepads.serve(shell.input, shell.rumble)
                self.work_s = perf_counter() - now
            changed = now if stale else changed
            drawing = stale or now - drawn > _REPAINT_S
            drawn = now if drawing else drawn
            self._draw(drawing)
            if not drawing or now - opened > _GAMEPADS_AFTER_S:  # once the first screen is up
                self._devices.open_gamepads()
            sleep(max(0.0, now + (_SHORTEST_FRAME_S if drawing else _POLL_S) - perf_counter()))
            yield drawing

    def _draw(self, drawing: bool) -> None:
        """Show the last frame, read the window's events, and draw a new frame if `drawing`."""
        began = perf_counter()
        self._window.engine.flip_frame()  # only now, so that the last frame was drawn during this one's work
        self.shell.viewport.draw(drawing)
        if drawing and self._window.get_properties().get_foreground():  # desktops slow a covered window
            self.shell.follow_drawing(perf_counter() - began)

    def _follow_settings(self) -> None:
        if self.shell.settings.full_screen == self._full_screen:
            return
        self._full_screen = self.shell.settings.full_screen
        pipe, properties = self._window.get_pipe(), WindowProperties()
        properties.fullscreen = self._full_screen
        if self._full_screen:
            self._windowed = self._window.get_properties()
            properties.set_size(pipe.get_display_width(), pipe.get_display_height())
        else:
            properties.set_size(self._windowed.get_size())
            if self._windowed.has_origin():  # or Windows puts it in the corner
                properties.set_origin(self._windowed.get_origin())
        self._window.request_properties(properties)
