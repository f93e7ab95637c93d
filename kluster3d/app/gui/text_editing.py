"""One line of text with a caret and a selection, and what each key does to it."""

import unicodedata
from itertools import accumulate

from kluster3d.app.gui import clipboard
from kluster3d.app.input.state import Chord, Typed
from kluster3d.typesetter.compiler import letters_of

_MOST_PASTED = 10_000  # characters that are looked at, so that a whole book does not stall the window


class EditedText:
    """The selection lies between the anchor and the caret. At first it is all, so typing replaces it."""

    def __init__(self, text: str, longest: int) -> None:
        self.text = text
        self._longest = longest
        self.anchor = 0
        self.caret = len(text)

    @property
    def selection(self) -> slice:
        return slice(min(self.anchor, self.caret), max(self.anchor, self.caret))

    @property
    def stops(self) -> list[int]:
        """The places where the caret may stand, which are never between a letter and its marks."""
        return [0, *_letter_ends(self.text)]

    def select_all(self) -> None:
        self.anchor = 0
        self.caret = len(self.text)

    def move_to(self, place: int, selecting: bool = False) -> None:
        self.caret = place
        if not selecting:
            self.anchor = place

    def strike(self, stroke: Typed | Chord) -> None:
        """Do what that keystroke does in a text field."""
        match stroke:
            case Typed("\b"):
                self._erase_towards(self._stop_before)
            case Typed(character):
                self._insert(character)
            case Chord("a", command=True):
                self.select_all()
            case Chord("c" | "insert", command=True):
                self._copy()
            case Chord("x", command=True) | Chord("delete", shift=True):
                if self._copy():
                    self._replace_selection("")
            case Chord("v", command=True) | Chord("insert", shift=True):
                self._insert(" ".join(clipboard.paste()[:_MOST_PASTED].split()))
            case Chord("delete"):
                self._erase_towards(self._stop_after)
            case Chord("home", shift) | Chord("arrow_left", shift, command=True):
                self.move_to(0, shift)
            case Chord("end", shift) | Chord("arrow_right", shift, command=True):
                self.move_to(len(self.text), shift)
            case Chord("arrow_left", shift):
                self._step(self._stop_before, self.selection.start, shift)
            case Chord("arrow_right", shift):
                self._step(self._stop_after, self.selection.stop, shift)

    @property
    def _stop_before(self) -> int:
        return max((stop for stop in self.stops if stop < self.caret), default=0)

    @property
    def _stop_after(self) -> int:
        return min((stop for stop in self.stops if stop > self.caret), default=len(self.text))

    def _step(self, next_stop: int, selection_edge: int, selecting: bool) -> None:
        """Move the caret by one letter, or without Shift to that edge of a selection."""
        if self.anchor != self.caret and not selecting:
            self.move_to(selection_edge)
        else:
            self.move_to(next_stop, selecting)

    def _erase_towards(self, stop: int) -> None:
        """Erase the selection, or where there is none, the letter between the caret and that stop."""
        if self.anchor == self.caret:
            self.caret = stop
        self._replace_selection("")

    def _copy(self) -> bool:
        """Put the selection on the clipboard, and tell whether it got there."""
        selected = self.text[self.selection]
        return bool(selected) and clipboard.copy(selected)

    def _insert(self, text: str) -> None:
        """Put as many whole letters as fit in place of the selection, without any control characters."""
        plain = "".join(part for part in text if unicodedata.category(part) not in ("Cc", "Cs"))
        room = self._longest - len(self.text) + len(self.text[self.selection])
        fitting = max((end for end in _letter_ends(plain[: room + 1]) if end <= room), default=0)
        if fitting:
            self._replace_selection(plain[:fitting])

    def _replace_selection(self, text: str) -> None:
        selection = self.selection
        self.text = self.text[: selection.start] + text + self.text[selection.stop :]
        self.move_to(selection.start + len(text))


def _letter_ends(text: str) -> list[int]:
    return list(accumulate(map(len, letters_of(text))))
