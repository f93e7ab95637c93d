"""The hand: an arm that moves where it is told, and a firm spring from its fingers to the held stone."""

from math import pi, sin, sqrt

import numpy as np

from kluster3d.model.commands import FASTEST_HAND
from kluster3d.model.geometry import Floats, Pose, Vec3, quat, vec3
from kluster3d.model.stance import Grip
from kluster3d.physics import materials
from kluster3d.physics import tolerances as tol
from kluster3d.physics.bullet import FORCE, TORQUE
from kluster3d.physics.fingers import FINGER_FIELDS, give_way, has_caught_up, tire
from kluster3d.physics.stone_array import StoneArray, StructArray
from kluster3d.physics.vectors import (
    add,
    capped,
    get3,
    get4,
    length,
    lowest,
    put3,
    put4,
    scale,
    sub,
    turn_between,
    turned_by,
)
from kluster3d.runtime.compiled import compiled
from kluster3d.runtime.kernel_part import kernel_part
from kluster3d.stones.shape import Shape

_HAND = np.dtype(
    [
        ("stone", "i8"),
        ("inertia", "f8"),
        ("position", "f8", 3),
        ("orientation", "f8", 4),
        ("speed", "f8"),
        ("aim_position", "f8", 3),
        ("aim_orientation", "f8", 4),
        ("top_speed", "f8"),
        ("frozen", "i8"),
        ("clock_s", "f8"),
        ("is_real", "i8"),
        ("is_on_table", "i8"),
        ("landing_speed", "f8"),  # of a landing that has yet to be heard
        *FINGER_FIELDS,
    ]
)
NO_HAND: StructArray = np.zeros(0, _HAND)  # stands for the state of a hand that holds nothing


def held_inertia(shape: Shape) -> float:
    """Return the inertia of a stone and the fingers together, which is the same about every axis."""
    return float(tol.HAND_INERTIA * np.trace(shape.inertia) / 3)


class HandSpring:
    def __init__(self, stone: int, pose: Pose, inertia: float, grip: Grip) -> None:
        self.stone = stone
        self.grip = grip
        self.state: StructArray = np.zeros(1, _HAND)
        self._hand = self.state[0]
        self._hand["is_real"] = grip == "real"
        self._hand["stone"] = stone
        self._hand["inertia"] = inertia
        self._hand["position"] = pose.position
        self._hand["orientation"] = pose.orientation
        self.aim(pose, 0.0)

    def aim(self, pose: Pose, speed: float) -> None:
        hand = self._hand
        hand["aim_position"] = pose.position
        hand["aim_orientation"] = pose.orientation
        hand["top_speed"] = min(speed, FASTEST_HAND)
        self.arrived = False

    def pull(self, stones: StoneArray, hulls: Floats, wrenches: Floats, step_s: float) -> None:
        """Move the arm on by one step, and add its spring to the held stone's wrench."""
        self.arrived = pull_held_stone(self.state, stones, hulls, wrenches, step_s)

    def take_landing_speed(self) -> float:
        """Return how fast the stone met the table, if it has done so since the last call, and else 0."""
        speed = float(self._hand["landing_speed"])
        if speed:
            self._hand["landing_speed"] = 0.0
        return speed

    def freeze(self) -> None:
        self.aim(self.pose, 0.0)
        self._hand["frozen"] = True

    @property
    def pose(self) -> Pose:
        """Where the arm would have the stone be."""
        return Pose(vec3(self._hand["position"]), quat(self._hand["orientation"]))

    @property
    def fingers(self) -> Vec3:
        """Where they are. Something in the way, or the field, may keep the stone a little from there."""
        return vec3(self._hand["position"] + self._hand["lag"] + self._hand["give"])

    @property
    def give(self) -> Vec3:
        """How far the field has drawn the fingers aside."""
        return vec3(self._hand["give"])

    @property
    def is_tiring(self) -> bool:
        """Then time must pass for it, though nothing moves."""
        return self.grip == "real" and bool(self._hand["strained_s"] > 0 and not self._hand["frozen"])

    @property
    def has_slipped(self) -> bool:
        return self.grip == "real" and bool(self._hand["slip"] >= 1)


@compiled
def pull_held_stone(
    state: StructArray, stones: StoneArray, hulls: Floats, wrenches: Floats, step_s: float
) -> bool:
    """Returns whether the hand had arrived."""
    hand = state[0]
    stone = stones[hand["stone"]]
    position = get3(hand["position"])
    orientation = get4(hand["orientation"])
    to_go = sub(get3(hand["aim_position"]), position)
    to_turn = turn_between(orientation, get4(hand["aim_orientation"]))
    braking = sqrt(2 * tol.HAND_ACCELERATION * length(to_go))
    hand["speed"] = min(hand["top_speed"], hand["speed"] + tol.HAND_ACCELERATION * step_s, braking)
    move = capped(to_go, hand["speed"] * step_s)
    turn = capped(to_turn, tol.HAND_TURN_RATE * step_s)
    put3(hand["position"], add(position, move))
    put4(hand["orientation"], turned_by(orientation, turn))

    position = add(position, add(get3(hand["lag"]), get3(hand["give"])))
    clearance = position[2] + lowest(hulls[hand["stone"]], orientation)
    if clearance < -tol.HAND_PRESS:  # a stone turned just above the table rides up on its corner
        position = (position[0], position[1], position[2] - clearance - tol.HAND_PRESS)
    _note_landing(state, stones, hulls)
    weight = stone["mass"] * materials.GRAVITY
    load = (length(get3(stone["force"])) + length(get3(stone["torque"])) / stone["radius"]) / weight
    effort = min(1.0, max(0.0, (load - tol.TREMOR_FROM) / (tol.TREMOR_FULL - tol.TREMOR_FROM)))
    unbraced = min(1.0, max(0.0, clearance / tol.TREMOR_BRACED))
    tremor = 0.0 if hand["frozen"] else effort * unbraced
    if hand["is_real"]:
        orientation = turned_by(orientation, scale(get3(hand["twist"]), unbraced))
    if hand["is_real"] and not hand["frozen"]:
        pull = scale(get3(stone["force"]), 1 / weight)
        move = give_way(
            state, move, pull, scale(get3(stone["torque"]), 1 / (weight * stone["radius"])), step_s
        )
        tremor += tol.TIRED_TREMOR * tire(state, load, step_s)
    hand["clock_s"] += step_s
    phase = 2 * pi * hand["clock_s"]
    shake = (sin(8.3 * phase), sin(10.1 * phase), 0.4 * sin(11.7 * phase))  # a muscle's 8 to 12 Hz
    position = add(position, scale(shake, tremor * tol.TREMOR_TRAVEL))
    orientation = turned_by(orientation, scale((shake[1], -shake[0], shake[2]), tremor * tol.TREMOR_TURN))

    stiffness = tol.HAND_RATE**2
    damping = 2 * tol.HAND_DAMPING * tol.HAND_RATE
    stretch = scale(sub(position, get3(stone["position"])), stiffness)
    drag = scale(sub(scale(move, 1 / step_s), get3(stone["velocity"])), damping)
    force = add(capped(scale(add(stretch, drag), stone["mass"]), tol.HAND_FORCE), (0.0, 0.0, weight))
    wind = scale(turn_between(get4(stone["orientation"]), orientation), stiffness)
    whirl = scale(sub(scale(turn, 1 / step_s), get3(stone["spin"])), damping)
    torque = capped(scale(add(wind, whirl), hand["inertia"]), tol.HAND_TORQUE)
    for axis in range(3):
        wrenches[stone["body"], 0, axis] += force[axis] * FORCE
        wrenches[stone["body"], 1, axis] += torque[axis] * TORQUE
    return length(to_go) < 1e-9 and length(to_turn) < 1e-9 and bool(hand["frozen"] or has_caught_up(state))


@kernel_part
def _note_landing(state: StructArray, stones: StoneArray, hulls: Floats) -> None:
    """Note when the held stone meets the table. A careful landing is too soft to count as an impact."""
    hand = state[0]
    stone = stones[hand["stone"]]
    clearance = stone["position"][2] + lowest(hulls[hand["stone"]], get4(stone["orientation"]))
    if clearance > tol.LIFTED:
        hand["is_on_table"] = False
    elif clearance < tol.LANDED and not hand["is_on_table"]:
        hand["is_on_table"] = True
        hand["landing_speed"] = max(-stone["velocity"][2], -stone["former_velocity"][2], tol.KNOCK_SPEED)
