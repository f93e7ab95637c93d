"""A stone as the eye needs it."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from kluster3d.model.geometry import Floats, Ints
from kluster3d.stones.creases import split_at_creases, unfolded


@dataclass(frozen=True, eq=False)
class Mesh:
    vertices: Floats
    normals: Floats
    faces: Ints
    coarse_faces: Ints  # the same surface in fewer triangles, for slow graphics
    rough_faces: Ints  # and in fewer still, for when it is small in the window

    def surface(self, detail: int) -> tuple[Floats, Floats, Ints]:
        """Vertices, normals and faces to draw: 0 is rough, 1 coarse and 2 full.

        A user's own mesh has one level only, and keeps its sharp edges.
        """
        if len(self.rough_faces) == len(self.faces):
            return self._creased
        used, corners = np.unique(
            (self.rough_faces, self.coarse_faces, self.faces)[detail], return_inverse=True
        )
        return self.vertices[used], self.normals[used], corners.reshape(-1, 3)

    @cached_property
    def _creased(self) -> tuple[Floats, Floats, Ints]:
        return split_at_creases(self.vertices, unfolded(self.vertices, self.faces))
