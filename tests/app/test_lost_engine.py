import pytest
from desk import Desk
from tables import events, place, played

from kluster3d.app import routes
from kluster3d.files.past_games import past_games
from kluster3d.files.recordings import read_recording

GOES_ON = "The engine stopped, so play goes on from the last turn."


@pytest.fixture
def desk():
    return Desk()


@pytest.mark.parametrize("paused", [False, True])
def test_play_goes_on_from_the_last_turn_in_the_same_files(desk, tmp_path, paused):
    desk.sit_down(tmp_path / "mine.kluster", game={"hands": [[0, 1, 2], [3, 4]]}, moves=[place(-80, 0)])
    desk.put(0, 0)
    desk.hold((80, 0))
    desk.press(*["escape"] * paused)
    desk.engine.is_killed = True
    desk.press(*["escape"] * paused)
    desk.let_go()
    assert (GOES_ON in desk.words, len(desk.game.turns)) == (True, 2)
    desk.put(80, 0)
    assert events(desk.game) == [("placed", 0, (0,)), ("placed", 1, (3,)), ("placed", 0, (1,))]
    assert (
        [game.turns for game in past_games()] == [len(read_recording(tmp_path / "mine.kluster").turns)] == [3]
    )


def test_a_sandbox_keeps_its_stones_its_aids_and_its_history(desk):
    desk.open(routes.SandboxRoute(played().record))
    desk.put(-60, 0)
    desk.put(60, 0)
    desk.engine.is_killed = True
    desk.wait(1)
    assert sorted(desk.game.world.placed) == [0, 1]
    before = desk.screen.table_view()[1].overlay.chart
    desk.click("Undo")
    assert desk.game.world.placed == [0]
    desk.until(lambda: desk.screen.table_view()[1].overlay.chart not in (before, None))


def test_an_engine_that_keeps_stopping_closes_the_table_and_the_game_is_kept(desk):
    desk.sit_down(game={}, moves=[place(0, 0)])
    for _ in range(3):
        desk.engine.is_killed = True
        desk.wait(0.3)
    assert "The engine keeps stopping" in desk.words
    desk.click("Continue")
    assert len(desk.game.turns) == 1


def test_a_ruling_that_was_agreed_while_the_engine_was_lost_still_counts(desk):
    desk.sit_down(game={"take_backs": True}, moves=[place(0, 0)])
    desk.press("d")
    desk.engine.is_killed = True
    desk.click("Play the turn again")
    desk.wait(0.3)
    assert (desk.game.turns[0].ruling, desk.game.world.placed) == ("void", [])
