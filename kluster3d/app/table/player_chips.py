"""A chip for each player in the top left corner, with their stones and how they stand."""

from math import ceil

from kluster3d.app.gui import theme
from kluster3d.app.gui.canvas import MIDDLE, RIGHT, Rect
from kluster3d.app.gui.widgets import Ui
from kluster3d.formats.scene import GameSection
from kluster3d.model.history import Tally
from kluster3d.phrases.names import shown_name
from kluster3d.rules.variants import ruleset_of
from kluster3d.text import tr, trn

_MARGIN = 14
_WIDTH = 160
_HEIGHT = 40
_GAP = 4
_ROWS = 2  # so that the middle of the window's top is left to whoever sits opposite
_COUNT_WIDTH = 28
_URGENT_S = 5


def draw_chips(ui: Ui, game: GameSection, tally: Tally, seconds_left: float | None) -> None:
    for seat in range(len(game.players)):
        column, row = divmod(seat, _ROWS)
        _draw_chip(ui, _place(column, row), game, tally, seat)
    if seconds_left is not None and not tally.over:
        beside = _place(ceil(len(game.players) / _ROWS), 0)
        _draw_clock(ui, beside._replace(width=64), seconds_left)


def _place(column: int, row: int) -> Rect:
    return Rect(_MARGIN + column * (_WIDTH + _GAP), _MARGIN + row * (_HEIGHT + _GAP), _WIDTH, _HEIGHT)


def _draw_chip(ui: Ui, rect: Rect, game: GameSection, tally: Tally, seat: int) -> None:
    tint = theme.player_tint(game, seat)
    if seat == tally.to_play and not tally.over:
        ui.card(rect, theme.PANEL, 9, tint)
    else:
        ui.card(rect, theme.GLASS, 9)
    inner = rect.inset(10, 3)
    ui.text(inner, str(len(tally.hands[seat])), 23, align=RIGHT, bold=True)
    words = inner._replace(width=inner.width - _COUNT_WIDTH)
    if status := _status(game, tally, seat):
        words = words._replace(height=19)
        ui.text(words._replace(y=words.bottom, height=14), status, 12)
    ui.text(words, f"{theme.PLAYER_SYMBOLS[seat]} {shown_name(game.players[seat])}", 15, tint, bold=True)


def _draw_clock(ui: Ui, rect: Rect, seconds_left: float) -> None:
    is_urgent = seconds_left < _URGENT_S
    ui.card(rect, theme.ALARM if is_urgent else theme.GLASS, 9)
    words = tr("{seconds} s", seconds=ceil(seconds_left))
    ui.text(rect, words, 17, theme.DARK if is_urgent else theme.INK, MIDDLE, bold=True)


def _status(game: GameSection, tally: Tally, seat: int) -> str:
    faults_left = ruleset_of(game).faults_left(tally, seat)
    if faults_left is not None and not tally.over:
        return trn("{count} fault left", "{count} faults left", faults_left)
    if game.teams and seat not in tally.winners and (seat != tally.to_play or tally.over):
        partners = [theme.PLAYER_SYMBOLS[other] for other in game.team_of(seat) if other != seat]
        return tr("with {partners}", partners=" ".join(partners)) if partners else ""
    if seat in tally.winners or seat in tally.places[:1]:
        return tr("winner")
    if seat in tally.places:
        return tr("place {number}", number=tally.places.index(seat) + 1)
    if seat != tally.to_play or tally.over:
        return ""
    return tr("last stone") if len(tally.hands[seat]) == 1 else tr("to play")
