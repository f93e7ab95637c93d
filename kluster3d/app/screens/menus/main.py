"""The main menu."""

from datetime import date
from functools import partial
from pathlib import Path

from kluster3d.app import routes
from kluster3d.app.gui import theme
from kluster3d.app.gui.canvas import Rect
from kluster3d.app.gui.form import Button
from kluster3d.app.gui.widgets import Ui
from kluster3d.app.invitation import invite
from kluster3d.app.router import TableInView
from kluster3d.app.routes import MenuRoute
from kluster3d.app.screen import Screen
from kluster3d.app.screens.loading import Loading, LoadingScreen, in_thread
from kluster3d.app.screens.menus import background
from kluster3d.app.shell import Shell
from kluster3d.engine.queries import ReadRecording
from kluster3d.files.parties import party_of
from kluster3d.files.past_games import PastGame, past_games
from kluster3d.files.troubles import stored_troubles
from kluster3d.formats.party import KeptParty
from kluster3d.look.table.surfaces import top_is_baked, top_material
from kluster3d.text import tr

_WIDTH = 360.0
_PADDING = 36.0
_TROUBLE_SHOWN_S = 20


class MainMenu(Screen):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._ready = False
        self._unfinished: PastGame | None = None
        self._party: KeptParty | None = None  # the phones that played in it
        # Every launch makes this screen, even one that goes straight to a table.
        if troubles := stored_troubles():
            shell.notify("\n".join(trouble.notice for trouble in troubles), _TROUBLE_SHOWN_S)

    def appear(self) -> None:
        latest = next(past_games(), None)
        self._unfinished = latest if latest and latest.goes_on else None
        self._party = party_of(self._unfinished.identity) if self._unfinished else None
        self.focus.index = 0

    def table_view(self) -> TableInView | None:
        if not self._ready:
            return None
        self.shell.viewport.camera.goal = background.VIEWPOINT
        return background.scenery(self.shell.settings, "oak"), background.picture()

    def update(self, ui: Ui) -> None:
        if not self._ready and not top_is_baked("oak"):
            self.shell.router.push(LoadingScreen(self.shell, self._baking()))
            return
        if not self._ready:
            self._get_ready()
        ui.panel(Rect(0, 0, _WIDTH, ui.height), theme.faded(theme.PANEL, 0.94), 0)
        inner = Rect(_PADDING, 0, _WIDTH - 2 * _PADDING, ui.height)
        small_print = tr(
            "An unofficial simulation of Kluster, a game by Borderline Editions. Real magnets are dangerous"
            " if swallowed: keep them away from children, pets and pacemakers."
        )
        bottom = ui.height - ui.paragraph_height(small_print, inner.width, 13) - 20
        ui.paragraph(inner._replace(y=bottom), small_print, 13, theme.FAINT)
        entries = self._entries()
        step = min(52, (bottom - 120) / len(entries))
        top = max(8, (bottom - 110 - step * len(entries)) / 2)
        ui.text(inner._replace(y=top, height=62), "Kluster", 56, bold=True)
        ui.text(
            Rect(inner.x + ui.text_width("Kluster ", 56, True), top, 90, 62),
            "3D",
            56,
            theme.ORANGE,
            bold=True,
        )
        ui.text(
            inner._replace(y=top + 62, height=22),
            tr("Place your stones. Don’t let them snap."),
            16,
            theme.FAINT,
        )
        for index, row in enumerate(entries):
            parts = inner._replace(y=top + 104 + index * step, height=step - 8).split(*[1] * len(row))
            for button, part in zip(row, parts, strict=True):
                if ui.button(part, button.label, index == 0, 18):
                    button.act()

    def _baking(self) -> Loading:
        yield tr("Laying the table…"), in_thread(lambda: (background.picture(), top_material("oak", False)))
        self._get_ready()
        return None

    def _get_ready(self) -> None:
        self._ready = True
        self.shell.viewport.camera.jump(background.VIEWPOINT)

    def _entries(self) -> list[list[Button]]:
        """Return the buttons, row by row."""
        router = self.shell.router
        places: list[dict[str, routes.Route]] = [
            {tr("New game"): MenuRoute.NEW_GAME},
            {tr("Cup"): MenuRoute.CUP, tr("Ladder"): MenuRoute.LADDER},
            {tr("Daily table"): routes.DailyRoute(date.today())},
            {tr("Tutorial"): routes.LessonRoute(0), tr("Rules"): MenuRoute.RULES},
            {tr("Practice"): MenuRoute.PRACTICE},
            {tr("Past games"): MenuRoute.PAST_GAMES},
            {tr("Settings"): MenuRoute.SETTINGS},
        ]
        rows = [
            [Button(label, partial(router.open, route)) for label, route in row.items()] for row in places
        ]
        if self._unfinished:
            label = tr("Continue, with phones") if self._party else tr("Continue")
            rows.insert(0, [Button(label, partial(self._continue, self._unfinished.path))])
        return [*rows, [Button(tr("Quit"), router.quit)]]

    def _continue(self, path: Path) -> None:
        if self._party and not self.shell.party:
            invite(self.shell, self._party)
        self.shell.router.open(routes.GameRoute(ReadRecording(path), path))
