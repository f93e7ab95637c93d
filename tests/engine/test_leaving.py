"""Leaving a game undoes nothing, however and whenever it is left."""

import json
import random
import shutil
from dataclasses import dataclass, field, replace
from math import dist
from time import sleep

import pytest
from seat import Seat
from tables import laid, stone, trials

from kluster3d import Game
from kluster3d.engine.client import engine_process
from kluster3d.engine.intents import (
    Act,
    ApplyRuling,
    DropCord,
    Hold,
    NextFrame,
    OpenTable,
    PinchCord,
    PullCord,
    SetDown,
)
from kluster3d.files.past_games import past_games
from kluster3d.files.recordings import RecordingWriter, read_recording
from kluster3d.game.leaving import played_out
from kluster3d.model.errors import BadInputError
from kluster3d.model.geometry import MM
from kluster3d.model.history import Phase, UnfinishedTurn
from kluster3d.model.stance import Attitude

FRAME_S = 0.02
NORTH = Attitude()
SOUTH = Attitude(pole="south")
HANDS = {"hands": [[10, 11], [12, 13]]}


@dataclass
class Play:
    """A first turn: what is done in which frame, and the kinds of event that come of it."""

    stones: list
    actions: dict
    kinds: list
    game: dict = field(default_factory=dict)

    def start(self):
        return laid(game=HANDS | self.game, stones=self.stones).record.with_identity()


def click(x_mm, attitude=SOUTH):
    at = (x_mm * MM, 0.0)
    return {0: [Hold(10, attitude, at), SetDown(attitude, at)]}


SNAP = Play([stone(0, 0)], click(30), ["kluster"])
CLEAN = Play([stone(0, 0)], click(90), ["placed"])
HOVER = Play([stone(0, 0)], {0: [Hold(10, SOUTH, (0.02, 0.0), 2 * MM)]}, ["kluster"])
HERDING = Play(
    [stone(120, 0), stone(50, 0, pole="south")],
    {0: [PinchCord((0.143, 0.0)), PullCord((0.07, 0.0))], 40: [DropCord(None)]},
    ["kluster"],
)
PLAYS = {
    "snap": SNAP,
    "clean": CLEAN,
    "hover": HOVER,
    "herding": HERDING,
    "let go": Play([stone(0, 0)], click(43), ["placed", "kluster"], {"grip": "real"}),
    "out": Play([], click(142), ["placed", "out"]),
    "timed": replace(SNAP, game={"turn_seconds": 20}),
    "winning": Play([], click(0), ["placed", "won"], {"hands": [[10], [12]]}),
}


@pytest.fixture
def path(tmp_path):
    return tmp_path / "mine.kluster"


def frames_of(seat, play):
    """Plays the turn, and yields each frame until it has ended."""
    for number in range(1000):
        seat.act(*play.actions.get(number, ()), seconds=FRAME_S)
        yield seat.frame
        if seat.record.turns:
            return
    raise AssertionError("the turn never ended")


def is_decided(frame):
    return frame.phase is not Phase.PLAYING or bool(frame.change and frame.change.turns)


def decided_seat(play, path):
    seat = Seat(play.start(), saved=True, save_as=path)
    next(filter(is_decided, frames_of(seat, play)))
    assert not seat.record.turns
    return seat


def opened(path):
    return played_out(read_recording(path))


def kinds_in(record):
    return sorted(event.kind for turn in record.turns for event in turn.events)


@trials(3, 60)
@pytest.mark.parametrize("name", PLAYS)
def test_a_turn_that_is_left_or_killed_at_a_random_moment_stands_as_it_would_have(name, count, tmp_path):
    play, rng = PLAYS[name], random.Random(name)
    unbroken = Seat(play.start())
    decided = [is_decided(frame) for frame in frames_of(unbroken, play)]
    assert kinds_in(unbroken.record) == sorted(play.kinds)
    first = decided.index(True)
    moments = [first, first - 1, *(rng.randrange(len(decided)) for _ in range(count - 2))]
    for trial, moment in enumerate(moments):
        path, killed = tmp_path / f"{trial}.kluster", tmp_path / "killed.kluster"
        seat = Seat(play.start(), saved=True, save_as=path)
        frames = frames_of(seat, play)
        for _ in range(moment + 1):
            next(frames)
        shutil.copyfile(path, killed)
        seat.engine.close_table()
        for record in (read_recording(path), opened(killed)):
            assert record.unfinished is None
            if decided[moment]:
                played, *waits = record.turns
                assert [played] == list(unbroken.record.turns)
                # Once the turn has ended, the time that has run on the next player's timer is kept too.
                is_timer_running = "turn_seconds" in play.game and bool(seat.record.turns)
                assert is_timer_running or not waits
                assert all(not wait.commands and wait.end.tally == played.end.tally for wait in waits)
            elif not kinds_in(record):
                assert record.end.tally == unbroken.record.setup.start.tally


@trials(2, 30)
def test_a_real_kill_of_the_engine_once_a_frame_has_shown_the_fault_does_not_undo_it(count, tmp_path):
    rng = random.Random(0)
    for trial in range(count):
        play, path = rng.choice([SNAP, HOVER]), tmp_path / f"{trial}.kluster"
        engine = engine_process()
        engine.send(OpenTable(1, play.start(), saved=True, save_as=path))
        for action in play.actions[0]:
            engine.send(Act(0, 1, action))
        frames_left = rng.randrange(1, 8) if trial else 1
        while frames_left:
            sleep(FRAME_S)
            engine.send(NextFrame())
            frame = engine.receive(600)
            if frame.faults or frame.tally.faults[0]:
                frames_left -= 1
        engine._process.kill()
        engine.close(60)
        assert engine._process.exitcode == -9
        entry = next(game.path for game in past_games())
        assert [opened(file).end.tally.faults for file in (path, entry)] == [(1, 0), (1, 0)]


def test_every_way_of_opening_a_killed_game_finds_the_same_turn(path, run):
    seat = decided_seat(SNAP, path)
    killed = shutil.copyfile(path, path.with_stem("killed"))
    seat.engine.close_table()
    assert read_recording(killed).turns == []
    expected = Game.load(path).report()
    assert expected["faults"] == [1, 0]
    assert Game.load(killed).report() == expected
    assert json.loads(run("simulate killed.kluster --json")[1]) == json.loads(json.dumps(expected))
    assert Seat(read_recording(killed)).frame.tally.faults == (1, 0)


@pytest.mark.parametrize("named_is_lost", [False, True])
def test_a_new_engine_plays_out_what_the_lost_one_had_shown(path, named_is_lost):
    seat = decided_seat(HOVER, path)
    if named_is_lost:
        path.unlink()
    again = Seat(seat.record, saved=True, save_as=path, recovering=True)
    assert (again.frame.tally.faults, kinds_in(again.record)) == ((1, 0), ["kluster"])
    assert [game.turns for game in past_games()] == [1]


@pytest.mark.parametrize("killed", [False, True])
def test_stones_that_the_cord_has_pushed_stay_pushed_and_the_mover_keeps_the_turn(path, killed):
    seat = Seat(laid(game=HANDS, stones=[stone(120, 0)]).record, saved=True, save_as=path)
    seat.act(PinchCord((0.143, 0.0)), PullCord((0.08, 0.0)), seconds=1)
    shown = seat.frame.layout.stones[0].position
    if not killed:
        seat.engine.close_table()
    end = opened(path).end
    assert shown[0] < 0.1
    assert dist(end.layout.stones[0].position, shown) < MM
    assert (end.tally.to_play, end.tally.faults) == (0, (0, 0))


def test_a_stone_over_the_line_is_out_after_a_kill_while_the_held_cord_made_it_only_a_warning(path):
    seat = Seat(laid(game=HANDS, stones=[stone(160, 0)]).record, saved=True, save_as=path)
    seat.act(PinchCord((-0.143, 0.0)), seconds=0.5)
    assert (seat.frame.phase, seat.frame.over_line) == (Phase.PLAYING, (0,))
    assert kinds_in(opened(path)) == ["out"]


def test_a_kill_sets_the_timer_back_by_a_second_at_most_and_a_timeout_stands(path):
    seat = Seat(laid(game=HANDS | {"turn_seconds": 5}).record, saved=True, save_as=path)
    seat.act(Hold(10, NORTH, (0.0, 0.0)), seconds=3.9)
    assert Seat(read_recording(path)).frame.seconds_left == pytest.approx(seat.frame.seconds_left, abs=1)
    while not seat.frame.faults and seat.frame.phase is Phase.PLAYING:
        seat.wait(FRAME_S)
    assert kinds_in(opened(path)) == ["timeout"]


def test_carrying_a_stone_about_writes_nothing_and_letting_go_writes_little(path):
    seat = Seat(CLEAN.start(), saved=True, save_as=path)
    size = path.stat().st_size
    for x_mm in range(60, 90, 5):
        seat.act(Hold(10, SOUTH, (x_mm * MM, 0.0)), seconds=0.2)
    assert (path.stat().st_size, list(past_games())) == (size, [])
    next(filter(is_decided, frames_of(seat, CLEAN)))
    assert 0 < path.stat().st_size - size < 10_000


def test_agreeing_that_the_last_call_stands_does_not_drop_the_turn_that_is_going_on(path):
    seat = Seat(CLEAN.start(), saved=True, save_as=path)
    list(frames_of(seat, CLEAN))
    seat.act(PinchCord((-0.143, 0.0)), PullCord((-0.1, 0.0)), seconds=0.6)
    before = read_recording(path).unfinished
    seat.engine.send(ApplyRuling(1, "stands"))
    after = read_recording(path)
    assert before is not None
    assert (after.turns[0].ruling, after.unfinished) == ("stands", before)


def test_hours_of_thought_before_a_kill_are_skipped_and_change_nothing(path):
    record = read_recording(decided_seat(SNAP, path).frame.named_path)
    delay = 10**9  # beats
    commands = tuple((beat + delay, command) for beat, command in record.unfinished.commands)
    late = replace(record, unfinished=UnfinishedTurn(commands, record.unfinished.beat + delay))
    assert played_out(late).end.tally == played_out(record).end.tally


def test_an_unfinished_turn_that_runs_backwards_is_refused(path):
    RecordingWriter().save(replace(SNAP.start(), unfinished=UnfinishedTurn((), -1)), path)
    with pytest.raises(BadInputError, match="the unfinished turn makes no sense"):
        read_recording(path)
