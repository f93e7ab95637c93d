"""The stones' state, laid out for compiled code: one record for each stone of the set."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from kluster3d.model.geometry import Pose, Vec3, vec3
from kluster3d.physics import tolerances as tol
from kluster3d.physics.magnets import turn_cloud, update_loads
from kluster3d.physics.stone_array import ABSENT, ASLEEP, HELD, STONE
from kluster3d.stones.shape import Shape, Stone


class StoneStates:
    def __init__(self, stones: Sequence[Stone]) -> None:
        self.set = stones
        self.records: NDArray[Any] = np.zeros(len(stones), STONE)
        self._bytes = self.records.view(np.uint8).reshape(len(stones), STONE.itemsize)
        self.hulls = np.zeros((len(stones), 1, 3))  # padded with the centre, which is never a corner

    def enter(self, stone_id: int, pose: Pose, status: int) -> None:
        stone = self.set[stone_id]
        self._bytes[stone_id] = _blank(stone)
        record = self.records[stone_id]
        record["status"] = status
        record["position"] = pose.position
        record["orientation"] = pose.orientation
        hull = stone.shape.hull
        narrow = self.hulls
        if len(hull) > narrow.shape[1]:
            self.hulls = np.zeros((len(narrow), len(hull), 3))
            self.hulls[:, : narrow.shape[1]] = narrow
        self.hulls[stone_id, : len(hull)] = hull
        turn_cloud(self.records, stone_id)
        if np.count_nonzero(self.records["needs_wires"]):
            for unwired in np.flatnonzero(self.records["status"] * (self.records["wire_core"] == 0)):
                self._add_wires(int(unwired))

    def _add_wires(self, stone_id: int) -> None:
        record = self.records[stone_id]
        wires = self.set[stone_id].shape.wires
        record["wire_core"] = wires.core
        for part, values in (("segment", wires.segments), ("point", wires.points)):
            record[f"wire_{part}_count"] = values.shape[1]
            record[f"wire_{part}s"][:, : values.shape[1]] = values

    def leave(self, stone_id: int) -> None:
        self.records["status"][stone_id] = ABSENT

    def disturb(self, stone_ids: int | list[int] | NDArray[Any]) -> None:
        """They must prove anew that they are at rest."""
        self.records["still_s"][stone_ids] = self.records["chatter_s"][stone_ids] = 0.0

    def pose(self, stone_id: int) -> Pose:
        record = self.records[stone_id]
        return Pose(tuple(record["position"].tolist()), tuple(record["orientation"].tolist()))


@lru_cache(maxsize=256)
def _blank(stone: Stone) -> NDArray[np.uint8]:
    """Its record before it is put anywhere, as bytes: NumPy copies a record field by field."""
    record = np.zeros(1, STONE)
    shape = stone.shape
    record["mass"] = shape.mass
    record["radius"] = shape.radius
    record["whole_moment"] = stone.moment
    record["body"] = -1
    record["own_cloud"] = shape.clouds
    record["fineness"] = _fineness(stone)
    record["is_sharp"] = _is_sharp(shape)
    record["needs_wires"] = _needs_wires(shape)
    return record.view(np.uint8)


def _fineness(stone: Stone) -> float:
    """A snap's time goes as one over the strength. The other factors are found by trial.

    Bullet finds one corner of a flat contact in each step, and until it has them all the faces rock into
    each other. A large stone would crush the light cord.
    """
    shape = stone.shape
    (least, most) = tol.USUAL_RADII
    flatness = max(tol.USUAL_THICKNESS / shape.thickness, 2.0 if _is_sharp(shape) else 1.0)
    size = max(1.0, (least / shape.radius) ** 1.5, shape.radius / most)
    return float(max(1.0, stone.remanence_t / tol.USUAL_REMANENCE_T) * flatness * size)


def _needs_wires(shape: Shape) -> bool:
    usual = shape.thickness >= tol.USUAL_THICKNESS and tol.USUAL_RADII[0] < shape.radius < tol.USUAL_RADII[1]
    return not usual or _is_sharp(shape)


def _is_sharp(shape: Shape) -> bool:
    return shape.fullness > tol.USUAL_FULLNESS


def lying_states(stones: Sequence[Stone], poses: Mapping[int, Pose], held: int | None = None) -> StoneStates:
    """With their loads."""
    states = StoneStates(stones)
    for stone, pose in poses.items():
        states.enter(stone, pose, HELD if stone == held else ASLEEP)
    update_loads(states.records, True)
    return states


def magnetic_loads(
    stones: Sequence[Stone], poses: Mapping[int, Pose], held: int | None = None
) -> dict[int, tuple[Vec3, Vec3]]:
    """Force and torque on each stone, from the kernel that drives the simulation."""
    records = lying_states(stones, poses, held).records
    return {stone: (vec3(records["force"][stone]), vec3(records["torque"][stone])) for stone in poses}
