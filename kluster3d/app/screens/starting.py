"""Gets a table ready while the window shows progress.

The simulation's imports are slow, so they wait until here and the menu opens without them.
"""

from collections.abc import Callable, Sequence
from concurrent.futures import Future
from importlib import import_module
from pathlib import Path
from threading import Thread
from typing import TYPE_CHECKING

from kluster3d.app.gui import theme
from kluster3d.app.gui.canvas import MIDDLE, Rect
from kluster3d.app.gui.widgets import Ui
from kluster3d.app.screen import Screen
from kluster3d.app.shell import Shell
from kluster3d.model.errors import KlusterError
from kluster3d.model.scene import Scene
from kluster3d.text import tr
from kluster3d.view.surfaces import surface_texture

if TYPE_CHECKING:
    from kluster3d.game.record import Record

Step = tuple[str, Callable[[], object]]


class Waiting(Screen):
    """Runs steps in a thread, and then opens the screen that `then` makes, if any."""

    def __init__(self, shell: Shell, steps: Sequence[Step], then: Callable[[], Screen | None]) -> None:
        super().__init__(shell)
        self._steps, self._then = steps, then
        self._done, self._step_s = 0, 0.0
        self._outcome: Future[None] = Future()
        Thread(target=self._work, daemon=True).start()

    def update(self, ui: Ui) -> None:
        self._step_s += ui.input.elapsed_s
        share = (self._done + self._step_s // 0.25 / (self._step_s // 0.25 + 12)) / len(self._steps)
        panel = Rect(ui.width / 2 - 220, ui.height / 2 - 50, 440, 100)
        ui.panel(panel)
        ui.text(
            panel.inset(20, 18)._replace(height=30),
            self._steps[min(self._done, len(self._steps) - 1)][0],
            18,
            align=MIDDLE,
        )
        bar = Rect(panel.x + 28, panel.y + 64, panel.width - 56, 6)
        ui.box(bar, theme.HOVER)
        ui.box(bar._replace(width=bar.width * min(1.0, share)), theme.ORANGE)
        if self._outcome.done():
            self._finish()

    def _work(self) -> None:
        try:
            for _, step in self._steps:
                step()
                self._done, self._step_s = self._done + 1, 0.0
            self._outcome.set_result(None)
        except Exception as error:  # raised again on the window's thread
            self._outcome.set_exception(error)

    def _finish(self) -> None:
        self.close()
        try:
            self._outcome.result()
        except KlusterError as error:
            self.shell.notify(tr("That could not be opened. {cause}", cause=error))
            return
        if screen := self._then():
            self.shell.push(screen)


def kernel_steps() -> list[Step]:
    return [
        (tr("Loading the physics…"), lambda: import_module("kluster3d.app.screens.tutorial")),
        (tr("Compiling the magnets. Only the first time is slow…"), _load_kernels),
    ]


def play(shell: Shell, get_record: Callable[[], "Record"], save_as: Path | None = None) -> None:
    def table(record: "Record") -> Screen:
        from kluster3d.app.screens.play import Play
        from kluster3d.app.table.saving import Saving

        shell.go_home()
        return Play(shell, record, Saving(shell, save_as))

    _open(shell, get_record, table, kernel_steps())


def play_scene(shell: Shell, scene: Scene) -> None:
    play(shell, lambda: _dealt(scene))


def play_again(shell: Shell, last: "Record", scene: Scene, save_as: Path | None) -> None:
    """Own stones come from the last game, since their files may be far away by now."""
    play(shell, lambda: _dealt(scene, last if scene.set.meshes else None), save_as)


def resume(shell: Shell, path: Path) -> None:
    play(shell, lambda: _read(path), path)


def watch(shell: Shell, source: "Path | Record") -> None:
    def replay(record: "Record") -> Screen:
        from kluster3d.app.screens.replay import Replay

        return Replay(shell, record)

    _open(shell, lambda: _read(source) if isinstance(source, Path) else source, replay, kernel_steps()[:1])


def teach(shell: Shell) -> None:
    def tutorial() -> Screen:
        from kluster3d.app.screens.tutorial import Tutorial

        return Tutorial(shell, 0)

    shell.push(Waiting(shell, kernel_steps(), tutorial))


def _open(
    shell: Shell, get_record: Callable[[], "Record"], screen: Callable[["Record"], Screen], first: list[Step]
) -> None:
    records: list[Record] = []

    def lay_table() -> None:
        from kluster3d.game.warm_up import prepare_stones

        records.append(get_record())
        prepare_stones(records[0])
        surface_texture(records[0].setup.scene.table.surface)

    shell.push(Waiting(shell, [*first, (tr("Laying the table…"), lay_table)], lambda: screen(records[0])))


def _load_kernels() -> None:
    from kluster3d.game.warm_up import load_kernels

    load_kernels()


def _read(path: Path) -> "Record":
    from kluster3d.files.recordings import read_recording

    return read_recording(path)


def _dealt(scene: Scene, stones_from: "Record | None" = None) -> "Record":
    from kluster3d.game.record import Record
    from kluster3d.game.setup import set_up

    return Record(set_up(scene, [stone.shape for stone in stones_from.setup.stones] if stones_from else ()))
