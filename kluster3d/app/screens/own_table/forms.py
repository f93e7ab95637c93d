"""The editor's small forms, and the ways in which a position leaves it."""

from collections.abc import Callable, Generator
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from kluster3d.app import routes
from kluster3d.app.gui.form import Button, Form
from kluster3d.app.gui.widgets import Span, Ui
from kluster3d.app.screen import Screen
from kluster3d.app.screens.loading import Loading, LoadingScreen, LoadingStage, in_thread
from kluster3d.app.screens.own_table.edits import Edits
from kluster3d.app.shell import Shell
from kluster3d.engine.queries import DrillOfTracing, LayTable, SceneOfTracing
from kluster3d.files.disk import unused_path, write_atomically
from kluster3d.files.drills import keep_drill
from kluster3d.files.folders import data_folder, photos_folder
from kluster3d.files.opening import write_scene
from kluster3d.files.settings import traced_set
from kluster3d.formats.drill import Words
from kluster3d.formats.scene import GAME_STONES, LONGEST_NAME, MOST_PLAYERS
from kluster3d.model.errors import BadInputError, SaveError
from kluster3d.model.levels import LEVELS, Level
from kluster3d.model.paper import Paper
from kluster3d.phrases.names import level_names
from kluster3d.practice.true_size import true_size_pdf
from kluster3d.tactics.words import restless_words
from kluster3d.text import tr

PAPER_NAMES: dict[Paper, str] = {"a4": "A4", "letter": "Letter"}


class SeatingForm(Screen):
    def __init__(self, shell: Shell, edits: Edits) -> None:
        super().__init__(shell)
        self._edits = edits

    def update(self, ui: Ui) -> None:
        edits = self._edits
        seating = edits.seating
        form = Form(ui, tr("Stones in hand"), 560)
        counts = {count: str(count) for count in range(2, MOST_PLAYERS + 1)}
        form.choice(
            tr("Players"),
            counts,
            seating.players,
            lambda count: self._change(players=count, hand_sizes=None, to_move=0),
        )
        sizes = seating.sizes(len(edits.tracing.stones))
        for seat, name in enumerate(seating.names()):
            form.slider(
                name,
                sizes[seat],
                Span(1, GAME_STONES - 1, 1),
                str(sizes[seat]),
                partial(self._resize, sizes, seat),
            )
        form.choice(
            tr("To move"),
            dict(enumerate(seating.names())),
            seating.to_move,
            lambda seat: self._change(to_move=seat),
        )
        levels: dict[Level | None, str] = {
            None: tr("People"),
            **{level: level_names()[level] for level in LEVELS},
        }
        form.choice(tr("Play on against"), levels, seating.level, lambda level: self._change(level=level))
        spare = GAME_STONES - len(edits.tracing.stones)
        form.note(
            tr(
                "The hands hold {held} of the {spare} stones that are not on the table.",
                held=sum(sizes),
                spare=spare,
            )
        )
        form.show(self.back_button(ui))

    def _resize(self, sizes: tuple[int, ...], seat: int, size: float) -> None:
        self._change(hand_sizes=(*sizes[:seat], round(size), *sizes[seat + 1 :]))

    def _change(self, **changes: Any) -> None:
        self._edits.seating = replace(self._edits.seating, **changes)


class KeepForm(Screen):
    """No file that it writes has anything of the photograph."""

    def __init__(self, shell: Shell, edits: Edits) -> None:
        super().__init__(shell)
        self._edits = edits
        self._name = ""
        self._paper: Paper = "a4"

    def update(self, ui: Ui) -> None:
        form = Form(ui, tr("Keep"), 560)
        form.labelled(
            tr("Name"),
            lambda rect: setattr(self, "_name", ui.field(rect, self._name, LONGEST_NAME, self._title)),
        )
        form.buttons(
            Button(tr("As a position"), partial(self._start, self._as_scene), True),
            Button(tr("As a drill"), partial(self._start, self._as_drill)),
        )
        form.note(tr("A drill fixes the unknown poles in one way that lies still, and hides them."), size=14)
        form.choice(tr("Paper"), PAPER_NAMES, self._paper, partial(setattr, self, "_paper"))
        form.buttons(Button(tr("As a PDF to print at true size"), partial(self._start, self._as_pdf)))
        form.show(self.back_button(ui))

    @property
    def _title(self) -> str:
        return self._name.strip() or tr("Your own table")

    def _start(self, keeping: Callable[[], Generator[LoadingStage, Any, Path]]) -> None:
        def loading() -> Loading:
            try:
                path = yield from keeping()
            except BadInputError as error:
                self.shell.notify(str(error))
            except SaveError as error:
                self.shell.tell_not_saved(error)
            else:
                self.shell.notify(tr("Kept in {path}", path=path))
            return None

        self.close()
        self.shell.router.push(LoadingScreen(self.shell, loading()))

    def _as_scene(self) -> Generator[LoadingStage, Any, Path]:
        scene, _ = yield _settling(self.shell, self._edits)
        path = unused_path(data_folder() / "scenes", self._title, ".toml")
        write_scene(scene, (), path)
        return path

    def _as_drill(self) -> Generator[LoadingStage, Any, Path]:
        words = Words(title=self._title, lesson=tr("Set a stone down without a fault."))
        query = DrillOfTracing(self._edits.tracing, traced_set(self.shell.settings), self._edits.game, words)
        return keep_drill((yield tr("The coach is thinking…"), self.shell.engine.ask(query)))

    def _as_pdf(self) -> Generator[LoadingStage, Any, Path]:
        scene, _ = yield _settling(self.shell, self._edits)
        record = yield tr("Laying the table…"), self.shell.engine.ask(LayTable(scene))
        pdf = yield (
            tr("Laying the table…"),
            in_thread(partial(true_size_pdf, record, Words(title=self._title), None, self._paper)),
        )
        path = unused_path(photos_folder(), self._title, ".pdf")
        write_atomically(path, pdf)
        return path


def play_on(shell: Shell, edits: Edits) -> None:
    def loading() -> Loading:
        scene, lies_still = yield _settling(shell, edits)
        if lies_still:
            return shell.router.screen_for(routes.GameRoute(LayTable(scene)))
        shell.notify(restless_words())
        return None

    shell.router.push(LoadingScreen(shell, loading()))


def _settling(shell: Shell, edits: Edits) -> LoadingStage:
    query = SceneOfTracing(edits.tracing, traced_set(shell.settings), edits.game)
    return tr("Laying the table…"), shell.engine.ask(query)
