"""A hand for a still picture, on a stone of the table or setting down a spare one."""

from dataclasses import replace
from math import atan2, degrees, radians

import numpy as np

from kluster3d.formats.shot import PosedHand
from kluster3d.look.hands.look import HandLook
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
_BEHIND_DEG = 24  # an arm that comes from a little behind shows the pinch, and hides little
_STRAIN = 0.25


def settled(hand: PosedHand, subject: Subject, optics: Optics) -> PosedHand:
    """With all that was left open chosen to suit the camera."""
    right = degrees(atan2(optics.axes[0, 1], optics.axes[0, 0]))
    side = -1 if hand.left else 1
    if hand.from_deg is None:
        hand = hand.with_values(from_deg=round(right + 90 - side * (90 - _BEHIND_DEG)))
    spare = sorted(set(range(len(subject.stones))) - subject.snapshot.stones.keys())
    if hand.stone is None:
        seen = np.linalg.norm(optics.pixels(subject.centres) / optics.size - 0.5, axis=1)
        hand = hand.with_values(stone=spare[0] if spare else list(subject.poses)[int(seen.argmin())])
    assert hand.stone is not None
    if hand.stone >= len(subject.stones):
        raise BadInputError(f"hand.stone: this set's stones run from 0 to {len(subject.stones) - 1}")
    if hand.stone in spare and hand.at_mm is None:
        return hand.with_values(at_mm=tuple(np.round(_gap(subject, optics, side) / MM).tolist()))
    return hand


def with_hand(subject: Subject, hand: PosedHand, optics: Optics) -> Subject:
    """`hand` is settled."""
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
    off = optics.pixels(points) / optics.size - 0.5 - np.multiply(_IN_PICTURE, (side, 1))
    unsharp = abs(optics.depths(points) / optics.focus - 1)
    return np.asarray(spots[(np.hypot(*off.T) + 2 * unsharp - 2 * room / _ROOM_NEEDED).argmin()])
