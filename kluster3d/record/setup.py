"""A set-up is the table that a scene describes, ready for play."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations
from math import dist

import numpy as np

from kluster3d.formats.scene import CordSection, GameSection, Scene, TableStone
from kluster3d.model.errors import BadInputError
from kluster3d.model.furnishings import SURFACE_FRICTION
from kluster3d.model.geometry import MM, Pose, quat, vec2, vec3
from kluster3d.model.history import Checkpoint, Tally
from kluster3d.model.table import Layout, Table, table_half_size
from kluster3d.record.cord_outline import lay_cord
from kluster3d.rules.turns import initial_tally
from kluster3d.rules.variants import ruleset_of
from kluster3d.stones.sets import StoneSet
from kluster3d.stones.shape import Shape, Stone
from kluster3d.stones.stances import orientation_of, resting_height
from kluster3d.text import tr

_ALLOWED_OVERLAP = 0.3 * MM  # a reported clump, written back as a scene, overlaps by less
_ALLOWED_SINKING = 2 * MM  # the table lifts a stone out of this; a rough height in a scene still works


@dataclass(frozen=True, eq=False)
class Setup:
    scene: Scene
    stones: Sequence[Stone]
    table: Table
    cord_length: float
    start: Checkpoint
    identity: str | None = None  # tells a game that was played in the window from every other


def set_up(scene: Scene, own_shapes: Sequence[Shape] = ()) -> Setup:
    """Lay the table for a scene, and deal its hands. `own_shapes` are those that its `meshes` name."""
    stones = StoneSet(scene.set, own_shapes)
    poses = written_poses(scene, stones)
    _refuse_overlaps(stones, poses)
    cord, cord_length = lay_cord(scene.cord)
    friction = SURFACE_FRICTION[scene.table.surface] if scene.table.friction is None else scene.table.friction
    reach = np.abs([(0, 0), *cord, *(pose.position[:2] for pose in poses.values())]).max()
    if not cord:
        aims = [move.at_mm for move in scene.moves if move.do == "place"]
        reach = max(reach, np.abs([(0, 0), *aims]).max() * MM)
    table = Table(table_half_size(float(reach)), friction)
    tally = _dealt(scene.game, scene.set.seed, stones, poses) if scene.game else None
    layout = Layout(poses, cord, settled=not poses)
    return Setup(scene, stones, table, cord_length, Checkpoint(0, layout, tally))


def scene_of(origin: Scene, layout: Layout) -> Scene:
    """Return a sandbox that starts from a position, with the stones and table of the scene that led to it."""
    stones = [
        TableStone(id=stone, position_mm=vec3(pose.position, 1 / MM), quaternion_xyzw=pose.orientation)
        for stone, pose in layout.stones.items()
    ]
    cord = origin.cord
    if layout.cord:
        cord = CordSection(points_mm=tuple(vec2(joint, 1 / MM) for joint in layout.cord))
    return Scene(set=origin.set, table=origin.table, cord=cord, stones=tuple(stones))


def written_poses(scene: Scene, stones: Sequence[Stone]) -> dict[int, Pose]:
    """Return the pose of each stone that a scene puts on the table, by its id."""
    written = zip(scene.table_ids, scene.stones, strict=True)
    return {stone: _written_pose(stone, stones[stone].shape, spec) for stone, spec in written}


def _written_pose(stone: int, shape: Shape, spec: TableStone) -> Pose:
    if spec.quaternion_xyzw:
        orientation = quat(np.array(spec.quaternion_xyzw) / np.linalg.norm(spec.quaternion_xyzw))
    else:
        orientation = orientation_of(shape, spec.attitude)
    height = resting_height(shape, orientation)
    if spec.position_mm is None:
        return Pose((*vec2(spec.at_mm, MM), height), orientation)
    if spec.position_mm[2] * MM < height - _ALLOWED_SINKING:
        raise BadInputError(
            tr(
                "stone {stone} is sunk in the table: so turned, its centre rests at z = {height:.1f} mm",
                stone=stone,
                height=height / MM,
            )
        )
    return Pose(vec3(spec.position_mm, MM), orientation)


def _refuse_overlaps(stones: Sequence[Stone], poses: dict[int, Pose]) -> None:
    for one, other in combinations(poses, 2):
        depth = _overlap(stones[one].shape, poses[one], stones[other].shape, poses[other])
        if depth > _ALLOWED_OVERLAP:
            raise BadInputError(
                tr(
                    "stones {a} and {b} overlap by {depth:.1f} mm; move them apart",
                    a=one,
                    b=other,
                    depth=depth / MM,
                )
            )


def _overlap(shape: Shape, pose: Pose, other_shape: Shape, other_pose: Pose) -> float:
    """Return how deeply two stones reach into each other."""
    if dist(pose.position, other_pose.position) >= shape.radius + other_shape.radius:
        return 0.0
    from kluster3d.stones.hull import overlap_depth  # slow to import

    return overlap_depth(pose.carry(shape.hull), other_pose.carry(other_shape.hull))


def _dealt(game: GameSection, seed: int, stones: Sequence[Stone], on_table: dict[int, Pose]) -> Tally:
    if game.hands:
        return initial_tally(game.hands, game.first)
    strengths = {stone: stones[stone].moment for stone in range(len(stones)) if stone not in on_table}
    rules = ruleset_of(game)
    sizes = rules.hand_sizes(len(strengths))
    if not all(sizes):
        raise BadInputError(
            tr(
                "only {strengths} stones are left to deal to {sizes} players",
                strengths=len(strengths),
                sizes=len(sizes),
            )
        )
    if sum(sizes) != len(strengths):
        raise BadInputError(
            tr(
                "game.hand_sizes adds up to {sizes}, but {strengths} stones are dealt",
                sizes=sum(sizes),
                strengths=len(strengths),
            )
        )
    return initial_tally(rules.deal(strengths, seed), game.first)
