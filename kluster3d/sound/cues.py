"""Which sounds the simulation's contacts and motion call for, and how loud."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from kluster3d.model.furnishings import Surface
from kluster3d.model.geometry import MM, Floats, Vec3, vec3
from kluster3d.model.snapshot import Snapshot
from kluster3d.model.table import Knock
from kluster3d.sound.voices import CLACK, CORD_TAP, RUSTLE, SLIDES, TAPS, Blow, Rubbing, Voice

_LOUDEST_IMPULSE = 0.004  # N·s: a stone stopped from 0.4 m/s
_AUDIBLE_SPEED = 0.003  # m/s
_LOUDEST_SPEED = 0.25  # m/s
_BLOW_GAIN_POWER = 0.35  # far below 1, so that a small speaker plays even the gentlest landing
_RUBBING_GAIN_POWER = 0.6
_HIGHEST_SLIDER = 14 * MM  # a stone with its centre above this is in the air
_AT_ONCE = 2  # blows of each voice in one moment
_MOMENT_S = 0.002
_MOST_BLOWS = 24  # in a frame; a collapse has hundreds, which would only be a roar and take long to mix
_LONGEST_DELAY_S = 0.1  # a frame that catches up on more time than this must not leave its sound behind
_GOLDEN_STEP = 0.618  # its multiples give each stone a pitch far from its neighbours'
_SPEED_SPAN_S = 0.03  # longer than the wait between two reports of a mouse
_STANDSTILL_S = 0.2  # a table whose time stands for this long is paused, and not merely late


@dataclass(frozen=True)
class Cue:
    """A voice to be heard. A blow sounds once, and a rubbing for as long as each frame cues it."""

    voice: Voice
    gain: float
    position: Vec3
    pitch: float = 1.0
    delay_s: float = 0.0  # of a blow, after the frame's first


def blows(knocks: Iterable[Knock], surface: Surface) -> list[Cue]:
    """Gives the hardest of one frame's knocks. They keep their rhythm, so that a rattle is heard as one."""
    hardest_first = sorted(knocks, key=lambda knock: -knock.impulse)
    start_s = min((knock.time_s for knock in hardest_first), default=0.0)
    heard: Counter[tuple[Voice, int]] = Counter()
    cues: list[Cue] = []
    for knock in hardest_first:
        voice = _voice_of(knock, surface)
        delay_s = min(knock.time_s - start_s, _LONGEST_DELAY_S)
        moment = (voice, int(delay_s / _MOMENT_S))
        heard[moment] += 1
        if heard[moment] <= _AT_ONCE and len(cues) < _MOST_BLOWS:
            gain = min(1.0, (knock.impulse / _LOUDEST_IMPULSE) ** _BLOW_GAIN_POWER)
            own_pitch = 0.9 + 0.2 * (knock.stone * _GOLDEN_STEP % 1)
            cues.append(Cue(voice, gain, knock.position, own_pitch, delay_s))
    return cues


def rubbings(before: Snapshot, after: Snapshot, surface: Surface) -> list[Cue]:
    """Gives the sound of the stones and of the cord that slid between two moments."""
    elapsed_s = after.time_s - before.time_s
    if elapsed_s <= 0:
        return []
    lying = [
        stone
        for stone, pose in after.stones.items()
        if stone in before.stones
        and stone not in (before.held, after.held)
        and pose.position[2] < _HIGHEST_SLIDER
    ]
    sliding = _fastest(SLIDES[surface], _spots(before, lying), _spots(after, lying), elapsed_s)
    return sliding + _fastest(RUSTLE, before.cord, after.cord, elapsed_s)


class RubbingFollower:
    """Keeps the sound of sliding steady from frame to frame.

    A fast window shows one moment several times, and has frames in which the mouse has not reported. Neither
    means that the sliding has stopped.
    """

    def __init__(self, start: Snapshot, surface: Surface) -> None:
        self._surface = surface
        self._measured = start
        self._waited_s = 0.0  # since that moment was first shown
        self._cues: list[Cue] = []

    def follow(self, shown: Snapshot, elapsed_s: float) -> list[Cue]:
        """Gives a frame's rubbings. `elapsed_s` is real time, however fast the table's runs."""
        self._waited_s += elapsed_s
        if shown.time_s == self._measured.time_s:
            return self._cues if self._waited_s < _STANDSTILL_S else []
        if self._waited_s >= _SPEED_SPAN_S:
            self._cues = rubbings(self._measured, shown, self._surface)
            self._measured = shown
            self._waited_s = 0.0
        return self._cues


def _voice_of(knock: Knock, surface: Surface) -> Blow:
    match knock.against:
        case "table":
            return TAPS[surface]
        case "cord":
            return CORD_TAP
        case _:
            return CLACK


def _spots(snapshot: Snapshot, stones: list[int]) -> Floats:
    return np.reshape([snapshot.stones[stone].position[:2] for stone in stones], (-1, 2))


def _fastest(voice: Rubbing, starts: Floats, ends: Floats, elapsed_s: float) -> list[Cue]:
    """Gives a cue for the fastest of some points, if it is fast enough to be heard."""
    speeds = np.linalg.norm(ends - starts, axis=1) / elapsed_s
    if speeds.max(initial=0) <= _AUDIBLE_SPEED:
        return []
    share = min(1.0, float(speeds.max()) / _LOUDEST_SPEED)
    position = vec3((*ends[speeds.argmax()], 0))
    return [Cue(voice, share**_RUBBING_GAIN_POWER, position, pitch=0.85 + 0.3 * share)]
