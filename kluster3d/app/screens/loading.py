"""Shows progress while slow work is done in the engine, or beside the window's thread."""

from collections.abc import Callable, Generator
from concurrent.futures import Future
from threading import Thread
from typing import Any

from kluster3d.app.gui import theme
from kluster3d.app.gui.canvas import MIDDLE, Rect
from kluster3d.app.gui.widgets import Ui
from kluster3d.app.input.bindings import Menu
from kluster3d.app.router import OpenScreen
from kluster3d.app.screen import Screen
from kluster3d.app.shell import Shell
from kluster3d.model.errors import KlusterError
from kluster3d.text import tr

LoadingStage = tuple[str, Future[Any]]  # what to say while waiting for it
Loading = Generator[
    LoadingStage, Any, OpenScreen | None
]  # is sent each stage's result, and returns the screen to open

_SHOWN_AFTER_S = 0.2  # or it would flash


class LoadingScreen(Screen):
    def __init__(self, shell: Shell, loading: Loading) -> None:
        super().__init__(shell)
        self._loading = loading
        self._last_shown = shell.ui.items if shell.ui else []
        self._stage: LoadingStage | None = None
        self._age_s = 0.0

    def update(self, ui: Ui) -> None:
        self._age_s += ui.input.elapsed_s
        if ui.input.did(Menu.BACK):
            self.close()
        else:
            self._go_on()
        if self._stage and self._age_s > _SHOWN_AFTER_S:
            self._draw(ui, self._stage[0])
        else:
            ui.items += self._last_shown

    def _go_on(self) -> None:
        try:
            while not self._stage or self._stage[1].done():
                if self._stage and (failure := self._stage[1].exception()):
                    self._stage = self._loading.throw(failure)
                else:
                    self._stage = self._loading.send(self._stage[1].result() if self._stage else None)
        except StopIteration as finished:
            self.close()
            if finished.value:
                self.shell.router.push(finished.value)
        except KlusterError as error:
            self.close()
            self.shell.notify(tr("That could not be opened. {cause}", cause=error))

    def _draw(self, ui: Ui, words: str) -> None:
        ticks = self._age_s // 0.25
        width = min(ui.width - 32, max(440, ui.text_width(words, 18) + 48))
        panel = Rect((ui.width - width) / 2, ui.height / 2 - 50, width, 100)
        ui.panel(panel)
        ui.text(panel.inset(20, 18)._replace(height=30), words, 18, align=MIDDLE)
        bar = Rect(panel.x + 28, panel.y + 64, panel.width - 56, 6)
        ui.box(bar, theme.HOVER)
        # The work's length is unknown, so the bar only ever nears its end.
        ui.box(bar._replace(width=bar.width * ticks / (ticks + 8)), theme.ORANGE)


def in_thread(work: Callable[[], object]) -> Future[Any]:
    """Not an executor's, which would hold up the program's exit."""
    outcome: Future[Any] = Future()

    def run() -> None:
        try:
            outcome.set_result(work())
        except Exception as error:  # raised again on the window's thread
            outcome.set_exception(error)

    Thread(target=run, daemon=True).start()
    return outcome
