"""Draws a tracing from above, over its photograph if it has one."""

from collections.abc import Collection

import numpy as np
from numpy.typing import ArrayLike
from panda3d.core import Texture

from kluster3d.app.gui import theme
from kluster3d.app.gui.canvas import MIDDLE, Rect
from kluster3d.app.gui.painter import Backdrop
from kluster3d.app.gui.shapes import arrow, oblong
from kluster3d.app.gui.widgets import Ui
from kluster3d.look.description import Tint
from kluster3d.model.geometry import Floats, Vec2, vec2
from kluster3d.model.tracing import TracedStone, Tracing
from kluster3d.tactics.findings import Advice

_GROUND: Tint = (0.17, 0.14, 0.12, 1.0)
_STONE: Tint = (0.62, 0.64, 0.68, 1.0)
_WIDTH_SHARE = 0.8  # of a lying stone's length
_THICKNESS_MM = 9
_NORTH_MARK_MM = 10  # from a standing stone's middle


class TopView:
    """It fits so many millimetres each way from the origin into an area of the window, for one frame."""

    def __init__(self, ui: Ui, area: Rect, half_size_mm: ArrayLike) -> None:
        self._ui = ui
        self.area = area
        self._middle = np.array([area.x + area.width / 2, area.y + area.height / 2])
        self._points_a_mm = float((np.array([area.width, area.height]) / 2 / half_size_mm).min())

    def points(self, at_mm: ArrayLike) -> Floats:
        return np.asarray(self._middle + np.multiply(at_mm, (1, -1)) * self._points_a_mm)

    def millimetres(self, point: Vec2) -> Vec2:
        return vec2((point - self._middle) * (1, -1) / self._points_a_mm)

    def draw_ground(self, picture: Texture | None, half_size_mm: Floats) -> None:
        ui = self._ui
        ui.box(Rect(0, 0, ui.width, ui.height), _GROUND, 0)
        if picture:
            corners = np.round(self.points([half_size_mm * (-1, 1), half_size_mm * (1, -1)]) * ui.scale)
            (left, top), (right, bottom) = corners.astype(int).tolist()
            ui.items.append(Backdrop((left, top, right - left, bottom - top), picture))

    def draw_tracing(
        self, tracing: Tracing, chosen: int | None, is_over_picture: bool, restless: Collection[int]
    ) -> None:
        if cord := tracing.cord_mm:
            # Over a photograph it is thin, so that the real cord shows on both sides of it.
            tint, width = (theme.INK, 1.5) if is_over_picture else (theme.ORANGE, 4 * self._points_a_mm)
            self.line([*cord, *cord[:2]], tint, width)
        for index, stone in enumerate(tracing.stones):
            if not is_over_picture:
                self._ui.figure(self._outline(stone), _STONE)
            tint = theme.CAUTION if stone.is_doubtful else theme.SOUTH if stone.is_standing else theme.INK
            if index in restless:
                self._ui.figure(self._outline(stone), theme.faded(theme.ALARM, 0.75))
            self._edge(stone, theme.BRIGHT_ORANGE if index == chosen else tint)
            self._mark(stone)

    def draw_advice(self, advice: Advice, stone: TracedStone) -> None:
        for drag in advice.drags:
            self._ui.figure(arrow(self.points(drag.path_mm[0]), self.points(drag.path_mm[-1])), theme.SAFE, 3)
        self._ui.figure(self._outline(stone), theme.faded(theme.SAFE, 0.7))
        self._edge(stone, theme.SAFE)
        self._mark(stone)

    def line(self, points_mm: ArrayLike, tint: Tint, width: float = 2) -> None:
        self._ui.figure(self.points(points_mm), tint, width)

    def label(self, at_mm: ArrayLike, text: str, tint: Tint = theme.INK) -> None:
        x, y = self.points(at_mm)
        width = self._ui.text_width(text, 14, True) + 8
        rect = Rect(x - width / 2, y - 9, width, 18)
        self._ui.box(rect, theme.GLASS, 9)
        self._ui.text(rect, text, 14, tint, MIDDLE, bold=True)

    def _outline(self, stone: TracedStone) -> Floats:
        width_mm = _THICKNESS_MM if stone.is_standing else _WIDTH_SHARE * stone.length_mm
        length, width = stone.length_mm * self._points_a_mm, width_mm * self._points_a_mm
        return oblong(self.points(stone.at_mm), length, width, stone.angle_deg)

    def _edge(self, stone: TracedStone, tint: Tint) -> None:
        self._ui.figure(self._outline(stone), theme.GLASS, 4.5)
        self._ui.figure(self._outline(stone), tint, 2)

    def _mark(self, stone: TracedStone) -> None:
        if stone.is_doubtful:
            self.label(np.add(stone.at_mm, 11), "?", theme.CAUTION)
        if stone.pole and stone.is_standing:
            bearing = np.radians(stone.angle_deg + (90 if stone.pole == "north" else -90))
            self.label(
                stone.at_mm + _NORTH_MARK_MM * np.array([np.cos(bearing), np.sin(bearing)]), "N", theme.NORTH
            )
        elif stone.pole:
            self.label(stone.at_mm, *(("N", theme.NORTH) if stone.pole == "north" else ("S", theme.SOUTH)))
