"""Gamepads, through SDL's controller layer, which knows each maker's layout."""

from collections.abc import Iterator
from ctypes import byref
from dataclasses import dataclass, field
from itertools import count
from typing import Any, NamedTuple

from kluster3d.app.input.sdl import sdl2
from kluster3d.app.input.state import Change, Input, InputEvent, Interrupted


class _Axis(NamedTuple):
    name: str
    sign: int
    dead_zone: float  # a share of its travel


# A worn stick comes to rest off centre. XInput allows for 0.24 on the left and 0.265 on the right.
_LEFT_DEAD_ZONE = 0.24
_RIGHT_DEAD_ZONE = 0.266
_TRIGGER_DEAD_ZONE = 0.18

_BUTTONS = {
    sdl2.SDL_CONTROLLER_BUTTON_A: "face_a",
    sdl2.SDL_CONTROLLER_BUTTON_B: "face_b",
    sdl2.SDL_CONTROLLER_BUTTON_X: "face_x",
    sdl2.SDL_CONTROLLER_BUTTON_Y: "face_y",
    sdl2.SDL_CONTROLLER_BUTTON_BACK: "back",
    sdl2.SDL_CONTROLLER_BUTTON_GUIDE: "guide",
    sdl2.SDL_CONTROLLER_BUTTON_START: "start",
    sdl2.SDL_CONTROLLER_BUTTON_LEFTSTICK: "lstick",
    sdl2.SDL_CONTROLLER_BUTTON_RIGHTSTICK: "rstick",
    sdl2.SDL_CONTROLLER_BUTTON_LEFTSHOULDER: "lshoulder",
    sdl2.SDL_CONTROLLER_BUTTON_RIGHTSHOULDER: "rshoulder",
    sdl2.SDL_CONTROLLER_BUTTON_DPAD_UP: "dpad_up",
    sdl2.SDL_CONTROLLER_BUTTON_DPAD_DOWN: "dpad_down",
    sdl2.SDL_CONTROLLER_BUTTON_DPAD_LEFT: "dpad_left",
    sdl2.SDL_CONTROLLER_BUTTON_DPAD_RIGHT: "dpad_right",
}
_AXES = {  # SDL's y runs down
    sdl2.SDL_CONTROLLER_AXIS_LEFTX: _Axis("left_x", 1, _LEFT_DEAD_ZONE),
    sdl2.SDL_CONTROLLER_AXIS_LEFTY: _Axis("left_y", -1, _LEFT_DEAD_ZONE),
    sdl2.SDL_CONTROLLER_AXIS_RIGHTX: _Axis("right_x", 1, _RIGHT_DEAD_ZONE),
    sdl2.SDL_CONTROLLER_AXIS_RIGHTY: _Axis("right_y", -1, _RIGHT_DEAD_ZONE),
    sdl2.SDL_CONTROLLER_AXIS_TRIGGERLEFT: _Axis("left_trigger", 1, _TRIGGER_DEAD_ZONE),
    sdl2.SDL_CONTROLLER_AXIS_TRIGGERRIGHT: _Axis("right_trigger", 1, _TRIGGER_DEAD_ZONE),
}
_SONY_TYPES = (sdl2.SDL_CONTROLLER_TYPE_PS3, sdl2.SDL_CONTROLLER_TYPE_PS4, sdl2.SDL_CONTROLLER_TYPE_PS5)
_AXIS_TOP = 32767
_MOTOR_TOP = 65535
_RUMBLE_MS = 250  # it stops by itself unless the next frame renews it


@dataclass
class _Pad:
    number: int
    controller: Any
    in_use: set[str] = field(default_factory=set)  # the controls that are not at rest

    @property
    def is_sony(self) -> bool:
        return sdl2.SDL_GameControllerGetType(self.controller) in _SONY_TYPES


class Gamepads:
    """Each has the lowest number that was free, so one that is plugged in again gets its own back."""

    def __init__(self) -> None:
        sdl2.SDL_SetHint(sdl2.SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, b"1")  # the window is not SDL's
        sdl2.SDL_InitSubSystem(sdl2.SDL_INIT_GAMECONTROLLER)  # if it fails, there are simply no events
        self._pads: dict[int, _Pad] = {}  # by SDL's instance id

    @property
    def numbers(self) -> list[int]:
        return sorted(pad.number for pad in self._pads.values())

    def input_events(self, focused: bool) -> Iterator[InputEvent]:
        """Gives what the gamepads have done since the last call. Without the focus, they are all let go."""
        event = sdl2.SDL_Event()
        while sdl2.SDL_PollEvent(byref(event)):
            pad = self._pads.get(event.cdevice.which)
            if event.type == sdl2.SDL_CONTROLLERDEVICEADDED:
                self._open(event.cdevice.which)
            elif pad and event.type == sdl2.SDL_CONTROLLERDEVICEREMOVED:
                yield from _let_go(self._pads.pop(event.cdevice.which))
                sdl2.SDL_GameControllerClose(pad.controller)
            elif pad and focused and sdl2.SDL_GameControllerGetAttached(pad.controller):
                yield from _changes(pad, event)
        if not focused:
            for pad in self._pads.values():
                yield from _let_go(pad)

    def serve(self, user: Input, rumble: float) -> None:
        """Says after each frame which are plugged in, and shakes the one in use, from 0 to 1."""
        user.pads = self.numbers
        for pad in self._pads.values():
            is_in_use = user.device == "pad" and pad.number == user.last_pad
            _shake(pad, rumble if is_in_use else 0.0)
            if is_in_use:
                user.bindings.has_sony_pad = pad.is_sony

    def _open(self, index: int) -> None:
        if controller := sdl2.SDL_GameControllerOpen(index):
            number = next(number for number in count() if number not in self.numbers)
            self._pads.setdefault(sdl2.SDL_JoystickGetDeviceInstanceID(index), _Pad(number, controller))


def _changes(pad: _Pad, event: Any) -> Iterator[Change]:
    for control, amount in _controls(event):
        if amount:
            pad.in_use.add(control)
        else:
            pad.in_use.discard(control)
        yield Change(control, amount, pad=pad.number)


def _controls(event: Any) -> Iterator[tuple[str, float]]:
    """Gives the controls that an event sets, with their amounts. An axis is one control for each way."""
    if event.type in (sdl2.SDL_CONTROLLERBUTTONDOWN, sdl2.SDL_CONTROLLERBUTTONUP):
        if name := _BUTTONS.get(event.cbutton.button):
            yield f"pad:{name}", float(event.cbutton.state)
    elif event.type == sdl2.SDL_CONTROLLERAXISMOTION:
        axis = _AXES[event.caxis.axis]
        lean = axis.sign * event.caxis.value / _AXIS_TOP
        yield f"pad:{axis.name}+", _share_beyond(lean, axis.dead_zone)
        yield f"pad:{axis.name}-", _share_beyond(-lean, axis.dead_zone)


def _share_beyond(lean: float, dead_zone: float) -> float:
    """Gives 0 at the dead zone's edge and 1 at the end of the travel, so that the smallest moves remain."""
    return min(1.0, max(0.0, (lean - dead_zone) / (1 - dead_zone)))


def _shake(pad: _Pad, share: float) -> None:
    if share:
        _let_sony_rumble_over_bluetooth()
    heavy = round(_MOTOR_TOP * share**2)  # this motor comes in late
    fine = round(_MOTOR_TOP * share)
    sdl2.SDL_GameControllerRumble(pad.controller, heavy, fine, _RUMBLE_MS)


def _let_sony_rumble_over_bluetooth() -> None:
    """Switches Sony's gamepads to the extended reports that rumble needs.

    Programs that use DirectInput cannot read such a gamepad until it has been turned off and on. So this
    waits for the first rumble, and a player who uses the mouse is spared. The same names in the user's
    environment overrule it.
    """
    sdl2.SDL_SetHint(sdl2.SDL_HINT_JOYSTICK_HIDAPI_PS4_RUMBLE, b"1")
    sdl2.SDL_SetHint(sdl2.SDL_HINT_JOYSTICK_HIDAPI_PS5_RUMBLE, b"1")


def _let_go(pad: _Pad) -> Iterator[InputEvent]:
    if pad.in_use:
        yield Interrupted(pad.number)
        yield from (Change(control, 0, pad=pad.number) for control in sorted(pad.in_use))
        pad.in_use.clear()
