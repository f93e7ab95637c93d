"""What one player did, or brought about, stays theirs."""

import pytest
from desk import Desk
from tables import place, stone

from kluster3d.app import routes
from kluster3d.files.progress import current_learner
from kluster3d.files.puzzles import bank
from kluster3d.model.geometry import MM

TWO = {"hands": [[10, 11], [12, 13]]}


@pytest.fixture
def desk():
    desk = Desk()
    desk.shell.change_settings(kluster_replay=False)
    return desk


def snap(desk, x_mm, y_mm):
    """Presses a stone down there, and stops at the first frame that shows the fault."""
    desk.click_at(desk.pixel(x_mm, y_mm))
    for _ in range(100):
        if desk.screen.table.frame.faults:
            break
        desk.frame()
    assert desk.screen.table.frame.faults
    assert not desk.game.turns


@pytest.mark.parametrize("way_out", ["Main menu", "Quit"])
def test_escape_just_after_a_snap_and_then_continue_does_not_undo_the_kluster(desk, way_out):
    desk.sit_down(game=TWO, stones=[stone(0, 0)])
    snap(desk, 14, 0)
    desk.press("escape")
    assert not desk.game.turns
    desk.click(way_out)
    again = Desk()
    again.click("Continue")
    again.wait(0.5)
    tally = again.game.turn.tally
    assert (tally.faults, tally.hands[0], tally.to_play) == ((1, 0), (0, 10, 11), 1)


def test_a_puzzle_is_missed_as_soon_as_its_fault_is_shown(desk):
    desk.open(routes.PuzzleRoute(min(bank())))
    x, y, _ = next(iter(desk.game.start.layout.stones.values())).position
    snap(desk, x / MM, y / MM)
    assert current_learner().puzzles_seen == (min(bank()),)
    desk.until(lambda: desk.screen.attempt.outcome == "fault")
    skill = current_learner().skills["puzzles"]
    assert (skill.tries, skill.solved) == (1, 0)
    assert f"{round(skill.rating)}" in desk.words


def test_the_review_says_that_a_computer_agrees_to_no_waiver(desk):
    game = {"hands": [[12, 13], [10, 11]], "players": ["Ada", "bot:novice"], "first": 1}
    desk.sit_down(game=game, moves=[place(142, 0)])
    desk.press("d")
    assert "a computer player agrees to no waiver" in desk.words
    assert "Waive the close call" not in desk.words


def test_a_slide_height_stays_with_the_player_who_chose_it(desk):
    desk.sit_down(game=TWO)
    placement = desk.screen.table.placement
    usual_mm = placement.slide_height_mm
    placement.slide_height_mm = usual_mm + 3
    desk.put(-70, 0)
    assert (desk.game.turn.player, placement.slide_height_mm) == (1, usual_mm)
    desk.put(70, 0)
    assert (desk.game.turn.player, placement.slide_height_mm) == (0, usual_mm + 3)
