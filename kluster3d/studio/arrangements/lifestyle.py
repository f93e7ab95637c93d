"""A game among friends: the others' stacks and a resting hand, round a table that is seen from −y."""

from dataclasses import dataclass, field, replace
from math import cos, radians, sin
from typing import get_args

import numpy as np

from kluster3d.files.opening import new_record
from kluster3d.formats.scene import GAME_STONES, Scene
from kluster3d.formats.shot import BuiltInGenerator, PosedHand
from kluster3d.look.hands.look import HandLook
from kluster3d.look.motion.activity import Activity
from kluster3d.look.motion.seats import seat_bearings
from kluster3d.look.motion.shown import Shown, ShownHand
from kluster3d.look.motion.table import Manner, TableMotion
from kluster3d.look.paperware import Paperware
from kluster3d.look.pouch import Pouch
from kluster3d.model.display import SkinTone, Sleeve
from kluster3d.model.geometry import Pose, axes_of, vec2
from kluster3d.model.history import Tally
from kluster3d.model.random_stream import RandomStream
from kluster3d.record.game_record import GameRecord
from kluster3d.studio.arrangements.pack import moved, pose_at, way_out, with_standing
from kluster3d.studio.subject import Subject

# Each seat's bearing. The first is the mover's, whose hand is posed; the second's would be cut off.
_SEATS = (30, None), (168, None), (104, HandLook("dark", "mustard"))
_SEATS_BESIDE_PROPS = (40, None), (78, None)  # The box stands where the other hand would rest.
_LOOP_WITH_MARGIN = 1.15  # Two seats have longer stacks, which would reach a lobe of the cord.
_LYING = (
    (-88, 38, "flat"),
    (62, 82, "edge"),
    (-18, -102, "flat"),
    (-22, 90, "flat"),
    (112, 12, "flat"),
    (-82, -58, "edge"),
    (-8, 22, "flat"),
)


@dataclass(frozen=True)
class Variation:
    """One composition of the scene."""

    hand: PosedHand = field(default_factory=PosedHand)
    room_turn_deg: float = 0.0
    tilt_deg: float = 0.0  # of the camera, downwards

    @property
    def side(self) -> int:
        """Give 1 if the mover sits on the right, and −1 on the left."""
        return -1 if self.hand.left else 1


def variation(seed: int) -> Variation:
    if not seed:
        return Variation()
    random = RandomStream("lifestyle", seed)
    skin, sleeve = (choices[random.index(len(choices))] for choices in (get_args(SkinTone), get_args(Sleeve)))
    hand = PosedHand(skin=skin, sleeve=sleeve, left=seed % 2 == 1)
    return Variation(hand, round(random.between(-40, 40)), round(random.between(-3, 9)))


def game_in_progress(generator: BuiltInGenerator, seed: int) -> GameRecord:
    """Return a table of a few stones. A seed turns it."""
    turn_deg = RandomStream("turn", seed).between(40, 320) if seed else 0
    spots = pose_at((0, 0, turn_deg)).carry(
        np.array([(x, y, 0) for x, y, _ in _LYING]) * (0.9 if seed else 1)
    )
    stones = [
        {"at_mm": vec2(spot), "stance": stance, "yaw_deg": (53 * k + turn_deg) % 360}
        for k, (spot, (_, _, stance)) in enumerate(zip(spots, _LYING, strict=True))
    ]
    cord = {"shape": "circle" if seed else "wavy"}
    return new_record(Scene.model_validate({"set": {"generator": generator}, "cord": cord, "stones": stones}))


def with_props(subject: Subject, paperware: list[Paperware], has_pouch: bool, varied: Variation) -> Subject:
    """Stand the box behind the loop and lay the pouch in front of it, both across from the mover."""
    away = -varied.side
    for thing in paperware:
        thing = replace(thing, at=(away * 0.115, 0.0), heading=radians(-away * 16))
        subject = with_standing(subject, thing, (away * 0.12, 1))
    if not has_pouch or subject.pouch:
        return subject
    pouch = Pouch((away * 0.07, -0.06), radians(-15 * varied.side), opened=True)
    shift = way_out(np.vstack(pouch.hulls), subject, (away * 0.6, -1))
    return replace(subject, pouch=replace(pouch, at=vec2(pouch.at + shift)))


def with_company(subject: Subject, hands: bool, has_props: bool, varied: Variation) -> Subject:
    """The stones that are neither on the table nor in the mover's fingers are shared out."""
    shown = subject.shown or Shown(subject.snapshot.stones)
    spare = sorted(set(range(min(len(subject.stones), GAME_STONES))) - shown.stones.keys())
    stones = dict(shown.stones)
    resting = list[ShownHand]()
    seats = _SEATS_BESIDE_PROPS if has_props else _SEATS
    cord = subject.snapshot.cord * (_LOOP_WITH_MARGIN if has_props else 1)
    for seat, (bearing_deg, look) in enumerate(seats):
        angle = radians(90 - varied.side * (90 - bearing_deg)) - seat_bearings(1)[0]
        turn = Pose((0.0, 0.0, 0.0), (0.0, 0.0, sin(angle / 2), cos(angle / 2)))
        matrix = np.eye(4)
        matrix[:3, :3] = axes_of(turn.orientation)
        # Each is worked out as a lone player, whose table is then turned to face them.
        alone = replace(subject.snapshot, stones={}, held=None, cord=cord @ matrix[:2, :2].T)
        tally = Tally((tuple(spare[seat :: len(seats)]),), (0,), 0)
        manner = Manner([look] if look and hands else [], resting=True)
        motion = TableMotion.of(lambda stone: subject.stones[stone].shape, tally, alone.cord, manner)
        seen = motion.update(Activity(alone, tally), 0.0)
        stones |= {stone: moved(pose, turn) for stone, pose in seen.stones.items()}
        resting += [replace(hand, bones=hand.bones @ matrix) for hand in seen.hands]
    return replace(subject, shown=Shown(stones, (*shown.hands, *resting)))
