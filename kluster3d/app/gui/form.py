"""A panel with a title, rows that scroll if they must, and buttons along the bottom."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import accumulate

from kluster3d.app.gui import theme
from kluster3d.app.gui.canvas import LEFT, MIDDLE, RIGHT, Rect
from kluster3d.app.gui.widgets import Span, Ui, Value
from kluster3d.app.input.state import LEFT_BUTTON
from kluster3d.look.description import Tint
from kluster3d.text import tr

ROW = 36.0
GAP = 8.0
PADDING = 24.0
_MARGIN = 16.0
_TITLE = 50.0
_FOOTER = 56.0
LABEL_SHARE = (4, 6)


@dataclass(frozen=True)
class FormRow:
    draw: Callable[[Rect], None]
    height: float = ROW
    controls: int = 1  # how many it draws, so that numbering holds while it is scrolled out of sight


@dataclass(frozen=True)
class Button:
    label: str
    act: Callable[[], object]
    primary: bool = False


class Form:
    """What its controls ask for is done once all is drawn, since later rows were made for the old state."""

    def __init__(
        self, ui: Ui, title: str, width: float = 520, align: float = MIDDLE, tint: Tint = theme.INK
    ) -> None:
        self._ui = ui
        self._title = title
        self._align = align
        self._tint = tint
        self._width = min(width, ui.width - 2 * _MARGIN)
        self.rows: list[FormRow] = []
        self._asked: list[Callable[[], object]] = []

    def note(self, text: str, tint: Tint = theme.FAINT, size: float = 15, readable: bool = False) -> None:
        """A `readable` one takes the focus, so that the keys can scroll through a long text."""

        def draw(rect: Rect) -> None:
            if readable:
                self._ui.stop(rect.inset(-4))
            self._ui.paragraph(rect, text, size, tint)

        self.rows.append(
            FormRow(draw, self._ui.paragraph_height(text, self._width - 2 * PADDING, size), readable)
        )

    def button(self, label: str, act: Callable[[], object], primary: bool = False) -> None:
        self.rows.append(FormRow(lambda rect: self._button(rect, Button(label, act, primary)), 42))

    def buttons(self, *buttons: Button) -> None:
        """Add a row of them, side by side."""

        def draw(rect: Rect) -> None:
            widths = (self._ui.text_width(button.label, 15, True) + 20 for button in buttons)
            for button, part in zip(buttons, rect.split(*widths, gap=6), strict=True):
                if self._ui.button(part, button.label, button.primary, 15):
                    self._asked.append(button.act)

        self.rows.append(FormRow(draw, controls=len(buttons)))

    def labelled(self, label: str, control: Callable[[Rect], object], controls: int = 1) -> None:
        def draw(rect: Rect) -> None:
            left, right = rect.split(*LABEL_SHARE)
            self._ui.text(left, label)
            control(right)

        self.rows.append(FormRow(draw, controls=controls))

    def choice(
        self, label: str, options: Mapping[Value, str], current: Value, change: Callable[[Value], object]
    ) -> None:
        def control(rect: Rect) -> None:
            if (chosen := self._ui.choice(rect, options, current)) != current:
                self._asked.append(partial(change, chosen))

        self.labelled(label, control)

    def switch(self, label: str, current: bool, change: Callable[[bool], object]) -> None:
        self.choice(label, {False: tr("Off"), True: tr("On")}, current, change)

    def slider(
        self, label: str, current: float, span: Span, shown: str, change: Callable[[float], object]
    ) -> None:
        def control(rect: Rect) -> None:
            track, figure = rect.split(3, 1)
            self._ui.text(figure, shown, 15, theme.FAINT, RIGHT)
            if (value := self._ui.slider(track, current, span)) != current:
                self._asked.append(partial(change, value))

        self.labelled(label, control)

    def show(self, *buttons: Button, least_height: float = 0) -> None:
        ui = self._ui
        frame = 2 * PADDING + _TITLE + (_FOOTER if buttons else 0) - GAP
        wanted = sum(row.height + GAP for row in self.rows)
        height = min(max(frame + wanted, least_height), ui.height - 2 * _MARGIN)
        left = _MARGIN + self._align * (ui.width - self._width - 2 * _MARGIN)
        panel = Rect(left, (ui.height - height) / 2, self._width, height)
        ui.panel(panel)
        inner = panel.inset(PADDING, PADDING)
        ui.text(inner._replace(height=34), self._title, 28, self._tint, LEFT, bold=True)
        self._show_rows(Rect(inner.x, inner.y + _TITLE, inner.width, height - frame + 0.01))
        footer = Rect(inner.x, inner.bottom - 42, inner.width, 42)
        widths = [ui.text_width(button.label, bold=True) + 60 for button in buttons]
        for button, rect in zip(buttons, footer.split(*widths) if buttons else (), strict=True):
            self._button(rect, button)
        for act in self._asked:
            act()

    def _button(self, rect: Rect, button: Button) -> None:
        if self._ui.button(rect, button.label, button.primary):
            self._asked.append(button.act)

    def _show_rows(self, area: Rect) -> None:
        ui = self._ui
        tops = [0.0, *accumulate(row.height + GAP for row in self.rows)]
        first = self._scrolled(area, tops)
        for index, row in enumerate(self.rows):
            if index >= first and tops[index + 1] - tops[first] <= area.height:
                row.draw(Rect(area.x, area.y + tops[index] - tops[first], area.width, row.height))
            else:
                ui.drawn += row.controls
        if tops[-1] - tops[first] > area.height:
            ui.text(Rect(area.x, area.bottom - 14, area.width, 16), "▼", 12, theme.FAINT, MIDDLE)
        if tops[-1] > area.height:
            share = (area.height - GAP) / tops[-1]
            ui.box(Rect(area.right + 10, area.y, 5, area.height - GAP), theme.WELL)
            length = min(area.height, tops[-1] - tops[first]) * share
            ui.box(Rect(area.right + 10, area.y + tops[first] * share, 5, length), theme.FAINT)

    def _scrolled(self, area: Rect, tops: Sequence[float]) -> int:
        """The first row to show: it follows the wheel, the scroll bar and the focus."""
        ui = self._ui
        focus = self._ui.focus
        last_first = next(index for index, top in enumerate(tops) if tops[-1] - top <= area.height)
        first = focus.first_row - ui.input.wheel
        if ui.pointer and ui.input.is_down(LEFT_BUTTON) and focus.dragging is None:
            bar = area._replace(x=area.right + 2, width=PADDING)
            first = (
                round((ui.pointer[1] - bar.y) / bar.height * last_first) if bar.holds(ui.pointer) else first
            )
        counts = accumulate(row.controls for row in self.rows)
        focused = next((index for index, count in enumerate(counts) if count > (focus.index or 0)), None)
        if focused is not None and ui.input.device != "mouse":
            first = min(first, focused if focus.index else 0)
            while first < focused and tops[focused + 1] - tops[max(first, 0)] > area.height:
                first += 1
        focus.first_row = max(0, min(first, last_first))
        return focus.first_row
