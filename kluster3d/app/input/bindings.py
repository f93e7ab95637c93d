"""What each key and gamepad button does.

Keys go by the character on them, not by their place, and none needs Shift: so they read true on AZERTY.
"""

from collections.abc import Mapping
from enum import Enum

from kluster3d.text import tr


class Action(Enum):
    """What a player can do at the table, each with its usual key and its gamepad control."""

    LEFT = "arrow_left", "left_x-"
    RIGHT = "arrow_right", "left_x+"
    UP = "arrow_up", "left_y+"
    DOWN = "arrow_down", "left_y-"
    PRESS = "space", "face_a"
    LIFT = "backspace", "face_b"
    NEXT_STONE = "n", "lstick"
    FLIP = "f", "face_x"
    STANCE = "s", "face_y"
    TURN_LEFT = "q", "lshoulder"
    TURN_RIGHT = "e", "rshoulder"
    TILT_BACK = "r", "dpad_left"
    TILT_FORWARD = "t", "dpad_right"
    HANDLES = "a", ""
    LOWER = "g", "dpad_down"
    RAISE = "h", "dpad_up"
    ORBIT_LEFT = "j", "right_x-"
    ORBIT_RIGHT = "l", "right_x+"
    ORBIT_UP = "i", "right_y+"
    ORBIT_DOWN = "k", "right_y-"
    ZOOM_IN = "z", "right_trigger+"
    ZOOM_OUT = "x", "left_trigger+"
    TOP_VIEW = "v", "back"
    RESET_VIEW = "c", ""
    REVIEW = "d", ""
    PHOTO = "p", ""
    MUTE = "m", ""
    UNDO = "u", ""
    REDO = "y", ""

    def __init__(self, usual_key: str, pad_control: str) -> None:
        self.usual_key = usual_key
        self.pad_control = pad_control


class Menu(Enum):
    """Fixed, so that no rebinding can lock a player out of the menus."""

    UP = ("arrow_up", "pad:dpad_up", "pad:left_y+")
    DOWN = ("arrow_down", "pad:dpad_down", "pad:left_y-")
    LEFT = ("arrow_left", "pad:dpad_left", "pad:left_x-")
    RIGHT = ("arrow_right", "pad:dpad_right", "pad:left_x+")
    NEXT = ("tab", "pad:rstick", "pad:guide")  # Windows and Steam keep Guide for themselves
    CONFIRM = ("enter", "space", "pad:face_a")
    BACK = ("escape", "pad:face_b")
    PAUSE = ("escape", "pad:start")
    FULL_SCREEN = ("f11",)


RESERVED_KEYS = ("escape", "tab", "f11", "shift", "lshift", "rshift", "enter")
_PAD_NAMES = {
    "face_a": "A",
    "face_b": "B",
    "face_x": "X",
    "face_y": "Y",
    "lshoulder": "LB",
    "rshoulder": "RB",
    "lstick": "L3",
    "left_trigger+": "LT",
    "right_trigger+": "RT",
    "back": "Back",
    "dpad_left": "◀",
    "dpad_right": "▶",
    "dpad_up": "▲",
    "dpad_down": "▼",
}
_SONY_NAMES = _PAD_NAMES | {
    "face_a": "×",
    "face_b": "O",  # the interface's font has no plain circle
    "face_x": "☐",
    "face_y": "△",
    "lshoulder": "L1",
    "rshoulder": "R1",
    "left_trigger+": "L2",
    "right_trigger+": "R2",
    "back": "Share",
}
_ARROWS = {"arrow_left": "←", "arrow_right": "→", "arrow_up": "↑", "arrow_down": "↓"}


class Bindings:
    """The controls of each action, with the keys that the player has changed."""

    def __init__(self, changed: Mapping[str, str]) -> None:
        own = {
            action: key.strip().lower()
            for action in Action
            if (key := changed.get(action.name.lower())) is not None
        }
        # An action newer than the settings goes without its usual key, if the player has given that away.
        usual = {action: "" if action.usual_key in own.values() else action.usual_key for action in Action}
        self._keys = usual | own
        self.has_sony_pad = False  # the gamepad last used, whose buttons are marked with shapes

    def controls(self, action: Action | Menu) -> tuple[str, ...]:
        """Gives every key and gamepad control that does it."""
        if isinstance(action, Menu):
            return tuple(action.value)
        controls = self._keys[action], f"pad:{action.pad_control}"
        return (*controls, "enter") if action is Action.PRESS else controls

    def rebound(self, action: Action, key: str) -> dict[str, str]:
        """Gives the changes to store once `action` has that key. An action that had it gets the old one."""
        keys = {other: self._keys[action] if own == key else own for other, own in self._keys.items()}
        keys[action] = key
        return {other.name.lower(): own for other, own in keys.items() if own != other.usual_key}

    def name(self, action: Action, pad: bool = False) -> str:
        """Gives what the screen calls an action's key, or its gamepad control."""
        if pad:
            names = _SONY_NAMES if self.has_sony_pad else _PAD_NAMES
            return names.get(action.pad_control, "")
        key = self._keys[action]
        names = _ARROWS | {"space": tr("Space"), "backspace": tr("Backspace")}
        return names.get(key, key.replace("_", " ").title())
