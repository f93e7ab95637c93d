"""Random input, begun on each screen in turn, since from the main menu it would seldom reach most of them."""

import random
from collections import Counter
from itertools import count, islice

import pytest
from desk import Desk
from tables import slow
from tour import PARTS

from kluster3d.app.input.state import Change, Moved, Typed
from kluster3d.text import use_language

SIZE = (800, 600)
KEYS = [
    *"nfsqertghjlikzxvcdmuyp19",
    *("arrow_left", "arrow_right", "arrow_up", "arrow_down", "wheel_up", "wheel_down"),
    *("tab", "space", "enter", "backspace", "delete", "escape"),
]
TYPED = "0159.,- e<é{"
INPUTS_A_START = 80
OPEN_FOR_INPUTS = 6  # After so many, a screen that the input has opened is closed again.


def act_at_random(desk, rng):
    spot = rng.uniform(0, SIZE[0]), rng.uniform(0, SIZE[1])
    draw = rng.random()
    if draw < 0.35 and desk.lines:
        left, top, width, height = rng.choice(desk.lines).pixels
        desk.click_at((left + width / 2, top + height / 2))
    elif draw < 0.55:
        desk.click_at(spot)
    elif draw < 0.75:
        button = rng.choice(["mouse1", "mouse1", "mouse2", "mouse3"])
        desk.send(Change(button, rng.choice([0, 1]), desk.shell.input.pointer or spot), Moved(spot))
    elif draw < 0.9:
        desk.press(rng.choice(KEYS))
    else:
        desk.send(Typed(rng.choice(TYPED)))


def play_about(desk, rng, screens):
    """Stay near the screen that is open, for as long as that stays open."""
    start = desk.screen
    router = desk.shell.router
    for number in range(1, INPUTS_A_START + 1):
        screens[type(desk.screen).__name__] += 1
        act_at_random(desk, rng)
        if not desk.screen:
            return
        if number % OPEN_FOR_INPUTS == 0 and start in router.screens:
            router.return_to(start)
            desk.wait()


@pytest.mark.parametrize("starts", [1, slow(None)], ids=["first", "all"])
@pytest.mark.parametrize("part", PARTS, ids=lambda part: part.__name__.strip("_"))
def test_random_input_crashes_no_screen(part, starts, tmp_path, home, monkeypatch, figure):
    screens = Counter()
    for steps in islice(count(), starts):
        own = tmp_path / str(steps)
        own.mkdir()
        (own / "cache").symlink_to(home / "cache")
        monkeypatch.setenv("KLUSTER3D_HOME", str(own))
        monkeypatch.setenv("HOME", str(own))  # where browsing begins
        use_language("en")
        desk = Desk(SIZE)
        try:
            name = next(islice(part(desk), steps, None), None)
            if not name:
                break
            play_about(desk, random.Random(name), screens)
            desk.shell.router.quit()
            assert desk.shell.engine.losses == []
        finally:
            desk.shell.stop_renders()
            desk.shell.end_party()
    figure(f"{screens.total()} inputs on {dict(screens)}")
