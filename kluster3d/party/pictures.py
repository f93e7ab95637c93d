"""The table as a phone draws it: outlines from above, in millimetres, and nothing of the poles."""

import json
from functools import lru_cache

import numpy as np
import shapely

from kluster3d.model.geometry import MM, Pose, Quat, quat, tilt_deg, turned
from kluster3d.model.snapshot import Snapshot
from kluster3d.model.stance import STANDS_FROM_DEG
from kluster3d.party.party import News
from kluster3d.record.setup import Setup
from kluster3d.stones.shape import Shape

_FINENESS_MM = 0.25


def table_json(setup: Setup, snapshot: Snapshot) -> str:
    lying = [
        stone_picture(setup.stones[stone].shape, pose)
        for stone, pose in snapshot.stones.items()
        if stone != snapshot.held
    ]
    return json.dumps(
        {"cord": (snapshot.cord / MM).round(1).tolist(), "stones": lying}, separators=(",", ":")
    )


def stone_picture(shape: Shape, pose: Pose) -> News:
    x, y, z, w = (round(part, 2) for part in pose.orientation)
    return {
        "at": [round(far / MM, 1) for far in pose.position],
        "outline": outline_of(shape, (x, y, z, w)),
        "stands": tilt_deg(pose.orientation) > STANDS_FROM_DEG,
    }


@lru_cache(maxsize=256)
def outline_of(shape: Shape, orientation: Quat = (0.0, 0.0, 0.0, 1.0)) -> list[list[float]]:
    unit = np.divide(orientation, np.linalg.norm(orientation))
    hull = shapely.MultiPoint(turned(shape.hull, quat(unit))[:, :2] / MM).convex_hull
    outline: list[list[float]] = shapely.get_coordinates(hull.simplify(_FINENESS_MM))[:-1].round(1).tolist()
    return outline
