"""The cord as it would lie if its loop were straight, and how that is bent onto the chain.

All that is irregular is made once, here, so it belongs to the cord and goes wherever the cord is dragged.
Places on the table are complex numbers, so that one product turns them.
"""

from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from kluster3d.look.cord.knot import ARRIVING, KNOT_HALF_WIDTH, LEAVING
from kluster3d.look.cord.strand import Strand, distances_along, smoothed, wander
from kluster3d.look.solids import Skin, Solid
from kluster3d.model.geometry import MM, Floats, Ints
from kluster3d.model.table import CORD_RADIUS

Places = NDArray[np.complexfloating[Any, Any]]

_LINK = 14 * MM  # in all but long cords
_LINK_GRADE = 1.3  # a link's length is rounded to a power of this, or the least stretch would shift the braid
KNOT_AT = 0.36  # of the way round: on a loop as first laid, the far left, between two seats
_RIGID = 5 * MM  # to each side of the knot's middle
_INWARD = 0.3 * MM
_OUTWARD = 1.2 * MM
_LIFT = 0.7 * MM  # the most that it strays; stones lie inward
# Mitchell's cubic, which strays from a chain's links half as far as a curve through its joints does.
_CUBIC = np.array([[1, 16, 1, 0], [-9, 0, 9, 0], [15, -36, 27, -6], [-7, 21, -21, 7]]) / 18


@dataclass(frozen=True)
class CordLinks:
    """What does not change as a cord is dragged."""

    count: int
    link: float
    clockwise: bool

    @staticmethod
    def of(joints: Floats) -> "CordLinks":
        places = as_places(joints)
        links = np.diff(places)
        grade = round(float(np.log(abs(links).mean() / _LINK) / np.log(_LINK_GRADE)))
        area = (places[:-1].conj() * links).imag.sum() + (places[-1].conj() * places[0]).imag
        return CordLinks(len(joints), _LINK * _LINK_GRADE**grade, bool(area < 0))

    @property
    def length(self) -> float:
        return self.count * self.link

    def joints_at(self, steps: Ints) -> Ints:
        """Counting clockwise from the knot, so that outward is always to the left."""
        return np.asarray((round(KNOT_AT * self.count) + (steps if self.clockwise else -steps)) % self.count)


class Binding:
    """Points of the straight cord, each fixed to the chain at some distance from the knot."""

    def __init__(self, chain: CordLinks, points: Floats, anchors: Floats) -> None:
        stations, self._station = np.unique(anchors, return_inverse=True)
        link, share = np.divmod(stations / chain.link, 1)
        self._joints = chain.joints_at(link.astype(int)[:, None] + np.arange(-1, 3))
        powers = share[:, None] ** np.arange(4)
        self._weights = np.array([powers @ _CUBIC, powers[:, :3] * (1, 2, 3) @ _CUBIC[1:]], complex)
        self._offsets = as_places(points) - anchors
        self._points = points
        shares = np.column_stack([1 - share, share, 0 * share, 0 * share])
        self.skin = Skin((np.roll(self._joints, -1, 1) * (shares > 0))[self._station], shares[self._station])

    def points(self, joints: Floats) -> Floats:
        return self._bent(joints)[0]

    def solid(self, joints: Floats, straight: Solid) -> Solid:
        vertices, headings = self._bent(joints)
        normals = _with_places(straight.normals, as_places(straight.normals) * headings)
        return replace(straight, vertices=vertices, normals=normals, skin=self.skin)

    def _bent(self, joints: Floats) -> tuple[Floats, Places]:
        centres, ways = np.einsum("dsk,sk->ds", self._weights, as_places(joints)[self._joints])
        headings = np.exp(1j * np.angle(ways))[self._station]
        points = _with_places(self._points, centres[self._station] + self._offsets * headings)
        if joints.shape[1] == 3:
            points[:, 2] += (self._weights[0].real * joints[self._joints, 2]).sum(axis=1)[self._station]
        return points, headings


@dataclass(frozen=True, eq=False)
class StraightCord:
    """From one tip, through the knot, along x for the length of the loop, and through the knot again."""

    strand: Strand
    loop: tuple[float, float]  # the distances along the strand at which it leaves the knot and comes back
    anchors: Floats  # for each of the strand's samples

    def anchors_at(self, distances: Floats) -> Floats:
        return np.interp(distances, self.strand.distances, self.anchors)


@lru_cache(maxsize=4)
def straight_cord(length: float) -> StraightCord:
    first = smoothed(LEAVING, 3)[::-1]
    last = smoothed(ARRIVING, 3)
    x = np.linspace(KNOT_HALF_WIDTH, length - KNOT_HALF_WIDTH, round(length / (0.5 * MM)))[1:-1]
    path = np.vstack([first, _kinked(x), last + np.array((length, 0, 0))])
    anchors = np.concatenate([_knot_anchors(first[::-1])[::-1], x, length + _knot_anchors(last)])
    strand = Strand.along(path, CORD_RADIUS, seed=3)
    return StraightCord(strand, (strand.distances[len(first)], strand.distances[-len(last)]), anchors)


def as_places(points: Floats) -> Places:
    return points[:, 0] + 1j * points[:, 1]


def _with_places(points: Floats, places: Places) -> Floats:
    return np.column_stack([places.real, places.imag, points[:, 2]])


def _kinked(x: Floats) -> Floats:
    """A gentle waver, and sharper kinks where it has lain folded in the pouch."""
    random = np.random.default_rng(8)
    folds = np.cumsum(random.uniform(30 * MM, 100 * MM, round(x[-1] / (30 * MM))))
    from_fold = np.hypot(x[:, None] - folds, 2 * MM) / (11 * MM)
    kinks = (1 - from_fold) * np.exp(-from_fold * 0.7) @ random.choice((-1.8, -1.2, 1.5, 2.2), len(folds))
    calm = np.minimum(1, np.minimum(x - x[0], x[-1] - x) / (12 * MM))
    middle = (_OUTWARD - _INWARD) / 2
    half = (_OUTWARD + _INWARD) / 2
    aside = middle + half * np.tanh(kinks + 0.3 * wander(random, x, 18 * MM) - 0.3)
    lift = _LIFT * np.clip(wander(random, x, 26 * MM) - 0.3, 0, 1) ** 2 - 0.12 * MM
    return np.column_stack([x, aside * calm, CORD_RADIUS + lift * calm])


def _knot_anchors(path: Floats) -> Floats:
    """The knot is hard, and moves as one with the chain's joint; only its legs bend."""
    leg = np.clip(1 - distances_along(path) / (KNOT_HALF_WIDTH - _RIGID), 0, 1)
    return np.asarray(path[0, 0] * leg * leg * (3 - 2 * leg))
