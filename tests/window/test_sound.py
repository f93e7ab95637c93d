from time import monotonic, sleep

import numpy as np
import pytest
from listening import LEAST_SHARE_ON_A_LAPTOP, captured, share_on_a_laptop
from tables import hover, place, played, stone
from xdriver import INSTALLED, Driver

from kluster3d.files.recordings import RecordingWriter
from kluster3d.record.timeline import Timeline
from kluster3d.sound.voices import RATE


def onsets(ears):
    """Where the sound first rises out of a quarter of a second of near silence."""
    loud = np.flatnonzero(np.abs(ears).max(axis=0) > 0.01)
    return loud[np.diff(loud, prepend=-RATE) > RATE // 4]


def pitch_and_side(ears):
    power = np.abs(np.fft.rfft(ears.sum(axis=0))) ** 2
    pitch = power @ np.fft.rfftfreq(ears.shape[1], 1 / RATE) / power.sum()
    return pitch, np.square(ears).sum(axis=1).argmax()


def replayed(launch, recording, capture):
    """Gives what the window played, where the tap and the clack begin, and the seconds between them."""
    capture.touch()
    command = INSTALLED, "replay", recording, "--size", "320x240"
    driver = Driver(*launch(*command, SDL_AUDIODRIVER="disk", SDL_DISKAUDIOFILE=str(capture)))
    counts, times_s = [], []  # the disk driver keeps no exact pace, so its samples are timed here

    def both_heard():
        for _ in range(50):
            counts.append(capture.stat().st_size // 8)
            times_s.append(monotonic())
            sleep(0.01)
        starts = onsets(captured(capture))
        return len(starts) >= 2 and counts[-1] > starts[1] + RATE // 4

    driver.until(both_heard)
    ears = captured(capture)
    driver.kill()
    tap, clack, *_ = onsets(ears)
    tap_s, clack_s = np.interp((tap, clack), counts, times_s)
    return ears, tap, clack, clack_s - tap_s


def test_the_clack_sounds_at_the_moment_of_contact_and_on_its_side(launch, tmp_path):
    idling = hover((-100, 90, 60), (-100, 0, 60), speed_mm_s=30)  # while the first frames are slow
    game = played(game={}, stones=[stone(110, 0)], moves=[idling, place(-110, 0), place(110, 0)])
    RecordingWriter().save(game.record, tmp_path / "game.kluster")
    timeline = Timeline(game.record)
    landing_s, contact_s = game.turns[0].knocks[0].time_s, game.turns[1].evidence.touches[0].time_s
    on_time = pytest.approx(timeline.clock_time(contact_s) - timeline.clock_time(landing_s), abs=0.1)
    # A busy machine can hold up one frame. A sound that is cued at the wrong moment is so in every replay.
    for attempt in range(3):
        ears, tap, clack, wait_s = replayed(launch, tmp_path / "game.kluster", tmp_path / f"{attempt}.raw")
        if wait_s == on_time:
            break
    assert wait_s == on_time
    tap_ears, clack_ears = (ears[:, start : start + RATE // 8] for start in (tap, clack))
    (tap_pitch, tap_side), (clack_pitch, clack_side) = pitch_and_side(tap_ears), pitch_and_side(clack_ears)
    assert tap_pitch < 1500 < 2500 < clack_pitch
    assert (tap_side, clack_side) == (0, 1)
    assert min(share_on_a_laptop(tap_ears), share_on_a_laptop(clack_ears)) > LEAST_SHARE_ON_A_LAPTOP
