import numpy as np
import pytest

from kluster3d.model.geometry import Pose
from kluster3d.model.snapshot import Snapshot
from kluster3d.model.table import Knock
from kluster3d.sound.cues import RubbingFollower, blows, rubbings
from kluster3d.sound.voices import CLACK, CORD_TAP, SLIDES, TAPS


def test_a_knock_sounds_like_what_was_hit():
    knocks = [Knock(0, 0, against, 0.001, (0, 0, 0)) for against in ("table", "cord", 1)]
    assert [cue.voice for cue in blows(knocks, "felt")] == [TAPS["felt"], CORD_TAP, CLACK]


def test_of_many_knocks_the_hardest_two_sound_and_the_harder_is_louder():
    knocks = [Knock(0, 0, 1, impulse, (impulse, 0, 0)) for impulse in (0.001, 0.5, 0.0001, 0.002)]
    first, second = blows(knocks, "oak")
    assert (first.position[0], second.position[0]) == (0.5, 0.002)
    assert 0 < second.gain < first.gain == 1


@pytest.mark.parametrize(
    ("moved", "height", "held", "voices"),
    [
        (0.01, 0.004, None, [SLIDES["oak"]]),
        (0, 0.004, None, []),
        (0.01, 0.03, None, []),
        (0.01, 0.004, 0, []),
    ],
)
def test_only_a_loose_stone_that_moves_on_the_table_rubs(moved, height, held, voices):
    before, after = (
        Snapshot(time_s, {0: Pose((x, 0, height), (0, 0, 0, 1))}, held, np.zeros((0, 2)))
        for time_s, x in ((0, 0), (0.1, moved))
    )
    assert [cue.voice for cue in rubbings(before, after, "oak")] == voices


def stone_at(time_s, x):
    return Snapshot(time_s, {0: Pose((x, 0, 0.004), (0, 0, 0, 1))}, None, np.zeros((0, 2)))


@pytest.mark.parametrize("frames_a_moment", [1, 2, 7, 25])
def test_sliding_goes_on_while_a_moment_is_shown_again_and_ends_when_the_table_is_paused(frames_a_moment):
    frame_s, follower = 1 / 144, RubbingFollower(stone_at(0, 0), "oak")
    times_s = [frame // frames_a_moment * frames_a_moment * frame_s for frame in range(144)]
    heard = [follower.follow(stone_at(time_s, 0.1 * time_s), frame_s) for time_s in times_s]
    assert [cue.gain for (cue,) in heard[30:]] == pytest.approx([0.4**0.6] * 114)
    paused = stone_at(times_s[-1], 0.1 * times_s[-1])
    assert [follower.follow(paused, frame_s) for _ in range(40)][-1] == []


def test_sliding_goes_on_between_the_reports_of_a_slow_mouse():
    frame_s, follower = 1 / 144, RubbingFollower(stone_at(0, 0), "oak")
    heard = [follower.follow(stone_at(frame * frame_s, frame // 3 * 0.002), frame_s) for frame in range(144)]
    assert all(heard[5:])


def test_of_a_collapses_hundreds_of_knocks_a_frame_sounds_only_the_hardest_and_soon():
    knocks = [Knock(index / 2000, 0, 1, 1e-6 * (1 + index * 37 % 500), (0, 0, 0)) for index in range(500)]
    cues = blows(knocks, "oak")
    assert len(cues) == 24
    assert cues[0].gain == blows([max(knocks, key=lambda knock: knock.impulse)], "oak")[0].gain
    assert max(cue.delay_s for cue in cues) <= 0.1
