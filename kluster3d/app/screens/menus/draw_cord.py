"""Laying the loop by hand."""

from collections.abc import Callable
from math import dist

import numpy as np

from kluster3d.app.gui import theme
from kluster3d.app.gui.canvas import MIDDLE, Rect
from kluster3d.app.gui.pointer import steer_pointer
from kluster3d.app.gui.widgets import Focus, Ui
from kluster3d.app.input.bindings import Action, Menu
from kluster3d.app.input.state import LEFT_BUTTON
from kluster3d.app.router import TableInView
from kluster3d.app.screen import Screen
from kluster3d.app.screens.menus import background
from kluster3d.app.shell import Shell
from kluster3d.formats.scene import CordSection
from kluster3d.model.errors import BadInputError
from kluster3d.model.furnishings import Surface
from kluster3d.model.geometry import MM, Vec2
from kluster3d.record.cord_outline import tidied_drawing
from kluster3d.text import tr
from kluster3d.view.camera import TOP_PITCH_DEG, Viewpoint
from kluster3d.view.marks import Mark, Sign
from kluster3d.view.table import Picture

_SPACING = 5 * MM
_MOST_POINTS = 800


class DrawCord(Screen):
    def __init__(self, shell: Shell, surface: Surface, lay: Callable[[CordSection], None]) -> None:
        super().__init__(shell)
        self.focus = Focus(index=None)
        self._surface = surface
        self._lay = lay
        self._trail: list[Vec2] = []
        self._point: Vec2 = (0.0, 0.0)
        self._refused = False

    def table_view(self) -> TableInView:
        marks = [Mark(Sign.RING, point, 1.2 * MM, theme.ORANGE, line=0.7 * MM) for point in self._trail]
        cursor = Mark(Sign.RING, self._point, 6 * MM, theme.INK)
        return background.scenery(self.shell.settings, self._surface, 0.5, pouch=False), Picture(
            {}, np.zeros((0, 2)), [*marks, cursor]
        )

    def update(self, ui: Ui) -> None:
        user = ui.input
        camera = self.shell.viewport.camera
        camera.goal = Viewpoint(distance=1.05, pitch_deg=TOP_PITCH_DEG)
        self._instructions(ui)
        self._point = camera.point_under(steer_pointer(ui))
        if (LEFT_BUTTON in user.pressed and not ui.covered) or user.did(Action.PRESS):
            self._trail = [self._point]
        if self._trail and (user.is_down(LEFT_BUTTON) or user.holds(Action.PRESS) or any(user.drag)):
            self._extend_trail()
        if self._trail and not (user.is_down(LEFT_BUTTON) or user.holds(Action.PRESS)):
            self._finish()

    def _instructions(self, ui: Ui) -> None:
        words = tr("Hold the button and draw one loop. Let go to close it.")
        if self._refused:
            words = tr("That loop crosses or touches itself. Draw it again.")
        width = min(ui.width - 28, ui.text_width(words) + 160)
        panel = Rect((ui.width - width) / 2, ui.height - 66, width, 52)
        ui.panel(panel)
        text, back = panel.inset(10, 10).split(width - 128, 100)
        ui.text(text, words, 16, theme.CAUTION if self._refused else theme.INK, MIDDLE)
        if ui.button(back, tr("Back"), size=15) or ui.input.did(Menu.BACK):
            self.close()

    def _extend_trail(self) -> None:
        while (gap := dist(self._trail[-1], self._point)) >= _SPACING and len(self._trail) < _MOST_POINTS:
            (x, y) = self._trail[-1]
            share = _SPACING / gap
            self._trail.append((x + (self._point[0] - x) * share, y + (self._point[1] - y) * share))

    def _finish(self) -> None:
        trail = self._trail
        self._trail = []
        if len(trail) < 8:
            return
        try:
            self._lay(tidied_drawing(np.array(trail)))
            self.close()
        except BadInputError:
            self._refused = True
