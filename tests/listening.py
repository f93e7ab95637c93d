"""Reads what SDL's disk driver has captured, and measures it."""

from itertools import count

import numpy as np
from scipy import signal

from kluster3d.app.audio.speaker import default_speaker
from kluster3d.app.input.sdl import sdl2
from kluster3d.sound.voices import RATE

# A laptop's speaker, taken as a fourth-order high-pass filter at 300 Hz.
LAPTOP = signal.butter(4, 300, "highpass", fs=RATE, output="sos")
LEAST_SHARE_ON_A_LAPTOP = 0.4
FRAMES_AN_ANSWER = 5


def close_speaker():
    """Makes the next sound open a device afresh, with the driver that the environment then names."""
    default_speaker.cache_clear()
    sdl2.SDL_QuitSubSystem(sdl2.SDL_INIT_AUDIO)


def captured(path):
    """Gives a row of samples for each ear. The file may still be growing, and end in mid-sample."""
    data = path.read_bytes()
    return np.frombuffer(data, np.float32, count=len(data) // 8 * 2).reshape(-1, 2).T.astype(float)


def on_a_laptop(ears):
    return signal.sosfilt(LAPTOP, ears)


def share_on_a_laptop(ears):
    return np.square(on_a_laptop(ears)).sum() / np.square(ears).sum()


def levels_db(ears, span_s):
    """Gives the level of each span in turn, against full scale."""
    span, power = round(span_s * RATE), np.square(ears).mean(axis=0)
    spans = power[: len(power) // span * span].reshape(-1, span)
    return 10 * np.log10(spans.mean(axis=1) + 1e-20)


def outrun_engine(desk, monkeypatch):
    """From now on the window has drawn several frames by the time that the engine's answer comes."""
    poll, frames = desk.shell.engine.poll, count()

    def poll_seldom():
        if next(frames) % FRAMES_AN_ANSWER == 0:
            poll()

    monkeypatch.setattr(desk.shell.engine, "poll", poll_seldom)
