"""The row of small buttons in the top right corner, over the table."""

from kluster3d.app.gui.canvas import Rect
from kluster3d.app.gui.theme import GLASS
from kluster3d.app.gui.widgets import Ui

_MARGIN = 14
_HEIGHT = 30
_GAP = 6
_TEXT_SIZE = 14
CORNER_BOTTOM = _MARGIN + _HEIGHT + _GAP
CORNER_WIDTH = 310  # room for its three buttons in any language


class Corner:
    """Lays buttons out from the right, for one frame."""

    def __init__(self, ui: Ui) -> None:
        self._ui = ui
        self.left = ui.width - _MARGIN

    def button(self, label: str, lit: bool = False) -> bool:
        width = self._ui.text_width(label, _TEXT_SIZE, True) + 24
        rect = Rect(self.left - width, _MARGIN, width, _HEIGHT)
        self.left = rect.x - _GAP
        self._ui.panels.append(rect)
        return self._ui.button(rect, label, lit, _TEXT_SIZE, GLASS)
