"""The teaching game, a review's lessons, the history and the measure of a hand, as a player meets them."""

from datetime import date

import pytest
from desk import Desk
from tables import place, played, stone

from kluster3d.app import routes
from kluster3d.files.progress import change_learner, current_learner
from kluster3d.practice.hand_error import TARGETS_MM

TEACHING = {"players": ["Ada", "bot:novice"], "hands": [[10, 11], [12, 13]], "teaching": True}
TABLE = [stone(0, 0, stance="edge")]
FIRST_LESSON = (
    "1.  Before a standing stone’s broad face, the wrong face up snaps. Keep well away. See turn 1."
)


@pytest.fixture
def desk():
    desk = Desk()
    desk.shell.change_settings(kluster_replay=False)
    return desk


def blunder(desk):
    game = desk.sit_down(game=TEACHING, stones=TABLE)
    desk.put(30, 0)
    desk.until(lambda: "Take it back" in desk.words)
    return game


def test_a_teaching_game_stops_at_a_blunder_takes_it_back_and_shows_a_better_move(desk):
    game = blunder(desk)
    desk.wait(6)
    assert (len(game.turns), "in front of a standing stone’s pole" in desk.words) == (1, True)
    desk.click("Take it back")
    desk.wait(1)
    assert (game.start.tally.hands, game.start.tally.to_play) == (((10, 11), (12, 13)), 0)
    desk.click("Hint")
    desk.wait(1)
    at = desk.screen.table_view()[1].overlay.advice[1].pose.position
    desk.put(1000 * at[0], 1000 * at[1])
    desk.until(lambda: len(game.turns) == 3)
    assert [(turn.player, bool(turn.faults)) for turn in game.turns[1:]] == [(0, False), (1, False)]
    assert "Take it back" not in desk.words


def test_a_blunder_that_was_taken_back_is_among_the_games_lessons(desk):
    blunder(desk)
    desk.click("Take it back")
    desk.wait(1)
    desk.open(routes.ReplayRoute(desk.screen.table.record, coached=True))
    review = desk.screen
    desk.until(lambda: review.analysis.share_done == 1)
    desk.wait()
    assert review.record.turns[0].ruling == "void"
    desk.click("Lessons")
    assert FIRST_LESSON in desk.words


def test_a_blunder_stands_if_the_player_plays_on(desk):
    game = blunder(desk)
    desk.click("Play on")
    desk.until(lambda: len(game.turns) == 2)
    assert (game.turns[0].ruling, len(game.start.tally.hands[0])) == (None, 3)


def test_practice_begins_a_teaching_game_on_classic(desk):
    desk.click("Practice")
    desk.click("Teaching game")
    scene = desk.screen.table.record.setup.scene
    assert (scene.game.teaching, scene.set.generator, scene.game.players[1]) == (True, 3, "bot:casual")


def test_a_review_shows_each_of_the_best_moves_sums_up_links_to_a_drill_and_goes_into_the_history(desk):
    moves = [place(30, 0), place(-90, 0), place(90, 0), place(0, 90)]
    record = played(game=TEACHING | {"teaching": False}, stones=TABLE, moves=moves).record
    desk.open(routes.ReplayRoute(record, coached=True))
    review = desk.screen
    desk.until(lambda: review.analysis.share_done == 1)
    desk.wait()
    first, second, *_ = review.analysis.remarks[0].better_turns
    desk.click(f"2: {round(100 * second.evaluation.win_chance)} %")
    ghost = review.overlay.advice[1].pose.position
    assert (1000 * ghost[0], 1000 * ghost[1]) == pytest.approx(second.place.at_mm) != first.place.at_mm
    desk.click("Lessons")
    assert FIRST_LESSON in desk.words
    desk.click("Practise: Between standing stones")
    assert "Your turn" in desk.words

    (game,) = current_learner().games
    assert (game.day, game.won, game.faults, game.lessons[0]) == (date.today(), False, 1, "facing-a-pole")
    desk.shell.router.go_home()
    desk.wait()
    for label in ("Practice", "Progress", "History"):
        desk.click(label)
    assert f"Pebble – Faults 1 Accuracy {round(100 * game.accuracy)} %" in desk.words


def test_a_game_that_is_played_to_its_end_goes_into_the_history_once(desk):
    desk.sit_down(game={"players": ["Ada", "bot:novice"], "hands": [[0], [1]]})
    desk.put(0, 0)
    desk.until(lambda: "Rematch" in desk.words)
    desk.click("Coach")
    desk.until(lambda: "Lessons" in desk.words)
    (game,) = current_learner().games
    assert (game.won, game.against, game.accuracy) == (True, ("bot:novice",), 1)


def test_the_hand_is_measured_by_its_misses_and_the_coach_then_goes_by_that(desk):
    desk.open(routes.HandTrialRoute())
    for x, y in TARGETS_MM:
        desk.hold((x + 3, y), seconds=1.6)
        desk.let_go()
    assert current_learner().hand_error_mm == pytest.approx(3 / 1.177, abs=0.3)
    assert "The coach now judges your moves by that." in desk.words

    chances = []
    record = played(game=TEACHING, stones=[stone(0, 0)], moves=[place(49, 0, pole="south")]).record
    for error_mm in (0.3, 6):
        change_learner(lambda learner, error_mm=error_mm: learner.with_values(hand_error_mm=error_mm))
        desk.open(routes.ReplayRoute(record, coached=True))
        desk.until(lambda: desk.screen.analysis.remarks)
        chances.append(desk.screen.analysis.remarks[0].evaluation.fault_chance)
    assert chances[0] == 0 < chances[1]
