"""The column of buttons in the top right corner, over the table."""

from kluster3d.app.gui.canvas import Rect
from kluster3d.app.gui.theme import GLASS
from kluster3d.app.gui.widgets import Ui

CORNER_BOTTOM = 262


def corner_place(ui: Ui, top: float) -> Rect:
    return Rect(ui.width - 118, top, 104, 30)


def corner_button(ui: Ui, top: float, label: str, lit: bool = False) -> bool:
    return ui.button(corner_place(ui, top), label, lit, 14, GLASS)
