"""The kinds of lump in a bag. The long axis is x; the end to stand on faces −x, and the edge −y."""

from collections.abc import Callable
from dataclasses import dataclass
from math import atan2, degrees, sqrt
from typing import Self

import numpy as np

from kluster3d.model.geometry import Floats
from kluster3d.model.random_stream import RandomStream
from kluster3d.model.stance import Stance
from kluster3d.stones.generators.generator_2.cuts import Cut
from kluster3d.stones.generators.generator_2.vectors import direction
from kluster3d.stones.generators.generator_2.warps import Bend, Swell, Warp

Span = tuple[float, float]


@dataclass(frozen=True)
class Lump:
    cuts: list[Cut]
    warps: list[Warp]


@dataclass(frozen=True)
class Blank:
    """The ellipsoid about which a lump is cut. A cut's `reach` and `curve` are shares of its own."""

    rng: RandomStream
    volume: float
    half_size: Floats
    slant: int  # 1 if a slant faces up, -1 if down, and 0 if there is none

    @classmethod
    def drawn(cls, rng: RandomStream, volume: float, slanted: bool) -> Self:
        thinnest = 7.4 + volume / 1100 + (1.1 if slanted else 0.0)
        height = rng.between(min(thinnest, 10.05), min(thinnest + 0.9, 10.3))
        area = volume / (0.63 * height)
        width = 1.53 * height if slanted else max(13.5, sqrt(area / rng.between(1.2, 1.5)))
        return cls(rng, volume, np.array([area / width, width, height]) / 2, rng.sign() if slanted else 0)

    def faces(self, dome: Span) -> list[Cut]:
        """The face above a slant keeps a tighter edge, or the slant would be too small to stand on."""
        cuts = []
        for up in (-1, 1):
            rounding = 3.2 if up == self.slant else self.rng.between(3.8, 4.8)
            along, across = 2 * self.rng.between(*dome) / self.half_size[:2] ** 2
            bows = along, 0.0 if up == self.slant else across
            cuts.append(Cut(np.array([0.0, 0.0, up]), float(self.half_size[2]), rounding, bows, "flat"))
        return cuts

    def side(self, bearing: Span, reach: Span, curve: Span, stance: Stance | None = None) -> Cut:
        rng = self.rng
        normal = direction(rng.between(*bearing), 0 if stance else rng.between(-22, 22))
        distance = float(np.linalg.norm(normal * self.half_size))
        bow = distance**3 / self.half_size[:2].prod() ** 2 * rng.between(*curve)
        if stance:
            return Cut(normal, distance * rng.between(*reach), rng.between(4.5, 6), (bow, 0.02), stance)
        return Cut(normal, distance * rng.between(*reach), rng.between(5, 7), (bow, rng.between(0.05, 0.16)))

    def back(self, bearing: Span, reach: Span, curve: Span) -> list[Cut]:
        """The side that faces +y: or a slant, and a cut that blunts its keel."""
        side = self.side(bearing, reach, curve)
        if not self.slant:
            return [side]
        heading = degrees(atan2(side.normal[1], side.normal[0]))
        normal = direction(heading, self.slant * self.rng.between(23, 25.5))
        keel = Cut(direction(heading, -self.slant * 30), 8.6, 3.5, (side.bows[0], 0.05))
        return [Cut(normal, side.distance, 3.4, (side.bows[0], 0.0), "slant"), keel]

    def slope(self, bearing: float, elevation: float, reach: Span, rounding: Span) -> Cut:
        normal = direction(bearing, elevation)
        distance = float(np.linalg.norm(normal * self.half_size)) * self.rng.between(*reach)
        return Cut(normal, distance, self.rng.between(*rounding), yields=True)

    def shoulders(self, count: int, elevation: Span, reach: Span, rounding: Span) -> list[Cut]:
        """Slopes round each face, at uneven steps."""
        cuts = []
        for up in (1, -1):
            start = self.rng.between(0, 360)
            for step in range(count):
                bearing = start + (step + self.rng.between(-0.3, 0.3)) * 360 / count
                cuts.append(self.slope(bearing, up * self.rng.between(*elevation), reach, rounding))
        return cuts


Kind = Callable[[Blank], Lump]


def oval(blank: Blank) -> Lump:
    cuts = [
        *blank.faces((0.6, 1.1)),
        blank.side((172, 188), (0.92, 1), (0.5, 0.7), "end"),
        blank.side((264, 280), (1, 1), (0.6, 0.8), "edge"),
        blank.side((-14, 14), (0.95, 1.05), (0.45, 0.7)),
        *blank.back((80, 98), (1, 1), (0.55, 0.8)),
        *blank.shoulders(3, (55, 76), (1.05, 1.3), (2.5, 4)),
    ]
    return Lump(cuts, [Swell.drawn(blank.rng, 4, 14, 24, 0.04)])


def kidney(blank: Blank) -> Lump:
    rng = blank.rng
    cuts = [
        *blank.faces((0.4, 0.8)),
        blank.side((180, 188), (1, 1.05), (0.8, 1), "end"),
        blank.side((265, 281), (0.95, 1), (0, 0.12), "edge"),
        blank.side((-12, 8), (1, 1.08), (0.7, 1)),
        *blank.back((80, 97), (1, 1), (0.3, 0.65)),
        *blank.shoulders(3, (55, 76), (1.1, 1.35), (2.5, 4)),
    ]
    bend = Bend(
        rng.between(0.035, 0.06), rng.between(-1.5, 2.5), rng.between(5.5, 7.5), rng.between(0.26, 0.4)
    )
    return Lump(cuts, [bend, Swell.drawn(rng, 4, 14, 24, 0.03)])


def wedge(blank: Blank) -> Lump:
    """Narrower and thinner towards +x."""
    rng = blank.rng
    cuts = [
        *blank.faces((0.2, 0.7)),
        blank.side((164, 196), (0.82, 0.92), (0.1, 0.35), "end"),
        blank.side((278, 294), (0.9, 1), (0.05, 0.35), "edge"),
        blank.side((-22, 22), (1.0, 1.15), (0.4, 0.8)),
        *blank.back((62, 80), (0.9, 1), (0.05, 0.35)),
        blank.side((112, 138), (1.2, 1.4), (0.3, 0.6)),
        blank.side((222, 248), (1.2, 1.4), (0.3, 0.6)),
        blank.slope(rng.between(-35, 35), rng.sign() * rng.between(62, 74), (0.8, 1), (1.8, 2.4)),
        *blank.shoulders(2, (45, 72), (1.1, 1.35), (2.4, 3.6)),
    ]
    return Lump(cuts, [Swell.drawn(rng, 5, 11, 20, 0.045)])


def chunk(blank: Blank) -> Lump:
    rng = blank.rng
    up = blank.rng.sign()
    cuts = [
        *blank.faces((0.1, 0.6)),
        blank.side((162, 198), (0.88, 1), (0.05, 0.3), "end"),
        blank.side((252, 288), (0.9, 1), (0.05, 0.3), "edge"),
        *blank.back((70, 110), (0.9, 1), (0.05, 0.3)),
        blank.slope(rng.between(-50, -10), up * rng.between(5, 35), (0.95, 1.1), (3.6, 4.8)),
        blank.slope(rng.between(10, 50), -up * rng.between(5, 35), (0.95, 1.1), (3.6, 4.8)),
        blank.side((122, 146), (1.1, 1.4), (0.2, 0.5)),
        blank.side((214, 238), (1.1, 1.4), (0.2, 0.5)),
        *blank.shoulders(3, (40, 70), (0.85, 1.1), (1.6, 2.4)),
    ]
    return Lump(cuts, [Swell.drawn(rng, 5, 10, 18, 0.05)])
