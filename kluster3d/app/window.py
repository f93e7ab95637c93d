"""The window and its loop, which draws only when something has changed."""

import traceback
from collections.abc import Iterator
from time import perf_counter, sleep
from typing import cast

from panda3d.core import EventQueue, GraphicsWindow, WindowProperties

from kluster3d.app.full_screen import FullScreen
from kluster3d.app.icon import show_icon
from kluster3d.app.input.devices import Devices
from kluster3d.app.screens.failure import Failure
from kluster3d.app.screens.finishing import Finishing
from kluster3d.app.shell import ScreenFor, Shell
from kluster3d.engine.client import EngineClient
from kluster3d.model.display import Display
from kluster3d.model.errors import KlusterError
from kluster3d.render.raster.graphics import open_window
from kluster3d.runtime.error_log import log_error, report_of

_TITLE = "Kluster 3D"
_CLOSE_REQUEST = "close-request"  # the name of the event that Panda throws for the close button
_SHORTEST_FRAME_S = 1 / 144
_DOZE_AFTER_S = 0.4  # without a change
_DOZING_FRAME_S = 0.15
_POLL_S = 0.016
_DOZING_POLL_S = 0.03
_GAMEPADS_AFTER_S = 3.0
_REPAINT_S = 3.0  # Panda does not say when a window has been uncovered


class Window:
    def __init__(self, display: Display, engine: EngineClient, screen_for: ScreenFor) -> None:
        properties = WindowProperties()
        properties.title = _TITLE
        self._window = cast(GraphicsWindow, open_window(properties, display.size))
        self._window.set_close_request_event(_CLOSE_REQUEST)
        show_icon(self._window)
        self._devices = Devices(self._window)
        self.shell = Shell(self._window, display, engine, screen_for)
        self.work_s = 0.0  # of the last frame, apart from drawing
        self._full_screen = FullScreen(self._window)

    def run(self) -> None:
        """Run until the player quits. An unexpected error closes the screens, and is shown in their place."""
        try:
            while self.shell.router.screens and not self._window.is_closed():
                self._run_until_error()
        finally:
            self._close_screens()
            self.shell.stop_renders()
            self.shell.end_party()

    def frames(self) -> Iterator[bool]:
        """Yields after each turn of the loop, with whether it drew."""
        shell = self.shell
        window = self._window
        opened = updated = drawn = changed = perf_counter()
        state = WindowProperties()
        while shell.router.screens and not window.is_closed():
            shell.input.waiting.extend(self._devices.input_events())
            now = perf_counter()
            stale = window.get_properties() != state
            state = window.get_properties()
            is_active = shell.input.active or bool(shell.party and shell.party.has_news)
            changed = now if is_active else changed  # the engine's answer is still to come
            is_dozing = now - changed > _DOZE_AFTER_S
            if stale or not is_dozing or now - updated > _DOZING_FRAME_S:
                stale = shell.frame(now - updated) or stale
                updated = now
                self._full_screen.switch(shell.settings.full_screen)
                if self._devices.gamepads:
                    self._devices.gamepads.serve(shell.input, shell.rumble)
                self.work_s = perf_counter() - now
            changed = now if stale else changed
            drawing = stale or now - drawn > _REPAINT_S
            drawn = now if drawing else drawn
            self._draw(drawing)
            if not drawing or now - opened > _GAMEPADS_AFTER_S:  # once the first screen is up
                self._devices.open_gamepads()
            self._follow_quitting()
            poll_s = _DOZING_POLL_S if is_dozing else _POLL_S
            sleep(max(0.0, now + (_SHORTEST_FRAME_S if drawing else poll_s) - perf_counter()))
            yield drawing

    def _draw(self, drawing: bool) -> None:
        """Show the last frame, read the window's events, and draw a new frame if `drawing`."""
        began = perf_counter()
        self._window.engine.flip_frame()  # only now, so that the last frame was drawn during this one's work
        self.shell.viewport.draw(drawing)
        if drawing and self._window.get_properties().get_foreground():  # desktops slow a covered window
            self.shell.follow_drawing(perf_counter() - began)

    def _run_until_error(self) -> None:
        router = self.shell.router
        try:
            for _ in self.frames():
                pass
        except Exception as error:
            if isinstance(error, KlusterError) or isinstance(router.top, Failure):
                raise  # the window can do no more, so the command line tells of it
            report = report_of(error)
            traceback.print_exception(error)
            self._close_screens()
            router.push(Failure(self.shell, report))

    def _close_screens(self) -> None:
        """Close every screen, so that a table is saved even when a screen above it fails to close."""
        while self.shell.router.screens:
            try:
                self.shell.router.quit()
            except Exception as error:
                log_error(error)
                traceback.print_exception(error)

    def _follow_quitting(self) -> None:
        """Answer the close button, and stay open after any way of quitting while a render is under way."""
        shell = self.shell
        if _was_asked_to_close():
            shell.router.quit()
        if not shell.router.screens and shell.render_job:
            shell.router.push(Finishing(shell))


def _was_asked_to_close() -> bool:
    queue = EventQueue.get_global_event_queue()
    names = []
    while not queue.is_queue_empty():
        names.append(queue.dequeue_event().name)
    return _CLOSE_REQUEST in names
