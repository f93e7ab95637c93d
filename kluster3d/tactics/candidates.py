"""The moves that are worth trying, the most promising first."""

from collections.abc import Iterator
from itertools import zip_longest

import numpy as np

from kluster3d.formats.scene import Drag, Place
from kluster3d.model.geometry import MM, vec2
from kluster3d.model.stance import Attitude, Stance
from kluster3d.stones.stances import slanted_facet
from kluster3d.tactics.danger import DangerSurvey
from kluster3d.tactics.position import FLAT, Position, placing

_APART = 16 * MM  # nearer spots are the same idea twice
_REACH = 26 * MM  # over about this, a stone spoils the ground around it
_LIKELY_BELOW = -2.0  # of the map's risk
_RUN_UP = 22 * MM
_SLIDING_HEIGHT_MM = 10.0
_PULL = 28 * MM


def tactical(position: Position) -> list[Place]:
    """Spots that look harmless, and spoil most ground for the next player."""
    rng = position.rng("expert")
    stone = position.hand[-1]
    slanted = slanted_facet(position.situation.stones[stone].shape)
    stances: tuple[Stance, ...] = ("slant" if slanted else "end", "edge", "edge")
    tilted = [Attitude(stance, "north", rng.between(-180, 180)) for stance in stances]
    from scipy.ndimage import gaussian_filter  # slow to import

    ranked = []
    for attitude in (*tilted, *FLAT):
        danger = position.danger(stone, attitude)
        spoilt = gaussian_filter(danger.clean_chances, _REACH / danger.pitch, mode="constant")
        merit = np.where(danger.risk < _LIKELY_BELOW, 1 + spoilt, 0)
        ranked.append([placing(stone, attitude, at) for at, _ in danger.peaks(merit, 3, 2 * _APART)])
    return [move for moves in zip_longest(*ranked) for move in moves if move]


def desperate(position: Position, count: int) -> list[Place]:
    """The least bad spots for the weakest stone: from above, and slid in so that like poles give way."""
    stone = position.hand[0]
    options = [
        (risk, placing(stone, face, at))
        for face in FLAT
        for at, risk in position.danger(stone, face).likeliest_spots(count, _APART)
    ]
    moves = [move for _, move in sorted(options, key=lambda option: option[0])[:count]]
    return [
        *moves,
        *(slid_in(position, move) for move in moves[: count // 3] if position.situation.layout.stones),
    ]


def drags(position: Position, count: int) -> Iterator[Drag]:
    """Outwards, where the cord is furthest from any stone and has table to go to."""
    cord = np.reshape(position.situation.layout.cord, (-1, 2))
    lying = position.lying
    gaps = np.linalg.norm(cord[:, None] - lying, axis=2).min(axis=1, initial=1)
    gaps[abs(cord).max(axis=1) > position.situation.table.half_size - _PULL] = 0
    for _ in range(count if len(cord) else 0):
        pinch = cord[gaps.argmax()]
        outwards = pinch - cord.mean(axis=0)
        end = pinch + outwards * _PULL / np.linalg.norm(outwards)
        yield Drag(path_mm=(vec2(pinch, 1 / MM), vec2(end, 1 / MM)))
        gaps[np.linalg.norm(cord - pinch, axis=1) < 4 * _APART] = 0


def ground(danger: DangerSurvey) -> float:
    """The area that is left to play on, each part weighted by its chance."""
    return float(danger.clean_chances.sum()) * danger.pitch**2


def best_ground(position: Position) -> float:
    """For a weak stone, with its better face up."""
    return max(ground(position.danger(position.hand[0], face)) for face in FLAT)


def slid_in(position: Position, move: Place) -> Place:
    at = np.array(move.at_mm) * MM
    away = at - position.lying
    way = (away / (np.linalg.norm(away, axis=1, keepdims=True) + MM) ** 5).sum(axis=0)
    start = at + way * _RUN_UP / (np.linalg.norm(way) + 1e-9)
    return move.with_values(path_mm=[(*vec2(start, 1 / MM), _SLIDING_HEIGHT_MM)])
