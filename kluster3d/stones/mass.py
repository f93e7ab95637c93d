"""The volume, centre of mass and inertia of a closed mesh.

trimesh has the same sums, but takes longer to import than a set of stones takes to make. They are from
Eberly's "Polyhedral Mass Properties". Generator 1 depends on their order, to the last bit.
"""

from dataclasses import dataclass

import numpy as np

from kluster3d.model.geometry import Floats

_NEXT = [1, 2, 0]
_LAST = [2, 0, 1]  # the axes that follow x, y and z


@dataclass(frozen=True, eq=False)
class MassProperties:
    volume: float
    centre: Floats
    inertia: Floats  # about the centre, at a density of 1


def mass_properties(triangles: Floats) -> MassProperties:
    sample = triangles[:: len(triangles) // 10 + 1].reshape(-1, 3)
    origin = (sample.min(axis=0) + sample.max(axis=0)) / 2  # near the mesh, so that less cancels
    a, b, c = np.ascontiguousarray(triangles.transpose(1, 2, 0)) - origin[:, None]
    u, v = b - a, c - b
    normals = u[_NEXT] * v[_LAST] - u[_LAST] * v[_NEXT]
    first = a + b + c
    squares = a * a + b * b
    second = squares + a * b + c * first
    third = (a + b) * squares + c * second
    of_a, of_b, of_c = (corner[_NEXT] * (second + (corner + first) * corner) for corner in (a, b, c))

    def integral(terms: Floats) -> Floats:
        return np.asarray(np.ascontiguousarray(normals * terms).sum(axis=1))

    volume = integral(first)[0] / 6
    centre = integral(second) / 24 / volume
    squared = integral(third) / 60
    inertia = np.diag(squared[_NEXT] + squared[_LAST] - volume * (centre[_NEXT] ** 2 + centre[_LAST] ** 2))
    products = integral(of_a + of_b + of_c) / 120 - volume * (centre * centre[_NEXT])
    inertia[range(3), _NEXT] = inertia[_NEXT, range(3)] = -products
    return MassProperties(float(volume), centre + origin, inertia)
