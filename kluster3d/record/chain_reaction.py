"""Tells a kluster as a story: which stone began it, in what order the others came, and at what pace.

The window's replay and the studio's films both take it from here.
"""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from kluster3d.model.errors import BadInputError
from kluster3d.model.events import Event
from kluster3d.model.geometry import MM, Floats, Vec2, vec2
from kluster3d.model.history import Turn
from kluster3d.model.table import BEAT_S
from kluster3d.model.track import FRAME, GONE, LYING, POSE, STONE, WHERE, Track
from kluster3d.record.game_record import GameRecord

_LOOK_BACK_S = 1.0  # before the first touch, for the stone that began it
_STIRRED = 1 * MM
_LEAD_S = 0.05  # of the record, before the first stone stirs
_LONGEST_LEAD_S = 0.35  # of the record, before the first touch
_TAIL_S = 0.15  # of the record, after the last touch
_LEAST_REPLAY_S = 1.0
_REPLAY_S_A_STONE = 0.45
_LONGEST_REPLAY_S = 7.0
_AROUND_TOUCH_S = 0.045  # how long the slowing lasts, on each side of a touch
_TOUCH_WEIGHT = 7.0  # how much longer a moment lasts at a touch
_PACING_STEPS = 400
_FORMED_WITHIN = 1.5 * MM  # of where each stone will stay
_AFTER_FORMING_S = 0.03
_FORMING_STEP_S = 0.004
_MOST_FORMING_STEPS = 1500


@dataclass(frozen=True, eq=False)
class ChainReaction:
    """Holds the story of all the klusters in one turn. Times are the record's."""

    record: GameRecord
    turn: int
    kluster: Event  # the biggest of them
    joined_s: dict[int, float]  # each stone's first touch, in order
    began: int  # the stone that moved first by itself
    stirred_s: float  # when it did
    came_from: dict[int, Vec2]
    start_s: float  # of the replay
    end_s: float  # of the replay
    last_s: float  # at which the biggest still lies on the table

    @property
    def replay_s(self) -> float:
        """Give the replay's length, which grows with the stones, and is never less than in life."""
        by_size = min(_LONGEST_REPLAY_S, _LEAST_REPLAY_S + _REPLAY_S_A_STONE * len(self.joined_s))
        return max(by_size, self.end_s - self.start_s)

    @cached_property
    def formed_s(self) -> float:
        """Give the time from which every stone of the biggest kluster is about where it will stay."""
        first_s = self.kluster.time_s
        steps = min(_MOST_FORMING_STEPS, 2 + int((self.last_s - first_s) / _FORMING_STEP_S))
        times = np.linspace(first_s, self.last_s, steps)
        places = self.places(times)
        away = np.nan_to_num(np.linalg.norm(places - places[-1], axis=2)).max(axis=1) > _FORMED_WITHIN
        return min(self.last_s, float(times[away].max(initial=first_s)) + _AFTER_FORMING_S)

    def places(self, times: Floats) -> Floats:
        """Return where the biggest kluster's stones are, by time and stone. One that is away has NaN."""
        places = np.full((len(times), len(self.kluster.stones), 3), np.nan)
        for row, time_s in enumerate(times.tolist()):
            poses = self.record.snapshot_at(time_s).stones
            for column, stone in enumerate(self.kluster.stones):
                if stone in poses:
                    places[row, column] = poses[stone].position
        return places

    def pacing(self, start_s: float, end_s: float) -> tuple[Floats, Floats]:
        """Return shares of a showing of that span, and the record's time at each.

        The showing is slowest at each touch.
        """
        times = np.linspace(start_s, end_s, _PACING_STEPS)
        from_touch = abs(times[1:, None] - list(self.joined_s.values())).min(axis=1)
        weights = 1 + _TOUCH_WEIGHT * np.exp(-((from_touch / _AROUND_TOUCH_S) ** 2))
        return np.append(0, weights.cumsum()) / weights.sum(), times


def chain_reaction_in(record: GameRecord, index: int) -> ChainReaction:
    """Return the story of a turn, which must have a kluster."""
    turn = record.turns[index]
    track = record.tracks[index]
    joined_s: dict[int, float] = {}
    stuck = {stone for kluster in turn.klusters for stone in kluster.stones}
    for touch in sorted(turn.evidence.touches, key=lambda touch: touch.time_s):
        for stone in sorted(stuck.intersection(touch.stones)):
            joined_s.setdefault(stone, touch.time_s)
    first_s = turn.klusters[0].time_s
    last_touch_s = max(joined_s.values(), default=turn.klusters[-1].time_s)
    joined_s = joined_s or dict.fromkeys(sorted(stuck), first_s)
    stirred_s = {stone: _stirred_at(track, stone, first_s - _LOOK_BACK_S) for stone in joined_s}
    began = min(stirred_s, key=stirred_s.__getitem__)
    began_s = min(first_s, stirred_s[began])
    start_s = max(turn.start.time_s, first_s - _LONGEST_LEAD_S, began_s - _LEAD_S)
    end_s = min(last_touch_s + _TAIL_S, _before_collection(record, index, stuck, last_touch_s))
    before = track.at(start_s).stones
    kluster = max(turn.klusters, key=lambda event: _merit(turn, event))
    return ChainReaction(
        record,
        index,
        kluster,
        joined_s,
        began,
        stirred_s=began_s,
        came_from={stone: vec2(before[stone].position) for stone in joined_s if stone in before},
        start_s=start_s,
        end_s=max(end_s, start_s + BEAT_S),
        last_s=max(kluster.time_s, _before_collection(record, index, kluster.stones, kluster.time_s)),
    )


def biggest_kluster(record: GameRecord) -> tuple[int, Event] | None:
    """Return the turn and the event of the kluster of most stones, and of those the loudest."""
    klusters = [(index, event) for index, turn in enumerate(record.turns) for event in turn.klusters]
    return max(klusters, key=lambda found: _merit(record.turns[found[0]], found[1]), default=None)


def biggest_chain_reaction(record: GameRecord, asked_by: str) -> ChainReaction:
    """Return the story of the biggest kluster's turn. With none, raise an error that names `asked_by`."""
    found = biggest_kluster(record)
    if not found:
        raise BadInputError(f"{asked_by}: there is no kluster in this game")
    return chain_reaction_in(record, found[0])


def _merit(turn: Turn, kluster: Event) -> tuple[int, float]:
    loudness = sum(knock.impulse for knock in turn.knocks if knock.against in kluster.stones)
    return len(kluster.stones), loudness


def _before_collection(record: GameRecord, index: int, stones: Collection[int], since_s: float) -> float:
    """Return the last time in that turn, from `since_s` on, before any of those stones is taken away."""
    track = record.tracks[index]
    gone = (track.samples[:, WHERE] == GONE) & np.isin(track.samples[:, STONE], list(stones))
    times = track.times[track.samples[gone, FRAME].astype(int)]
    return float(times[times >= since_s].min(initial=record.turns[index].end.time_s)) - BEAT_S


def _stirred_at(track: Track, stone: int, since_s: float) -> float:
    """Return when the stone first moved along the table with no hand on it."""
    rows = track.samples[(track.samples[:, STONE] == stone) & (track.samples[:, WHERE] == LYING)]
    times = track.times[rows[:, FRAME].astype(int)]
    first = max(0, int(np.searchsorted(times, since_s)) - 1)
    spots = rows[first:, POSE : POSE + 2]
    return float(times[first:][np.linalg.norm(spots - spots[:1], axis=1) > _STIRRED].min(initial=np.inf))
