"""A site is a spot where a stone could go, with the turn that fits it there and the map's view of it."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from kluster3d.formats.scene import Place
from kluster3d.model.geometry import MM, Floats, turned, vec2
from kluster3d.model.loop import Loop
from kluster3d.model.stance import Attitude
from kluster3d.model.table import CORD_RADIUS
from kluster3d.stones.stances import orientation_of
from kluster3d.tactics.by_eye import gaps_around, spots_in_loop
from kluster3d.tactics.danger import assess, clean_chance
from kluster3d.tactics.position import Position, placing

# These are from a stone's outline to the cord's centre line.
CLEAR_OF_CORD = CORD_RADIUS + 1.6 * MM
ON_THE_CORD = 0.2 * MM

_GRID = 5 * MM
_HOPELESS_WITHIN = 33 * MM  # of another stone
_OUTLINE_WAYS = np.exp(2j * np.pi * np.arange(12) / 12)
_FITS_WITHIN = 0.5 * MM


@dataclass(frozen=True, eq=False)
class Sites:
    stone: int
    attitude: Attitude
    spots: Floats
    yaws_deg: Floats
    risks: Floats  # as `DangerSurvey.risk`
    chances: Floats  # of a clean placement

    def where(self, is_kept: NDArray[np.bool_]) -> "Sites":
        kept = (values[is_kept] for values in (self.spots, self.yaws_deg, self.risks, self.chances))
        return Sites(self.stone, self.attitude, *kept)

    def at(self, move: Place) -> "Sites":
        """Return only the site of one of the placements that `best` gave."""
        return self.where(np.linalg.norm(self.spots / MM - move.at_mm, axis=1) < 0.01)

    def assessed_on(self, position: Position, attitude: Attitude) -> "Sites":
        """Return the same sites on another table, or for another attitude."""
        table = position.situation
        no_cord = replace(table, layout=replace(table.layout, cord=()))
        held = table.stones[self.stone]
        margins, scores, inside = assess(no_cord, held, orientation_of(held.shape, attitude), self.spots)
        return replace(
            self, attitude=attitude, risks=margins + scores, chances=clean_chance(margins, scores, inside)
        )

    def best(self, count: int, apart: float, least_chance: float = 0.0) -> Iterator[tuple[Place, float]]:
        """Yield the least risky placements that lie well apart, each with its chance of being clean."""
        return self.cheapest(self.risks, count, apart, least_chance)

    def cheapest(
        self, costs: Floats, count: int, apart: float, least_chance: float = 0.0
    ) -> Iterator[tuple[Place, float]]:
        """Yield placements as `best` does, but by a cost for each site. An infinite cost rules one out."""
        costs = np.where(self.chances > least_chance, costs, np.inf)
        for _ in range(count):
            if not np.isfinite(costs).any():
                return
            index = costs.argmin()
            attitude = replace(self.attitude, yaw_deg=round(float(self.yaws_deg[index]), 1))
            yield placing(self.stone, attitude, vec2(self.spots[index])), float(self.chances[index])
            costs[np.linalg.norm(self.spots - self.spots[index], axis=1) < apart] = np.inf


def open_sites(position: Position, stone: int, attitude: Attitude) -> Sites:
    """Return the sites where a stone keeps clear of the cord. A flat one may also lie along the rim."""
    radius = position.situation.stones[stone].shape.radius
    spots = spots_in_loop(position, radius + CLEAR_OF_CORD, _GRID)
    yaws_deg = np.full(len(spots), attitude.yaw_deg)
    if attitude.stance == "flat":
        rim, rim_yaws_deg = _along_the_rim(position, stone, attitude, CLEAR_OF_CORD)
        spots = np.vstack([spots, rim])
        yaws_deg = np.concatenate([yaws_deg, rim_yaws_deg])
    return _assessed(position, stone, attitude, spots, yaws_deg)


def leaning_sites(position: Position, stone: int, face: Attitude) -> Sites:
    """Return the sites where a flat stone's long side rests on the cord, which gains it a few millimetres."""
    return rim_sites(position, stone, face, ON_THE_CORD)


def rim_sites(position: Position, stone: int, face: Attitude, clearance: float) -> Sites:
    """Return the sites where a flat stone lies along the cord, so far from its centre line."""
    return _assessed(position, stone, face, *_along_the_rim(position, stone, face, clearance))


def _along_the_rim(position: Position, stone: int, face: Attitude, clearance: float) -> tuple[Floats, Floats]:
    """Return the spots and turns that lay a stone's length along the cord, with so much between them."""
    cord = np.reshape(position.situation.layout.cord, (-1, 2))
    if not len(cord):
        return cord, np.zeros(0)
    loop = Loop(cord)
    # The plane's points are complex numbers here, so that turning one is a product.
    joints = cord @ (1, 1j)
    links = np.roll(joints, -1) - joints
    points = np.concatenate([joints + share * links for share in (1 / 6, 1 / 2, 5 / 6)])
    along = np.tile(links / abs(links), 3)
    is_anticlockwise = (joints.conj() * links).imag.sum() > 0
    inwards = along * (1j if is_anticlockwise else -1j)

    shape = position.situation.stones[stone].shape
    corners = turned(shape.hull, orientation_of(shape, face))[:, :2] @ (1, 1j)
    outline = corners[(corners[:, None] * _OUTLINE_WAYS).real.argmax(axis=0)]
    centres = points + inwards * (abs(outline.imag).max() + clearance)
    is_hopeful = gaps_around(position, _pairs(centres)) > _HOPELESS_WITHIN * position.reach
    centres, along, inwards = centres[is_hopeful], along[is_hopeful], inwards[is_hopeful]

    def shortfalls() -> Floats:
        placed = centres[:, None] + along[:, None] * outline
        return np.asarray(clearance - loop.clearances(_pairs(placed)).reshape(placed.shape).min(axis=1))

    centres = centres + inwards * shortfalls()  # The cord curves, and a stone is no rectangle.
    fits = shortfalls() < _FITS_WITHIN
    return _pairs(centres[fits]), np.degrees(np.angle(along[fits]))


def _pairs(points: Floats) -> Floats:
    return np.column_stack([points.real.ravel(), points.imag.ravel()])


def _assessed(position: Position, stone: int, attitude: Attitude, spots: Floats, yaws_deg: Floats) -> Sites:
    """A flat stone's field hardly depends on its turn, so one turn stands for all."""
    is_hopeful = gaps_around(position, spots) > _HOPELESS_WITHIN * position.reach
    unassessed = Sites(stone, attitude, spots[is_hopeful], yaws_deg[is_hopeful], np.zeros(0), np.zeros(0))
    return unassessed.assessed_on(position, attitude)
