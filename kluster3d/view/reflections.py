"""Which stones a stone mirrors. Its shader sees each as the matrix that takes it to the unit sphere."""

from collections.abc import Sequence

import numpy as np
from panda3d.core import LMatrix4f, PTA_LMatrix4f

from kluster3d.model.geometry import Floats

NOWHERE = LMatrix4f.translate_mat(0, 0, 1000)


def empty_slots(count: int) -> PTA_LMatrix4f:
    slots = PTA_LMatrix4f.empty_array(count)
    for slot in range(count):
        slots[slot] = NOWHERE
    return slots


def mirror_nearest(centres: Floats, spheres: Sequence[LMatrix4f], slots: Sequence[PTA_LMatrix4f]) -> None:
    """Fill each stone's slots with the spheres of its nearest neighbours."""
    by_distance = np.square(centres[:, None] - centres).sum(axis=2).argsort(axis=1)[:, 1:]
    for own, others in zip(slots, by_distance.tolist(), strict=True):
        for slot in range(len(own)):
            own[slot] = spheres[others[slot]] if slot < len(others) else NOWHERE
