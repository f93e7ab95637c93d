"""A game has one score while it is over, and none while it is not."""

from dataclasses import replace

import pytest
from seat import Seat
from tables import laid, place, played

from kluster3d.engine.intents import ApplyRuling, Hold, SetDown
from kluster3d.files.folders import data_folder
from kluster3d.files.kept_file import Trouble
from kluster3d.files.recordings import read_recording
from kluster3d.files.score_keeper import ScoreKeeper
from kluster3d.files.scores import kept_scores, load_scores, score_of
from kluster3d.formats.scores import Scores
from kluster3d.model.history import Phase
from kluster3d.model.stance import Attitude

GAME = {"hands": [[10], [12]], "take_backs": True}
WIN = Hold(10, Attitude(), (0.0, 0.0)), SetDown(Attitude(), (0.0, 0.0))


@pytest.fixture
def seat(tmp_path):
    return Seat(laid(game=GAME).record.with_identity(), saved=True, save_as=tmp_path / "mine.kluster")


def winners():
    return [seat for score in load_scores() for seat in score.winners or [None]]


def test_a_win_that_is_taken_back_is_withdrawn_and_counts_once_when_it_is_won_again(seat):
    seat.act(*WIN)
    assert winners() == [0]
    seat.engine.send(ApplyRuling(1, "void"))
    seat.wait(0.1)
    assert winners() == []
    seat.act(*WIN)
    assert winners() == [0]


@pytest.mark.parametrize("killed", [False, True])
def test_a_game_that_is_left_while_its_last_stone_settles_counts_once(seat, killed):
    seat.act(*WIN, seconds=0)
    while seat.frame.phase is Phase.PLAYING:
        seat.wait(0.02)
    assert winners() == []
    if not killed:
        seat.engine.close_table()
        assert winners() == [0]
    path = seat.frame.named_path
    for _ in range(2):
        Seat(read_recording(path), saved=True, save_as=path)
        assert winners() == [0]


def test_a_table_that_is_not_saved_is_not_scored():
    seat = Seat(laid(game=GAME).record)
    seat.act(*WIN)
    assert (seat.frame.tally.winners, winners()) == ({0}, [])


def test_a_game_that_release_2_scored_is_not_scored_again():
    record = played(game=GAME, moves=[place(0, 0)]).record
    old = score_of(record).with_values(id="0123456789abcdef")
    kept_scores().change(lambda _: Scores(games=(old,)))
    assert ScoreKeeper().keep(record) == []
    assert [score.id for score in load_scores()] == [old.id]
    ScoreKeeper().keep(replace(record, setup=replace(record.setup, identity="1" * 32)))
    assert winners() == [0, 0]


def test_a_newer_releases_scores_are_left_alone_and_the_player_is_told():
    path = data_folder() / "scores.toml"
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("format = 99")
    seat = Seat(played(game=GAME, moves=[place(0, 0)]).record, saved=True)
    assert [(type(notice), notice.remedy) for notice in seat.frame.notices] == [(Trouble, "left alone")]
    assert path.read_text() == "format = 99"
