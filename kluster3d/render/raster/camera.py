"""Optics as Panda's camera."""

import numpy as np
from panda3d.core import BitMask32, Camera, LMatrix4f, NodePath, PerspectiveLens

from kluster3d.look.optics import Optics, Size


class CameraNode:
    def __init__(self, parent: NodePath, seen: BitMask32) -> None:
        self._lens = PerspectiveLens()
        self._camera = Camera("eye", self._lens)
        self.node = parent.attach_new_node(self._camera)
        self.see(seen)

    def see(self, seen: BitMask32) -> None:
        self._camera.set_camera_mask(seen)

    def aim(self, optics: Optics, size: Size, offset: complex = 0, shift: complex = 0) -> None:
        """At a part of the picture of that `size`, whose middle lies `offset` pixels right and up.

        `shift` takes another point of the lens, from which what is in focus stays where it was.
        """
        offset -= shift * optics.focal_length / optics.focus
        self._lens.set_film_size(*size)
        self._lens.set_focal_length(optics.focal_length)
        self._lens.set_film_offset(offset.real, offset.imag)
        reach = float(np.linalg.norm(optics.eye))
        self._lens.set_near_far(min(optics.focus, reach + 0.04) / 20, 8 * reach + 80)
        place = np.eye(4)
        place[:3, :3] = optics.axes
        place[3, :3] = optics.eye + np.array((shift.real, 0, shift.imag)) @ optics.axes
        self.node.set_mat(LMatrix4f(*place.ravel().tolist()))
