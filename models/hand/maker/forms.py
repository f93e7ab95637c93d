"""Shapes what lies just under the skin or is set into it: tendons, veins, the palm's creases, and nails."""

import numpy as np

from kluster3d.look.noise import Field
from kluster3d.look.solids import unit
from models.hand.maker.digits import FINGERS, INDEX, THUMB, Digit
from models.hand.maker.flesh import CROTCH
from models.hand.maker.shapes import bell, mix, noise, norm, step
from models.hand.maker.sites import Curve, Sites
from models.hand.maker.volume import Volume

_UP = (0, 0, 1)
_DOWN = (0, 0, -1)
_OUT = (-1, 0, 0.6)
# Seen from above, from the wrist towards the knuckles.
_VEINS = (
    ((-8, -42), (-10, -14), (-9, 8), (-13, 26), (-10, 43), (-13, 60), (-14, 80)),
    ((10, -36), (5, -6), (8, 16), (12, 32), (8, 50), (7, 80)),
    ((7, 10), (12, 29), (21, 44), (26, 72)),
    ((-11, 16), (-11, 33), (-2, 44), (7, 55), (7, 70)),
)
_THUMB_VEIN = ((-9, -40, 4), (-13, -8, 0), (-16, 14, -2), (-21, 32, -5), (-22, 50, -3), (-23, 74, 2))
_CREASES = (
    ((43, 57), (27, 61), (12, 66), (-2, 73), (-12, 88)),
    ((-33, 77), (-19, 71), (-4, 63), (12, 53), (29, 41)),
    ((-30, 74), (-17, 64), (-5, 49), (2, 30), (2, 4)),
    ((-24, 1), (-8, 3), (6, 4), (27, 3)),
)


class Forms:
    def __init__(self, volume: Volume) -> None:
        long_extensor = ((-6, -14, 4), (-14, 10, 0), THUMB.point(0, 4, 0.5, 0), THUMB.point(1, 0, 0.5, 0))
        self._tendons = [Curve(volume, _tendon(finger), _UP) for finger in FINGERS]
        self._tendons.append(Curve(volume, np.array(long_extensor), (-1, 0, 0.45)))
        self._veins = [Curve(volume, np.insert(knots, 2, 0, axis=1), _UP, 0.5) for knots in _VEINS]
        self._veins.append(Curve(volume, np.array(_THUMB_VEIN), _OUT, 0.6))
        self._creases = [Curve(volume, np.insert(knots, 2, -6, axis=1), _DOWN, 0.2) for knots in _CREASES]

    def veins(self, sites: Sites) -> Field:
        depth = step(-3, 1.2, noise(sites.points, 22, 4))  # they dive and come up again
        return np.asarray(_stroked(self._veins, sites, 2.1) * depth)

    def creases(self, sites: Sites, width: float) -> Field:
        return np.asarray(_stroked(self._creases, sites, width) * step(0.1, 0.6, sites.palmar))

    def height(self, sites: Sites) -> Field:
        """Give the forms' height. The finest mesh is carved with it, and the others have it as relief."""
        height = 0.62 * self.veins(sites) - 0.7 * self.creases(sites, 2.6)
        for tendon in self._tendons:
            distance, share = tendon.nearest(sites.points)
            proud = step(0.05, 0.7, share) * step(1, 0.74, share)
            height += proud * (1.05 * bell(distance, 2.7) - 0.4 * bell(distance, 4.6))
        fan, on_web = web_place(sites.points)
        height += 0.3 * np.cos(2 * np.pi * fan / 3) * on_web**2
        for digit, own, mask in sites.by_digit():
            for joint in range(digit.first_joint + 1, 3):  # flesh bulges on both sides of a crease
                _, y, z = digit.at_joint(sites.points[own], joint).T
                height[own] -= 0.5 * bell(y, 1.5) * step(1, -6, z) * mask
            outside, along, on_back = nail_place(digit, sites.points[own])
            rooted = step(1.0, 0.2, along)
            fold = 0.16 * bell(outside - 1.0, 1.0) - 0.34 * step(0.3, -0.2, outside) * step(-3.5, 0, outside)
            undercut = 0.2 * step(-1.5, 0, outside) - 0.6 * step(-0.1, 0.35, outside)
            height[own] += on_back * mix(undercut * step(2.4, 0.5, outside), fold, rooted)
        return height


def nail_place(digit: Digit, p: Field) -> tuple[Field, Field, Field]:
    """Give how far outside the nail each point is, how far along it from -1 to 1, and a mask for its side."""
    x, y, z = digit.local(p, 2).T
    along = (y - digit.nail_centre) / digit.nail_half_length
    return digit.outside_nail(x, y, z), along, step(-2.5, -0.5, z) * step(-2.5, -2, along)


def web_place(p: Field) -> tuple[Field, Field]:
    """Give the fold of the thumb's web that each point is in, and a mask for the web.

    The web gathers into folds that fan out from its edge.
    """
    reach = norm(p - CROTCH)
    across = (p - CROTCH) @ unit(INDEX.joints[0] - THUMB.joints[1]) + 3 + 0.008 * reach**2
    return across / (1.5 + reach / 16), bell(reach, 21) * bell(across, 17)


def _stroked(curves: list[Curve], sites: Sites, width: float) -> Field:
    strokes = np.zeros(len(sites.points))
    for curve in curves:
        distance, share = curve.nearest(sites.points)
        stroke = bell(distance, width * mix(1.15, 0.8, share)) * step(1, 0.7, share) * step(0, 0.12, share)
        strokes = np.maximum(strokes, stroke)
    return strokes


def _tendon(finger: Digit) -> Field:
    x, y, _ = finger.joints[0]
    return np.array(
        [(0.2 * x + 2, 0, 0), (0.55 * x + 1, y / 2, 0), (x, y - 3, 0), finger.point(0, 0, 0.3, 0)]
    )
