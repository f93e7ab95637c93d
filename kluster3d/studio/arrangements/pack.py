"""The box's contents as a shop shows them: a clump, loose stones, the coiled cord and the open pouch."""

from dataclasses import dataclass
from math import radians

import numpy as np
from scipy.spatial import KDTree
from scipy.spatial.transform import Rotation

from kluster3d.formats.scene import GAME_STONES
from kluster3d.look.box import Box
from kluster3d.look.cord.coil import coiled
from kluster3d.look.materials import Print
from kluster3d.look.pouch import Pouch
from kluster3d.model.display import PictureShape
from kluster3d.model.geometry import MM, Floats, Pose, Vec2, quat, vec2, vec3
from kluster3d.model.random_stream import RandomStream
from kluster3d.model.snapshot import Snapshot
from kluster3d.model.stance import Attitude
from kluster3d.record.setup import Setup
from kluster3d.stones.stances import resting_pose
from kluster3d.studio.subject import Subject

_LOOSE = 7
_CLEAR_OF_THINGS = 21 * MM
_APART = 35 * MM

Spot = tuple[float, float, float]  # x and y in mm, and a heading in degrees


@dataclass(frozen=True)
class _Plan:
    pouch: Spot
    coil: Spot  # it heads towards its knot
    clump: Spot
    loose: tuple[float, float, float, float]  # an ellipse, in mm: its middle, and its half width and depth
    box: Spot | None = None


_PLANS: dict[tuple[PictureShape, bool], _Plan] = {
    ("wide", False): _Plan((-112, 38, -28), (112, 28, 35), (-8, -8, 20), (0, -52, 120, 30)),
    ("square", False): _Plan((-42, 100, -38), (58, 12, 62), (-48, -16, -24), (0, -78, 85, 40)),
    ("upright", False): _Plan((-12, 165, -42), (12, 42, 42), (-8, -48, -14), (0, -115, 55, 55)),
    ("wide", True): _Plan((-135, 22, -24), (125, 5, 30), (-8, -18, 10), (0, -70, 130, 28), (0, 62, -14)),
    ("square", True): _Plan((-68, 38, -30), (72, -18, 35), (-42, -62, -10), (8, -116, 85, 30), (66, 92, -18)),
    ("upright", True): _Plan(
        (-55, 50, -26), (48, -42, 48), (-56, -60, -62), (0, -135, 70, 45), (45, 122, -16)
    ),
}


def pack(
    setup: Setup,
    shape: PictureShape,
    seed: int,
    clump: dict[int, Pose],
    pouch_at: Vec2 | None,
    box_print: Print | None,
) -> Subject:
    plan = _PLANS[shape, bool(box_print)]
    stones = setup.stones
    coil = coiled()
    cord = pose_at(plan.coil).carry(coil * (1, 1, 0))[:, :2]
    pouch = Pouch(pouch_at or vec2(plan.pouch, MM), radians(plan.pouch[2]), opened=True)
    box = Box(vec2(plan.box, MM), radians(plan.box[2]), box_print) if plan.box and box_print else None
    poses = {stone: moved(pose, pose_at(plan.clump)) for stone, pose in clump.items()}
    subject = Subject(stones, Snapshot(0.0, poses, None, cord), pouch, None, box, coil[:, 2])
    random = RandomStream("pack", seed)
    spare = sorted(set(range(min(len(stones), GAME_STONES))) - clump.keys())
    for stone, at in zip(spare[:_LOOSE], _free_spots(subject.outline, plan.loose, random), strict=False):
        attitude = Attitude("edge" if len(poses) % 4 == 0 else "flat", yaw_deg=random.between(-60, 60))
        poses[stone] = resting_pose(stones[stone].shape, attitude, at)
    return subject


def moved(pose: Pose, by: Pose) -> Pose:
    turn = Rotation.from_quat(by.orientation) * Rotation.from_quat(pose.orientation)
    return Pose(vec3(by.carry(np.array([pose.position]))[0]), quat(turn.as_quat()))


def pose_at(spot: Spot) -> Pose:
    return Pose((*vec2(spot, MM), 0.0), quat(Rotation.from_euler("z", spot[2], degrees=True).as_quat()))


def _free_spots(
    taken: Floats, ellipse: tuple[float, float, float, float], random: RandomStream
) -> list[Vec2]:
    """Scattered, and those nearest to the ellipse's middle first."""
    offsets = np.array([(random.between(-1.6, 1.6), random.between(-1.6, 1.6)) for _ in range(500)])
    spots = (offsets[np.hypot(*offsets.T).clip(0.9).argsort(kind="stable")] * ellipse[2:] + ellipse[:2]) * MM
    chosen: list[Vec2] = []
    for spot in spots[KDTree(taken[:, :2]).query(spots)[0] > _CLEAR_OF_THINGS]:
        if all(np.hypot(*(spot - other)) > _APART for other in chosen):
            chosen.append(vec2(spot))
    return chosen
