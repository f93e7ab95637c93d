"""A clump for a pack shot."""

from dataclasses import replace
from functools import lru_cache

import numpy as np

from kluster3d.formats.scene import Wait
from kluster3d.model.geometry import Floats, Pose, vec3
from kluster3d.model.random_stream import RandomStream
from kluster3d.model.stance import Attitude
from kluster3d.model.table import Layout
from kluster3d.record.game_record import GameRecord
from kluster3d.record.setup import Setup
from kluster3d.stones.stances import resting_pose
from kluster3d.studio.arrangements.pack import moved, pose_at

_CLUMPED = 11
_TRIES = 3


@lru_cache(maxsize=2)
def snapped_clump(setup: Setup, seed: int) -> dict[int, Pose]:
    """Stones are laid too close together, and left to snap. It lies at the origin, along x."""
    from kluster3d.game.moves import with_moves  # slow to import

    count = min(_CLUMPED, (len(setup.stones) + 1) // 2)
    pitch = 2.05 * max(setup.stones[stone].shape.radius for stone in range(count))
    random = RandomStream("clump", seed)
    clumps = []
    for _ in range(_TRIES):
        poses = {}
        for stone in range(count):
            row, column = divmod(stone, 4)
            attitude = Attitude("edge" if stone % 3 else "flat", yaw_deg=random.between(0, 360))
            poses[stone] = resting_pose(
                setup.stones[stone].shape, attitude, ((column + row % 2 / 2) * pitch, row * pitch)
            )
        snapped = with_moves(GameRecord(setup).sandbox_at(Layout(poses, (), False)), [Wait(seconds=0.1)])[0]
        stuck = max((k.stones for turn in snapped.turns for k in turn.klusters), key=len, default=(0,))
        clumps.append({stone: snapped.end.layout.stones.get(stone, poses[stone]) for stone in stuck})
    # A heap looks better than a rod.
    clump = max(clumps, key=lambda found: len(found) - 60 * np.ptp(_spots(found) @ _axes(_spots(found))[0]))
    spots = _spots(clump)
    x, y = _axes(spots)[0]
    turn = pose_at((0, 0, -np.degrees(np.arctan2(y, x))))
    turn = replace(turn, position=vec3(-turn.carry(np.append(spots.mean(axis=0), 0)[None])[0]))
    return {stone: moved(pose, turn) for stone, pose in clump.items()}


def _spots(poses: dict[int, Pose]) -> Floats:
    return np.array([pose.position[:2] for pose in poses.values()])


def _axes(spots: Floats) -> Floats:
    return np.asarray(np.linalg.svd(spots - spots.mean(axis=0))[2])
