"""The installed program, seen only through its window and its files."""

import subprocess
from time import sleep

import numpy as np
import pytest
from xdriver import INSTALLED, Driver

from kluster3d.files.recordings import read_recording
from kluster3d.rules.deal import face_up


def cord_on_middle_row(screen):
    """The columns where the cord crosses the middle of the window."""
    red, green, blue = screen[360].T
    return np.flatnonzero((red > 150) & (red > 1.7 * green) & (blue < 45))


def test_a_short_game_with_real_pointer_events_survives_a_kill(launch, tmp_path):
    scene, recording = tmp_path / "short.toml", tmp_path / "short.kluster"
    scene.write_text("[game]\nhands = [[2, 3], [4, 5]]")
    driver = Driver(
        *launch(INSTALLED, "play", scene, "--record", recording, "--quality", "low", "--size", "1280x720")
    )

    def after_turn(count):
        driver.until(lambda: recording.exists() and len(read_recording(recording).turns) == count)
        sleep(1.2)

    after_turn(0)
    driver.until(lambda: len(cord_on_middle_row(driver.screen())))
    sleep(1)
    edge = cord_on_middle_row(driver.screen())[-1]
    driver.click_at((640, 360), times=2)
    after_turn(1)
    driver.xdotool("mousemove", edge - 3, 360, "mousedown", 1, "mousemove", edge + 60, 360, "mouseup", 1)
    driver.until(lambda: cord_on_middle_row(driver.screen()).max(initial=0) > edge + 50)
    sleep(1.5)
    if face_up(0, 0, 2) != face_up(0, 1, 4):  # like poles would only push the other stone aside
        driver.xdotool("key", "f")
    driver.click_at(
        (640, 435)
    )  # From the seat opposite, the first stone lies on the near side of the middle.
    after_turn(2)
    driver.xdotool("key", "Shift_L")  # any key skips the slow motion
    sleep(1.5)
    driver.click_at((520, 330))
    after_turn(3)
    assert driver.kill() == ""

    record = read_recording(recording)
    happened = [[(event.kind, event.player, event.stones) for event in turn.events] for turn in record.turns]
    assert happened == [
        [("placed", 0, (2,))],
        [("kluster", 1, (2, 4))],
        [("placed", 0, (3,)), ("won", 0, ())],
    ]
    assert np.abs(record.turns[0].end.layout.stones[2].position[:2]).max() < 0.025
    assert {"pinch", "pull", "unpinch"} <= {command.do for _, command in record.turns[1].commands}
    assert np.min(record.end.layout.cord, axis=0)[0] < -0.16


@pytest.mark.parametrize("fault", ["no OpenGL", "no server"])
def test_a_display_that_cannot_draw_gives_the_cause_and_the_cure(start_x, fault):
    environment = start_x("-extension", "GLX")
    if fault == "no server":
        environment["DISPLAY"] = "not a display"
    done = subprocess.run([INSTALLED], env=environment, capture_output=True, text=True, timeout=60)
    assert (done.returncode, len(done.stderr.splitlines())) == (1, 1), done.stderr
    assert ("apt install libgl1" if fault == "no OpenGL" else "does not answer") in done.stderr
