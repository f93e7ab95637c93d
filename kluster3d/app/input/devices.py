"""Reads mouse and keyboard from Panda, and the gamepads."""

import sys
from collections.abc import Iterator, Sequence
from math import inf
from time import monotonic
from typing import TYPE_CHECKING

from panda3d.core import ButtonEvent, ButtonHandle, GraphicsWindow

from kluster3d.app.input.state import Change, InputEvent, Interrupted, Moved, Repeated, Typed
from kluster3d.model.geometry import Vec2

if TYPE_CHECKING:
    from kluster3d.app.input.gamepads import Gamepads

_UP_OR_DOWN = (ButtonEvent.T_down, ButtonEvent.T_up)
_RAW_UP_OR_DOWN = (ButtonEvent.T_raw_down, ButtonEvent.T_raw_up)
_DOWN = (ButtonEvent.T_down, ButtonEvent.T_raw_down)
_LONGEST_REPEAT_DELAY_S = 1.0  # Windows' longest; X11's usual is 0.66
_USES_X11 = sys.platform not in ("win32", "darwin")


class Devices:
    def __init__(self, window: GraphicsWindow) -> None:
        self._window = window
        self._desk = window.get_input_device(0)
        self._desk.enable_pointer_events()
        self._pointer: Vec2 | None = None
        self._down: set[str] = set()
        self._cut_off_at_s: dict[str, float] = {}  # when each key that lost the focus was last heard of
        self._has_raw_keys = False
        self.gamepads: Gamepads | None = None
        self._focused = self._has_had_focus = False

    def open_gamepads(self) -> None:
        from kluster3d.app.input.gamepads import Gamepads  # slow to import

        self.gamepads = self.gamepads or Gamepads()

    def input_events(self) -> Iterator[InputEvent]:
        """Yield all that has happened since the last call.

        When the focus goes, Panda itself reports every held key and button as let go. The player did not
        let go, so each such release is marked as `Interrupted`.
        """
        owner = self._desk.get_button_events()  # the events die with it
        events = list(owner.events)
        here, pauses = self._trail()
        focused = self._window.get_properties().get_foreground()
        lost_focus = (self._focused and not focused) or self._has_made_up_release(events, pauses)
        self._focused = focused
        self._has_had_focus |= focused  # with no window manager, it never has
        happened = list(self._desk_events(events, here, pauses))
        if lost_focus:
            happened += [Change(key, 0) for key in sorted(self._down)]  # Panda leaves out raw keys
            self._down.clear()
        for event in happened:
            if lost_focus and isinstance(event, Change) and not event.amount:
                self._cut_off_at_s[event.control] = monotonic()
                yield Interrupted()
            yield event
        if self.gamepads:
            yield from self.gamepads.input_events(focused or not self._has_had_focus)

    def _has_made_up_release(self, events: Sequence[ButtonEvent], pauses: Sequence[Vec2 | None]) -> bool:
        """Tell whether the focus went and came back within one frame, as it can for a volume key.

        The window's properties do not show that. But a key that is really let go also leaves a raw
        event, and under X11 a mouse button leaves a pointer event.
        """
        kinds = {event.type for event in events}
        self._has_raw_keys |= ButtonEvent.T_raw_down in kinds
        released = {event.button.name for event in events if event.type == ButtonEvent.T_up} & self._down
        if any(map(_is_mouse, released)):
            return _USES_X11 and not pauses
        return bool(released) and self._has_raw_keys and ButtonEvent.T_raw_up not in kinds

    def _desk_events(
        self, events: Sequence[ButtonEvent], here: Vec2 | None, pauses: list[Vec2 | None]
    ) -> Iterator[InputEvent]:
        """Translate Panda's events, and give each click the place where it happened."""
        clicks = sum(event.type in _UP_OR_DOWN and _is_mouse(event.button.name) for event in events)
        places = pauses[len(pauses) - clicks :] if len(pauses) >= clicks else [here] * clicks
        for event in events:
            if event.type == ButtonEvent.T_keystroke:
                yield Typed(chr(event.keycode))
            elif event.type in _UP_OR_DOWN or (
                event.type in _RAW_UP_OR_DOWN and self._is_foreign(event.button)
            ):
                if event.type in _DOWN and self._is_repeat(event.button.name):
                    yield Repeated(event.button.name)
                else:
                    yield self._change(event, places)
        if here and here != self._pointer:
            self._pointer = here
            yield Moved(here)

    def _is_repeat(self, button: str) -> bool:
        """Tell the system's repeats of a held key, which Panda reports as presses, from a new press.

        A key that was held when the focus went may go on repeating, and must not press again.
        """
        if _is_mouse(button):
            return False
        if monotonic() - self._cut_off_at_s.get(button, -inf) < _LONGEST_REPEAT_DELAY_S:
            self._cut_off_at_s[button] = monotonic()
            return True
        return button in self._down

    def _change(self, event: ButtonEvent, places: list[Vec2 | None]) -> Change:
        """Give the press or release that the event is. One of the mouse takes the first of `places`."""
        name = event.button.name
        if event.type in _DOWN:
            self._down.add(name)
            amount = 1.0
        else:
            self._down.discard(name)
            self._cut_off_at_s.pop(name, None)
            amount = 0.0
        if not _is_mouse(name):
            return Change(name, amount)
        self._pointer = places.pop(0)
        return Change(name, amount, self._pointer)

    def _is_foreign(self, place: ButtonHandle) -> bool:
        """A letter key with no Latin character, as on a Russian or Greek layout, goes by its place."""
        is_letter = len(place.name) == 1 and place.name.isalpha()
        return is_letter and self._window.get_keyboard_map().get_mapped_button(place) == ButtonHandle.none()

    def _trail(self) -> tuple[Vec2 | None, list[Vec2 | None]]:
        """Where the pointer was last seen in the window, and where it stood still since the last look.

        Panda's button events carry no position, but each leaves a pointer event that has not moved.
        """
        trail = self._desk.get_pointer_events()
        steps = [k for k in range(trail.get_num_events() if trail else 0) if trail.get_in_window(k)]
        spots: list[Vec2 | None] = [(trail.get_xpos(k), trail.get_ypos(k)) for k in steps]
        pauses = [
            spot for spot, before in zip(spots, [self._pointer, *spots], strict=False) if spot == before
        ]
        return spots[-1] if spots else self._pointer, pauses


def _is_mouse(button: str) -> bool:
    return button.startswith(("mouse", "wheel"))
