"""A few lines of teaching along the top of the window."""

from collections.abc import Sequence

from kluster3d.app.gui import theme
from kluster3d.app.gui.canvas import Rect
from kluster3d.app.gui.corner import CORNER_BOTTOM, CORNER_WIDTH
from kluster3d.app.gui.form import Button
from kluster3d.app.gui.widgets import Ui

_BESIDE_CHIP = 254
_MARGIN = 14
_WIDEST = 660
_NARROWEST = 480
SHARE_BELOW_CARD = (0.74, 0.74)  # of the window, for a table that keeps clear of the card and the aids


def show_card(ui: Ui, heading: str, words: str, done: bool, buttons: Sequence[Button]) -> None:
    """Draws the card between the corners, or in a narrow window, below the buttons of the right one."""
    top = _MARGIN
    width = min(_WIDEST, ui.width - _BESIDE_CHIP - CORNER_WIDTH)
    if width < _NARROWEST:
        top = CORNER_BOTTOM
        width = ui.width - _BESIDE_CHIP - _MARGIN
    left = max(_BESIDE_CHIP, min((ui.width - width) / 2, ui.width - CORNER_WIDTH - width))
    card = Rect(left, top, width, ui.paragraph_height(words, width - 32, 16) + 52)
    ui.panel(card)
    widths = [ui.text_width(button.label, 13, True) + 24 for button in buttons]
    row = Rect(card.right - 10 - sum(widths), card.y + 8, sum(widths), 26)
    title = Rect(card.x + 16, card.y + 10, row.x - card.x - 24, 22)
    ui.text(title, f"{heading}  ✓" if done else heading, 14, theme.SAFE if done else theme.ORANGE, bold=True)
    ui.paragraph(Rect(card.x + 16, card.y + 40, width - 32, 0), words)
    for button, rect in zip(buttons, row.split(*widths, gap=4), strict=True):
        if ui.button(rect, button.label, button.primary, 13):
            button.act()
