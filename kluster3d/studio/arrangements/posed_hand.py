"""A hand for a still picture, on a stone of the table or setting down a spare one."""

from dataclasses import replace
from math import atan2, degrees, radians

import numpy as np
import shapely

from kluster3d.formats.shot import PosedHand
from kluster3d.look.hands.look import HandLook
from kluster3d.look.hands.skeleton import capsules
from kluster3d.look.motion.shown import Shown
from kluster3d.look.motion.still import holding_hand
from kluster3d.look.optics import Optics
from kluster3d.model.errors import BadInputError
from kluster3d.model.geometry import MM, Floats, Pose, vec3
from kluster3d.model.loop import Loop
from kluster3d.model.stance import Attitude
from kluster3d.stones.stances import resting_pose
from kluster3d.studio.subject import Subject

_HOVERING = 6 * MM
_ROOM_NEEDED = 40 * MM
_IN_PICTURE = 0.17, 0.04  # from its middle, towards the hand's side and down, in widths and heights
# An arm that comes from a little behind shows the pinch, and hides little. The box may be in its way.
_BEHIND_DEG = 24, 8, -8, -24, -45, -70
_HAND_FROM_PAPERWARE = 95 * MM  # at the stone, since the spare fingers reach so far
_CLEARANCE = 8 * MM
_STRAIN = 0.25


def posed(hand: PosedHand, subject: Subject, optics: Optics) -> tuple[PosedHand, Subject]:
    """Return the hand with all that was left open chosen to suit the camera, and the subject with it."""
    side = -1 if hand.left else 1
    hand = _with_stone(hand, subject, optics, side)
    if hand.from_deg is not None:
        return hand, _with_hand(subject, hand, optics)
    right = degrees(atan2(optics.axes[0, 1], optics.axes[0, 0]))
    for behind_deg in _BEHIND_DEG:
        hand = hand.with_values(from_deg=round(right + 90 - side * (90 - behind_deg)))
        with_hand = _with_hand(subject, hand, optics)
        if _is_clear_of_paperware(with_hand):
            break
    return hand, with_hand


def _is_clear_of_paperware(subject: Subject) -> bool:
    assert subject.shown
    ends, radii = capsules(subject.shown.hands[0].bones)
    arm = shapely.union_all(shapely.buffer(shapely.linestrings(ends[..., :2]), radii + _CLEARANCE))
    return not any(
        arm.intersects(shapely.MultiPoint(thing.corners).convex_hull) for thing in subject.paperware
    )


def _with_stone(hand: PosedHand, subject: Subject, optics: Optics, side: int) -> PosedHand:
    spare = sorted(set(range(len(subject.stones))) - subject.snapshot.stones.keys())
    if hand.stone is None:
        # In the middle the hand would hide the box, so it keeps to the corner on its own side.
        wanted = (0.5 + 0.4 * side, 0.9) if subject.paperware else (0.5, 0.5)
        seen = np.linalg.norm(optics.pixels(subject.centres) / optics.size - wanted, axis=1)
        hand = hand.with_values(stone=spare[0] if spare else list(subject.poses)[int(seen.argmin())])
    assert hand.stone is not None
    if hand.stone >= len(subject.stones):
        raise BadInputError(f"hand.stone: this set's stones run from 0 to {len(subject.stones) - 1}")
    if hand.stone in spare and hand.at_mm is None:
        return hand.with_values(at_mm=tuple(np.round(_gap(subject, optics, side) / MM).tolist()))
    return hand


def _with_hand(subject: Subject, hand: PosedHand, optics: Optics) -> Subject:
    assert hand.stone is not None and hand.from_deg is not None
    poses = dict(subject.snapshot.stones)
    held = hand.stone
    if hand.at_mm:
        attitude = Attitude("edge", yaw_deg=hand.from_deg - 25, tilt_deg=12)
        pose = resting_pose(subject.stones[held].shape, attitude, (hand.at_mm[0] * MM, hand.at_mm[1] * MM))
        poses[held] = Pose(vec3(np.add(pose.position, (0, 0, _HOVERING))), pose.orientation)
    shown = holding_hand(
        lambda stone: subject.stones[stone].shape,
        poses,
        held,
        subject.snapshot.cord,
        radians(hand.from_deg),
        HandLook(hand.skin, hand.sleeve, hand.left),
        vec3(optics.eye),
        _STRAIN,
    )
    return replace(subject, shown=Shown(poses, (shown,)))


def _gap(subject: Subject, optics: Optics, side: int) -> Floats:
    """A spot with room for a stone, in focus, and a little off the middle of the picture."""
    spots = (np.indices((101, 101)).reshape(2, -1).T / 50 - 1) * subject.reach
    points = np.pad(spots, ((0, 0), (0, 1)))
    cord = subject.snapshot.cord
    room = np.linalg.norm(spots[:, None] - subject.centres[:, :2], axis=2).min(axis=1, initial=_ROOM_NEEDED)
    room = np.minimum(room, 2.2 * Loop(cord).clearances(spots)) if len(cord) else room
    for thing in subject.paperware:
        away = shapely.distance(shapely.MultiPoint(thing.corners).convex_hull, shapely.points(spots))
        room = np.where(away < _HAND_FROM_PAPERWARE, -np.inf, room)
    off = optics.pixels(points) / optics.size - 0.5 - np.multiply(_IN_PICTURE, (side, 1))
    unsharp = abs(optics.depths(points) / optics.focus - 1)
    return np.asarray(spots[(np.hypot(*off.T) + 2 * unsharp - 2 * room / _ROOM_NEEDED).argmin()])
