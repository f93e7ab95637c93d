"""A desk with gamepads, which SDL takes for real ones."""

from desk import FRAME_S, Desk
from virtual_pad import VirtualPad

from kluster3d.app.input.gamepads import Gamepads


class PadDesk(Desk):
    def __init__(self):
        self.gamepads, self.plugged, self.focused = Gamepads(), [], True
        super().__init__()

    def frame(self, seconds=FRAME_S):
        self.shell.input.waiting.extend(self.gamepads.input_events(self.focused))
        changed = super().frame(seconds)
        self.gamepads.serve(self.shell.input, self.shell.rumble)
        return changed

    def plug_in(self, **maker):
        self.plugged.append(VirtualPad(**maker))
        self.wait()
        return self.plugged[-1]

    def tap(self, pad, *buttons, seconds=0.1):
        for button in buttons:
            for down in (1, 0):
                pad.set_button(button, down)
                self.wait(seconds if down else 0.1)

    def lean(self, pad, axis, value, seconds):
        pad.set_axis(axis, value)
        self.wait(seconds)
        pad.set_axis(axis, 0.05)
        self.wait()

    def unplug_all(self):
        for pad in self.plugged:
            pad.unplug()
        list(self.gamepads.input_events(True))
