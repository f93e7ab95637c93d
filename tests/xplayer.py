"""Two users of the real window, who read it through spy.py: one with a mouse, one with a keyboard."""

import json
import sys
from pathlib import Path
from time import sleep

from xdriver import Driver


def middle(box):
    return box[0] + box[2] / 2, box[1] + box[3] / 2


def holds(box, point):
    return bool(box) and all(box[k] <= point[k] <= box[k] + box[k + 2] for k in (0, 1))


class Player(Driver):
    def __init__(self, launch, spy_file, *arguments, **variables):
        spy_file.unlink(missing_ok=True)
        self._spy_file = spy_file
        super().__init__(
            *launch(
                sys.executable,
                Path(__file__).with_name("spy.py"),
                "--size",
                "900x600",
                *arguments,
                SPY_FILE=str(spy_file),
                **variables,
            )
        )
        self.until(spy_file.exists)

    @property
    def seen(self):
        return json.loads(self._spy_file.read_text())

    def act(self, *words):
        """Returns once the window has shown the outcome."""
        self.xdotool(*words)
        self.catch_up()

    def catch_up(self):
        frame = self.seen["frame"]
        self.until(lambda: self.seen["frame"] > frame + 2)

    def find(self, text):
        return self.until(lambda: [middle(box) for line, box in self.seen["lines"] if line == text])[0]

    def sees(self, text):
        return self.until(lambda: text in " ".join(line for line, _ in self.seen["lines"]))

    def spot(self, x_mm):
        return self.seen["spots"][str(x_mm)]

    def put(self, *path_mm):
        self.until(lambda: self.seen["ready"])
        self.point(self.spot(path_mm[0]))
        self.act(*self.DOWN)
        for x_mm in path_mm[1:]:
            self.act(*self.HIGHER)  # over the cord, and not against it
            sleep(1)
            self.point(self.spot(x_mm))
            sleep(0.5)
        self.act(*self.UP)


class MousePlayer(Player):
    DOWN, UP = ("mousedown", 1), ("mouseup", 1)
    HIGHER = "click", "--repeat", 3, 4

    def point(self, pixel):
        self.act("mousemove", round(pixel[0]), round(pixel[1]))

    def press(self, text):
        self.point(self.find(text))
        self.act("click", 1)

    def step_on_to(self, text, _steps):
        self.press(text)

    def step_back(self, text, times):
        x, y = self.find(text)
        arrows = [
            middle(box) for line, box in self.seen["lines"] if line == "‹" and abs(middle(box)[1] - y) < 9
        ]
        self.point(max(arrow for arrow in arrows if arrow[0] < x))
        self.act("click", "--repeat", times, "--delay", 30, 1)

    def review(self):
        self.press("Menu")
        self.press("Review the last turn")


class KeyboardPlayer(Player):
    DOWN, UP = ("keydown", "space"), ("keyup", "space")
    HIGHER = "key", *"hhhhhh"

    def point(self, pixel):
        for axis, keys in enumerate((("Left", "Right"), ("Up", "Down"))):
            while abs(off := pixel[axis] - self.seen["pointer"][axis]) > 1:
                self.act("key", *([keys[off > 0]] * int(abs(off) / 7) or [f"shift+{keys[off > 0]}"]))

    def focus(self, text):
        for _ in range(30):
            if holds(self.seen["focus"], self.find(text)):
                return
            self.act("key", "Tab")
        raise AssertionError(f"the focus never reaches {text}")

    def press(self, text):
        self.focus(text)
        self.act("key", "Return")

    def step_on_to(self, text, steps):
        self.focus(text)
        self.act("key", *["Right"] * steps)

    def step_back(self, text, times):
        self.focus(text)
        self.act("key", *["Left"] * times)

    def review(self):
        self.act("key", "d")
