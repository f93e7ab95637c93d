"""What is stored is what happened, as the window shows it."""

import os
import shutil
from time import time

import pytest
from desk import Desk
from tables import place, played

from kluster3d.app import routes
from kluster3d.app.input.state import Change, Moved
from kluster3d.engine.queries import ReadRecording
from kluster3d.files.folders import data_folder, games_folder
from kluster3d.files.past_games import past_game_paths
from kluster3d.files.progress import add_learner
from kluster3d.files.recordings import RecordingWriter
from kluster3d.files.scores import load_scores

SAME_OPENING = {"game": {"players": ["Ada", "Ben"], "hands": [[0, 1], [2]]}, "moves": [place(0, 0)]}


@pytest.fixture
def desk():
    desk = Desk()
    desk.shell.change_settings(kluster_replay=False)
    return desk


def test_two_games_with_one_opening_give_one_win_each_however_often_they_are_reopened(desk):
    desk.sit_down(**SAME_OPENING)
    desk.put(80, 0)
    desk.until(lambda: "Ben wins!" in desk.words)
    desk.sit_down(**SAME_OPENING)
    desk.put(14, 0)
    desk.until(lambda: desk.game.turn.player == 0 and desk.screen.table.placement.ready)
    desk.put(-80, 0)
    desk.until(lambda: "Ada wins!" in desk.words)
    assert "Wins so far: Ada 1, Ben 1." in desk.words
    desk.shell.router.go_home()
    for path in past_game_paths():
        desk.open(routes.GameRoute(ReadRecording(path), path), 0.3)
    assert [score.winners for score in load_scores()] == [(1,), (0,)]


def test_all_of_500_past_games_can_be_reached_and_show_their_results(desk):
    games_folder().mkdir(parents=True)
    for number, names in enumerate((["Oldest", "Bo"], ["W" * 60, "M" * 60])):
        record = played(game={"players": names, "hands": [[0], [1]]}, moves=[place(0, 0)]).record
        RecordingWriter().save(record, games_folder() / f"{number}.kluster")
    os.utime(games_folder() / "0.kluster", (1e9, 1e9))
    for number in range(2, 500):
        shutil.copyfile(games_folder() / "1.kluster", games_folder() / f"{number}.kluster")
    desk.click("Past games")
    assert "W… wins!" in desk.words
    desk.send(Moved((640, 360)))
    for _ in range(1000):
        desk.shell.input.waiting.append(Change("wheel_down", 1))
        desk.frame(1)
        if "Oldest wins!" in desk.words:
            break
    desk.click("Replay", -1)
    assert "Oldest" in desk.words
    assert "Past games" not in desk.words


def test_continue_outlasts_a_clock_that_steps_back(desk):
    desk.sit_down(game={"hands": [[0], [1]]}, moves=[place(0, 0)])
    desk.shell.router.go_home()
    (finished,) = past_game_paths()
    tomorrow = time() + 86_400
    os.utime(finished, (tomorrow, tomorrow))
    desk.sit_down(game={"players": ["Ada", "Ben"]}, moves=[place(0, 0)])
    after_a_kill = Desk()
    after_a_kill.click("Continue")
    assert after_a_kill.game.options.players == ("Ada", "Ben")


@pytest.mark.parametrize(
    ("text", "notice"), [("?", "its last good copy is in use"), ("format = 99", "it is left alone")]
)
def test_the_menu_tells_of_progress_that_cannot_be_read_and_practice_has_its_last_good_copy(text, notice):
    add_learner("Zoë")
    (data_folder() / "progress.toml").write_text(text)
    desk = Desk()
    assert notice in desk.words
    desk.click("Practice")
    assert "Zoë" in desk.words
    assert (data_folder() / "progress.toml").read_text() == text
