"""The engine with no window: intents in, frames out."""

from math import nan

import pytest
from seat import Seat
from tables import kinds, place, played, stone

from kluster3d.engine.client import EngineClient
from kluster3d.engine.intents import (
    Act,
    ApplyRuling,
    Hold,
    PinchCord,
    Rearrange,
    SetDown,
)
from kluster3d.engine.queries import Advise, LayTable, ReadRecording
from kluster3d.files.recordings import RecordingWriter, read_recording
from kluster3d.formats.scene import Scene
from kluster3d.model.errors import BadInputError, KlusterError
from kluster3d.model.stance import Attitude
from kluster3d.model.table import Layout
from kluster3d.runtime.error_log import log_file

TWO = {"hands": [[10, 11], [12, 13]]}
HOLD = Hold(10, Attitude(), (0.05, 0.0))
SET_DOWN = SetDown(Attitude(), (0.05, 0.0))


def test_the_frames_add_up_to_the_engines_own_record_through_a_ruling():
    seat = Seat(played(game=TWO | {"take_backs": True}, moves=[place(-80, 0, stone=11), place(0, 90)]).record)
    seat.act(HOLD, SET_DOWN)
    assert (seat.frame.tally.winners, len(seat.record.turns)) == ({0}, 3)
    seat.engine.send(ApplyRuling(3, "void"))
    seat.wait(0.02)
    assert (seat.frame.seat, seat.frame.available, seat.record.turns[2].ruling) == (0, (10,), "void")
    assert list(seat.record.turns) == seat.engine.session.simulation.turns


def test_a_turn_is_on_disk_before_a_frame_shows_that_it_has_ended(tmp_path):
    seat = Seat(played(game=TWO).record, saved=True, save_as=tmp_path / "game.kluster")
    seat.act(HOLD, SET_DOWN, seconds=0)
    while not seat.record.turns:
        seat.wait(0.02)
    assert len(read_recording(tmp_path / "game.kluster").turns) == 1


@pytest.mark.parametrize(("mover", "turns_late"), [(0, 0), (1, 1)])
def test_an_intent_from_another_seat_or_for_an_earlier_turn_is_dropped(mover, turns_late):
    seat = Seat(played(game=TWO).record)
    seat.act(HOLD, SET_DOWN)
    seat.act(Hold(12, Attitude(), (-0.05, 0.0)), seconds=0.1)
    seat.engine.send(Act(mover, seat.frame.turn_id - turns_late, SetDown(Attitude(), (-0.05, 0.0))))
    seat.wait(1.5)
    assert (len(seat.record.turns), seat.frame.snapshot.held) == (1, 12)


def test_nobody_plays_for_a_computer():
    seat = Seat(played(game=TWO | {"players": ["bot:novice", "Ann"]}).record)
    seat.act(PinchCord((0.143, 0.0)), seconds=0.02)
    assert (seat.frame.thinking, seat.frame.pinched_at) == (True, None)


@pytest.mark.parametrize(
    "actions",
    [
        [Hold(12, Attitude(), (0.0, 0.0)), SET_DOWN],
        [Hold(10, Attitude(), (nan, 0.0)), SET_DOWN],
        [HOLD, SetDown(Attitude(), (0.2, 0.0))],
        [HOLD, SetDown(Attitude(), (nan, 0.0))],
        [HOLD, SetDown(Attitude(yaw_deg=nan), (0.0, 0.0))],
        [PinchCord((nan, 0.0))],
    ],
)
def test_what_is_forbidden_or_malformed_is_dropped_and_the_turn_can_still_be_played(actions):
    seat = Seat(played(game=TWO).record)
    seat.act(*actions)
    assert not seat.record.turns
    seat.act(HOLD, SET_DOWN)
    assert kinds(seat.engine.session.simulation) == ["placed"]


def test_only_a_sandbox_can_be_rearranged():
    for options, left in (({"game": TWO}, [0]), ({}, [])):
        seat = Seat(played(stones=[stone(0, 0)], **options).record)
        seat.engine.send(Rearrange(Layout({}, seat.frame.layout.cord, True)))
        seat.wait(0.02)
        assert list(seat.frame.layout.stones) == list(seat.record.end.layout.stones) == left


def test_a_turn_that_a_lost_engine_saved_and_never_told_of_is_kept(tmp_path):
    path, before = tmp_path / "game.kluster", played(game=TWO, moves=[place(-80, 0)]).record
    RecordingWriter().save(played(game=TWO, moves=[place(-80, 0), place(0, 90)]).record, path)
    seat = Seat(before, saved=True, save_as=path, recovering=True)
    assert (len(seat.record.turns), len(read_recording(path).turns), seat.frame.seat) == (2, 2, 0)


def test_a_bot_stops_thinking_when_its_table_is_closed():
    seat = Seat(played(game={"players": ["bot:expert", "Ann"]}).record)
    thought = seat.engine.session._computers._answer
    seat.engine.close_table()
    assert thought.result() == ((), None)
    assert not log_file().exists()


def answer_of(client, query):
    future = client.ask(query)
    while not future.done():
        client.poll()
    return future.result()


def test_in_its_own_process_it_answers_with_results_and_errors_and_starts_again_when_lost(tmp_path):
    client = EngineClient()
    assert len(answer_of(client, LayTable(Scene(game={}))).available) == 12
    with pytest.raises(BadInputError, match="no such file"):
        answer_of(client, ReadRecording(tmp_path / "gone.kluster"))
    client._link._process.kill()
    with pytest.raises(KlusterError, match="the engine stopped: its process ended by signal 9"):
        answer_of(client, LayTable(Scene()))
    with pytest.raises(KlusterError, match="no table is open"):
        answer_of(client, Advise(Layout({}, (), True), 0))
    client.close()
