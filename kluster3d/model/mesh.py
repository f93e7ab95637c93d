"""A stone as the eye needs it."""

from dataclasses import dataclass

from kluster3d.model.geometry import Floats, Ints


@dataclass(frozen=True, eq=False)
class Mesh:
    vertices: Floats
    normals: Floats
    faces: Ints
    coarse_faces: Ints  # the same surface in fewer triangles, for slow graphics
    rough_faces: Ints  # and in fewer still, for when it is small in the window
