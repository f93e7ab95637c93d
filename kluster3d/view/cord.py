"""Draws the cord, smoothed through the chain's joints."""

import numpy as np
from panda3d.core import NodePath, TransparencyAttrib

from kluster3d.model.geometry import MM, Floats, Vec3
from kluster3d.view.nodes import CORD, CORD_SHADOW, grid_faces, lay_flat, mesh_node
from kluster3d.view.shaders import program

_BRAID_PITCH = 2.7 * MM
_FAR_AWAY = (9.0, 9.0, 1.0, 0.0)


class CordView:
    def __init__(self, parent: NodePath) -> None:
        self._braid, self._shadow = parent.attach_new_node("cord"), parent.attach_new_node("cord's shadow")
        self._braid.set_shader(program("cord", shadow=False))
        self._braid.set_bin("background", CORD)
        self._braid.set_transparency(TransparencyAttrib.M_alpha)
        self._braid.set_depth_offset(1)
        self._shadow.set_shader(program("cord", shadow=True))
        lay_flat(self._shadow, CORD_SHADOW)
        for node in (self._braid, self._shadow):
            node.set_two_sided(True)
        self._joints = self._line = self._directions = np.zeros((0, 2))

    def show(self, joints: Floats) -> bool:
        """Returns whether the cord has changed."""
        if np.array_equal(joints, self._joints):
            return False
        self._joints = joints
        for node in (self._braid, self._shadow):
            node.node().remove_all_children()
        self._line = _smoothed(_smoothed(joints))
        if len(joints):
            self._build()
        return True

    def nearest(self, point: Vec3) -> tuple[float, ...]:
        """The cord's nearest point, and its direction there."""
        if not len(self._line):
            return _FAR_AWAY
        index = np.square(self._line - point[:2]).sum(axis=1).argmin()
        return (*self._line[index].tolist(), *self._directions[index].tolist())

    def _build(self) -> None:
        line = self._line
        ahead = np.roll(line, -1, axis=0)
        chords = ahead - np.roll(line, 1, axis=0)
        self._directions = chords / np.linalg.norm(chords, axis=1, keepdims=True)
        # Measured in links, not along the curve, or the braid would crawl as the cord bends.
        length = round(float(np.linalg.norm(self._joints[1] - self._joints[0])), 4) * len(self._joints)
        rings = np.arange(len(line) + 1).repeat(2)
        vertices = np.column_stack([line[rings % len(line)], rings * length / len(line)])
        normals = np.column_stack([self._directions[rings % len(line)], np.tile((-1, 1), len(line) + 1)])
        ribbon = mesh_node(vertices, normals, grid_faces(len(line) + 1, 2))
        self._braid.set_shader_input("braid_pitch", length / round(length / _BRAID_PITCH))
        ribbon.instance_to(self._braid)
        ribbon.instance_to(self._shadow)


def _smoothed(points: Floats) -> Floats:
    """Twice the points, on a curve through the old ones (the four-point scheme)."""
    behind, ahead, beyond = (np.roll(points, shift, axis=0) for shift in (1, -1, -2))
    return np.stack([points, (9 * (points + ahead) - behind - beyond) / 16], axis=1).reshape(-1, 2)
