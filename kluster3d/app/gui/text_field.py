"""The text field that has the focus: where the pointer puts its caret, and how it is drawn."""

from math import inf

from kluster3d.app.gui import theme
from kluster3d.app.gui.canvas import Canvas, Rect
from kluster3d.app.gui.text_editing import EditedText
from kluster3d.app.input.state import LEFT_BUTTON, Input

_DOUBLE_CLICK_S = 0.4
_CARET_WIDTH = 2  # points
_MARGIN = 7  # points above and below the caret and the selection
_SELECTION = theme.faded(theme.ORANGE, 0.45)


class TextField:
    def __init__(self, text: str, longest: int) -> None:
        self._edited = EditedText(text, longest)
        self._hidden = 0.0  # points of a long text that have scrolled out at the left
        self._pressed_at: int | None = None  # the caret's stop where the button last went down
        self._since_press_s = inf
        self._is_dragged = False

    def point(self, canvas: Canvas, x: float, user: Input, is_arriving: bool) -> None:
        """Follow the pointer while its button is down, `x` points from the field's left.

        The click that brings the focus selects all, as a double click does. Any other sets the caret.
        """
        edited = self._edited
        places = _caret_places(canvas.character_edges(edited.text))
        stop = min(edited.stops, key=lambda stop: abs(places[stop] - self._hidden - x))
        if LEFT_BUTTON in user.pressed:
            is_double = stop == self._pressed_at and self._since_press_s < _DOUBLE_CLICK_S
            if is_arriving or is_double:
                edited.select_all()
            else:
                edited.move_to(stop, selecting=user.is_down("shift"))
            self._pressed_at = stop
            self._since_press_s = 0.0
            self._is_dragged = False
        elif self._pressed_at is not None and (self._is_dragged or stop != self._pressed_at):
            self._is_dragged = True
            if not user.is_down("shift"):
                edited.move_to(min(self._pressed_at, len(edited.text)))
            edited.move_to(stop, selecting=True)

    def edit(self, text: str, user: Input) -> str:
        """Give the text after this frame's keystrokes."""
        self._since_press_s += user.elapsed_s
        if text != self._edited.text:  # the screen has changed it
            self._edited.text = text
            self._edited.select_all()
        for stroke in user.keystrokes:
            self._edited.strike(stroke)
        return self._edited.text

    def draw(self, canvas: Canvas, rect: Rect) -> None:
        """Draw the selection, the text and the caret, scrolled so that the caret is in sight."""
        edited = self._edited
        edges = canvas.character_edges(edited.text)
        caret = _caret_places(edges)[edited.caret]
        overflow = max(0.0, canvas.text_width(edited.text) - rect.width)
        self._hidden = max(caret - rect.width, min(self._hidden, caret, overflow))
        band = rect.inset(0, _MARGIN)
        for sides in edges[edited.selection]:  # one by one, since two directions can split a selection
            left = max(0.0, min(sides) - self._hidden)
            right = min(rect.width, max(sides) - self._hidden)
            if right > left:
                canvas.box(band._replace(x=rect.x + left, width=right - left), _SELECTION, 0)
        canvas.scrolled_text(rect, edited.text, self._hidden)
        caret_left = rect.x + caret - self._hidden - _CARET_WIDTH / 2
        canvas.box(band._replace(x=caret_left, width=_CARET_WIDTH), theme.ORANGE, 0)


def _caret_places(edges: list[tuple[float, float]]) -> list[float]:
    """Give the caret's distance from the line's left before the first character, and after each."""
    if not edges:
        return [0.0]
    return [edges[0][0], *(end for _, end in edges)]
