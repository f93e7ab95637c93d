"""What the game really hands to the audio device, captured by SDL's disk driver."""

from math import cos, sin
from time import sleep

import numpy as np
import pytest
from desk import FRAME_S, Desk
from listening import (
    LEAST_SHARE_ON_A_LAPTOP,
    captured,
    close_speaker,
    levels_db,
    on_a_laptop,
    outrun_engine,
    share_on_a_laptop,
)
from tables import stone

from kluster3d.app.audio.speaker import default_speaker
from kluster3d.app.input.sdl import sdl2
from kluster3d.app.input.state import Moved
from kluster3d.rules.deal import face_up
from kluster3d.sound import voices
from kluster3d.sound.voices import RATE

TWO = {"hands": [[10, 11, 14], [12, 13]]}
FAST_FRAME_S = 1 / 144
ROOM_DB = -50  # the living room's tone stays below this


class HeardDesk(Desk):
    """While it listens, each frame waits for the device to play as much, so the device is the clock."""

    def __init__(self, capture):
        self._capture, self._due = capture, None
        super().__init__()

    def frame(self, seconds=FRAME_S):
        changed = super().frame(seconds)
        if self._due is not None:
            self._due = max(self._due, self._played - RATE // 50) + seconds * RATE
            while self._played < self._due:
                sleep(0.001)
        return changed

    def hear(self, act):
        """Gives what is played during `act`, and each voice that was cued with the sample where it began."""
        audio, cued = self.shell._audio, {}
        play = audio.play

        def note_and_play(cues):
            for cue in cues:
                cued.setdefault(cue.voice, self._played)
            play(cues)

        audio.play = note_and_play
        assert default_speaker().is_playing
        self._due = self._played
        self.wait(0.3)  # for earlier sounds to end
        cued.clear()
        start = self._played
        act()
        self._due, audio.play = None, play
        del cued[voices.ROOM_TONES["living-room"]]
        return captured(self._capture)[:, start:], {voice: at - start for voice, at in cued.items()}

    @property
    def _played(self):
        return self._capture.stat().st_size // 8


@pytest.fixture
def desk(tmp_path, monkeypatch):
    close_speaker()
    monkeypatch.setenv("SDL_AUDIODRIVER", "disk")
    monkeypatch.setenv("SDL_DISKAUDIOFILE", str(tmp_path / "sound.raw"))
    desk = HeardDesk(tmp_path / "sound.raw")
    desk.shell.change_settings(kluster_replay=False)
    yield desk
    close_speaker()


def assert_carries_on_a_laptop(ears):
    assert share_on_a_laptop(ears) > LEAST_SHARE_ON_A_LAPTOP
    assert levels_db(on_a_laptop(ears), 0.02).max() > ROOM_DB + 12
    assert np.abs(ears).max() < 0.91


def test_the_room_is_faint_but_within_a_laptops_range_and_mute_silences_it(desk):
    desk.sit_down(game=TWO)
    ears, cued = desk.hear(lambda: desk.wait(0.3))
    assert not cued
    assert share_on_a_laptop(ears) > LEAST_SHARE_ON_A_LAPTOP
    assert -60 < levels_db(on_a_laptop(ears), 0.1).max() < ROOM_DB
    desk.shell.change_settings(mute=True)
    assert not desk.hear(lambda: desk.wait(0.3))[0].any()


@pytest.mark.parametrize("surface", voices.TAPS)
def test_a_stone_that_is_set_down_carries_on_a_laptop(desk, surface):
    desk.sit_down(game=TWO, table={"surface": surface})

    def set_down():
        desk.click_at(desk.pixel(0, 0))
        desk.wait(0.8)

    ears, cued = desk.hear(set_down)
    assert voices.TAPS[surface] in cued
    assert_carries_on_a_laptop(ears)


def test_the_heartbeat_and_the_chime_carry_on_a_laptop(desk):
    desk.sit_down(game={"hands": [[10], [12, 13]]})
    ears, cued = desk.hear(lambda: desk.wait(1))
    assert list(cued) == [voices.HEARTBEAT]
    assert_carries_on_a_laptop(ears)
    ears, cued = desk.hear(lambda: desk.put(0, 0))
    assert_carries_on_a_laptop(ears[:, cued[voices.CHIME] :])


def test_a_kluster_carries_on_a_laptop(desk):
    desk.sit_down(game=TWO, stones=[stone(0, 0)])
    ears, cued = desk.hear(lambda: desk.put(14, 0))
    assert {voices.CLACK, voices.COLLAPSE} <= set(cued)
    assert_carries_on_a_laptop(ears)


def test_the_drone_carries_on_a_laptop_and_is_steady_when_the_window_outruns_the_engine(desk, monkeypatch):
    desk.sit_down(game=TWO, stones=[stone(0, 0, pole=face_up(0, 0, 10))])
    desk.hold((-110, 0), (-80, 0), (-60, 0), (-52, 0), (-46, 0), seconds=0.4)
    outrun_engine(desk, monkeypatch)
    ears, cued = desk.hear(lambda: [desk.frame(FAST_FRAME_S) for _ in range(144)])
    assert voices.TENSION in cued
    assert_carries_on_a_laptop(ears)
    assert levels_db(ears, 0.01).min() > ROOM_DB + 5


def test_a_dragged_cord_does_not_stutter_on_a_fast_card_and_falls_silent_when_it_stops(desk, monkeypatch):
    game = desk.sit_down(game=TWO)
    x_mm, y_mm = 1000 * game.world.cord.points[0]
    desk.hold((x_mm, y_mm))
    outrun_engine(desk, monkeypatch)

    def drag():
        for frame in range(288):
            angle = frame / 40
            if frame % 2:  # a mouse reports less often than such a card draws
                pixel = desk.pixel(x_mm + 25 * (cos(angle) - 1), y_mm + 25 * sin(angle))
                desk.shell.input.waiting.append(Moved(pixel))
            desk.frame(FAST_FRAME_S)

    ears, cued = desk.hear(drag)
    assert voices.RUSTLE in cued
    assert_carries_on_a_laptop(ears)
    levels = levels_db(ears, 0.02)  # in shorter spans, the rustle's own flutter would look like gaps
    begun = np.flatnonzero(levels > ROOM_DB + 12)[0]
    assert len(levels) - begun > 75
    assert levels[begun:].min() > ROOM_DB + 5
    desk.let_go()
    assert levels_db(desk.hear(lambda: desk.wait(0.2))[0], 0.1).max() < ROOM_DB


def test_sound_begins_when_the_first_device_is_plugged_in(desk, monkeypatch, tmp_path):
    monkeypatch.setenv("SDL_DISKAUDIOFILE", str(tmp_path / "missing" / "sound.raw"))
    desk.sit_down(game=TWO)
    monkeypatch.setenv("SDL_DISKAUDIOFILE", str(tmp_path / "sound.raw"))
    desk.wait(0.2)
    assert not default_speaker().is_playing
    outputs = sdl2.SDL_GetNumAudioDevices(False)
    monkeypatch.setattr(sdl2, "SDL_GetNumAudioDevices", lambda is_capture: outputs + 1)
    desk.wait(0.1)
    assert desk.hear(lambda: desk.wait(0.1))[0].any()
