"""Where a following camera looks."""

from collections.abc import Sequence

import numpy as np
from scipy.ndimage import gaussian_filter1d

from kluster3d.model.errors import BadInputError
from kluster3d.model.geometry import Floats
from kluster3d.record.chain_reaction import biggest_chain_reaction
from kluster3d.record.game_record import GameRecord
from kluster3d.studio.camera.keyframes import StoneGroup
from kluster3d.studio.film.edit import Edit, FilmTake

_STEP_S = 0.05
_STEADYING_S = 0.25  # of the film


class Follower:
    def __init__(self, record: GameRecord, cut: Edit) -> None:
        self._record = record
        self._cut = cut
        self._paths: dict[tuple[StoneGroup, FilmTake], tuple[Floats, Floats]] = {}

    def __call__(self, group: StoneGroup, film_s: float) -> Floats:
        take = self._cut.take_at(film_s)
        if (group, take) not in self._paths:
            stones = (
                biggest_chain_reaction(self._record, "follow").kluster.stones if group == "kluster" else group
            )
            self._paths[group, take] = self._path(stones, take)
        times, middles = self._paths[group, take]
        return np.array([np.interp(film_s, times, axis) for axis in middles.T])

    def _path(self, stones: Sequence[int], take: FilmTake) -> tuple[Floats, Floats]:
        """While none of them is on the table, it waits where they were, or will be."""
        times = np.arange(
            take.start_s, max(take.start_s, min(self._cut.seconds, take.film_times[-1])) + _STEP_S, _STEP_S
        )
        tables = [
            self._record.snapshot_at(s).stones for s in np.interp(times, take.film_times, take.record_times)
        ]
        places = [[poses[stone].position for stone in stones if stone in poses] for poses in tables]
        if not any(places):
            raise BadInputError(
                f"follow: stone {stones[0]} is never on the table from {take.start_s:g} s of the film"
            )
        seen = [index for index, found in enumerate(places) if found]
        middles = np.array([np.mean(places[index], axis=0) for index in seen]).clip((-5, -5, 0))
        filled = np.column_stack([np.interp(times, times[seen], axis) for axis in middles.T])
        return times, gaussian_filter1d(filled, _STEADYING_S / _STEP_S, axis=0, mode="nearest")
