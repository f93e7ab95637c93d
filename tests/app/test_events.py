"""A crowded start, a cup, the ladder and the daily table, and the ways to end a game early."""

from datetime import date, timedelta

import pytest
from desk import Desk
from tables import place, played, stone, trials

from kluster3d.app import routes
from kluster3d.app.screens.menus import daily
from kluster3d.app.screens.photo.screen import PhotoScreen
from kluster3d.course.goals import solves
from kluster3d.files.dailies import daily_scene, daily_tables
from kluster3d.files.opening import new_record
from kluster3d.files.past_games import past_games
from kluster3d.files.recordings import read_recording
from kluster3d.files.scores import load_scores
from kluster3d.formats.scores import Score
from kluster3d.game.moves import with_moves
from kluster3d.model.geometry import MM
from kluster3d.phrases.remarks import Remarks
from kluster3d.practice.streaks import table_streak
from kluster3d.tactics.win_chance import places_left


@pytest.fixture
def desk(monkeypatch):
    monkeypatch.setattr("secrets.randbelow", lambda _: 0)  # Those stones are in the cache.
    desk = Desk()
    desk.shell.change_settings(kluster_replay=False)
    return desk


def concede(desk, name):
    desk.wait(0.5)
    desk.click("Menu")
    desk.click("Concede")
    desk.click(f"{name} concedes")
    desk.until(lambda: "conceded" in desk.words)


def click_beginning(desk, words):
    desk.click(next(line.text for line in desk.lines if line.text.startswith(words)))


def test_a_crowded_start_lies_still_with_few_places_and_teams_sit_opposite(desk):
    desk.click("New game")
    desk.click("4")
    desk.click("▲ ◆  –  ■ ◉")
    desk.click("Table")
    desk.click("On")
    desk.click("Start")
    desk.wait(2)
    record = desk.game.record
    assert (record.turns, record.setup.scene.game.teams) == ((), ((0, 2), (1, 3)))
    assert list(map(len, record.end.tally.hands)) == [3] * 4
    assert len(record.end.layout.stones) >= 6
    assert places_left(record) < 4


def test_a_cup_of_three_is_played_to_its_winner_and_continue_resumes_it_between_games(desk):
    desk.click("Cup")
    desk.click("3")
    desk.click("Start")
    click_beginning(desk, "Next: ")
    first = desk.game.setup.scene
    bye, winner, loser = first.event.cup.entrants
    concede(desk, loser)
    desk.click("Main menu")
    desk.click("Continue")
    desk.until(lambda: "The final" in desk.words)
    desk.click(f"The final: {bye} against {winner}")
    assert desk.game.setup.scene.stones not in ((), first.stones)
    concede(desk, bye)
    assert f"{winner} wins the cup!" in desk.words
    assert [game.goes_on for game in past_games()] == [False, False]


def test_the_ladder_opens_a_rung_for_a_win_and_moves_the_rating_either_way(desk):
    desk.click("Ladder")
    desk.click("Flint  ·  950")
    assert "Beat each" in desk.words
    desk.click("Pebble  ·  700")
    record = desk.game.record
    assert (record.setup.scene.table.surface, desk.screen.table_view()[0].cord_colour) == ("felt", "#F2C230")
    concede(desk, "Challenger")
    assert ("Your rating is 739 (−61)." in desk.words, "Pebble: “I won? I won!”" in desk.words) == (
        True,
        True,
    )

    values = record.setup.scene.model_dump(exclude_unset=True)
    values["game"] |= {"hands": [[0], [1]]}
    desk.sit_down(**values | {"moves": [place(0, 0)]})
    desk.until(lambda: "Your rating is 775 (+36)." in desk.words)
    desk.click("Ladder")
    desk.click("Flint  ·  950")
    assert desk.game.setup.scene.game.players == ("Challenger", "bot:casual")


@pytest.mark.parametrize("event", [{"ladder": True}, {"crowded": True}, {"daily": date(2027, 3, 1)}])
def test_a_game_that_is_part_of_an_event_can_be_photographed(desk, event):
    desk.sit_down(game={}, event=event, stones=[stone(0, 90)])
    desk.press("p")
    desk.until(lambda: isinstance(desk.screen, PhotoScreen))


def test_no_remark_is_made_twice_in_an_evening():
    remarks = Remarks()
    made = [remarks.make(level, "own kluster") for level in ("novice", "master") * 5]
    said = list(filter(None, made))
    assert (len(said), len(set(said)), made[-1]) == (6, 6, None)


def test_a_computer_remarks_on_a_stone_that_is_out_as_such_and_only_once(desk):
    for is_said in (True, False):
        desk.sit_down(game={"players": ["Ada", "bot:club"], "hands": [[2, 3], [4, 5]]})
        desk.screen.table.placement.set_down((142 * MM, 0))
        desk.until(lambda: "takes" in desk.words)
        assert ("The rim is narrower than it looks." in desk.words) == is_said


@trials(2, len(daily_tables()))
def test_each_daily_tables_target_can_be_met(count):
    tables = daily_tables()
    for table in tables[:: len(tables) // count][:count]:
        assert solves(table.solution, table.goal, new_record(table.scene))


def test_only_the_first_try_at_the_daily_table_counts_and_leaving_does_not_undo_it(desk, monkeypatch):
    copied = []
    monkeypatch.setattr(daily.clipboard, "copy", lambda text: copied.append(text) or True)
    today = date.today()
    table = daily_tables()[today.toordinal() % len(daily_tables())]
    target = len(table.solution)
    desk.click("Daily table")
    assert f"Put all {target} stones down" in desk.words
    desk.click("Start")
    counted = desk.game.setup.scene
    assert counted.stones != daily_scene(today + timedelta(1), "You", True).stones
    desk.open(routes.GameRoute(with_moves(new_record(counted), table.solution[:2])[0]))
    desk.shell.router.go_home()
    desk.wait()
    desk.click("Daily table")
    desk.click("Continue")
    assert len(desk.game.turns) == 2
    desk.wait(1)
    desk.put(*table.scene.stones[0].at_mm)
    desk.until(lambda: f"2 of {target} went down." in desk.words)
    desk.click("Copy a line to share")
    assert copied == [f"Kluster 3D {today} ⚫⚫💥{'⚪' * (target - 3)} 2/{target}"]
    desk.click("Try again, for fun")
    assert (desk.game.setup.scene.event, desk.game.setup.scene.stones) == (None, counted.stones)


@pytest.mark.parametrize(("wins", "streak"), [("yny", 1), ("nyy", 2), ("yy-", 2), ("yyn", 0), ("y--", 0)])
def test_the_streak_counts_days_in_a_row_on_which_the_target_was_met(wins, streak):
    days = [date(2027, 3, day) for day in (1, 2, 3)]
    scores = [
        Score(id=str(day), players=["A"], winners=[0] if won == "y" else [], daily=day)
        for day, won in zip(days, wins, strict=True)
        if won != "-"
    ]
    assert table_streak(scores, days[-1]) == streak


def test_conceding_is_stored_and_scored_and_gives_the_game_to_the_fewest_stones(desk):
    desk.sit_down(game={"players": ["Ada", "Bo", "Cy"], "hands": [[1], [2, 3, 4], [5, 6]]})
    concede(desk, "Ada")
    assert "Cy wins!" in desk.words
    stored = read_recording(next(past_games()).path)
    assert (stored.end.tally.winners, [score.winners for score in load_scores()]) == ({2}, [(2,)])


def test_restart_lays_the_same_table_as_another_game(desk):
    first = desk.sit_down(game={"hands": [[1, 2], [3, 4]]}, moves=[place(0, 0)])
    desk.click("Menu")
    desk.click("Restart")
    desk.click("Restart", -1)
    again = desk.game
    assert (again.turns, again.start) == ([], first.setup.start)
    desk.put(50, 0)
    assert [game.turns for game in past_games()] == [1, 1]


def test_a_cup_can_be_made_smaller_while_a_computer_has_its_last_place(desk):
    desk.click("Cup")
    desk.click("›", -1)
    assert desk.words.count("Person") == 3
    desk.click("3")
    assert ("Player 3" in desk.words, desk.words.count("›")) == (True, 3)


def test_a_hurried_computer_plays_the_same_move_sooner(desk):
    record = played(game={"players": ["bot:novice", "Ada"], "hands": [[1, 2], [3, 4]]}).record
    ends, frames = [], []
    for is_hurried in (False, True):
        desk.open(routes.GameRoute(record), 0.1)
        if is_hurried:
            desk.click("Hurry")
        frames.append(0)
        while not desk.game.turns:
            desk.frame()
            frames[-1] += not desk.screen.table.frame.thinking
        ends.append(desk.game.turns[0].end)
    assert ends[0] == ends[1]
    assert frames[1] < frames[0] / 2


def test_no_frame_shows_a_bare_table_as_a_klusters_replay_begins(desk, monkeypatch):
    desk.shell.change_settings(kluster_replay=True)
    desk.sit_down(game={}, stones=[stone(0, 0, stance="edge")])
    counts = []
    monkeypatch.setattr(desk.shell.viewport, "show", lambda _, picture: counts.append(len(picture.stones)))
    desk.screen.table.placement.set_down((5 * MM, 0))
    desk.until(lambda: "Any button skips" in desk.words)
    assert min(counts) > 0
