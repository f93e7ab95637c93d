"""What a hand finds at the table, and where its errands lead."""

from dataclasses import dataclass
from math import dist

import numpy as np

from kluster3d.look.motion.obstacles import Obstacles, Poses, points_of, radius_of
from kluster3d.look.motion.posture import Grasp
from kluster3d.look.motion.seats import Seat
from kluster3d.look.motion.turning import Sight
from kluster3d.model.geometry import MM, Floats, Pose, Vec2, vec3
from kluster3d.model.table import CORD_RADIUS

_SUPPLY_HEIGHT = 50 * MM


@dataclass(frozen=True, eq=False)
class HandWorkspace:
    seat: Seat
    idle: Grasp  # out of sight, or lying on the table
    lying: Obstacles  # every stone that is not in a hand
    homes: Poses  # the places in the stacks
    sight: Sight | None

    def find(self, stone: int) -> Pose | None:
        return self.lying.poses.get(stone) or self.homes.get(stone)

    def supply(self, pose: Pose) -> Pose:
        """A sandbox has no stacks. Its stones come from where the hand withdraws to, and go there."""
        return Pose((self.idle.x, self.idle.y, max(self.idle.z, _SUPPLY_HEIGHT)), pose.orientation)

    def with_neighbours(self, stones: Poses) -> Poses:
        """These, and whatever lies against the first: fingers that close on it may meet any of them."""
        (first, pose) = next(iter(stones.items()))
        mesh_of = self.lying.mesh_of
        reach = 2 * radius_of(mesh_of(first))
        near = {
            s: other for s, other in self.lying.poses.items() if dist(other.position, pose.position) < reach
        }
        return {**stones, **near, **stones}

    def points(self, stones: Poses) -> Floats:
        return points_of(self.lying.mesh_of, stones)

    def hung_over(self, carried: Poses, clump: Poses) -> Poses:
        """The carried stones, with their lowest point on the clump's highest."""
        own = self.points(carried)
        other = self.points(clump)
        shift = other[other[:, 2].argmax()] - own[own[:, 2].argmin()]
        return {stone: Pose(vec3(pose.position + shift), pose.orientation) for stone, pose in carried.items()}

    def stretch_of_cord(self, at: Vec2) -> Floats:
        """Points along it, to either side, where fingers would meet it."""
        cord = self.lying.cord
        (way,) = np.diff(cord[np.argsort(np.hypot(*(cord - at).T))[:2]], axis=0)
        spots = at + np.linspace(-30 * MM, 30 * MM, 91)[:, None] * way / (np.hypot(*way) + 1e-9)
        return np.column_stack([spots, np.full(len(spots), 3 * CORD_RADIUS)])
