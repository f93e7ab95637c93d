"""The sampled motion of one turn. Playing it back needs no physics, so it looks the same for good."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from kluster3d.model.geometry import Floats, Pose, between, quat, vec3
from kluster3d.model.snapshot import Snapshot

GONE, LYING, IN_HAND = range(3)
# The columns of a stone's sample; position and orientation follow.
FRAME, STONE, WHERE, POSE = range(4)
SAMPLE_WIDTH = POSE + 7
_LONGEST_SAMPLE_S = 0.011  # frames further apart have rest between them


@dataclass(frozen=True, eq=False)
class Track:
    """The first frame has everything; later ones only what moved."""

    times: Floats
    samples: Floats  # one row for a stone in a frame, in time order
    cord_frames: Floats
    cords: Floats

    def at(self, time_s: float) -> Snapshot:
        stones = {}
        held = None
        for stone, (times, rows) in self._by_stone.items():
            before, after, share = _bracket(times, time_s)
            if time_s < times[0] or rows[before, WHERE] == GONE:
                continue
            stones[stone] = _pose(rows[before])
            if share and rows[after, WHERE] != GONE:
                stones[stone] = between(stones[stone], _pose(rows[after]), share)
            if rows[before, WHERE] == IN_HAND:
                held = stone
        before, after, share = _bracket(self.times[self.cord_frames.astype(int)], time_s)
        return Snapshot(time_s, stones, held, self.cords[before] * (1 - share) + self.cords[after] * share)

    def motion_until(self, time_s: float) -> tuple[float, bool]:
        """For how long things had moved by then, and whether they were at rest."""
        gaps = np.diff(self.times)
        moving = gaps <= _LONGEST_SAMPLE_S
        begun = np.clip(time_s - self.times[:-1], 0, gaps)
        current = _bracket(self.times, time_s)[0]
        return float(begun @ moving), current >= len(gaps) or not moving[current]

    @cached_property
    def _by_stone(self) -> dict[int, tuple[Floats, Floats]]:
        ids = self.samples[:, STONE].astype(int)
        groups = {stone: self.samples[ids == stone] for stone in np.unique(ids).tolist()}
        return {stone: (self.times[rows[:, FRAME].astype(int)], rows) for stone, rows in groups.items()}


def _bracket(times: Floats, time_s: float) -> tuple[int, int, float]:
    before = max(0, int(np.searchsorted(times, time_s, side="right")) - 1)
    after = min(before + 1, len(times) - 1)
    span = times[after] - times[before]
    return before, after, float(np.clip((time_s - times[before]) / span, 0, 1)) if span else 0.0


def _pose(row: Floats) -> Pose:
    return Pose(vec3(row[POSE : POSE + 3]), quat(row[POSE + 3 :]))
