"""The real window among others: focus, size, the clipboard, errors and quitting."""

import subprocess
import sys
from time import sleep

import numpy as np
from PIL import Image
from xdriver import INSTALLED
from xplayer import MousePlayer

from kluster3d.files.folders import photos_folder
from kluster3d.files.past_games import past_games
from kluster3d.runtime.error_log import log_file


def turns():
    return sum(game.turns for game in past_games())


def test_no_loss_of_focus_plays_the_stone_and_no_size_or_error_ends_the_game(launch, tmp_path):
    player = MousePlayer(launch, tmp_path / "seen.json", "play")
    for down, up in ((("mousedown", 1), ("mouseup", 1)), (("keydown", "space"), ("keyup", "space"))):
        for for_a_moment in (False, True):
            player.until(lambda: player.seen["ready"])
            player.point(player.spot(-80))
            player.act(*down)
            player.sees("Release")
            player.lose_focus(for_a_moment)
            player.until(lambda: player.seen["ready"])
            sleep(0.8)  # a held key repeats by now
            player.act(*up)
            player.regain_focus()
            player.until(lambda: player.seen["ready"])
            assert turns() == 0, (down, for_a_moment)

    for size in ((640, 30), (30, 400), (1, 1), (900, 600)):
        player.resize(*size)
        player.catch_up()
    player.put(-80)
    player.until(lambda: turns() == 1)

    player.xdotool("key", "F9")
    player.sees("Unexpected error (ZeroDivisionError: F9 stands in for a fault in the program)")
    assert "in watched_frame" in log_file().read_text()
    player.press("Main menu")
    player.press("Continue")
    player.put(0)
    player.until(lambda: [game.turns for game in past_games()] == [2])


def test_slow_frames_lower_the_quality_and_a_name_goes_through_the_systems_clipboard(launch, tmp_path):
    player = MousePlayer(launch, tmp_path / "seen.json", SPY_SLOW_CHIP="1")
    assert player.seen["quality"] == "medium"
    player.press("New game")
    for _ in range(30):
        if player.seen["quality"] == "medium":
            player.act("key", "Tab")
    assert player.seen["quality"] == "low"

    launch(sys.executable, "-c", "import copykitten, time; copykitten.copy('Åse 李'); time.sleep(99)")
    environment = launch("true")[1]

    def clipboard():
        command = [sys.executable, "-c", "import copykitten; print(copykitten.paste(), end='')"]
        return subprocess.run(command, env=environment, capture_output=True, text=True).stdout

    player.until(clipboard)
    player.press("Name")
    player.act("key", "ctrl+v", "keydown", "Left", "sleep", 1.2, "keyup", "Left")
    player.act("key", "Right", "a", "shift+End", "ctrl+c")
    player.sees("Åase 李")
    assert clipboard() == "se 李"


def test_closing_the_window_waits_for_the_photo_that_was_asked_for(launch, tmp_path):
    player = MousePlayer(launch, tmp_path / "seen.json", "play")
    player.resize(320, 200)
    player.until(lambda: player.seen["ready"])
    player.act("key", "p")
    player.until(lambda: player.seen["screen"] == "PhotoScreen")
    player.act("key", "p")
    player.close_window()
    player.sees("The game will quit as soon as your clip or photo is saved.")
    assert (player.program.wait(120), player.kill()) == (0, "")
    (photo,) = photos_folder().glob("*.png")
    assert np.asarray(Image.open(photo)).std() > 10


def test_a_window_whose_shaders_are_refused_ends_with_the_cause(launch):
    program, _ = launch(INSTALLED, force_glsl_version="110", MESA_SHADER_CACHE_DISABLE="true")
    assert program.wait(60) == 1
    assert "cannot draw: the graphics driver refused the shader" in program.stderr.read()
