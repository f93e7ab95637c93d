"""How a kluster forms: where its stones are, and how fast they go, until it has come to rest."""

from dataclasses import dataclass

import numpy as np
from scipy.ndimage import gaussian_filter1d

from kluster3d.model.errors import BadInputError
from kluster3d.model.events import Event
from kluster3d.model.geometry import MM, Floats
from kluster3d.model.table import BEAT_S
from kluster3d.model.track import FRAME, GONE, STONE, WHERE
from kluster3d.record.chain_reaction import biggest_kluster
from kluster3d.record.game_record import GameRecord

_STEP_S = 0.004
_MOST_STEPS = 1500
_FORMED_WITHIN = 1.5 * MM


@dataclass(frozen=True, eq=False)
class Action:
    """Times are the record's."""

    record: GameRecord
    turn: int
    kluster: Event
    formed_s: float  # every stone is about where it will stay
    last_s: float  # before they are collected

    @staticmethod
    def of(record: GameRecord, asked_by: str) -> "Action":
        if not (found := biggest_kluster(record)):
            raise BadInputError(f"{asked_by}: there is no kluster in this game")
        index, kluster = found
        track = record.tracks[index]
        gone = (track.samples[:, WHERE] == GONE) & np.isin(track.samples[:, STONE], kluster.stones)
        left = track.times[track.samples[gone, FRAME].astype(int)]
        last_s = float(left[left >= kluster.time_s].min(initial=record.turns[index].end.time_s)) - BEAT_S
        last_s = max(last_s, kluster.time_s)
        times = _steps(kluster.time_s, last_s)
        places = _places(record, kluster.stones, times)
        away = np.nan_to_num(np.linalg.norm(places - places[-1], axis=2)).max(axis=1) > _FORMED_WITHIN
        return Action(
            record, index, kluster, min(last_s, float(times[away].max(initial=times[0])) + 0.03), last_s
        )

    def places(self, times: Floats) -> Floats:
        """By time and stone. NaN for one that is not on the table, nor held."""
        return _places(self.record, self.kluster.stones, times)

    def pacing(self, start_s: float) -> tuple[Floats, Floats]:
        """Shares of a film from then until it has formed, and the record's time at each.

        The faster the stones go, the slower the film.
        """
        times = _steps(start_s, self.formed_s)
        speeds = (
            np.nan_to_num(np.linalg.norm(np.diff(self.places(times), axis=0), axis=2))
            / np.diff(times)[:, None]
        )
        weights = 0.06 + gaussian_filter1d(speeds.sum(axis=1) ** 0.6, 6, mode="nearest")
        return np.append(0, weights.cumsum()) / weights.sum(), times


def _steps(start_s: float, end_s: float) -> Floats:
    end_s = max(end_s, start_s + 1e-6)
    return np.linspace(start_s, end_s, min(_MOST_STEPS, 2 + int((end_s - start_s) / _STEP_S)))


def _places(record: GameRecord, stones: tuple[int, ...], times: Floats) -> Floats:
    tables = (record.snapshot_at(time_s).stones for time_s in times.tolist())
    return np.array(
        [[poses[s].position if s in poses else (np.nan,) * 3 for s in stones] for poses in tables]
    )
