"""A timeline is a record's time as a replay runs through it, with the thinking cut out."""

import numpy as np

from kluster3d.record.game_record import GameRecord

_LONGEST_REST_S = 0.25  # a longer time in which nothing moves is cut to this
_AFTER_TURN_S = 0.3  # the pause after a clean turn
_AFTER_FAULT_S = 2.0  # the pause after a fault


class Timeline:
    """A timeline converts between the record's own times and the times on the replay's clock."""

    def __init__(self, record: GameRecord, first_turn: int = 0) -> None:
        start_s = record.turns[first_turn].start.time_s if record.turns else 0.0
        times = [np.array([start_s])]
        steps = [np.zeros(1)]
        self.turn_starts: list[float] = []
        elapsed_s = 0.0
        for turn, track in zip(record.turns[first_turn:], record.tracks[first_turn:], strict=True):
            self.turn_starts.append(elapsed_s)
            pause_s = _AFTER_FAULT_S if turn.faults else _AFTER_TURN_S
            times.append(np.append(track.times[1:], turn.end.time_s))
            steps.append(np.append(np.minimum(np.diff(track.times), _LONGEST_REST_S), pause_s))
            elapsed_s += float(steps[-1].sum())
        self.times = np.concatenate(times)
        self.clock = np.concatenate(steps).cumsum()
        self.length_s = float(self.clock[-1])

    def record_time(self, clock_s: float) -> float:
        return float(np.interp(clock_s, self.clock, self.times))

    def clock_time(self, time_s: float) -> float:
        return float(np.interp(time_s, self.times, self.clock))
