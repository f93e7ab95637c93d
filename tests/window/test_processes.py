import subprocess
from contextlib import suppress
from time import monotonic, sleep

import psutil
import pytest
from xdriver import INSTALLED, engine_of
from xplayer import MousePlayer

from kluster3d.files.past_games import past_games


def has_ended(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() == psutil.STATUS_ZOMBIE
    return True


@pytest.mark.parametrize("ending", ["close", "kill"])
def test_a_computer_answers_and_leaves_no_process_if_the_window_goes_while_it_thinks(
    launch, tmp_path, ending
):
    player = MousePlayer(launch, tmp_path / "seen.json", "play", "--players", "bot:expert,Ann")
    if ending == "close":
        player.until(lambda: [game.turns for game in past_games()] == [1])
        player.put(-80)
    player.sees("Onyx is thinking…")
    children = psutil.Process(player.program.pid).children(recursive=True)
    assert engine_of(player.program) in children
    if ending == "close":
        player.close_window()
        assert player.program.wait(30) == 0
    assert player.kill() == ""
    deadline = monotonic() + 20
    while not all(map(has_ended, children)):
        assert monotonic() < deadline
        sleep(0.05)


def test_when_the_engine_is_killed_the_window_says_so_and_the_game_goes_on_in_the_same_file(launch, tmp_path):
    player = MousePlayer(launch, tmp_path / "seen.json", "play")
    player.put(-80)
    player.until(lambda: [game.turns for game in past_games()] == [1])
    engine_of(player.program).kill()
    player.sees("The engine stopped, so play goes on from the last turn. (its process ended by signal 9)")
    player.put(0)
    player.until(lambda: [game.turns for game in past_games()] == [2])
    player.close_window()
    assert (player.program.wait(30), player.kill()) == (0, "")


def test_a_render_asks_nothing_of_the_display_that_it_was_started_on(start_x, tmp_path):
    """Nvidia's driver draws nothing through another maker's X server. Here one that hangs stands for it."""
    environment = start_x()
    (server,) = (child for child in psutil.Process().children() if child.name() == "Xvfb")
    command = [INSTALLED, "render", "-o", tmp_path / "a.png", "--size", "64x36", "--samples", "1"]
    server.suspend()
    try:
        done = subprocess.run(command, env=environment, capture_output=True, text=True, timeout=150)
    finally:
        server.resume()
    assert (done.returncode, (tmp_path / "a.png").exists()) == (0, True), done.stderr
