"""What the player is doing this frame, whatever the device."""

import sys
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import exp
from typing import Literal

from kluster3d.app.input.bindings import Action, Bindings, Menu
from kluster3d.model.geometry import Vec2

LEFT_BUTTON = "mouse1"
MIDDLE_BUTTON = "mouse2"
RIGHT_BUTTON = "mouse3"
_HELD_AFTER_S = 0.22  # a shorter press is a tap: one step
_FIRM = 0.5  # of a stick's travel beyond its dead zone
_COMMAND_KEYS = ("meta", "control") if sys.platform == "darwin" else ("control",)
_MENU_REPEAT_S = 0.12
_WHOLE_NOTCHES = 4
_NOTCHES_FADE_S = 0.35  # a wheel that turns a dozen notches a second loses none

Device = Literal["mouse", "keys", "pad"]


@dataclass(frozen=True)
class Change:
    """A control going down or up, or a stick to a new amount. Gamepad controls start with 'pad:'."""

    control: str
    amount: float
    pointer: Vec2 | None = None  # where, for the mouse
    pad: int | None = None  # which gamepad


@dataclass(frozen=True)
class Moved:
    pointer: Vec2


@dataclass(frozen=True)
class Typed:
    character: str


@dataclass(frozen=True)
class Repeated:
    """The system repeats a key that is held down."""

    key: str


@dataclass(frozen=True)
class Chord:
    """A press or a repeat of a key, with the modifiers that were down at that moment."""

    key: str
    shift: bool
    command: bool  # Ctrl, or Cmd on a Mac


@dataclass(frozen=True)
class Interrupted:
    """The controls that go up next were not let go on purpose: a gamepad is unplugged, or the focus lost."""

    pad: int | None = None


InputEvent = Change | Moved | Typed | Repeated | Interrupted


class Input:
    def __init__(self, bindings: Bindings) -> None:
        self.bindings = bindings
        self.pointer: Vec2 | None = None  # in pixels; keys and sticks can move it too
        self.device: Device = "mouse"
        self.elapsed_s = 0.0
        self.waiting: deque[InputEvent] = deque()
        self.pads: Sequence[int] = ()  # the numbers of those that are plugged in
        self.only_pad: int | None = None  # for the next frame: the others can only pause
        self.last_pad: int | None = None
        self._pad_of: dict[str, int | None] = {}  # for each control in use
        self._recent_notches = self._wheel_rest = 0.0
        self._amounts: dict[str, float] = {}
        self._held_s: dict[str, float] = {}
        self.forget_frame()

    def forget_frame(self) -> None:
        self.pressed: list[str] = []
        self.keystrokes: list[Typed | Chord] = []  # in their order, for a text field
        self.wheel = 0
        self.interrupted = False
        self.drag: Vec2 = (0.0, 0.0)

    def next_frame(self, elapsed_s: float) -> None:
        """Take in what has happened, up to one press or release, so that a slow frame keeps their order."""
        self.forget_frame()
        self.elapsed_s = elapsed_s
        self._held_s = {control: held + elapsed_s for control, held in self._held_s.items()}
        self._recent_notches *= exp(-elapsed_s / _NOTCHES_FADE_S)
        only_pad = self.only_pad
        self.only_pad = None
        while self.waiting and not self._would_misplace_typing(self.waiting[0]):
            match self.waiting.popleft():
                case Moved(pointer):
                    self._move(pointer)
                case Typed() as typed if not self._command_is_down:
                    self.keystrokes.append(typed)
                case Repeated(key):
                    self._strike(key)
                case Interrupted(pad) if pad is None or pad in self._pad_of.values():
                    self.interrupted = True
                case Change() as change if self._change(self._heeded(change, only_pad)):
                    return

    @property
    def active(self) -> bool:
        return bool(self.waiting or self._amounts)

    def is_down(self, control: str) -> bool:
        return control in self._held_s

    def did(self, action: Action | Menu) -> bool:
        return any(control in self.pressed for control in self.bindings.controls(action))

    def holds(self, action: Action | Menu) -> bool:
        return any(map(self.is_down, self.bindings.controls(action)))

    def repeats(self, action: Menu) -> bool:
        """On a press, and over and over while it is held."""
        held = max(self._held_s.get(control, 0.0) for control in self.bindings.controls(action))
        ticked = held // _MENU_REPEAT_S != (held - self.elapsed_s) // _MENU_REPEAT_S
        return self.did(action) or (held > 2 * _HELD_AFTER_S and ticked and not self.waiting)

    def steps(self, less: Action, more: Action, rate: float) -> float:
        """One for a tap, and `rate` a second while held. Shift makes them fine."""
        steps = self._steps(more, rate) - self._steps(less, rate)
        return steps / 5 if self.is_down("shift") else steps

    def _steps(self, action: Action, rate: float) -> float:
        steps = 0.0
        for control in self.bindings.controls(action):
            if control.startswith("pad:") and control[-1] in "+-":
                steps += self._amounts.get(control, 0.0) ** 2 * rate * self.elapsed_s
            elif control in self.pressed:
                steps += 1
            else:
                held = self._held_s.get(control, 0.0) - _HELD_AFTER_S
                steps += max(0.0, min(held, self.elapsed_s)) * rate * min(1.0, 0.3 + 1.5 * held)
        return steps

    @property
    def _command_is_down(self) -> bool:
        """Whether keys are shortcuts now. Windows reports AltGr, which types, as Ctrl with Alt."""
        return any(map(self.is_down, _COMMAND_KEYS)) and not self.is_down("alt")

    def _would_misplace_typing(self, event: InputEvent) -> bool:
        """Tell whether it may move the focus away from the field that this frame's keystrokes were for."""
        movers = LEFT_BUTTON, *Menu.NEXT.value, *Menu.UP.value, *Menu.DOWN.value
        return bool(self.keystrokes) and isinstance(event, Change) and event.control in movers

    def _strike(self, key: str) -> None:
        self.keystrokes.append(Chord(key, self.is_down("shift"), self._command_is_down))

    def _move(self, pointer: Vec2) -> None:
        if self.pointer:
            self.drag = (
                self.drag[0] + pointer[0] - self.pointer[0],
                self.drag[1] + pointer[1] - self.pointer[1],
            )
        self.pointer = pointer
        self.device = "mouse"

    def _heeded(self, change: Change, only_pad: int | None) -> Change | None:
        """One gamepad never lets go of what another holds."""
        if change.pad is None:
            return change
        if self._pad_of.get(change.control, change.pad) != change.pad:
            return None
        may_play = only_pad in (None, change.pad) or change.control in Menu.PAUSE.value
        return change if may_play else replace(change, amount=0.0)

    def _turn_wheel(self, notches: int) -> None:
        """A touchpad makes dozens of notches of one swipe, so each counts less than the last."""
        self._wheel_rest += notches / (1 + max(0.0, self._recent_notches - _WHOLE_NOTCHES) ** 2)
        self._recent_notches += abs(notches)
        self.wheel += (whole := round(self._wheel_rest))
        self._wheel_rest -= whole

    def _change(self, change: Change | None) -> bool:
        """Returns whether it was a press or a release."""
        if not change:
            return False
        control = change.control
        amount = change.amount
        if change.pointer:
            self._move(change.pointer)
        if control.startswith("wheel"):
            sideways = self.is_down("shift")  # macOS turns the wheel sideways under Shift
            ways = {"wheel_up": 1, "wheel_down": -1, "wheel_left": sideways, "wheel_right": -sideways}
            self._turn_wheel(round(amount) * ways.get(control, 0))
            return False
        self._amounts.pop(control, None)
        self._pad_of.pop(control, None)
        if amount > 0:
            self._amounts[control] = amount
            self._pad_of[control] = change.pad
            self.last_pad = change.pad
            self.device = "mouse" if change.pointer else "pad" if control.startswith("pad:") else "keys"
        if (amount >= _FIRM) == self.is_down(control):
            return False
        if amount >= _FIRM:
            self._held_s[control] = 0.0
            self.pressed.append(control)
            self._strike(control)
        else:
            del self._held_s[control]
        return True
