"""Menu, set-up, a match with a dispute, a kill, Continue and a replay: by mouse, and by keyboard alone."""

import pytest
from xplayer import KeyboardPlayer, MousePlayer

from kluster3d.files.past_games import past_games
from kluster3d.files.recordings import read_recording


@pytest.mark.parametrize("kind", [MousePlayer, KeyboardPlayer])
def test_an_evening_of_kluster(kind, launch, tmp_path):
    player = kind(launch, tmp_path / "seen.json")
    player.press("New game")
    player.press("Name")
    player.act("type", "Ann")
    player.step_back("12 stones", 11)
    player.press("▲ Real")  # a steady grip sets the stone down on the cord, and does not drop it there
    player.step_on_to("House rules", 2)
    player.step_on_to("2", 1)
    player.press("Start")

    player.put(103, 121)
    player.sees("Ann takes 1 stone.")
    player.review()
    player.sees("past the cord’s outer edge.")
    player.press("Waive the close call")
    player.sees("Ann wins!")
    player.sees("Blue has most stones left, and starts next.")
    player.press("Next game")
    player.put(-80)
    player.until(lambda: [game.turns for game in past_games()] == [1, 1])
    assert player.kill() == ""

    player = kind(launch, tmp_path / "seen.json")
    player.press("Continue")
    player.put(0)
    player.sees("Ann wins the match!")
    player.sees("Blue 23 22 45")
    player.press("Main menu")
    player.press("Past games")
    player.press("Replay")
    player.sees("of 2")
    player.press("Next turn  ›")
    player.sees("Turn 2 of 2")
    assert player.kill() == ""

    second, first = (read_recording(game.path) for game in past_games())
    assert [turn.ruling for turn in first.turns] == ["waived"]
    assert [turn.player for turn in second.turns] == [1, 0]
