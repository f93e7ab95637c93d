"""Mixes cues into the samples that two ears are about to hear."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from kluster3d.model.geometry import Floats, Vec3
from kluster3d.sound.cues import Cue
from kluster3d.sound.voices import RATE, Blow, Rubbing, pitched, samples

Samples = NDArray[np.float32]
Precision = TypeVar("Precision", np.float32, np.float64)

AHEAD = round(0.4 * RATE)  # samples; a frame must take longer than this to leave a gap

_STEREO_WIDTH = 0.6  # at 1, a sound at the picture's edge would be in one ear only
_CEILING = 0.9  # of full scale
_GLIDE_S = 0.025  # a loop's level follows its cue this slowly, so that it starts and stops with no click
_INAUDIBLE_GAIN = 1e-4

_STEPS = np.arange(AHEAD, dtype=np.float32)
_GLIDE_LEFT = np.exp(-_STEPS / np.float32(_GLIDE_S * RATE))


def ear_gains(gain: float, across: float) -> Floats:
    """Gives a column of two gains, for a sound that lies from 0 to 1 of the way across the picture."""
    off_centre = min(1.0, max(0.0, across)) - 0.5
    angle = np.pi / 2 * (0.5 + _STEREO_WIDTH * off_centre)
    return np.array([[gain * np.cos(angle)], [gain * np.sin(angle)]])


def limited(sound: NDArray[Precision]) -> NDArray[Precision]:
    """Rounds off the peaks, so that no number of sounds at once can clip."""
    return np.asarray(_CEILING * np.tanh(sound))


@dataclass
class _Loop:
    """A rubbing that is sounding."""

    voice: Rubbing
    pitch: float = 1.0
    place: float = 0.0  # in the voice's samples
    gains: Floats = field(default_factory=lambda: np.zeros((2, 1)))
    wanted_gains: Floats = field(default_factory=lambda: np.zeros((2, 1)))

    @property
    def has_faded(self) -> bool:
        return bool(max(self.gains.max(), self.wanted_gains.max()) < _INAUDIBLE_GAIN)

    def advance(self, count: int) -> None:
        self.place = (self.place + count * self.pitch) % len(samples(self.voice))
        glide_left = np.exp(-count / (_GLIDE_S * RATE))
        self.gains = self.wanted_gains + glide_left * (self.gains - self.wanted_gains)

    def ahead(self) -> Samples:
        values, slopes = _twice_round(self.voice)
        places = np.float32(self.place) + np.float32(self.pitch) * _STEPS
        whole = np.floor(places)
        indices = whole.astype(np.intp)
        sound = values.take(indices) + (places - whole) * slopes.take(indices)
        surplus = (self.gains - self.wanted_gains).astype(np.float32)
        return np.asarray(sound * (self.wanted_gains.astype(np.float32) + surplus * _GLIDE_LEFT))


class Mixer:
    """It tells what will be heard if no other cue comes. Its time passes only as that is played."""

    def __init__(self) -> None:
        self._ringing = np.zeros((2, 0), np.float32)  # what is left of all blows
        self._loops: dict[Rubbing, _Loop] = {}

    @property
    def is_silent(self) -> bool:
        return not self._loops and not self._ringing.size

    def advance(self, count: int) -> None:
        """Moves past samples that have been played."""
        self._ringing = self._ringing[:, count:]
        for loop in self._loops.values():
            loop.advance(count)
        self._loops = {voice: loop for voice, loop in self._loops.items() if not loop.has_faded}

    def take(self, cues: Sequence[Cue], across: Callable[[Vec3], float]) -> None:
        """Strikes the blows, and fades out each rubbing that is not among the cues."""
        for loop in self._loops.values():
            loop.wanted_gains = np.zeros((2, 1))
        for cue in cues:
            gains = ear_gains(cue.gain, across(cue.position))
            if isinstance(cue.voice, Blow):
                self._ring(gains * pitched(cue.voice, cue.pitch), round(cue.delay_s * RATE))
            else:
                loop = self._loops.setdefault(cue.voice, _Loop(cue.voice))
                loop.pitch = cue.pitch
                loop.wanted_gains = gains

    def ahead(self) -> Samples:
        """Gives the coming samples, with a row for each ear. In silence there are none."""
        ringing = self._ringing[:, :AHEAD]
        mix = np.zeros((2, AHEAD if self._loops else ringing.shape[1]), np.float32)
        mix[:, : ringing.shape[1]] = ringing
        for loop in self._loops.values():
            mix += loop.ahead()
        return limited(mix)

    def _ring(self, blow: Floats, start: int) -> None:
        end = start + blow.shape[1]
        if end > self._ringing.shape[1]:
            self._ringing = np.pad(self._ringing, ((0, 0), (0, end - self._ringing.shape[1])))
        self._ringing[:, start:end] += blow


@cache
def _twice_round(voice: Rubbing) -> tuple[Samples, Samples]:
    """Gives a loop's samples twice, so that reading ahead need not wrap, and each one's step to the next."""
    values = np.tile(samples(voice), 2).astype(np.float32)
    return values, np.roll(values, -1) - values
