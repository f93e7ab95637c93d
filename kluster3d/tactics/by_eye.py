"""What anybody can see of a table, with no feel for its field."""

from collections.abc import Iterator

import numpy as np

from kluster3d.formats.scene import Place
from kluster3d.model.geometry import MM, Floats, Vec2, vec2
from kluster3d.model.loop import Loop
from kluster3d.model.random_stream import RandomStream
from kluster3d.model.stance import Attitude
from kluster3d.rules.deal import face_up
from kluster3d.tactics.position import Position, placing

_CLEAR_OF_CORD = 16 * MM
_APART = 25 * MM
_GRID = 2.5 * MM
_STONE_FITS = 14 * MM
_WIDE_OPEN = 0.1  # m; a wider gap looks no better
_NO_CORD = ((-0.15, -0.15), (0.15, -0.15), (0.15, 0.15), (-0.15, 0.15))


def wide_gaps(
    position: Position, rng: RandomStream, glances: int, misjudging: float, clearance: float = _CLEAR_OF_CORD
) -> Iterator[Vec2]:
    """Of so many spots, those that look best, in order and well apart. There is always a first."""
    cord = np.array(position.situation.layout.cord or _NO_CORD)
    draws = np.array([rng.between(0, 1) for _ in range(3 * glances)]).reshape(-1, 3)
    spots = cord.min(axis=0) + draws[:, :2] * np.ptp(cord, axis=0)
    seeming = gaps_around(position, spots) * (1 + misjudging * (2 * draws[:, 2] - 1))
    # Being well inside comes first; in a loop too narrow for that, being as far inside as can be.
    inside = np.minimum(
        Loop(cord).clearances(spots), position.situation.table.half_size - abs(spots).max(axis=1)
    )
    merits = 100 * np.minimum(inside, clearance) + seeming
    while len(spots):
        yield vec2(best := spots[merits.argmax()])
        elsewhere = (np.linalg.norm(spots - best, axis=1) > _APART) & (inside >= clearance)
        spots = spots[elsewhere]
        merits = merits[elsewhere]
        inside = inside[elsewhere]


def widest_gap(position: Position) -> Vec2:
    """The spot furthest from any stone, far enough inside the cord for a stone to lie there."""
    spots = spots_in_loop(position, _STONE_FITS)
    return vec2(spots[gaps_around(position, spots, most=1.0).argmax()])


def spots_in_loop(position: Position, clearance: float, pitch: float = _GRID) -> Floats:
    """Return a grid of the spots that are so far inside the cord, or else the one furthest inside."""
    cord = np.array(position.situation.layout.cord or _NO_CORD)
    low = cord.min(axis=0)
    high = cord.max(axis=0)
    spots = np.mgrid[low[0] : high[0] : pitch, low[1] : high[1] : pitch].reshape(2, -1).T
    loop = Loop(cord)
    is_inside = loop.holds_by(spots, clearance)
    return np.asarray(spots[is_inside] if is_inside.any() else spots[[loop.clearances(spots).argmax()]])


def gaps_around(position: Position, spots: Floats, most: float = _WIDE_OPEN) -> Floats:
    """From each to the nearest stone's centre."""
    return np.asarray(np.linalg.norm(spots[:, None] - position.lying, axis=2).min(axis=1, initial=most))


def gap_around(position: Position, spot: Vec2) -> float:
    return float(gaps_around(position, np.array([spot]))[0])


def as_it_came(position: Position, rng: RandomStream, at: Vec2) -> Place:
    """Any stone, flat, with the face up that it had in the hand."""
    stone = position.hand[rng.index(len(position.hand))]
    face = face_up(position.record.setup.scene.set.seed, len(position.record.turns), stone)
    return placing(stone, Attitude("flat", face, rng.between(-180, 180)), at)
