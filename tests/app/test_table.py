import errno
import os

import numpy as np
import pytest
from desk import Desk
from tables import at_mm, events, kinds, place, stone, tilt_deg

from kluster3d.app.input.state import LEFT_BUTTON, RIGHT_BUTTON, Change, Moved
from kluster3d.files.recordings import read_recording
from kluster3d.model.geometry import MM, axes_of
from kluster3d.model.history import Phase
from kluster3d.rules.deal import face_up

TWO = {"hands": [[10, 11, 14], [12, 13]]}
LURE = stone(60, 0, pole=face_up(0, 0, 10))  # jumps up to the first stone taken


@pytest.fixture
def desk():
    return Desk()


def test_the_loop_starts_in_the_middle_of_the_window_with_a_stone_in_hand(desk):
    game = desk.sit_down(game=TWO)
    assert desk.shell.viewport.camera.point_under((640, 360)) == pytest.approx((0, 0), abs=25 * MM)
    assert game.turn.held == 10


def test_a_click_sets_the_stone_down_under_the_pointer(desk):
    game = desk.sit_down(game=TWO)
    desk.put(-60, 45)
    assert at_mm(game, 10)[:2] == pytest.approx((-60, 45), abs=0.5)
    assert game.turn.held == 12


@pytest.mark.parametrize("gap_s", [0, 0.2, 0.5, 0.7])
def test_a_double_click_never_plays_the_next_players_turn(desk, gap_s):
    game = desk.sit_down(game=TWO)
    desk.click_at(desk.pixel(0, 0))
    desk.wait(gap_s)
    desk.put(0, 0)
    assert events(game) == [("placed", 0, (10,))]


def test_holding_slides_the_stone_just_above_the_table_until_release(desk):
    game = desk.sit_down(game=TWO)
    desk.hold((0, 0), (50, 20))
    assert (at_mm(game, 10) == pytest.approx((50, 20, 6.7), abs=0.8), events(game)) == (True, [])
    desk.let_go()
    assert events(game) == [("placed", 0, (10,))]


def test_the_other_button_lifts_a_sliding_stone_away(desk):
    game = desk.sit_down(game=TWO)
    desk.hold((0, 0))
    desk.send(Change(RIGHT_BUTTON, 1, desk.pixel(0, 0)), Change(RIGHT_BUTTON, 0, desk.pixel(0, 0)))
    desk.let_go()
    assert (events(game), round(at_mm(game, 10)[2])) == ([], 120)


def test_a_release_outside_the_loop_keeps_the_stone(desk):
    game = desk.sit_down(game=TWO)
    desk.press(*"hhhhhhhhhh")
    desk.hold((0, 0), (190, -100))
    assert "only be let go inside" in desk.words
    desk.let_go()
    assert (events(game), game.turn.held) == ([], 10)


def test_a_press_near_the_cord_pinches_it_even_within_one_slow_frame(desk):
    game = desk.sit_down(game=TWO)
    desk.send(Moved(desk.pixel(140, 0)))
    assert "drag to move the cord" in desk.words
    desk.send(Change(LEFT_BUTTON, 1, desk.pixel(140, 0)), Change(LEFT_BUTTON, 0, desk.pixel(175, 0)))
    desk.wait(1)
    assert (game.world.cord.points[:, 0].max() > 0.17, events(game)) == (True, [])


def test_the_toolbar_chooses_flips_stands_and_turns_the_stone(desk):
    game = desk.sit_down(game=TWO)
    desk.click("›")
    desk.wait(0.5)
    before = axes_of(game.turn.snapshot().stones[11].orientation)[2, 2]
    desk.click("Flip")
    desk.wait(0.5)
    assert axes_of(game.turn.snapshot().stones[11].orientation)[2, 2] == pytest.approx(-before, abs=0.01)
    desk.click("Edge")
    desk.put(0, 0)
    assert tilt_deg(game, 11) > 80


def test_the_toolbar_shows_a_slider_when_it_matters_or_is_asked_for(desk):
    def sliders():
        """The side view of a standing stone gives its tilt too."""
        return [word for word in ("Turn", "Tilt", "Slide at") if desk.words.count(word) > (word == "Tilt")]

    desk.sit_down(game=TWO)
    assert sliders() == []
    desk.click("Edge")
    assert sliders() == ["Turn"]
    desk.click("More")
    assert sliders() == ["Turn", "Tilt", "Slide at"]


def test_a_click_on_a_stone_at_the_seat_takes_it(desk):
    game = desk.sit_down(game=TWO)
    desk.click_at(
        desk.shell.viewport.camera.pixel_of(desk.screen.table.presenter.motion.shown.stones[14].position)
    )
    desk.wait(0.5)
    assert (game.turn.held, events(game)) == (14, [])


def test_a_kluster_is_announced_and_its_stones_wait_and_then_travel_to_the_seat(desk):
    desk.shell.change_settings(kluster_replay=False)
    desk.sit_down(game=TWO, stones=[LURE])
    desk.click_at(desk.pixel(60, 0))
    desk.wait(1.1)
    assert "Kluster! Rule 9: stones stuck together. Red takes 2 stones." in desk.words
    assert desk.screen.table.presenter.motion.shown.stones[0].position[0] > 0.04
    desk.wait(2.5)
    x, y, _ = desk.screen.table.presenter.motion.shown.stones[0].position
    assert np.hypot(x, y) > 0.15 and x > 0 > y  # at Red's right hand


def test_a_slow_frame_slows_the_game_and_never_enlarges_the_step(desk):
    game = desk.sit_down(game=TWO)
    desk.send(Moved(desk.pixel(100, 0)))
    time_s, steps = game.world.time_s, game.world.steps_taken
    desk.shell.input.waiting.append(Moved(desk.pixel(-100, 0)))
    desk.frame(5.0)
    assert 0 < game.world.time_s - time_s < 0.2
    assert game.world.steps_taken - steps >= round((game.world.time_s - time_s) / 0.002)


def test_a_still_table_has_nothing_new_to_draw(desk):
    desk.sit_down(game=TWO, stones=[stone(60, 0)])
    desk.wait(1)
    assert not any(desk.frame(0.1) for _ in range(5))


def test_pausing_stops_the_turn_timer(desk):
    game = desk.sit_down(game=TWO | {"turn_seconds": 5}, stones=[stone(60, 0)])
    desk.press("escape")
    desk.wait(8)
    desk.press("escape")
    assert kinds(game) == []
    desk.wait(5)
    assert (kinds(game), "Time is up!" in desk.words) == (["timeout"], True)


def test_with_a_full_disk_the_last_recording_is_kept_and_play_goes_on(desk, tmp_path, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    game = desk.sit_down(tmp_path / "game.kluster", game=TWO, moves=[place(-80, 0)])
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full)
        desk.put(0, 0)
    assert "The disk is full." in desk.words
    assert len(read_recording(tmp_path / "game.kluster").turns) == 1
    desk.put(80, 0)
    assert len(read_recording(tmp_path / "game.kluster").turns) == len(game.turns) == 3


def test_with_folders_that_cannot_be_written_play_and_settings_go_on(desk, home):
    for name in ("data", "settings"):
        (home / name).write_text("a file in the folder's place stops even root")
    game = desk.sit_down(game=TWO)
    desk.put(0, 0)
    assert "cannot be written to" in desk.words
    desk.press("m")
    desk.put(80, 0)
    assert (desk.shell.settings.mute, len(game.turns)) == (True, 2)


def test_the_tutorial_can_be_finished_by_doing_what_it_says(desk):
    desk.click("Tutorial")
    desk.wait(1)

    def gently(x_mm, y_mm):
        desk.hold((x_mm, y_mm), seconds=1.6)
        desk.let_go()

    def slide_to(y_mm):
        desk.hold((0, -70), seconds=1.5)
        for step_mm in range(-70, y_mm):
            desk.send(Moved(desk.pixel(0, step_mm)))

    def lift_away():
        desk.press("backspace")
        desk.let_go()

    lessons = [
        lambda: desk.put(0, 0),
        lambda: gently(0, 0),
        lambda: (slide_to(-42), lift_away()),
        lambda: (slide_to(-42), lift_away()),
        lambda: (desk.click("Flip"), slide_to(-42), lift_away()),
        lambda: (slide_to(-8), lift_away()),
        lambda: desk.put(0, 35),
        lambda: (desk.hold((0, 143), (0, 175)), desk.let_go()),
        lambda: (desk.click("Edge"), gently(0, 0)),
        lambda: gently(0, -95),
    ]
    for number, lesson in enumerate(lessons, 1):
        assert f"Lesson {number} of 10" in desk.words
        assert "Next" not in desk.words
        assert (("Flip" in desk.words), ("Flat" in desk.words)) == (number >= 5, number >= 9)
        lesson()
        desk.until(lambda: "Next" in desk.words)
        desk.click("Next")
        desk.wait(1)
    assert "New game" in desk.words


def test_a_winning_turn_that_is_made_void_from_the_results_is_played_again(desk):
    game = desk.sit_down(game={"hands": [[10], [12]], "take_backs": True})
    desk.put(0, 0)
    desk.wait(2)
    desk.click("Review the last turn")
    desk.click("Play the turn again")
    desk.wait(2)
    assert ("wins!" in desk.words, game.turn.held) == (False, 10)


def test_a_review_that_is_asked_for_while_the_stones_settle_opens_when_they_have(desk):
    game = desk.sit_down(game=TWO)
    desk.click_at(desk.pixel(0, 0))
    while game.turn.phase is Phase.PLAYING:
        desk.frame()
    desk.frame()
    desk.shell.input.waiting.append(Change("d", 1))
    desk.frame()
    assert not game.turns
    desk.wait(1)
    assert "There is no close call to waive." in desk.words
