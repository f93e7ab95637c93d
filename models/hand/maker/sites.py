"""Holds points on the skin, with what is needed to paint them, and curves that are drawn among them."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from scipy.interpolate import CubicSpline
from scipy.spatial import KDTree

from kluster3d.look.hands.skeleton import DIGIT_BONES
from kluster3d.look.noise import Field
from kluster3d.look.solids import unit
from kluster3d.model.geometry import Ints, Vec3
from models.hand.maker.digits import DIGITS, THUMB, Digit
from models.hand.maker.meshes import Mesh
from models.hand.maker.shapes import dot, mix, noise, norm, step
from models.hand.maker.volume import Volume
from models.hand.maker.weights import spread

FAR = 9.0  # from a curve: further than anything drawn along it reaches


@dataclass(frozen=True)
class Sites:
    points: Field
    normals: Field
    palmar: Field  # 1 on the palm and the pads, and 0 on the back
    of_digit: Field  # how much it belongs to each digit, from its knuckle on

    @classmethod
    def of_vertices(cls, mesh: Mesh, volume: Volume, shares: Field) -> "Sites":
        p = mesh.vertices
        normals = volume.normals(mesh.vertices)
        backs = np.tile((0.0, 0, 1), (shares.shape[1], 1))
        backs[DIGIT_BONES] = [digit.axes[:, 2] for digit in DIGITS]
        backs[DIGIT_BONES[0, 0]] = unit(THUMB.axes[0, 2] + (-0.3, 0.3, 0.6))
        back = shares @ backs + np.outer(step(-10, -30, p[:, 0]) * shares[:, 2], (-0.7, 0, 0))
        facing = spread(dot(unit(back), normals)[:, None], mesh, np.array(2.0))[:, 0]
        of_digit = shares[:, DIGIT_BONES].sum(axis=2)
        of_digit[:, 0] -= shares[:, DIGIT_BONES[0, 0]]
        return cls(p, normals, step(0.15, -0.75, facing) * mix(0.45, 1, step(-12, 8, p[:, 1])), of_digit)

    def between(self, corners: Ints, weights: Field) -> "Sites":
        """Give the sites that lie within triangles of these, at those weights of their corners."""
        columns = np.c_[self.points, self.normals, self.palmar, self.of_digit].astype(np.float32)
        mixed = sum(columns[corners[:, k]] * weights[:, k, None].astype(np.float32) for k in range(3))
        points, normals, palmar, of_digit = np.split(mixed, [3, 6, 7], axis=1)
        return Sites(points.copy(), unit(normals), palmar[:, 0].clip(0, 1), of_digit)

    def by_digit(self) -> Iterator[tuple[Digit, Ints, Field]]:
        """Give each digit, the sites on it or by its knuckle, and a mask that fades out towards the rest."""
        for digit in DIGITS:
            own = np.flatnonzero(self.of_digit[:, digit.number] > 0.004)
            yield digit, own, step(0.004, 0.12, self.of_digit[own, digit.number])


class Curve:
    def __init__(self, volume: Volume, knots: Field, outwards: Vec3, wander: float = 0) -> None:
        """Draw a curve on the skin. Its knots lie in the flesh, and `outwards` leads to the skin."""
        lengths = np.r_[0, np.cumsum(norm(np.diff(knots, axis=0)))]
        p = CubicSpline(lengths / lengths[-1], knots, bc_type="natural")(np.linspace(0, 1, 600))
        p += wander * np.c_[noise(p, 13, 1), noise(p, 13, 2), noise(p, 13, 3)]
        self._points = volume.cast(p, np.array(outwards))

    def nearest(self, p: Field) -> tuple[Field, Field]:
        """Give each point's distance to the curve, up to FAR, and its place along it, from 0 to 1."""
        distance, found = KDTree(self._points).query(p, distance_upper_bound=FAR)
        return np.minimum(distance, FAR), np.asarray(found / len(self._points))
