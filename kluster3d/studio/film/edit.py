"""Which of a record's time a film shows, and how fast."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from scipy.interpolate import CubicHermiteSpline, PchipInterpolator

from kluster3d.formats.shot import LONGEST_FILM_S, RampKey
from kluster3d.model.errors import BadInputError
from kluster3d.model.geometry import Floats
from kluster3d.record.chain_reaction import ChainReaction
from kluster3d.record.game_record import GameRecord
from kluster3d.record.timeline import Timeline

_FROZEN_S = 6.0
_KLUSTER_S = 5.0
_HOLD_SHARE = 0.14
_BEFORE_TOUCH_S = 0.09
_AFTER_FORMING_S = 0.3
_RAMP_STEP_S = 1 / 240


@dataclass(frozen=True, eq=False)
class FilmTake:
    """A stretch of film in which the game runs on without a jump."""

    start_s: float
    film_times: Floats
    record_times: Floats
    clock_times: Floats | None = None  # on the record's timeline, whose pauses the record's own time lacks

    def film_times_of(self, times: Floats) -> Floats:
        """Infinitely early or late, for those that it does not show."""
        return np.asarray(np.interp(times, self.record_times, self.film_times, -np.inf, np.inf))


@dataclass(frozen=True, eq=False)
class Edit:
    seconds: float
    takes: Sequence[FilmTake]

    @property
    def frozen(self) -> bool:
        (first, *others) = self.takes
        clock = first.record_times if first.clock_times is None else first.clock_times
        return not others and bool(clock[0] == clock[-1])

    def take_at(self, film_s: float) -> FilmTake:
        return next((take for take in self.takes[::-1] if take.start_s <= film_s), self.takes[0])

    def record_time(self, film_s: float) -> float:
        take = self.take_at(film_s)
        return float(np.interp(film_s, take.film_times, take.record_times))

    def clock_time(self, film_s: float, timeline: Timeline) -> float:
        take = self.take_at(film_s)
        if take.clock_times is None:
            return timeline.clock_time(self.record_time(film_s))
        return float(np.interp(film_s, take.film_times, take.clock_times))


def frozen_cut(time_s: float, seconds: float | None) -> Edit:
    return Edit(seconds or _FROZEN_S, [FilmTake(0, np.zeros(1), np.array([time_s]))])


def has_action(record: GameRecord) -> bool:
    return any(turn.commands or turn.knocks or turn.events for turn in record.turns)


def playing_cut(record: GameRecord, from_s: float, speed: float, seconds: float | None) -> Edit:
    """As a replay runs, with the thinking left out."""
    timeline = Timeline(record)
    start_s = timeline.clock_time(from_s)
    length_s = (timeline.length_s - start_s) / speed
    if seconds is None and length_s > LONGEST_FILM_S:
        raise BadInputError(
            f"the film would last {length_s:.0f} s, and the limit is {LONGEST_FILM_S}; give --seconds"
        )
    take = FilmTake(0, (timeline.clock - start_s) / speed, timeline.times, timeline.clock)
    return Edit(seconds or max(1.0, length_s), [take])


def kluster_cut(chain: ChainReaction, speed: float | None, seconds: float | None) -> Edit:
    """From just before its first touch until it lies still, and never until it is collected."""
    start_s = max(chain.record.turns[chain.turn].start.time_s, chain.kluster.time_s - _BEFORE_TOUCH_S)
    end_s = min(chain.last_s, chain.formed_s + _AFTER_FORMING_S)
    if speed:
        lasting_s = (end_s - start_s) / speed
        take = FilmTake(0, np.array([0, lasting_s]), np.array([start_s, end_s]))
        return Edit(seconds or min(lasting_s, LONGEST_FILM_S), [take])
    shares, times = chain.pacing(start_s, chain.formed_s)
    seconds = seconds or _KLUSTER_S
    return Edit(
        seconds, [FilmTake(0, np.append(shares * (1 - _HOLD_SHARE), 1) * seconds, np.append(times, end_s))]
    )


def ramped_cut(record: GameRecord, keys: Sequence[RampKey], from_s: float, seconds: float | None) -> Edit:
    timeline = Timeline(record)
    takes = []
    seconds = seconds or keys[-1].time_s or _FROZEN_S
    if keys[0].time_s > 0:  # until then it runs as it does there
        keys = [RampKey(speed=1 if keys[0].speed is None else keys[0].speed), *keys]
    starts = [0, *(index for index, key in enumerate(keys) if key.cut and index), len(keys)]
    for first, after in pairwise(starts):
        start_s = keys[first].time_s
        end_s = keys[after].time_s if after < len(keys) else seconds
        film_times = np.append(np.arange(start_s, end_s, _RAMP_STEP_S), max(start_s, end_s))
        clock = _clock_times(keys[first:after], timeline, from_s, film_times)
        takes.append(FilmTake(start_s, film_times, np.interp(clock, timeline.clock, timeline.times), clock))
    return Edit(seconds, takes)


def _clock_times(keys: Sequence[RampKey], timeline: Timeline, from_s: float, film_times: Floats) -> Floats:
    """Between two speeds it changes evenly. After the last key it keeps that one's speed, or stands."""
    clocks = [timeline.clock_time(from_s if keys[0].at_s is None else keys[0].at_s)]
    for earlier, key in pairwise(keys):
        if key.at_s is None:
            speed = np.mean([k.speed for k in (earlier, key) if k.speed is not None])
            clocks.append(clocks[-1] + float(speed) * (key.time_s - earlier.time_s))
        else:
            clocks.append(timeline.clock_time(key.at_s))
        if clocks[-1] < clocks[-2]:
            raise BadInputError(f"[[ramp]] runs backwards at time_s = {key.time_s:g}; add cut = true there")
    times = [key.time_s for key in keys]
    beyond = np.maximum(film_times - times[-1], 0) * (keys[-1].speed or 0)
    if len(keys) == 1:
        return np.asarray(clocks[0] + beyond)
    smooth = PchipInterpolator(times, clocks).derivative()(times)
    slopes = [slope if key.speed is None else key.speed for key, slope in zip(keys, smooth, strict=True)]
    curve = CubicHermiteSpline(times, clocks, slopes)(film_times.clip(max=times[-1]))
    return np.asarray(np.maximum.accumulate(curve) + beyond)
