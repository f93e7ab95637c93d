"""A kluster as a story: which stone began it, in what order the others came, and the pace of its replay."""

from dataclasses import dataclass

import numpy as np

from kluster3d.model.events import Event
from kluster3d.model.geometry import MM, Floats, Vec2, vec2
from kluster3d.model.table import BEAT_S
from kluster3d.model.track import FRAME, GONE, LYING, POSE, STONE, WHERE, Track
from kluster3d.record.game_record import GameRecord

_LOOK_BACK_S = 1.0
_STIRRED = 1 * MM
_LEAD_S = 0.05
_LONGEST_LEAD_S = 0.35
_TAIL_S = 0.15  # of the record, around the touches
_LEAST_REPLAY_S = 1.0
_REPLAY_S_A_STONE = 0.45
_LONGEST_REPLAY_S = 7.0
_AROUND_TOUCH_S = 0.045
_TOUCH_WEIGHT = 7.0


@dataclass(frozen=True)
class ChainReaction:
    """Of every kluster in one turn. Times are the record's."""

    turn: int
    joined_s: dict[int, float]  # each stone's first touch, in order
    began: int  # the stone that moved first by itself
    stirred_s: float  # when it did
    came_from: dict[int, Vec2]
    start_s: float
    end_s: float  # before the stones are collected

    @property
    def replay_s(self) -> float:
        """In proportion to its size, and never quicker than it was."""
        by_size = min(_LONGEST_REPLAY_S, _LEAST_REPLAY_S + _REPLAY_S_A_STONE * len(self.joined_s))
        return max(by_size, self.end_s - self.start_s)

    def pacing(self) -> tuple[Floats, Floats]:
        """Times of the replay, and the record's at each. It is slowest at each touch."""
        times = np.linspace(self.start_s, self.end_s, 400)
        from_touch = abs(times[1:, None] - list(self.joined_s.values())).min(axis=1)
        weights = 1 + _TOUCH_WEIGHT * np.exp(-((from_touch / _AROUND_TOUCH_S) ** 2))
        return np.append(0, weights.cumsum()) * self.replay_s / weights.sum(), times


def chain_reaction_in(record: GameRecord, index: int) -> ChainReaction:
    """That turn must have a kluster."""
    turn = record.turns[index]
    track = record.tracks[index]
    joined_s: dict[int, float] = {}
    stuck = {stone for kluster in turn.klusters for stone in kluster.stones}
    for touch in sorted(turn.evidence.touches, key=lambda touch: touch.time_s):
        for stone in sorted(stuck.intersection(touch.stones)):
            joined_s.setdefault(stone, touch.time_s)
    first_s = turn.klusters[0].time_s
    last_s = max(joined_s.values(), default=turn.klusters[-1].time_s)
    joined_s = joined_s or dict.fromkeys(sorted(stuck), first_s)
    stirred_s = {stone: _stirred_at(track, stone, first_s - _LOOK_BACK_S) for stone in joined_s}
    began = min(stirred_s, key=stirred_s.__getitem__)
    began_s = min(first_s, stirred_s[began])
    start_s = max(turn.start.time_s, first_s - _LONGEST_LEAD_S, began_s - _LEAD_S)
    collected = track.times[track.samples[track.samples[:, WHERE] == GONE, FRAME].astype(int)]
    end_s = min(last_s + _TAIL_S, float(collected[collected >= last_s].min(initial=turn.end.time_s)) - BEAT_S)
    before = track.at(start_s).stones
    came_from = {stone: vec2(before[stone].position) for stone in joined_s if stone in before}
    return ChainReaction(index, joined_s, began, began_s, came_from, start_s, max(end_s, start_s + BEAT_S))


def biggest_kluster(record: GameRecord) -> tuple[int, Event] | None:
    """The one of most stones, and of those the loudest; and its turn."""

    def merit(found: tuple[int, Event]) -> tuple[int, float]:
        knocks = record.turns[found[0]].knocks
        return len(found[1].stones), sum(
            knock.impulse for knock in knocks if knock.against in found[1].stones
        )

    klusters = [(k, event) for k, turn in enumerate(record.turns) for event in turn.klusters]
    return max(klusters, key=merit, default=None)


def _stirred_at(track: Track, stone: int, since_s: float) -> float:
    """When it first moved along the table with no hand on it."""
    rows = track.samples[(track.samples[:, STONE] == stone) & (track.samples[:, WHERE] == LYING)]
    times = track.times[rows[:, FRAME].astype(int)]
    first = max(0, int(np.searchsorted(times, since_s)) - 1)
    spots = rows[first:, POSE : POSE + 2]
    return float(times[first:][np.linalg.norm(spots - spots[:1], axis=1) > _STIRRED].min(initial=np.inf))
