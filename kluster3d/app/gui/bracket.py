"""A cup's bracket, with its first round at the left and its final at the right."""

from collections.abc import Sequence
from functools import partial

from kluster3d.app.gui import theme
from kluster3d.app.gui.canvas import Rect
from kluster3d.app.gui.form import FormRow
from kluster3d.app.gui.widgets import Ui
from kluster3d.formats.scene import CupSection
from kluster3d.phrases.names import shown_name
from kluster3d.rules.cup import Tie, players_of, ties_of
from kluster3d.text import tr

_LINE = 20  # for a name
_PITCH = 2 * _LINE + 10
_GAP = 22  # between two rounds


def bracket_row(ui: Ui, entrants: Sequence[str], won: tuple[int, ...]) -> FormRow:
    ties = ties_of(len(entrants), won)
    return FormRow(partial(_draw, ui, entrants, ties, len(won)), _PITCH * 2 ** ties[0].rounds_left, 0)


def pairing_words(cup: CupSection) -> str:
    one, other = map(shown_name, players_of(cup))
    if len(cup.won) == len(cup.entrants) - 2:
        return tr("The final: {one} against {other}", one=one, other=other)
    return tr("Next: {one} against {other}", one=one, other=other)


def _draw(ui: Ui, entrants: Sequence[str], ties: list[Tie], played: int, area: Rect) -> None:
    columns = area.split(*[1] * (ties[0].rounds_left + 1), gap=_GAP)

    def middle(rounds_left: int, slot: int) -> float:
        return float(area.y + area.height * (slot + 0.5) / 2**rounds_left)

    for number, tie in enumerate(ties):
        y = middle(tie.rounds_left, tie.slot)
        box = columns[-1 - tie.rounds_left]._replace(y=y - _LINE - 2, height=2 * _LINE + 4)
        ui.box(box, theme.WELL, 6, theme.ORANGE if number == played else theme.CLEAR)
        for side, top in zip(tie.sides, (y - _LINE, y), strict=True):
            has_won = side is not None and side == tie.winner
            tint = (
                theme.SAFE if has_won else theme.INK if tie.winner is None else theme.faded(theme.FAINT, 0.7)
            )
            name = "?" if side is None else shown_name(entrants[side])
            ui.text(Rect(box.x + 8, top, box.width - 16, _LINE), name, 14, tint, bold=has_won)
        if tie.rounds_left:
            onward = middle(tie.rounds_left - 1, tie.slot // 2)
            bend = box.right + _GAP / 2
            ui.figure(
                [(box.right, y), (bend, y), (bend, onward), (box.right + _GAP, onward)], theme.FAINT, 1.5
            )
