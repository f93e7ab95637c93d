"""A game among friends: the others' stacks and a resting hand, round a table that is seen from −y."""

from dataclasses import replace
from math import cos, radians, sin

import numpy as np

from kluster3d.files.opening import new_record
from kluster3d.formats.scene import GAME_STONES, Scene
from kluster3d.formats.shot import BuiltInGenerator
from kluster3d.look.hands.look import HandLook
from kluster3d.look.motion.activity import Activity
from kluster3d.look.motion.seats import seat_bearings
from kluster3d.look.motion.shown import Shown, ShownHand
from kluster3d.look.motion.table import Manner, TableMotion
from kluster3d.model.geometry import Pose, axes_of
from kluster3d.model.history import Tally
from kluster3d.record.game_record import GameRecord
from kluster3d.studio.arrangements.pack import moved
from kluster3d.studio.subject import Subject

# Each seat's bearing. The first is the mover's, whose hand is posed; the second's would be cut off.
_SEATS = (30, None), (168, None), (104, HandLook("dark", "mustard"))
_LYING = (
    (-88, 38, "flat"),
    (62, 82, "edge"),
    (-18, -102, "flat"),
    (-22, 98, "flat"),
    (112, 12, "flat"),
    (-82, -58, "edge"),
    (-8, 22, "flat"),
)


def game_in_progress(generator: BuiltInGenerator) -> GameRecord:
    stones = [
        {"at_mm": (x, y), "stance": stance, "yaw_deg": 53 * k} for k, (x, y, stance) in enumerate(_LYING)
    ]
    return new_record(
        Scene.model_validate({"set": {"generator": generator}, "cord": {"shape": "wavy"}, "stones": stones})
    )


def with_company(subject: Subject, hands: bool) -> Subject:
    """The stones that are neither on the table nor in the mover's fingers are shared out."""
    shown = subject.shown or Shown(subject.snapshot.stones)
    spare = sorted(set(range(min(len(subject.stones), GAME_STONES))) - shown.stones.keys())
    stones = dict(shown.stones)
    resting = list[ShownHand]()
    for seat, (bearing_deg, look) in enumerate(_SEATS):
        angle = radians(bearing_deg) - seat_bearings(1)[0]
        turn = Pose((0.0, 0.0, 0.0), (0.0, 0.0, sin(angle / 2), cos(angle / 2)))
        matrix = np.eye(4)
        matrix[:3, :3] = axes_of(turn.orientation)
        # Each is worked out as a lone player, whose table is then turned to face them.
        alone = replace(subject.snapshot, stones={}, held=None, cord=subject.snapshot.cord @ matrix[:2, :2].T)
        tally = Tally((tuple(spare[seat :: len(_SEATS)]),), (0,), 0)
        manner = Manner([look] if look and hands else [], resting=True)
        motion = TableMotion.of(lambda stone: subject.stones[stone].shape, tally, alone.cord, manner)
        seen = motion.update(Activity(alone, tally), 0.0)
        stones |= {stone: moved(pose, turn) for stone, pose in seen.stones.items()}
        resting += [replace(hand, bones=hand.bones @ matrix) for hand in seen.hands]
    return replace(subject, shown=Shown(stones, (*shown.hands, *resting)))
