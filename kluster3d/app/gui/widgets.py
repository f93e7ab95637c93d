"""Controls that answer to pointer, keyboard and gamepad alike. Each returns what the player made of it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TypeVar

from kluster3d.app.gui import theme
from kluster3d.app.gui.canvas import MIDDLE, Canvas, Rect
from kluster3d.app.gui.text_field import TextField
from kluster3d.app.input.bindings import Menu
from kluster3d.app.input.state import LEFT_BUTTON, Input
from kluster3d.look.description import Tint
from kluster3d.model.geometry import Vec2

Value = TypeVar("Value")

_KEPT_CLEAR = 40  # points round about
_SEEN_THROUGH = 0.2  # the opacity that is left


@dataclass
class Focus:
    """What a screen's controls remember between frames. They are numbered in the order drawn."""

    index: int | None = 0  # None where the keys play the game instead
    count: int = 0
    dragging: int | None = None
    editing: tuple[int, TextField] | None = None  # the field that has the focus, with its number
    first_row: int = 0


@dataclass(frozen=True)
class Span:
    low: float
    high: float
    step: float

    def snapped(self, value: float) -> float:
        return round(max(self.low, min(self.high, round(value / self.step) * self.step)), 6)


class Ui(Canvas):
    def __init__(self, pixels: tuple[int, int], magnification: float, user: Input, focus: Focus) -> None:
        super().__init__(pixels, magnification)
        self.input = user
        self.focus = focus
        self.pointer = self.in_points(user.pointer) if user.pointer and user.device == "mouse" else None
        self.covered = False  # the pointer is over the interface, not the table
        self.drawn = 0
        self.panels: list[Rect] = []  # all that has been drawn over the table so far
        if not user.is_down(LEFT_BUTTON):
            focus.dragging = None
        tab = user.repeats(Menu.NEXT) * (-1 if user.is_down("shift") else 1)
        self._shift_focus(user.repeats(Menu.DOWN) - user.repeats(Menu.UP) + tab)

    def finish(self) -> None:
        self.focus.count = self.drawn
        if self.focus.index is not None:
            self.focus.index = min(self.focus.index, max(0, self.drawn - 1))

    def panel(self, rect: Rect, fill: Tint = theme.PANEL, radius: float = 14) -> None:
        """Draws a ground for controls, which keeps the pointer from the table."""
        self.card(rect, fill, radius)
        self.covered |= rect.holds(self.pointer)

    def card(self, rect: Rect, fill: Tint, radius: float, edge: Tint = theme.CLEAR) -> None:
        """Draws a ground for words, through which the pointer reaches the table."""
        self.box(rect, fill, radius, edge)
        self.panels.append(rect)

    def see_through_panels_at(self, points: Sequence[Vec2]) -> None:
        """Fades the panels that would hide something at one of the points, with all that is on them."""
        for panel in self.panels:
            if any(map(panel.inset(-_KEPT_CLEAR, -_KEPT_CLEAR).holds, points)):
                self.fade(panel, _SEEN_THROUGH)

    def button(
        self, rect: Rect, label: str, primary: bool = False, size: float = 16, fill: Tint = theme.WELL
    ) -> bool:
        focused = self._enter(rect)
        hovered = rect.holds(self.pointer)
        self.box(rect, (theme.BRIGHT_ORANGE if hovered else theme.ORANGE) if primary else fill)
        if hovered and not primary:
            self.box(rect, theme.WELL)
        self.text(rect.inset(6), label, size, theme.DARK if primary else theme.INK, MIDDLE, bold=True)
        if focused and self._shift_focus(self._sideways):
            self.input.forget_frame()  # or the next button would pass the focus on again
        return self._clicked(rect) or (focused and self.input.did(Menu.CONFIRM))

    def choice(self, rect: Rect, options: Mapping[Value, str], current: Value, size: float = 15) -> Value:
        """All the options side by side if they fit, or else one at a time between arrows."""
        focused = self._enter(rect)
        values = list(options)
        index = values.index(current) if current in values else 0
        step = (self._sideways or self.input.did(Menu.CONFIRM)) if focused else 0
        widths = [self.text_width(label, size, True) + 14 for label in options.values()]
        self.box(rect, theme.WELL)
        if sum(widths) > rect.width:
            back, middle, forward = rect.split(26, rect.width - 52, 26, gap=0)
            for part, label in ((back, "‹"), (forward, "›")):
                self.text(part, label, 24, theme.INK if part.holds(self.pointer) else theme.FAINT, MIDDLE)
            self.text(middle, options[values[index]], size, align=MIDDLE, bold=True)
            step += -1 if self._clicked(back) else self._clicked(rect)
            return values[(index + step) % len(values)] if step else current
        for value, part in zip(values, rect.split(*widths, gap=0), strict=True):
            chosen = value == values[index]
            if chosen or part.holds(self.pointer):
                self.box(part.inset(2, 2), theme.INK if chosen else theme.WELL, 6)
            self.text(part, options[value], size, theme.DARK if chosen else theme.FAINT, MIDDLE, bold=True)
            if self._clicked(part):
                step = values.index(value) - index
        return values[(index + step) % len(values)] if step else current

    def slider(self, rect: Rect, value: float, span: Span, key_step: float | None = None) -> float:
        number = self.drawn
        focused = self._enter(rect)
        track = rect.inset(9, rect.height / 2 - 2)
        if self._clicked(rect):
            self.focus.dragging = number
        if self.focus.dragging == number and self.pointer:
            value = span.snapped(
                span.low + (span.high - span.low) * (self.pointer[0] - track.x) / track.width
            )
        elif focused and self._sideways:
            value = span.snapped(value + self._sideways * (key_step or span.step))
        filled = track.width * max(0.0, min(1.0, (value - span.low) / (span.high - span.low)))
        self.box(track, theme.HOVER)
        self.box(track._replace(width=filled), theme.ORANGE)
        self.box(Rect(track.x + filled - 8, track.y - 6, 16, 16), theme.INK)
        return value

    def field(self, rect: Rect, text: str, longest: int, hint: str = "") -> str:
        """Show a line of at most `longest` characters, and return it as the player has edited it."""
        number = self.drawn
        had_focus = self.focus.index == number
        focused = self._enter(rect)
        self.box(rect, theme.HOVER if focused else theme.WELL)
        inner = rect.inset(10)
        if focused:
            if not (had_focus and self.focus.editing and self.focus.editing[0] == number):
                self.focus.editing = number, TextField(text, longest)
            field = self.focus.editing[1]
            if self._clicked(rect):
                self.focus.dragging = number
            if self.focus.dragging == number and self.pointer:
                field.point(self, self.pointer[0] - inner.x, self.input, is_arriving=not had_focus)
            text = field.edit(text, self.input)
            field.draw(self, inner)
        else:
            self.text(inner, text)
        if not text:
            self.text(inner, hint, tint=theme.FAINT)
        return text

    def stop(self, rect: Rect) -> None:
        """Something to read, which the focus visits so that keys can scroll to it."""
        self._enter(rect)

    def _enter(self, rect: Rect) -> bool:
        """Number the next control. Returns whether it has the focus."""
        number = self.drawn
        self.drawn = self.drawn + 1
        self.covered |= rect.holds(self.pointer)
        if self.focus.index is not None and self._clicked(rect):
            self.focus.index = number
        if self.focus.index == number and self.input.device != "mouse":
            self.box(rect.inset(-3, -3), theme.CLEAR, 11, theme.INK)
        return self.focus.index == number

    def _clicked(self, rect: Rect) -> bool:
        return LEFT_BUTTON in self.input.pressed and rect.holds(self.pointer)

    @property
    def _sideways(self) -> int:
        return self.input.repeats(Menu.RIGHT) - self.input.repeats(Menu.LEFT)

    def _shift_focus(self, step: int) -> bool:
        if not step or self.focus.index is None or not self.focus.count:
            return False
        self.focus.index = (self.focus.index + step) % self.focus.count
        self.focus.editing = None
        return True
