"""The ways into the editor."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PIL import Image

from kluster3d.app import routes
from kluster3d.app.gui.form import Button, Form
from kluster3d.app.gui.widgets import Span, Ui
from kluster3d.app.screen import Screen
from kluster3d.app.screens.loading import Loading, LoadingScreen, in_thread
from kluster3d.app.screens.own_table.editor import EditorScreen, ReadPhoto
from kluster3d.app.screens.own_table.edits import Edits, Opponents
from kluster3d.app.screens.own_table.forms import PAPER_NAMES
from kluster3d.app.shell import Shell
from kluster3d.engine.queries import PrepareStones, ReadScene, WarmUp
from kluster3d.files.folders import data_folder
from kluster3d.files.photos import PHOTO_SUFFIXES, read_photo
from kluster3d.files.settings import traced_set
from kluster3d.formats.scene import DEFAULT_CORD_MM, CordSection, Scene
from kluster3d.model.furnishings import SHORTEST_CORD_MM
from kluster3d.model.geometry import MM, Floats, vec2
from kluster3d.model.paper import Paper
from kluster3d.model.tracing import Tracing
from kluster3d.record.cord_outline import lay_cord
from kluster3d.text import tr


class OwnTable(Screen):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._paper: Paper | None = "a4"
        self._cord_mm = shell.settings.cord_length_mm or DEFAULT_CORD_MM
        shell.engine.ask(WarmUp(aids=True))
        shell.engine.ask(PrepareStones(Scene(set=traced_set(shell.settings))))

    def appear(self) -> None:
        self._kept = sorted((data_folder() / "scenes").glob("*.toml"))

    def update(self, ui: Ui) -> None:
        router = self.shell.router
        form = Form(ui, tr("Your own table"), 620)
        form.note(
            tr(
                "Lay a sheet of white paper flat beside the loop, and photograph both whole."
                " With no sheet, photograph the loop from straight above."
            )
        )
        scales: dict[Paper | None, str] = dict([*PAPER_NAMES.items(), (None, tr("The cord"))])
        form.choice(tr("Scale from"), scales, self._paper, partial(setattr, self, "_paper"))
        if not self._paper:
            span = Span(SHORTEST_CORD_MM + 5, 1500, 5)
            form.slider(
                tr("Cord"), self._cord_mm, span, f"{self._cord_mm:.0f} mm", partial(setattr, self, "_cord_mm")
            )
        browse = routes.BrowseRoute(
            tr("Choose a photograph"), PHOTO_SUFFIXES, self.open_photo, newest_first=True
        )
        form.buttons(
            Button(tr("Open a photograph"), partial(router.open, browse), True),
            Button(tr("Set up by hand"), self._by_hand),
        )
        if last := self.shell.last_own_table:
            form.buttons(Button(tr("Go on with the last one"), partial(router.push, last)))
        if self._kept:
            form.note(tr("Positions that you have kept"))
        for path in self._kept:
            form.buttons(Button(path.stem, partial(self._load, self._opening_scene, path)))
        form.show(self.back_button(ui))

    def open_photo(self, path: Path) -> None:
        self._load(self._opening_photo, path)

    def _load(self, loading: Callable[..., Loading], *arguments: object) -> None:
        self.shell.router.push(LoadingScreen(self.shell, loading(*arguments)))

    def _by_hand(self) -> None:
        joints, _ = lay_cord(CordSection(length_mm=self._cord_mm))
        tracing = Tracing(tuple(vec2(joint, 1 / MM) for joint in joints))
        self.shell.router.push(EditorScreen(self.shell, Edits(tracing, Opponents())))

    def _opening_scene(self, path: Path) -> Loading:
        return EditorScreen.of(
            self.shell, (yield tr("Laying the table…"), self.shell.engine.ask(ReadScene(path)))
        )

    def _opening_photo(self, path: Path) -> Loading:
        photo = yield tr("Reading the photograph…"), in_thread(partial(read_photo, path))
        return (yield from self._reading(photo, None))

    def _reading(self, photo: Image.Image, corners: Floats | None) -> Loading:
        cord_mm = self.shell.settings.cord_length_mm if self._paper else self._cord_mm

        def read() -> object:
            from kluster3d.scan.reading import read_table  # slow to import

            return read_table(photo, self._paper, cord_mm, corners)

        reading = yield tr("Reading the photograph…"), in_thread(read)
        for screen in self.shell.router.screens[:]:
            if isinstance(screen, EditorScreen):
                screen.close()
        again = partial(self._load, self._reading, photo) if self._paper and not reading.has_sheet else None
        return EditorScreen(
            self.shell, Edits(reading.tracing, Opponents()), ReadPhoto(reading, cord_mm, again)
        )
