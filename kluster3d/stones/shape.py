"""A stone, and all that follows from its mesh."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from hashlib import sha256
from math import pi
from typing import Any

import numpy as np
import shapely

from kluster3d.model.geometry import Floats
from kluster3d.runtime.cache import Cache
from kluster3d.stones.facets import Facet
from kluster3d.stones.mass import MassProperties, mass_properties
from kluster3d.stones.mesh import Mesh
from kluster3d.stones.standing import side_orientations, standing_orientations
from kluster3d.stones.wires import Wires, wires

_CACHE = Cache("stones", __file__)
DENSITY = 4900.0  # kg/m³, sintered ferrite
MU_0 = 4e-7 * pi


@dataclass(frozen=True, eq=False)
class Shape(Mesh):
    """A closed mesh with its centre of mass at the origin and its north pole along +z.

    What follows from it is worked out when first asked for, and kept in the cache.
    scipy and numba are imported only if it has to be worked out.
    """

    def __getstate__(self) -> dict[str, Any]:
        """A pickle holds all that it takes to pose the stone, so that whoever gets it need not wait."""
        _ = self.radius, self.thickness, self.standings, self.sides
        return self.__dict__

    @cached_property
    def _solid(self) -> MassProperties:
        return mass_properties(self.vertices[self.faces])

    @property
    def volume(self) -> float:
        return self._solid.volume

    @property
    def mass(self) -> float:
        return DENSITY * self._solid.volume

    @property
    def inertia(self) -> Floats:
        return DENSITY * self._solid.inertia

    @cached_property
    def inverse_inertia(self) -> Floats:
        return np.asarray(np.linalg.inv(self.inertia))

    @cached_property
    def radius(self) -> float:
        return float(np.linalg.norm(self.vertices, axis=1).max())

    @cached_property
    def hull(self) -> Floats:
        def make() -> Floats:
            from kluster3d.stones.hull import simplified_hull

            return simplified_hull(self.vertices)

        return self._kept("hull", make)

    @cached_property
    def facets(self) -> tuple[Facet, ...]:
        def make() -> Floats:
            from kluster3d.stones.hull import stable_facets

            return np.array([[*f.normal, f.height, f.margin] for f in stable_facets(self.hull)])

        return tuple(Facet(row[:3], *row[3:].tolist()) for row in self._kept("facets", make))

    @cached_property
    def standings(self) -> Floats:
        """Gives its orientation in each of `standing.STANDINGS`."""
        return self._kept("standings", lambda: standing_orientations(self.facets, self.vertices))

    @cached_property
    def sides(self) -> Floats:
        """Gives its orientation on each side that bears it, for each of `standing.POLES`."""
        return self._kept("sides", lambda: side_orientations(self.facets, self.vertices))

    @cached_property
    def spread(self) -> Floats:
        """Gives the covariance of its points."""
        return np.asarray((np.trace(self.inertia) / 2 * np.eye(3) - self.inertia) / self.mass)

    @cached_property
    def clouds(self) -> Floats:
        def make() -> Floats:
            from kluster3d.stones.clouds import dipole_clouds

            return dipole_clouds(self.vertices[self.faces], self.volume, self.spread)

        return self._kept("clouds", make)

    @cached_property
    def wires(self) -> Wires:
        return wires(self.vertices[self.faces])

    @cached_property
    def thickness(self) -> float:
        """Gives its extent along the principal axis on which it is thinnest."""
        return float(np.ptp(self.hull @ np.linalg.eigh(self.spread)[1], axis=0).min())

    @cached_property
    def fullness(self) -> float:
        """Gives the share that it fills of a prism along its pole axis, which is 1 for a block or a disc."""
        outline = shapely.convex_hull(shapely.multipoints(self.hull[:, :2]))
        return float(self.volume / shapely.area(outline) / np.ptp(self.hull[:, 2]))

    @cached_property
    def _digest(self) -> str:
        return sha256(self.vertices.tobytes() + self.faces.tobytes()).hexdigest()[:24]

    def _kept(self, what: str, make: Callable[[], Floats]) -> Floats:
        """Cache a result by the mesh, so that it serves generated, recorded and users' stones alike."""
        return _CACHE.arrays(f"{what}-{self._digest}", lambda: {what: make()})[what]


@dataclass(frozen=True, eq=False)
class Stone:
    shape: Shape
    remanence_t: float

    @property
    def moment(self) -> float:
        """Gives the stone's strength, as a magnetic moment in A·m²."""
        return self.remanence_t * self.shape.volume / MU_0


def in_single_precision(values: Floats) -> Floats:
    """Round as a recording does, so that a resumed game has the very same stones."""
    return values.astype(np.float32).astype(np.float64)
