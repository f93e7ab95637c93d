"""The whole game laid out: the stones in rows inside the cord, and the pouch beside them or behind."""

from collections.abc import Sequence

import numpy as np

from kluster3d.formats.scene import GAME_STONES, CordSection
from kluster3d.look.pouch import Pouch
from kluster3d.model.display import PictureShape
from kluster3d.model.geometry import MM, vec2
from kluster3d.model.snapshot import Snapshot
from kluster3d.model.stance import Attitude
from kluster3d.record.cord_outline import lay_cord, resized
from kluster3d.stones.shape import Stone
from kluster3d.stones.stances import resting_pose
from kluster3d.studio.subject import Subject

_PITCH = 42 * MM


def lineup(stones: Sequence[Stone], shape: PictureShape) -> Subject:
    columns, rows = (4, 6) if shape == "upright" else (6, 4)
    poses = {}
    for index, stone in enumerate(stones[:GAME_STONES]):
        row, column = divmod(index, columns)
        at = (column - (columns - 1) / 2) * _PITCH, ((rows - 1) / 2 - row) * _PITCH
        poses[index] = resting_pose(stone.shape, Attitude(yaw_deg=index * 47 % 150 - 30), at)
    turn = np.linspace(0, 2 * np.pi, 240, endpoint=False)
    circle = np.column_stack([np.cos(turn), np.sin(turn)])
    squarish = circle / np.linalg.norm(circle, 3.4, axis=1, keepdims=True)
    outline = squarish * (1 + 0.016 * np.sin(3 * turn + 1) + 0.008 * np.sin(7 * turn))[:, None]
    spec = resized(CordSection(points_mm=(outline * (columns + 1.6, rows + 1.6)).tolist()), 900)
    cord = np.array(lay_cord(spec)[0])
    right, back = cord.max(axis=0)
    pouch_at = (right + 0.072, 0) if shape == "wide" else (0.02, back + 0.068)
    return Subject(stones, Snapshot(0.0, poses, None, cord), Pouch(vec2(pouch_at)))
