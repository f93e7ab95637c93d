"""Sounds that no contact makes: the room, the strain on the hand, and what a turn meant."""

from kluster3d.model.display import RoomName
from kluster3d.model.geometry import Vec3
from kluster3d.sound.cues import Cue
from kluster3d.sound.voices import CHIME, COLLAPSE, HEARTBEAT, ROOM_TONES, SHIVER, TENSION

_MIDDLE = (0.0, 0.0, 0.0)
_HEARD_FROM = 0.05  # stone weights
_HEARD_FULLY = 0.6  # stone weights
_LOUDEST_KLUSTER = 12  # stones
_PULSE_S = 0.85
_BEATS = ((0.0, 0.6), (0.26, 0.4))  # each one's seconds into the pulse, and its gain


def room_tone(room: RoomName) -> Cue:
    """Gives the room's own faint noise."""
    return Cue(ROOM_TONES[room], 1.0, _MIDDLE)


def strain_share(load: float) -> float:
    """Gives a load as a share from 0 to 1, for the ear and for a gamepad's motors."""
    return min(1.0, max(0.0, (load - _HEARD_FROM) / (_HEARD_FULLY - _HEARD_FROM)))


def tension(load: float, at: Vec3) -> list[Cue]:
    """Gives a drone that rises with the load on the held stone."""
    share = strain_share(load)
    if not share:
        return []
    return [Cue(TENSION, share**0.7, at, pitch=1 + 0.7 * share)]


def shiver(at: Vec3, share: float) -> Cue:
    """Gives the rattle of a stone that rocks under that share of strain."""
    return Cue(SHIVER, share, at, pitch=0.8 + 0.4 * share)


def collapse(stones: int) -> Cue:
    """Gives a boom, which is deeper and louder for a bigger kluster."""
    share = min(1.0, stones / _LOUDEST_KLUSTER)
    return Cue(COLLAPSE, 0.2 + 0.8 * share, _MIDDLE, pitch=1.5 - 0.8 * share)


def heartbeats(from_s: float, to_s: float) -> list[Cue]:
    """Gives the beats that fall between two times."""
    return [
        Cue(HEARTBEAT, gain, _MIDDLE)
        for late_s, gain in _BEATS
        if (from_s - late_s) // _PULSE_S != (to_s - late_s) // _PULSE_S
    ]


def victory() -> Cue:
    """Gives the chime for a game that is won or a drill that is solved."""
    return Cue(CHIME, 0.8, _MIDDLE)
