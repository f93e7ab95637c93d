import re

import pytest
from desk import Desk
from tables import at_mm, kinds, place, played, stone, tilt_deg

from kluster3d.app import routes
from kluster3d.app.input.bindings import Action, Bindings
from kluster3d.app.input.state import LEFT_BUTTON, RIGHT_BUTTON, Change, Moved
from kluster3d.cli.inputs import practice_subject
from kluster3d.model.geometry import vec2
from kluster3d.view.marks import Sign


@pytest.fixture
def desk():
    desk = Desk()
    desk.click("Practice")
    return desk


@pytest.fixture
def sandbox(desk):
    desk.click("Sandbox")
    desk.wait(1)
    return desk.game


def test_an_empty_sandbox_has_tablets_of_the_players_own_strength_from_the_menu_and_the_command(desk):
    desk.shell.change_settings(remanence_t=0.3)
    desk.click("Sandbox")
    for record in (desk.game.record, practice_subject(None)):
        assert (record.setup.scene.set.generator, record.setup.scene.set.remanence_t) == (3, 0.3)


def test_stones_can_be_placed_moved_and_removed_and_all_of_it_undone(desk, sandbox):
    desk.click("Edge")
    desk.put(-60, 0)
    desk.put(60, 0)
    desk.put(-60, 0)
    desk.put(0, 80)
    assert (at_mm(sandbox, 0)[:2] == pytest.approx((0, 80), abs=1), tilt_deg(sandbox, 0) > 80) == (True, True)
    desk.send(Change(RIGHT_BUTTON, 1, desk.pixel(60, 0)), Change(RIGHT_BUTTON, 0, desk.pixel(60, 0)))
    desk.wait(0.5)
    seen = []
    for key in "uuuuuuyy":
        seen.append(sorted(sandbox.world.placed))
        desk.press(key)
        desk.wait(0.5)
    assert seen == [[0], [0, 1], [1], [0, 1], [0], [], [], [0]]


def test_a_drag_of_the_cord_can_be_undone(desk, sandbox):
    desk.hold((143, 0), (190, 0))
    desk.let_go()
    assert sandbox.world.cord.points.max() > 0.18
    desk.click("Undo")
    assert sandbox.world.cord.points.max() < 0.145


def test_time_can_be_paused_stepped_and_slowed(desk, sandbox):
    desk.click("Pause")
    beat = sandbox.world.beat
    desk.wait(1)
    desk.click("Step")
    assert sandbox.world.beat == beat + 1
    desk.click("Slow")
    desk.wait(1)
    assert 20 < sandbox.world.beat - beat < 40


def test_a_stone_can_be_set_by_number_and_the_scene_saved_opened_and_played_on(desk, sandbox):
    desk.click("By number")
    for text in ("-40,5", "25", "30"):
        desk.type(text)
        desk.press("tab")
    desk.click("Set down")
    desk.wait(1.5)
    desk.click("Save")
    desk.type("a/b")
    desk.click("Save", -1)
    desk.click("Clear")
    assert sandbox.world.placed == []
    desk.click("Open")
    desk.click("a-b")
    desk.wait(1)
    desk.click("Play on")
    game = desk.game
    assert at_mm(game, 0)[:2] == pytest.approx((-40.5, 25), abs=0.5)
    assert [len(hand) for hand in game.turn.tally.hands] == [12, 11]
    assert "Danger map" in desk.words


def test_the_sandbox_starts_from_any_turn_of_a_replay(desk):
    desk.open(
        routes.ReplayRoute(played(game={}, moves=[place(-60, 0), place(60, 0), place(0, 90)]).record), 0.1
    )
    for label in ("Pause", "Next turn  ›", "Next turn  ›", "Try it"):
        desk.click(label)
    assert (len(desk.game.world.placed), desk.game.turn.tally) == (2, None)


def test_the_aids_follow_the_held_stone_as_it_tilts(desk):
    desk.open(routes.SandboxRoute(played(stones=[stone(50, 0)]).record))
    for label in ("Field lines", "Filings", "Arrows"):
        desk.click(label)
    desk.send(Moved(desk.pixel(-10, 0)))

    def overlay():
        return desk.screen.table_view()[1].overlay

    desk.until(lambda: overlay().chart and len(overlay().strokes) == 3)
    before = overlay()
    desk.press("s")
    desk.until(
        lambda: overlay().chart is not before.chart and set(overlay().strokes).isdisjoint(before.strokes)
    )
    assert (overlay().chart.levels != before.chart.levels).any()


def test_a_game_shows_no_aids_unless_they_were_turned_on(desk):
    desk.sit_down(game={})
    overlay = desk.screen.table_view()[1].overlay
    assert (overlay.poles, overlay.chart, "Aids" in desk.words) == (False, None, False)


def test_following_the_hint_places_the_stone_safely(desk):
    game = desk.sit_down(
        game={"aids": True}, stones=[stone(0, 0), stone(70, 40), stone(-60, -60, pole="south")]
    )
    desk.click("Hint")
    desk.until(lambda: "green stone" in desk.words)
    desk.click_at(
        desk.shell.viewport.camera.pixel_of(
            (*desk.screen.table_view()[1].overlay.advice[1].pose.position[:2], 0)
        )
    )
    desk.wait(2)
    assert kinds(game) == ["placed"]


def test_tilt_means_the_same_on_the_toolbar_by_number_and_on_the_table(desk):
    desk.open(routes.SandboxRoute(played(set={"generator": 1}).record))  # whose stones have a slanted facet
    sandbox = desk.game
    desk.send(Moved(desk.pixel(0, 0)))
    desk.click("Edge")
    assert re.findall(r"Tilt (\d+)°", desk.words) in ([angle] * 2 for angle in ("88", "89", "90"))
    desk.press("r", "r", "r", "r")
    assert ("It will fall." in desk.words, desk.screen.table.placement.tilt_deg) == (
        True,
        pytest.approx(69, abs=2),
    )
    desk.click("Slant")
    shown, held = desk.screen.table.placement.tilt_deg, desk.screen.table.placement.stone
    desk.click("By number")
    assert str(round(shown)) in desk.words.split()
    desk.click("Set down")
    desk.wait(1.5)
    assert (sandbox.world.placed, tilt_deg(sandbox, held)) == ([held], pytest.approx(shown, abs=1))


def test_a_pinned_stone_is_turned_and_tilted_by_its_handles_and_set_down_where_it_was(desk, sandbox):
    table = desk.screen.table
    desk.send(Moved(pinned := desk.pixel(30, -20)))
    desk.send(Change(RIGHT_BUTTON, 1, pinned), Change(RIGHT_BUTTON, 0, pinned))
    for knob, to in (("turn", desk.pixel(30, 40)), ("tilt", (pinned[0], pinned[1] - 100))):
        start = vec2(table.input.handles.knobs(desk.shell.ui)[knob], desk.shell.ui.scale)
        desk.send(Change(LEFT_BUTTON, 1, start), Moved(to))
        desk.let_go(0.1)
    assert (table.placement.attitude.yaw_deg, table.placement.tilt_deg) == pytest.approx((90, 90), abs=2)
    desk.click("Edge")
    desk.click_at((pinned[0] + 6, pinned[1] + 6))
    desk.wait(1.5)
    assert at_mm(sandbox, 0)[:2] == pytest.approx((30, -20), abs=1)


def test_a_standing_stone_has_its_poles_marked_on_the_table_while_the_lit_button_says_so(desk):
    desk.sit_down(game={"aids": True, "show_poles": True}, stones=[stone(0, 0, stance="edge", yaw_deg=90)])

    def poles():
        return {
            mark.sign: mark.at[1] > 0 for mark in desk.screen.table_view()[1].marks if mark.sign >= Sign.NORTH
        }

    assert poles() == {Sign.NORTH: True, Sign.SOUTH: False}
    desk.click("✓ Poles")
    assert poles() == {}


def test_a_key_that_a_player_gave_away_does_not_also_do_a_newer_action():
    bindings = Bindings({"turn_left": "a"})
    assert ["a" in bindings.controls(action) for action in (Action.TURN_LEFT, Action.HANDLES)] == [
        True,
        False,
    ]


def test_an_edit_or_an_undo_does_not_announce_an_old_kluster_again(desk, sandbox):
    desk.put(0, 0)
    desk.put(14, 0)
    desk.wait(1)
    assert "Kluster!" in desk.words
    desk.wait(4)
    desk.put(-90, 60)
    desk.click("Undo")
    desk.put(-90, -60)
    assert (kinds(sandbox), "Kluster!" in desk.words) == (["placed"], False)
