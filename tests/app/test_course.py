"""Drills, puzzles, the eye and the coach, as a player meets them."""

import re
from datetime import date
from math import dist

import numpy as np
import pytest
from desk import Desk
from tables import place, played, stone

from kluster3d.app import routes
from kluster3d.app.input.state import Moved
from kluster3d.files.drills import all_drills
from kluster3d.files.progress import change_learner, current_learner
from kluster3d.files.puzzles import bank, daily_puzzle, retired
from kluster3d.formats.progress import Result, Return

PATHS = {path.stem: path for path in all_drills()[0]}
CROWD = [stone(-70, 40), stone(60, 60, pole="south"), stone(70, -50)]


@pytest.fixture
def desk():
    desk = Desk()
    desk.click("Practice")
    return desk


def make(desk, move):
    lower(desk, move)
    judged(desk)


def lower(desk, move):
    placement = desk.screen.table.placement
    desk.until(lambda: placement.ready)
    if move.stone is not None:
        placement.choose(move.stone)
        desk.wait(1)
    placement.attitude = move.attitude
    desk.hold(move.at_mm, seconds=1.6)
    desk.let_go()


def judged(desk):
    desk.until(lambda: getattr(desk.screen, "attempt", None) and desk.screen.attempt.outcome != "open")
    desk.wait()


def test_a_drill_is_shown_then_tried_with_aids_and_then_earns_its_stars_without(desk):
    drill = all_drills()[0][PATHS["first-gap"]]
    (move,) = drill.solution
    desk.click("Go on: The widest gap")
    desk.wait(0.5)
    desk.click("Your turn")
    desk.wait(1)
    assert "Danger map" in desk.words
    make(desk, move)
    assert ("Solved!" in desk.words, "winner" in desk.words) == (True, False)
    assert current_learner().drills["first-gap"].stars == 0
    desk.click("Now without aids")
    desk.wait(1)
    assert ("Danger map" in desk.words, desk.screen.table_view()[1].overlay.poles) == (False, False)
    assert desk.screen.table.record.setup.scene == drill.fresh.scene
    make(desk, drill.fresh.solution[0])
    assert [turn.player for turn in desk.screen.table.record.turns] == [0, 1]
    assert current_learner().drills["first-gap"].stars == 3
    desk.click("Next")
    assert {"Rules of thumb  ·  Biggest first", "Your turn"} <= {line.text for line in desk.lines}


def test_a_miss_gives_its_figures_and_the_next_try_keeps_its_settings_and_its_ghost(desk):
    desk.open(routes.DrillRoute(PATHS["lean-on-cord"]))
    desk.press("q")
    attitude = desk.screen.table.placement.attitude
    at_mm = all_drills()[0][PATHS["lean-on-cord"]].naive[0].at_mm
    desk.put(*at_mm)
    judged(desk)
    assert "and the target is 6° to 40°" in desk.words
    desk.press("tab", "tab", "enter")
    desk.wait(0.5)
    ghost = desk.screen.table_view()[1].overlay.advice[1].pose.position
    assert (desk.screen.table.placement.attitude, ghost[:2]) == (
        attitude,
        pytest.approx(np.divide(at_mm, 1000), abs=0.001),
    )


def test_a_fault_is_explained_with_the_stones_put_back_and_cannot_be_waived(desk):
    desk.open(routes.DrillRoute(PATHS["like-poles"]))
    drill = all_drills()[0][PATHS["like-poles"]]
    make(desk, drill.naive[0])
    desk.wait(5)
    assert len(desk.screen.table.record.turns) == 1, "the opponent played on"
    picture = desk.screen.table_view()[1]
    assert ("moved first" in desk.words, "winner" in desk.words) == (True, False)
    assert (list(picture.stones), picture.overlay.chart is not None) == (drill.scene.table_ids, True)
    desk.press("d")
    assert ("Waive" in desk.words, "The call stands" in desk.words) == (False, False)


def test_a_puzzle_solved_unaided_raises_the_rating_and_one_with_the_hint_comes_back(desk):
    first, second = [puzzle for puzzle in bank().values() if puzzle.theme == "last-gap"][:2]
    desk.open(routes.PuzzleRoute(first.number))
    make(desk, first.solution[0])
    assert (current_learner().skills["puzzles"].rating > 1200, "Streak: 1" in desk.words) == (True, True)
    desk.open(routes.PuzzleRoute(second.number))
    desk.click("Hint")
    make(desk, second.solution[0])
    assert (current_learner().streak, list(current_learner().returns)) == (0, [str(second.number)])


def test_a_hint_hands_over_its_stone_and_the_bar_names_its_size(desk):
    desk.open(routes.DrillRoute(PATHS["big-first"]))
    desk.click("Hint")
    desk.wait(1)
    (move,) = all_drills()[0][PATHS["big-first"]].solution
    placement = desk.screen.table.placement
    assert (placement.stone, placement.attitude) == (move.stone, move.attitude)
    assert "Biggest stone" in [line.text for line in desk.lines]


def test_a_pole_can_be_felt_from_above_as_the_hint_says(desk):
    drill = all_drills()[0][PATHS["pole-by-feel"]]
    (move,) = drill.solution
    neighbour = min(drill.scene.stones, key=lambda lying: dist(lying.at_mm, move.at_mm))
    desk.open(routes.DrillRoute(PATHS["pole-by-feel"]))
    placement = desk.screen.table.placement
    placement.choose(move.stone)
    desk.wait(1)
    placement.attitude = move.attitude
    desk.hold(neighbour.at_mm, seconds=1.5)
    assert "Pulled down" in desk.words
    ((_, top, _, height),) = (line.pixels for line in desk.lines if line.text == "Pulled down")
    scenery, picture = desk.screen.table_view()
    hull = picture.stones[move.stone].pose.carry(scenery.mesh_of(move.stone).hull)
    assert top + height < desk.shell.viewport.camera.optics.pixels(hull)[:, 1].min()
    desk.press("f")
    desk.wait(1)
    assert ("Pushed up" in desk.words, desk.screen.table.frame.faults) == (True, ())
    desk.let_go()
    assert (desk.screen.table.record.turns, placement.slide_height_mm) == ((), 0)


def test_the_toolbar_fades_where_leaning_in_brings_a_drills_ring_under_it(desk):
    def opacity():
        return next(line.tint[3] for line in desk.lines if line.text == "Flip")

    (move,) = all_drills()[0][PATHS["push-by-repulsion"]].solution
    desk.open(routes.DrillRoute(PATHS["push-by-repulsion"]))
    assert opacity() == 1
    desk.hold(move.at_mm, seconds=1.2)
    assert opacity() < 0.3


def test_holding_the_button_over_a_standing_stone_tips_it_as_the_hint_says(desk):
    drill = all_drills()[0][PATHS["defuse"]]
    hover, move = drill.solution
    desk.open(routes.DrillRoute(PATHS["defuse"]))
    desk.click("Hint")
    desk.wait(1)
    desk.hold(hover.path_mm[0][:2], seconds=2)
    desk.let_go()
    make(desk, move)
    assert "Solved! The ringed stone lies flat." in desk.words


def test_show_waits_for_a_first_look_rings_the_spot_names_the_answer_and_stays_at_its_end(desk):
    (move,) = all_drills()[0][PATHS["lean-on-cord"]].solution
    desk.open(routes.DrillRoute(PATHS["lean-on-cord"], "show"))
    desk.wait(2)
    (ring,) = desk.screen.overlay.marks
    assert (desk.screen.clock_s, ring.at) == (0, pytest.approx(np.divide(move.at_mm, 1000)))
    desk.until(lambda: "Agate answers." in desk.words)
    assert desk.screen.presenter.snapshot.stones[move.stone].position[:2] == pytest.approx(ring.at, abs=0.003)
    desk.until(lambda: "Watch" in desk.words)
    desk.wait(1)
    assert "Your turn" in desk.words


def test_the_side_view_warns_of_a_lean_that_would_be_out_and_the_card_says_by_how_much(desk):
    (move,) = all_drills()[0][PATHS["lean-on-cord"]].solution
    too_far = move.with_values(at_mm=np.multiply(move.at_mm, 1 + 5 / np.hypot(*move.at_mm)).tolist())
    desk.open(routes.DrillRoute(PATHS["lean-on-cord"]))
    desk.click("Hint")
    desk.wait(1)
    for aimed, words in ((move, "It meets the cord."), (too_far, "It would be out.")):
        desk.send(Moved(desk.pixel(*aimed.at_mm)))
        desk.wait()
        assert words in desk.words
    make(desk, too_far)
    assert re.search(r"A stone reached \d\.\d mm past the cord’s outer edge", desk.words)


def test_a_failed_trap_rings_the_place_that_the_opponent_found(desk):
    desk.open(routes.DrillRoute(PATHS["squeeze"]))
    make(desk, all_drills()[0][PATHS["squeeze"]].naive[0])
    record = desk.screen.table.record
    answer = record.end.layout.stones[record.turns[1].placed].position[:2]
    assert "Flint found a safe place, in the red ring." in desk.words
    assert [mark.at for mark in desk.screen.table_view()[1].overlay.marks] == [answer]


def test_a_trap_is_solved_when_the_opponent_walks_into_it(desk):
    desk.shell.change_settings(kluster_replay=False)
    desk.open(routes.DrillRoute(PATHS["first-trap"]))
    make(desk, all_drills()[0][PATHS["first-trap"]].solution[0])
    assert "Solved! Pebble answered with a fault." in desk.words


def test_a_retired_puzzle_still_comes_back_and_a_retired_drills_stars_are_still_shown(desk):
    earlier = {
        "returns": {"41": Return(due=date.today())},
        "drills": {"last-slant": Result(attempts=1, stars=2)},
    }
    change_learner(lambda learner: learner.with_values(**earlier))
    desk.click("Progress")
    assert "Earlier drills 2 / 3" in desk.words
    desk.click("Back")
    desk.click("Due again: 1")
    assert desk.screen.table.record.setup.scene == retired()[41].scene
    assert "50 mm or more" in desk.words


def test_a_notice_leaves_a_drills_card_to_be_read_and_its_pause_leads_back_to_practice(desk):
    desk.open(routes.DrillRoute(PATHS["first-gap"], "aids"))
    card = next(panel for panel in desk.shell.ui.panels if panel.width > 600 and panel.y < 20)
    desk.shell.notify("Kept")
    desk.wait()
    assert next(line.pixels[1] for line in desk.lines if line.text == "Kept") > card.bottom
    desk.click("Menu")
    desk.click("Practice")
    assert [type(screen).__name__ for screen in desk.shell.router.screens] == ["MainMenu", "Practice"]


def test_the_daily_puzzle_is_the_days(desk):
    desk.click("Daily puzzle")
    assert desk.screen.table.record.setup.scene == daily_puzzle(date.today()).scene


def test_an_eye_round_is_answered_and_then_played(desk):
    desk.click("Safest gap")
    asked = desk.screen.asked
    assert not desk.screen.table_view()[1].overlay.poles
    desk.click_at(desk.shell.viewport.camera.pixel_of(asked.spots[asked.answer].position))
    desk.wait(3)
    assert ("Right!" in desk.words, current_learner().skills["gap"].solved) == (True, 1)
    assert len(desk.screen.presenter.snapshot.stones) == len(asked.start.end.layout.stones) + 1
    letters = {line.text for line in desk.lines} & set("ABC")
    assert letters == set("ABC") - {"ABC"[asked.answer]}  # or it would hide the stone
    desk.click("Next")
    assert ("1 in a row" in desk.words, desk.screen.asked is asked) == (True, False)


@pytest.mark.parametrize("question", ["Safest gap", "Which way?"])
def test_each_letter_of_an_eye_round_lies_in_its_own_ring(desk, question):
    desk.click(question)
    desk.wait(1)
    for letter, spot in zip("ABC", desk.screen.asked.spots, strict=True):
        ((left, top, width, height),) = [line.pixels for line in desk.lines if line.text == letter]
        under = desk.shell.viewport.camera.point_under((left + width / 2, top + height / 2))
        assert dist(under, spot.position[:2]) < 0.004


def test_a_review_finds_the_blunder_lets_it_be_retried_and_keeps_it_for_practice(desk):
    moves = [place(0, -110), place(-100, -50), place(-38, 40, pole="south")]
    game = {"players": ["Ada", "bot:club"], "hands": [[10, 11, 14], [12, 13]]}
    desk.open(routes.ReplayRoute(played(game=game, stones=CROWD, moves=moves).record, coached=True))
    review = desk.screen
    desk.until(lambda: review.analysis.share_done == 1)
    desk.click("Next mistake")
    assert all(words in desk.words for words in ("Turn 3 of 3", "Blunder", "Accuracy 50 %", "Accuracy 100 %"))
    better = review.analysis.remarks[2].better.place
    desk.click("Retry this turn")
    desk.wait(1)
    desk.screen.table.placement.choose(better.stone)
    desk.wait(1)
    desk.screen.table.placement.attitude = better.attitude
    desk.put(*better.at_mm)
    desk.until(lambda: "It is safe" in desk.words)
    desk.click("Back to the review")
    assert (desk.screen, "Turn 3 of 3" in desk.words) == (review, True)
    desk.click("Back")
    desk.click("Due again: 1")
    desk.wait(1)
    make(desk, better)
    assert ("Solved!" in desk.words, [back.step for back in current_learner().returns.values()]) == (
        True,
        [1],
    )


def test_another_player_can_be_added_and_has_their_own_page(desk):
    desk.click("+")
    desk.type("Zoë")
    desk.click("Add")
    desk.click("Progress")
    assert ("Zoë" in desk.words, "0 / 21" in desk.words) == (True, True)


def test_a_tilted_stone_is_leant_on_the_cord(desk):
    desk.open(routes.DrillRoute(PATHS["lean-on-cord"]))
    make(desk, all_drills()[0][PATHS["lean-on-cord"]].solution[0])
    assert "Solved!" in desk.words


def test_a_games_last_turn_can_still_be_made_void_after_a_retry_in_its_review(desk):
    desk.sit_down(game={"hands": [[0], [1]], "take_backs": True}, moves=[place(0, 0)])
    desk.wait(2)
    for label in ("Coach", "Retry this turn", "Back to the review", "Back", "Review the last turn"):
        desk.click(label)
    desk.click("Play the turn again")
    desk.wait(1)
    assert desk.screen.table.frame.tally.hands == ((0,), (1,))
