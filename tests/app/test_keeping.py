"""What users bring to the window, and what they take from it."""

import trimesh
from desk import Desk, RealTimeDesk
from recordings import FIRST
from tables import place

from kluster3d.api.opening import open_record
from kluster3d.app import routes
from kluster3d.engine.queries import LayTable, ReadRecording, ReadScene
from kluster3d.files.folders import data_folder, games_folder
from kluster3d.files.opening import new_record
from kluster3d.files.past_games import past_games
from kluster3d.formats.scene import Scene


def test_a_lesson_may_have_several_lines(tmp_path):
    text = (
        (FIRST / "drill.toml")
        .read_text()
        .replace("Leave the stone standing", "First line.\\n\\nThen\\tstand")
    )
    (tmp_path / "mine.toml").write_text(text)
    desk = Desk()
    desk.open(routes.DrillRoute(tmp_path / "mine.toml"))
    assert {"First line.", "Then stand in the ring."} <= {line.text for line in desk.lines}


def test_a_saved_sandbox_takes_its_own_stones_along(tmp_path):
    trimesh.creation.box((20, 12, 6)).export(tmp_path / "box.stl")
    (tmp_path / "mine.toml").write_text('set.meshes = ["box.stl", "box.stl"]\n[[stones]]')
    desk = Desk()
    desk.open(routes.SandboxRoute(ReadScene(tmp_path / "mine.toml")))
    desk.click("Save")
    desk.click("Save", -1)
    (tmp_path / "box.stl").unlink()
    assert len(open_record(data_folder() / "scenes" / "scene.toml")[0].setup.stones) == 2


def test_only_the_newest_game_of_a_match_goes_on_and_a_dead_link_hides_none():
    desk = Desk()
    desk.sit_down(game={"hands": [[0], [1]]}, match={"games": 3}, moves=[place(0, 0)])
    desk.wait(1)
    assert [game.goes_on for game in past_games()] == [True]
    desk.click("Next game")
    for name in "0az":
        (games_folder() / f"{name}.kluster").symlink_to("gone")
    assert [game.goes_on for game in past_games()] == [True, False]


def test_a_players_own_file_has_one_entry_however_often_it_is_resumed(tmp_path):
    desk, mine = Desk(), tmp_path / "mine.kluster"

    def begin_anew():
        desk.open(routes.GameRoute(new_record(Scene(game={})), mine), 1)
        desk.put(0, 0)

    begin_anew()
    for x in (90, -90):
        desk.open(routes.GameRoute(ReadRecording(mine), mine), 1)
        desk.put(x, 0)
    assert [game.turns for game in past_games()] == [3]
    begin_anew()
    assert [game.turns for game in past_games()] == [1, 3]


def test_leaving_a_timed_game_and_coming_back_does_not_set_the_timer_back(tmp_path):
    desk, mine = Desk(), tmp_path / "mine.kluster"
    desk.open(routes.GameRoute(new_record(Scene(game={"turn_seconds": 20})), mine), 4)
    left = desk.game.turn.seconds_left
    desk.screen.close()
    desk.open(routes.GameRoute(ReadRecording(mine), mine), 0.5)
    assert 14 < desk.game.turn.seconds_left < left < 17


def test_the_menu_offers_to_continue_a_game_that_was_saved_only_as_it_was_left():
    desk = RealTimeDesk()
    desk.open(routes.GameRoute(LayTable(Scene(game={"turn_seconds": 20}))))
    desk.until(lambda: "19 s" in desk.words)
    desk.screen.close()
    desk.until(lambda: "Continue" in desk.words)
    desk.shell.engine.close()
