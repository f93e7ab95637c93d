import pytest

from kluster3d.engine.clock import BeatClock
from kluster3d.model.table import BEAT_S


def seconds_due_after(*times_s, speed=1.0):
    """Gives the time that is owed to a game which took no beat while the clock read these times."""
    readings = iter((0, 0, *times_s))
    clock = BeatClock(lambda: next(readings))
    clock.set_speed(speed)
    for _ in times_s:
        clock.tick()
    beats = 0
    while clock.beat_is_due:
        clock.count_beat()
        beats += 1
    return pytest.approx(beats * BEAT_S, abs=1.5 * BEAT_S)


def test_beats_fall_due_at_the_games_speed():
    assert seconds_due_after(0.04, 0.1) == 0.1
    assert seconds_due_after(0.04, 0.1, speed=0.25) == 0.025


def test_a_game_that_has_fallen_behind_never_rushes_to_make_up_more_than_a_moment():
    assert seconds_due_after(5) == 0.15
    assert seconds_due_after(0.1, 0.2, 0.3, 0.4) == 0.15
