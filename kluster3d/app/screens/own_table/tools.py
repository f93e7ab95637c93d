"""What the pointer does in the editor. Places are in millimetres."""

from collections.abc import Callable
from dataclasses import replace
from math import dist

import numpy as np

from kluster3d.app.gui import theme
from kluster3d.app.screens.own_table.edits import Edits
from kluster3d.app.screens.own_table.top_view import TopView
from kluster3d.formats.scene import GAME_STONES
from kluster3d.model.errors import BadInputError
from kluster3d.model.geometry import MM, Floats, Vec2, vec2
from kluster3d.record.cord_outline import evenly_spaced, rounded_loop
from kluster3d.text import tr

_PINCHED_WITHIN_MM = 8
_PULL_SPREAD_MM = 22  # along the cord
_TRAIL_STEP_MM = 3
_SHORTEST_TRAIL = 8  # points


class EditorTool:
    def __init__(self, edits: Edits) -> None:
        self._edits = edits
        self.trouble = ""  # with its last use

    def help(self) -> str:
        raise NotImplementedError

    def press(self, at: Vec2) -> None:
        raise NotImplementedError

    def drag(self, at: Vec2) -> None:
        """The button is still down."""

    def release(self) -> None:
        """The button has gone up."""

    def draw(self, view: TopView) -> None:
        """Draw what is under way."""


class StoneTool(EditorTool):
    _offset: Floats = np.zeros(2)  # from the pointer to the stone that it holds

    def help(self) -> str:
        return tr("Click to add a stone. Drag one to move it, and right-click to remove it.")

    def press(self, at: Vec2) -> None:
        edits = self._edits
        edits.chosen = edits.stone_at(at)
        is_full = edits.chosen is None and len(edits.tracing.stones) >= GAME_STONES
        self.trouble = tr("A game has only 24 stones.") if is_full else ""
        if edits.chosen is None and not is_full:
            edits.add_stone(at)
        if edits.chosen is not None:
            self._offset = np.subtract(edits.tracing.stones[edits.chosen].at_mm, at)

    def drag(self, at: Vec2) -> None:
        edits = self._edits
        if edits.chosen is not None:
            stone = edits.tracing.stones[edits.chosen]
            if dist(stone.at_mm, at + self._offset) > 0.01:
                edits.put_chosen(replace(stone, at_mm=vec2(at + self._offset)))


class CordTool(EditorTool):
    def __init__(self, edits: Edits, after_drawing: Callable[[], object]) -> None:
        super().__init__(edits)
        self._after_drawing = after_drawing
        self._trail: list[Vec2] = []
        self._pinch: tuple[Vec2, Floats, Floats] | None = None  # where, the cord then, and each point's share

    def help(self) -> str:
        return tr("Drag the cord to reshape it. Begin anywhere else to draw a new loop.")

    def press(self, at: Vec2) -> None:
        self.trouble = ""
        cord = np.reshape(self._edits.tracing.cord_mm, (-1, 2))
        distances = np.linalg.norm(cord - at, axis=1)
        if distances.min(initial=np.inf) > _PINCHED_WITHIN_MM:
            self._trail = [at]
            return
        steps = abs(np.arange(len(cord)) - distances.argmin())
        along_mm = np.minimum(steps, len(cord) - steps) * self._edits.cord_length_mm / len(cord)
        self._pinch = at, cord, np.exp(-((along_mm / _PULL_SPREAD_MM) ** 2) / 2)

    def drag(self, at: Vec2) -> None:
        if self._pinch:
            start, cord, shares = self._pinch
            self._edits.put_cord(cord + shares[:, None] * np.subtract(at, start))
        elif dist(self._trail[-1], at) > _TRAIL_STEP_MM:
            self._trail.append(at)

    def release(self) -> None:
        trail, self._trail = self._trail, []
        self._pinch = None
        if len(trail) < _SHORTEST_TRAIL:
            return
        try:
            self._edits.put_cord(evenly_spaced(rounded_loop(np.array(trail) * MM) / MM))
        except BadInputError:
            self.trouble = tr("That loop crosses or touches itself. Draw it again.")
        else:
            self._after_drawing()

    def draw(self, view: TopView) -> None:
        if len(self._trail) > 1:
            view.line(self._trail, theme.BRIGHT_ORANGE, 3)


class RulerTool(EditorTool):
    _ends: tuple[Vec2, Vec2] | None = None

    def help(self) -> str:
        return tr("Drag to measure. An end on a stone goes to its middle.")

    def press(self, at: Vec2) -> None:
        self._ends = self._snapped(at), self._snapped(at)

    def drag(self, at: Vec2) -> None:
        assert self._ends
        self._ends = self._ends[0], self._snapped(at)

    def draw(self, view: TopView) -> None:
        if self._ends:
            view.line(self._ends, theme.CAUTION)
            view.label(np.mean(self._ends, axis=0), f"{dist(*self._ends):.0f} mm", theme.CAUTION)

    def _snapped(self, at: Vec2) -> Vec2:
        stone = self._edits.stone_at(at)
        return at if stone is None else self._edits.tracing.stones[stone].at_mm


class SheetTool(EditorTool):
    """It is for a photograph in which the sheet of paper was not found."""

    def __init__(self, edits: Edits, read_again: Callable[[list[Vec2]], object]) -> None:
        super().__init__(edits)
        self._read_again = read_again
        self._corners: list[Vec2] = []

    def help(self) -> str:
        return tr("Click the sheet’s four corners, and the picture is read again.")

    def press(self, at: Vec2) -> None:
        self._corners.append(at)

    def release(self) -> None:
        if len(self._corners) == 4:
            corners, self._corners = self._corners, []
            self._read_again(corners)

    def draw(self, view: TopView) -> None:
        for corner in self._corners:
            view.label(corner, "+", theme.BRIGHT_ORANGE)
