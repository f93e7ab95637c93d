"""People at a desk who see only the window, and who play by mouse, by keys or by gamepad."""

from math import copysign, sqrt

import numpy as np
from desk import FRAME_S

from kluster3d.app.input.state import LEFT_BUTTON, Change, Moved

_NEAR_ENOUGH = 7  # pixels
_MOST_FRAMES = 300


class SeatedPlayer:
    def __init__(self, desk):
        self.desk = desk

    def set_down(self, spot_mm):
        """Points at a spot, lowers the stone there until it touches or is snatched, and lets go."""
        placement = self.desk.screen.table.placement
        self.point_at(spot_mm)
        self.desk.wait(0.3)
        self.hold_button(True)
        self.desk.wait()
        self._until(lambda: placement.is_touching or not placement.doing)
        self.desk.wait(0.2)
        self.hold_button(False)
        self.desk.wait(0.3)

    def point_at(self, spot_mm):
        """Steers by where the spot and the pointer are seen, along the window's own axes."""

        def steer_on():
            offset = np.subtract(self.desk.pixel(*spot_mm), self.desk.shell.input.pointer or (0, 0))
            offset[abs(offset) < _NEAR_ENOUGH] = 0
            self.steer(*offset)
            return not offset.any()

        self._until(steer_on)

    def _until(self, condition):
        for _ in range(_MOST_FRAMES):
            if condition():
                return
            self.desk.wait(FRAME_S)
        raise AssertionError(f"it never got there: {self.desk.words}")

    def _send(self, event):
        self.desk.shell.input.waiting.append(event)


class MousePlayer(SeatedPlayer):
    def steer(self, right, down):
        x, y = self.desk.shell.input.pointer or (0, 0)
        self._send(Moved((x + right, y + down)))

    def hold_button(self, is_down):
        self._send(Change(LEFT_BUTTON, int(is_down), self.desk.shell.input.pointer))


class KeyboardPlayer(SeatedPlayer):
    def steer(self, right, down):
        wanted = {
            "arrow_left": right < 0,
            "arrow_right": right > 0,
            "arrow_up": down < 0,
            "arrow_down": down > 0,
        }
        for key, is_down in wanted.items():
            if is_down != self.desk.shell.input.is_down(key):
                self._send(Change(key, int(is_down)))

    def hold_button(self, is_down):
        self._send(Change("space", int(is_down)))


class PadPlayer(SeatedPlayer):
    def __init__(self, desk):
        super().__init__(desk)
        self._pad = desk.plug_in()

    def steer(self, right, down):
        for axis, offset in (("leftx", right), ("lefty", down)):
            amount = min(1.0, 0.3 + sqrt(abs(offset) / 80)) if offset else 0.0
            self._pad.set_axis(axis, copysign(amount, offset))

    def hold_button(self, is_down):
        self._pad.set_button("a", int(is_down))
