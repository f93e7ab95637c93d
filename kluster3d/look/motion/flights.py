"""The stones in no hand. Those that belong elsewhere than they were slide or fly there by themselves."""

from collections.abc import Container, Mapping
from dataclasses import dataclass, field, replace
from math import dist

from kluster3d.look.motion.easing import along_arc, approach, eased
from kluster3d.look.motion.obstacles import Poses
from kluster3d.model.geometry import MM, Pose, between

_LINGER_S = 1.3
_TO_STACK_S = 0.6
_TO_TABLE_S = 0.3
_CLOSING_RATE = 22.0  # 1/s, of a gap in a stack


@dataclass(frozen=True)
class Flight:
    start: Pose
    duration_s: float
    age_s: float  # below 0, it still waits

    def pose(self, goal: Pose) -> Pose:
        progress = max(0.0, self.age_s / self.duration_s)
        turned = between(self.start, goal, eased(progress, 0.2, 0.8))
        return Pose(along_arc(self.start.position, goal.position, progress, 45 * MM), turned.orientation)


@dataclass(frozen=True)
class FreeStones:
    poses: Poses = field(default_factory=dict)
    stacked: Container[int] = ()
    flights: Mapping[int, Flight] = field(default_factory=dict)

    def after(
        self, elapsed_s: float, shown: Poses, fixed: Poses, stacked: Poses, taken: Container[int], jump: bool
    ) -> "FreeStones":
        """From where they were `shown`. Those just `taken` from the table wait first."""
        poses = {**fixed, **stacked}
        flights = {}
        for stone, goal in poses.items():
            flight = self.flights.get(stone)
            was = shown.get(stone, goal)
            if (stone in stacked) != (stone in self.stacked):
                duration_s = 1e-6 if jump else _TO_STACK_S if stone in stacked else _TO_TABLE_S
                far = dist(was.position, goal.position) > 3 * MM
                flight = Flight(was, duration_s, -_LINGER_S * (stone in taken)) if far else None
            if flight and flight.age_s + elapsed_s < flight.duration_s:
                flights[stone] = replace(flight, age_s=flight.age_s + elapsed_s)
                poses[stone] = flights[stone].pose(goal)
            elif was is not goal and stone in stacked and not (flight or jump):
                way = dist(was.position, goal.position)
                left = approach(way, 0.0, _CLOSING_RATE, elapsed_s, 0.05 * MM)
                poses[stone] = between(goal, was, left / way) if left else goal
        return FreeStones(poses, stacked, flights)
