"""Every sound of the table, synthesised. The pitches are assumed, not measured on real stones.

A laptop's speaker gives almost nothing below 300 Hz. So each deep voice has overtones above that, from which
the ear infers the missing bass.
"""

from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

import numpy as np

from kluster3d.model.display import RoomName
from kluster3d.model.furnishings import Surface
from kluster3d.model.geometry import Floats

RATE = 48_000  # samples a second; most devices run at this, and so need no conversion

_RING_DECAYS = 7  # after so many decay times, a blow has fallen by 60 dB
_BLOW_LEVEL = 0.75
_BURST_LEVEL = 0.5
_BURST_OCTAVES = 1.0
_LOOP_SAMPLES = RATE
_FLUTTER_HZ = 35
_FLUTTER_DEPTH = 0.6


class Ring(NamedTuple):
    """One part of a blow, which dies away at its own pace."""

    hertz: float
    decay_s: float
    loudness: float


@dataclass(frozen=True)
class Blow:
    """A struck thing: a few ringing modes under a burst of noise."""

    modes: tuple[Ring, ...]
    burst: Ring


@dataclass(frozen=True)
class Rubbing:
    """Noise in a band, which flutters as the grain passes."""

    hertz: float
    octaves: float  # the band's width
    flutter: float
    loudness: float
    # These are the strengths of like bands at twice the pitch, three times, and so on.
    overtones: tuple[float, ...] = ()


Voice = Blow | Rubbing

CLACK = Blow(
    modes=(
        Ring(2350, 0.006, 0.22),
        Ring(4100, 0.009, 0.30),
        Ring(6300, 0.012, 0.26),
        Ring(9400, 0.008, 0.18),
    ),
    burst=Ring(5200, 0.0016, 0.5),
)
TAPS: dict[Surface, Blow] = {
    "oak": Blow(
        modes=(
            Ring(190, 0.030, 0.16),
            Ring(430, 0.020, 0.30),
            Ring(980, 0.010, 0.26),
            Ring(2100, 0.005, 0.12),
        ),
        burst=Ring(1900, 0.0022, 0.3),
    ),
    "felt": Blow(
        modes=(Ring(130, 0.022, 0.14), Ring(390, 0.016, 0.30), Ring(610, 0.010, 0.18)),
        burst=Ring(620, 0.0060, 0.10),
    ),
    "slate": Blow(
        modes=(Ring(720, 0.014, 0.18), Ring(1650, 0.012, 0.26), Ring(3300, 0.007, 0.22)),
        burst=Ring(3600, 0.0018, 0.4),
    ),
    "glass": Blow(
        modes=(
            Ring(1130, 0.060, 0.16),
            Ring(2870, 0.075, 0.26),
            Ring(4620, 0.050, 0.20),
            Ring(7400, 0.030, 0.10),
        ),
        burst=Ring(6000, 0.001, 0.3),
    ),
}
CORD_TAP = Blow(modes=(Ring(240, 0.008, 0.10), Ring(480, 0.008, 0.22)), burst=Ring(900, 0.0050, 0.18))
SLIDES: dict[Surface, Rubbing] = {
    "oak": Rubbing(1100, octaves=1.0, flutter=0.5, loudness=0.10),
    "felt": Rubbing(600, octaves=1.3, flutter=0.1, loudness=0.05),
    "slate": Rubbing(2300, octaves=1.0, flutter=0.7, loudness=0.10),
    "glass": Rubbing(4200, octaves=0.6, flutter=0.15, loudness=0.05),
}
RUSTLE = Rubbing(3000, octaves=1.3, flutter=0.6, loudness=0.05)
SHIVER = Rubbing(2600, octaves=0.5, flutter=1.6, loudness=0.02)  # a stone that rocks on its face
TENSION = Rubbing(
    95, octaves=0.06, flutter=0.25, loudness=0.11, overtones=(0.8, 0.8, 1.2, 1.0, 0.7, 0.45, 0.25)
)
HEARTBEAT = Blow(
    modes=(
        Ring(52, 0.060, 0.22),
        Ring(104, 0.040, 0.14),
        Ring(312, 0.036, 0.26),
        Ring(364, 0.032, 0.28),
        Ring(416, 0.026, 0.22),
        Ring(520, 0.018, 0.10),
    ),
    burst=Ring(340, 0.015, 0.10),
)
COLLAPSE = Blow(  # the biggest kluster plays it half an octave lower
    modes=(
        Ring(58, 0.095, 0.18),
        Ring(145, 0.070, 0.12),
        Ring(464, 0.085, 0.20),
        Ring(551, 0.075, 0.19),
        Ring(696, 0.060, 0.15),
        Ring(899, 0.045, 0.10),
    ),
    burst=Ring(600, 0.050, 0.26),
)
CHIME = Blow(
    modes=(Ring(784, 0.085, 0.30), Ring(1175, 0.080, 0.22), Ring(1568, 0.070, 0.16)),
    burst=Ring(3000, 0.001, 0.05),
)
_STUDIO_AIR = Rubbing(380, octaves=1.2, flutter=0.0, loudness=0.003)
ROOM_TONES: dict[RoomName, Rubbing] = {
    "living-room": Rubbing(300, octaves=1.6, flutter=0.05, loudness=0.004),
    "cafe": Rubbing(420, octaves=1.1, flutter=0.45, loudness=0.007),
    "studio": _STUDIO_AIR,
    "white-studio": _STUDIO_AIR,
}


@cache
def samples(voice: Voice) -> Floats:
    """Gives a voice's sound, which all callers share. A blow dies away; a rubbing loops without a seam."""
    sound = _looped(voice) if isinstance(voice, Rubbing) else _struck(voice)
    sound.flags.writeable = False
    return sound


def pitched(voice: Voice, pitch: float) -> Floats:
    """Gives a voice's sound, played `pitch` times as fast."""
    sound = samples(voice)
    return np.asarray(np.interp(np.arange(0, len(sound), pitch), np.arange(len(sound)), sound))


def _struck(blow: Blow) -> Floats:
    longest_decay_s = max(ring.decay_s for ring in (*blow.modes, blow.burst))
    time = np.arange(round(_RING_DECAYS * longest_decay_s * RATE)) / RATE

    def envelope(ring: Ring) -> Floats:
        return np.asarray(ring.loudness * np.exp(-time / ring.decay_s))

    ringing = sum(envelope(mode) * np.sin(2 * np.pi * mode.hertz * time) for mode in blow.modes)
    burst = envelope(blow.burst) * _noise(blow.burst.hertz, _BURST_OCTAVES, len(time))
    return np.asarray(_BLOW_LEVEL * (ringing + _BURST_LEVEL * burst))


def _looped(rubbing: Rubbing) -> Floats:
    bands = np.zeros(_LOOP_SAMPLES)
    for multiple, strength in enumerate((1.0, *rubbing.overtones), start=1):
        octaves = rubbing.octaves / multiple  # so that each band is as many hertz wide
        bands += strength * _noise(multiple * rubbing.hertz, octaves, _LOOP_SAMPLES)
    flutter = np.exp(rubbing.flutter * _FLUTTER_DEPTH * _noise(_FLUTTER_HZ, 1.0, _LOOP_SAMPLES))
    return np.asarray(rubbing.loudness * bands / bands.std() * flutter)


def _noise(hertz: float, octaves: float, count: int) -> Floats:
    """Gives noise of unit strength in a band. Its end joins its start."""
    frequencies = np.fft.rfftfreq(count, 1 / RATE) + 1e-3  # zero has no logarithm
    strengths = np.exp(-((np.log2(frequencies / hertz) / octaves) ** 2))
    phases = np.exp(2j * np.pi * np.random.default_rng(round(hertz)).random(len(frequencies)))
    noise = np.fft.irfft(strengths * phases, count)
    return np.asarray(noise / noise.std())
