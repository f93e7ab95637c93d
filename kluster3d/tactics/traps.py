"""A trap is a gap that looks wide and is not safe, as beside a standing stone."""

import numpy as np

from kluster3d.model.geometry import MM
from kluster3d.model.loop import Loop
from kluster3d.tactics.by_eye import gaps_around
from kluster3d.tactics.position import FLAT, Position

_CLEAR_OF_CORD = 14 * MM
_LOOKS_AS_WIDE = 0.85  # of the widest gap


def trap_chance(position: Position) -> float:
    """That a flat stone faults, with either face up, in one of the gaps that look widest."""
    maps = [position.danger(position.hand[0], face) for face in FLAT]
    spots = maps[0].spots.reshape(-1, 2)
    cord = np.array(position.situation.layout.cord)
    gaps = gaps_around(position, spots) * (Loop(cord).clearances(spots) > _CLEAR_OF_CORD if len(cord) else 1)
    tempting = gaps >= _LOOKS_AS_WIDE * gaps.max()
    return 1 - float(np.mean([danger.clean_chances.ravel()[tempting] for danger in maps]))
