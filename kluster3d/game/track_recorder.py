"""Samples the world's motion into a track."""

import numpy as np

from kluster3d.model.geometry import Floats
from kluster3d.model.track import FRAME, GONE, IN_HAND, LYING, POSE, SAMPLE_WIDTH, STONE, WHERE, Track
from kluster3d.physics.stone_array import ABSENT, HELD, StoneArray
from kluster3d.physics.world import World
from kluster3d.runtime.compiled import compiled
from kluster3d.stones.shape import in_single_precision

_BEATS_A_SAMPLE = 5  # while nothing is lively; otherwise every step is kept


class TrackRecorder:
    def __init__(self, world: World) -> None:
        self._world = world
        self._times: list[float] = []
        self._latest = np.zeros((len(world.states.records), SAMPLE_WIDTH))
        self._samples = np.zeros((256 + len(self._latest), SAMPLE_WIDTH))
        self._count = 0
        self._cord_frames = [0]
        self._cords = [world.cord.points.copy()]
        self._cord_was_awake = False
        self.sample(world.time_s)

    def after_beat(self) -> None:
        world = self._world
        if world.lively or world.beat % _BEATS_A_SAMPLE == 0:
            self.sample(world.time_s)

    def sample(self, time_s: float) -> None:
        cord = self._world.cord
        if self._count + len(self._latest) > len(self._samples):
            self._samples = np.concatenate([self._samples, self._samples])
        frame = len(self._times)
        self._count = _add_changes(
            self._world.states.records, self._latest, self._samples, self._count, frame
        )
        self._times.append(time_s)
        cord_due = time_s - self._times[self._cord_frames[-1]] > 0.009
        if (cord.awake and cord_due) or cord.awake != self._cord_was_awake:
            self._cord_frames.append(frame)
            self._cords.append(cord.points.copy())
        self._cord_was_awake = cord.awake

    def finish(self) -> Track:
        self.sample(self._world.time_s)
        samples = in_single_precision(self._samples[: self._count])
        cords = in_single_precision(np.array(self._cords))
        return Track(np.array(self._times), samples, np.array(self._cord_frames, float), cords)

    def after_fine_step(self, time_s: float) -> None:
        if self._world.lively:
            self.sample(time_s)


@compiled
def _add_changes(stones: StoneArray, latest: Floats, samples: Floats, count: int, frame: int) -> int:
    for i in range(len(stones)):
        stone = stones[i]
        row = samples[count]
        row[FRAME] = frame
        row[STONE] = i
        row[WHERE] = GONE if stone["status"] == ABSENT else IN_HAND if stone["status"] == HELD else LYING
        for k in range(7):
            row[POSE + k] = stone["position"][k] if k < 3 else stone["orientation"][k - 3]
        changed = False
        for k in range(WHERE, SAMPLE_WIDTH):
            changed |= row[k] != latest[i, k]
            latest[i, k] = row[k]
        count += changed
    return count
