"""A track is the sampled motion of one turn. Playing it back needs no physics, so it never changes."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from kluster3d.model.geometry import Floats, Pose, between, quat, vec3
from kluster3d.model.snapshot import Snapshot

# These are the columns of a stone's sample.
FRAME = 0  # an index into the track's times
STONE = 1  # the stone's id
WHERE = 2  # GONE, LYING or IN_HAND
POSE = 3  # the first of three columns of position and four of orientation
SAMPLE_WIDTH = POSE + 7

# These are the values in the column WHERE.
GONE = 0
LYING = 1
IN_HAND = 2

_LONGEST_SAMPLE_S = 0.011  # frames further apart have rest between them


@dataclass(frozen=True, eq=False)
class Track:
    """A track's first frame holds everything on the table, and each later frame only what has moved."""

    times: Floats
    samples: Floats  # one row for a stone in a frame, in time order
    cord_frames: Floats
    cords: Floats

    def at(self, time_s: float) -> Snapshot:
        """Return the table at a time, interpolated between the frames on either side."""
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
        """Return for how long things had moved by a time, and whether they were then at rest."""
        gaps = np.diff(self.times)
        moving = gaps <= _LONGEST_SAMPLE_S
        begun = np.clip(time_s - self.times[:-1], 0, gaps)
        current = _bracket(self.times, time_s)[0]
        is_at_rest = current >= len(gaps) or not moving[current]
        return float(begun[moving].sum()), is_at_rest

    @cached_property
    def _by_stone(self) -> dict[int, tuple[Floats, Floats]]:
        """Return the times and the samples of each stone, by its id."""
        ids = self.samples[:, STONE].astype(int)
        groups = {stone: self.samples[ids == stone] for stone in np.unique(ids).tolist()}
        return {stone: (self.times[rows[:, FRAME].astype(int)], rows) for stone, rows in groups.items()}


def _bracket(times: Floats, time_s: float) -> tuple[int, int, float]:
    """Return the indices of the times before and after a time, and its share of the way between them."""
    before = max(0, int(np.searchsorted(times, time_s, side="right")) - 1)
    after = min(before + 1, len(times) - 1)
    span = times[after] - times[before]
    share = float(np.clip((time_s - times[before]) / span, 0, 1)) if span else 0.0
    return before, after, share


def _pose(row: Floats) -> Pose:
    return Pose(vec3(row[POSE : POSE + 3]), quat(row[POSE + 3 :]))
