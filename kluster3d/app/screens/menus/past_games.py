"""The list of past games."""

from functools import partial
from itertools import islice
from time import perf_counter

from kluster3d.app import routes
from kluster3d.app.gui import theme
from kluster3d.app.gui.canvas import RIGHT, Rect
from kluster3d.app.gui.form import Form, FormRow
from kluster3d.app.gui.widgets import Ui
from kluster3d.app.screen import Screen
from kluster3d.app.shell import Shell
from kluster3d.engine.queries import ReadRecording
from kluster3d.files.folders import games_folder
from kluster3d.files.past_games import PastGame, past_game_paths, past_games
from kluster3d.phrases.names import shown_name
from kluster3d.text import tr, trn

_READ_AT_ONCE = 16  # games, which fill the window
_READING_A_FRAME_S = 0.008


class PastGames(Screen):
    """The list opens with the latest games, and a few more are read in each frame."""

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._file_count = len(past_game_paths())
        self._unread = past_games()
        self._games = list(islice(self._unread, _READ_AT_ONCE))
        self._has_read_all = False

    def update(self, ui: Ui) -> None:
        self._read_on()
        form = Form(ui, tr("Past games"), 660)
        for game in self._games:
            form.rows.append(FormRow(partial(self._row, ui, game), 44, 2 if game.goes_on else 1))
        if not self._games:
            form.note(tr("No games yet. Every game is saved here as you play."), theme.INK, 16)
        if self._has_read_all and (left_out := self._file_count - len(self._games)) > 0:
            words = tr("Files that this version cannot read as games: {count}", count=left_out)
            form.note(words, theme.CAUTION, 14)
        form.note(tr("Kept in {path}", path=games_folder()), size=13)
        form.show(self.back_button(ui))

    def _read_on(self) -> None:
        deadline = perf_counter() + _READING_A_FRAME_S
        for game in self._unread:
            self._games.append(game)
            if perf_counter() > deadline:
                return
        self._has_read_all = True

    def _row(self, ui: Ui, game: PastGame, rect: Rect) -> None:
        words, watch, resume = rect.split(7, 2, 2)
        players, when = words._replace(height=24).split(5, 3)
        ui.text(players, ", ".join(map(shown_name, game.players)), 17, bold=True)
        ui.text(when, f"{game.saved:%Y-%m-%d %H:%M}", 14, theme.FAINT, RIGHT)
        result, length = words._replace(y=rect.y + 24, height=18).split(3, 1)
        ui.text(result, _result_of(game, ui, result.width), 14)
        ui.text(length, trn("{count} turn", "{count} turns", game.turns), 14, theme.FAINT, RIGHT)
        if ui.button(watch.inset(0, 4), tr("Replay"), size=15):
            self.shell.router.open(routes.ReplayRoute(ReadRecording(game.path)))
        if game.goes_on and ui.button(resume.inset(0, 4), tr("Continue"), size=15):
            self.shell.router.open(routes.GameRoute(ReadRecording(game.path), game.path))


def _result_of(game: PastGame, ui: Ui, width: float) -> str:
    """Gives the result in words. A long name is cut short, so that the words after it still fit."""
    if not game.over:
        return tr("Unfinished")
    if game.winners:
        name = tr(" and ").join(map(shown_name, game.winners))
        while len(name) > 1 and ui.text_width(tr("{name} wins!", name=name), 14) > width:
            name = name[:-2] + "…"
        return tr("{name} wins!", name=name)
    return tr("One fault too many") if len(game.players) == 1 else tr("Nobody wins")
