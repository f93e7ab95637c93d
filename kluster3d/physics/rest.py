"""Decides what may sleep and what must wake."""

from math import atan2, cos, hypot, pi, sin

import numpy as np

from kluster3d.model.geometry import Floats, Quat, Vec3
from kluster3d.model.table import BEAT_S, CORD_RADIUS
from kluster3d.physics import materials
from kluster3d.physics import tolerances as tol
from kluster3d.physics.stone_array import ABSENT, ASLEEP, AWAKE, FOOTING_SIDES, HELD, StoneArray, StructArray
from kluster3d.physics.vectors import (
    furthest,
    get3,
    get4,
    heading,
    length,
    lowest,
    put3,
    rotate,
    scale,
    sub,
    turn_between,
)
from kluster3d.runtime.compiled import compiled
from kluster3d.runtime.kernel_part import kernel_part


@compiled
def survey(
    stones: StoneArray,
    hulls: Floats,
    joints: StructArray,
    cord_moving: bool,
    friction: float,
    half_table: float,
    sleeping: bool,
) -> tuple[bool, float, float, bool, bool, bool, bool]:
    """Once a beat, set each stone's `wanted` status.

    Returns, as a plain tuple since a named one is slow to hand to Python:
    `changed`, some stone should wake or sleep; `fastest`, the top speed of a loose stone's rim;
    `fineness`, the most that an awake stone needs; `close`, stones of different bodies are near each other;
    `at_cord`, a stone that stays awake is at the cord, and may need it; `moving`; and
    `overboard`, a loose stone is past the table's edge, or below it.
    """
    moving = overboard = is_holding = False
    for i in range(len(stones)):
        stone = stones[i]
        stone["wanted"] = stone["status"]
        if stone["status"] == ABSENT:
            continue
        if stone["status"] == ASLEEP:
            _note_pose(stones, i, stone["sleeping_pose"])
        else:
            _time_stillness(stones, i)
            moving |= stone["still_s"] < tol.STILL_S
        is_holding |= stone["status"] == HELD
        if stone["status"] == AWAKE:
            x, y, z = get3(stone["position"])
            overboard |= max(abs(x), abs(y)) > half_table or z < -tol.FALLEN_DEPTH
        if stone["status"] != HELD:
            if _load_changed(stones, i, friction) and strain(stones, hulls, i, friction) > tol.WAKE_STRAIN:
                note_load(stones, i)
                stone["still_s"] = stone["chatter_s"] = 0.0
            disturbed = stone["still_s"] < tol.STILL_S or (cord_moving and _at_cord(stones, hulls, joints, i))
            stone["wanted"] = AWAKE if disturbed or not sleeping else ASLEEP

    close = _keep_neighbours_awake(stones)
    at_cord = False
    for i in range(len(stones) if len(joints) else 0):
        # A held stone wakes many that never stir. Once it is let go, rest must be found with the cord there.
        if stones[i]["wanted"] >= AWAKE and not (is_holding and _stays_by_itself(stones, hulls, i, friction)):
            at_cord = at_cord or _at_cord(stones, hulls, joints, i)
    if at_cord:  # the cord is simulated, and so must be whatever leans on it
        for i in range(len(stones)):
            if stones[i]["wanted"] == ASLEEP and _at_cord(stones, hulls, joints, i):
                is_spared = is_holding and _stays_by_itself(stones, hulls, i, friction)
                stones[i]["wanted"] = ASLEEP if is_spared else AWAKE
        close = _keep_neighbours_awake(stones)
    changed = False
    fastest = 0.0
    fineness = 1.0
    for i in range(len(stones)):
        stone = stones[i]
        changed |= stone["wanted"] != stone["status"]
        if stone["wanted"] >= AWAKE:
            fineness = max(fineness, stone["fineness"])
        if stone["wanted"] == AWAKE:
            fastest = max(fastest, _rim_speed(stones, i))
    return changed, fastest, fineness, close, at_cord, moving, overboard


@compiled
def note_load(stones: StoneArray, i: int) -> None:
    """Remember the load that a stone is known to bear."""
    put3(stones[i]["still_force"], get3(stones[i]["force"]))
    put3(stones[i]["still_torque"], get3(stones[i]["torque"]))


@compiled
def strain(stones: StoneArray, hulls: Floats, i: int, friction: float) -> float:
    """A stone's magnetic load as a share of what would slide or tip it; it errs on the high side."""
    sliding, tipping = strains(stones, hulls, i, friction)
    if tipping < np.inf:
        sliding = max(sliding, _swinging(stones, i, friction))
    return hypot(sliding, tipping)  # near tipping, it stands on one corner and spins easily


@compiled
def strains(stones: StoneArray, hulls: Floats, i: int, friction: float) -> tuple[float, float]:
    """Towards sliding or spinning, and towards tipping. Infinite if it does not stand by itself."""
    stone = stones[i]
    tipping = leaning(stones, hulls, i)[0]
    if tipping == np.inf:
        return np.inf, np.inf
    fx, fy, fz = get3(stone["force"])
    pressing = stone["mass"] * materials.GRAVITY - fz
    sliding = hypot(hypot(fx, fy), stone["torque"][2] / stone["footing_radius"]) / (friction * pressing)
    return float(sliding), tipping


@kernel_part
def _swinging(stones: StoneArray, i: int, friction: float) -> float:
    """Towards turning about the end that bears it. A pull on its centre swings the lighter end out."""
    stone = stones[i]
    fx, fy, fz = get3(stone["force"])
    px, py = _pressure_centre(stones, i)
    turning = (stone["torque"][2] - (px * fy - py * fx)) / stone["footing_radius"]
    return float(hypot(hypot(fx, fy), turning) / (friction * (stone["mass"] * materials.GRAVITY - fz)))


@kernel_part
def _pressure_centre(stones: StoneArray, i: int) -> tuple[float, float]:
    """Where under the stone the table must push to keep it from turning over."""
    stone = stones[i]
    fx, fy, fz = get3(stone["force"])
    tx, ty, _ = get3(stone["torque"])
    pressing = stone["mass"] * materials.GRAVITY - fz
    height = stone["position"][2]
    return (height * fx + ty) / pressing, (height * fy - tx) / pressing


@kernel_part
def leaning(stones: StoneArray, hulls: Floats, i: int) -> tuple[float, float]:
    """Its strain towards tipping, and the bearing of the side that it would tip over."""
    stone = stones[i]
    if not stone["footing_known"]:
        _find_footing(stones, hulls, i)
    if stone["mass"] * materials.GRAVITY <= stone["force"][2] or stone["footing_radius"] == 0:
        return np.inf, 0.0
    px, py = _pressure_centre(stones, i)
    most = bearing = 0.0
    for side in range(FOOTING_SIDES):
        x, y = stone["footing"][side, 0], stone["footing"][side, 1]
        if px * x + py * y > most:
            most = px * x + py * y
            bearing = atan2(y, x)
    return float(most), bearing


@kernel_part
def _find_footing(stones: StoneArray, hulls: Floats, i: int) -> None:
    """A polygon within the patch on which the stone stands."""
    stone = stones[i]
    stone["footing_known"] = True
    stone["footing_radius"] = 0.0
    q = get4(stone["orientation"])
    bottom = lowest(hulls[i], q)
    if abs(stone["position"][2] + bottom) > 4 * tol.FOOT:
        return
    corners = stone["feet"]
    for side in range(FOOTING_SIDES):
        corners[side, 0] = corners[side, 1] = corners[side, 2] = 0.0
    first_way = heading(q)  # so that its yaw changes nothing
    for k in range(hulls.shape[1]):
        x, y, z = rotate(q, (hulls[i, k, 0], hulls[i, k, 1], hulls[i, k, 2]))
        if z < bottom + tol.FOOT:
            for side in range(FOOTING_SIDES):
                way = first_way + 2 * pi * side / FOOTING_SIDES
                reach = x * cos(way) + y * sin(way)
                if reach > corners[side, 2]:
                    corners[side, 0] = x
                    corners[side, 1] = y
                    corners[side, 2] = reach
    nearest = stone["radius"]
    for side in range(FOOTING_SIDES):
        ax = corners[side, 0]
        ay = corners[side, 1]
        following = (side + 1) % FOOTING_SIDES
        dx, dy = corners[following, 0] - ax, corners[following, 1] - ay
        area = ax * dy - ay * dx
        stone["footing"][side, 0] = stone["footing"][side, 1] = 0.0
        if corners[side, 2] == 0 or (area <= 0 and hypot(dx, dy) > 0):
            return
        if area > 0:
            stone["footing"][side, 0] = dy / area
            stone["footing"][side, 1] = -dx / area
            nearest = min(nearest, area / hypot(dx, dy))
    stone["footing_radius"] = nearest


@kernel_part
def _time_stillness(stones: StoneArray, i: int) -> None:
    stone = stones[i]
    stone["still_s"] += BEAT_S
    stone["chatter_s"] += BEAT_S
    if _strays_from(stones, i, stone["chatter_pose"], tol.CHATTER_TRAVEL):
        stone["chatter_s"] = 0.0
    if _strays_from(stones, i, stone["still_pose"], tol.STILL_TRAVEL):
        stone["still_s"] = 0.0
        stone["footing_known"] = False
    if stone["chatter_s"] >= tol.CHATTER_S:
        stone["still_s"] = max(stone["still_s"], tol.STILL_S)


@kernel_part
def _strays_from(stones: StoneArray, i: int, pose: Floats, limit: float) -> bool:
    """Whether the stone has left `pose`, which then follows it."""
    if _travel_from(stones, i, pose) <= limit:
        return False
    _note_pose(stones, i, pose)
    return True


@kernel_part
def _travel_from(stones: StoneArray, i: int, pose: Floats) -> float:
    """Return how far the stone's rim may have gone since it had `pose`."""
    turn = turn_between((pose[3], pose[4], pose[5], pose[6]), get4(stones[i]["orientation"]))
    return float(length(sub(get3(stones[i]["position"]), get3(pose))) + length(turn) * stones[i]["radius"])


@kernel_part
def _note_pose(stones: StoneArray, i: int, pose: Floats) -> None:
    position = get3(stones[i]["position"])
    pose[0], pose[1], pose[2], pose[3], pose[4], pose[5], pose[6] = position + get4(stones[i]["orientation"])


@kernel_part
def _load_changed(stones: StoneArray, i: int, friction: float) -> bool:
    stone = stones[i]
    change = length(sub(get3(stone["force"]), get3(stone["still_force"])))
    change += length(sub(get3(stone["torque"]), get3(stone["still_torque"]))) * 3 / stone["radius"]
    return bool(
        change
        > tol.WAKE_CHANGE * min(1.0, max(0.01, friction / tol.SLIPPERY)) * stone["mass"] * materials.GRAVITY
    )


@kernel_part
def _rim_speed(stones: StoneArray, i: int) -> float:
    return float(
        length(get3(stones[i]["velocity"])) + length(get3(stones[i]["spin"])) * stones[i]["radius"] / 2
    )


@kernel_part
def _keep_neighbours_awake(stones: StoneArray) -> bool:
    """Whatever is within reach of an awake stone is awake too. Returns whether two bodies are close."""
    close = False
    spreading = True
    while spreading:
        spreading = False
        for i in range(len(stones)):
            first = stones[i]
            if first["wanted"] < AWAKE:
                continue
            speed = length(get3(first["velocity"])) + BEAT_S * length(get3(first["force"])) / first["mass"]
            reach = first["radius"] + tol.WAKE_GAP + 2 * BEAT_S * speed
            for j in range(len(stones)):
                second = stones[j]
                if j == i or second["status"] == ABSENT:
                    continue
                if length(sub(get3(second["position"]), get3(first["position"]))) < reach + second["radius"]:
                    close |= first["body"] != second["body"] or first["body"] < 0
                    if second["wanted"] == ASLEEP:
                        second["wanted"] = AWAKE
                        spreading = True
    return close


@kernel_part
def _stays_by_itself(stones: StoneArray, hulls: Floats, i: int, friction: float) -> bool:
    """Tell whether a stone lies as it slept, and the table alone can keep it so."""
    has_stirred = _travel_from(stones, i, stones[i]["sleeping_pose"]) > tol.STIRRED_TRAVEL
    return not has_stirred and max(strains(stones, hulls, i, friction)) < 1


@kernel_part
def _at_cord(stones: StoneArray, hulls: Floats, joints: StructArray, i: int) -> bool:
    return is_near_cord(stones, hulls, joints, i, tol.CORD_WAKE_GAP + 2 * BEAT_S * _rim_speed(stones, i))


@kernel_part
def is_near_cord(stones: StoneArray, hulls: Floats, joints: StructArray, i: int, gap: float) -> bool:
    """Tell whether no plane parts a stone from some link by that gap. Its corners would miss a long side."""
    stone = stones[i]
    centre = get3(stone["position"])
    q = get4(stone["orientation"])
    reach = CORD_RADIUS + gap
    if centre[2] > stone["radius"] + reach + CORD_RADIUS:
        return False
    for k in range(len(joints)):
        a, b = joints[k]["point"], joints[k + 1 if k + 1 < len(joints) else 0]["point"]
        near = reach + 2 * BEAT_S * (abs(joints[k]["velocity"][0]) + abs(joints[k]["velocity"][1]))
        x, y, z = _towards_link(centre, a, b)
        if length((x, y, z)) > stone["radius"] + near:
            continue
        aside = _clearance(hulls[i], q, (x, y, 0.0))
        below = _clearance(hulls[i], q, (0.0, 0.0, z))
        if max(aside, below, _clearance(hulls[i], q, (x, y, z))) < near:
            return True
    return False


@kernel_part
def _clearance(hull: Floats, q: Quat, towards: Vec3) -> float:
    """From a turned hull to the plane that lies square across the end of `towards`."""
    distance = length(towards)
    return distance - furthest(hull, q, scale(towards, 1 / distance)) if distance else 0.0


@kernel_part
def _towards_link(point: Vec3, a: Floats, b: Floats) -> Vec3:
    """From a point to the nearest on a link's centre line."""
    dx, dy, x, y = b[0] - a[0], b[1] - a[1], point[0] - a[0], point[1] - a[1]
    share = min(1.0, max(0.0, (x * dx + y * dy) / (dx * dx + dy * dy)))
    return share * dx - x, share * dy - y, CORD_RADIUS - point[2]
