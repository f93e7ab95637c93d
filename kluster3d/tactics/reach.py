"""How far from a standing stone a flat one must keep."""

from dataclasses import replace

import numpy as np

from kluster3d.model.geometry import MM, Floats, axes_of, tilt_deg
from kluster3d.model.stance import STANDS_FROM_DEG
from kluster3d.tactics.danger import FACES, assess, average_stone
from kluster3d.tactics.still_table import StillTable

_TURNS = np.linspace(0, 2 * np.pi, 40, endpoint=False)
_WAYS = np.column_stack([np.cos(_TURNS), np.sin(_TURNS)])
_DISTANCES = np.linspace(30 * MM, 110 * MM, 21)


def reaches(situation: StillTable) -> tuple[Floats, Floats]:
    """Segments that outline each one's reach if it were alone. With each, 1 on the north side or else −1."""
    segments = [np.zeros((0, 2, 3))]
    sides = [np.zeros(0)]
    for stone, pose in situation.layout.stones.items():
        if tilt_deg(pose.orientation) > STANDS_FROM_DEG:
            alone = replace(situation, layout=replace(situation.layout, stones={stone: pose}, cord=()))
            spots = (pose.position[:2] + _WAYS[:, None] * _DISTANCES[:, None]).reshape(-1, 2)
            margins = np.max([assess(alone, average_stone(alone), face, spots)[0] for face in FACES], axis=0)
            radii = [_border(row) for row in margins.reshape(len(_WAYS), -1)]
            outline = np.pad(pose.position[:2] + _WAYS * np.array(radii)[:, None], ((0, 0), (0, 1)))
            segments.append(np.stack([outline, np.roll(outline, -1, axis=0)], axis=1))
            sides.append(np.sign(_WAYS @ axes_of(pose.orientation)[2, :2]))
    return np.vstack(segments), np.concatenate(sides)


def _border(margins: Floats) -> float:
    """The distance beyond which all is safe."""
    falling = np.maximum.accumulate(margins[::-1])
    return float(np.interp(0, falling, _DISTANCES[::-1]))
