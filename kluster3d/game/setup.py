"""From a scene to a table that is ready for play."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations
from math import dist

import numpy as np
import shapely

from kluster3d.model.errors import BadInputError
from kluster3d.model.geometry import MM, Floats, Pose, Vec2, quat, vec2, vec3
from kluster3d.model.history import Checkpoint, Tally
from kluster3d.model.loop import chain_along, loop_length, overlaps_itself, preset_outline
from kluster3d.model.scene import CordSection, GameSection, Scene, TableStone
from kluster3d.model.table import LONGEST_CORD_MM, SHORTEST_CORD_MM, SURFACE_FRICTION, Layout, Table
from kluster3d.rules.deal import deal, even_sizes
from kluster3d.rules.turns import opening
from kluster3d.stones.hull import overlap_depth
from kluster3d.stones.sets import StoneSet
from kluster3d.stones.shape import Shape, Stone
from kluster3d.stones.stances import orientation_of, resting_height

_SMALLEST_TABLE, _ELBOW_ROOM = 0.42, 0.26  # m: half the side, and the rim around all that starts on it
_ALLOWED_OVERLAP = 0.3 * MM  # a reported clump, written back as a scene, overlaps by less
_ALLOWED_SINKING = 2 * MM  # the table lifts a stone out of this; a rough height in a scene still works


@dataclass(frozen=True, eq=False)
class Setup:
    scene: Scene
    stones: Sequence[Stone]
    table: Table
    cord_length: float
    start: Checkpoint


def set_up(scene: Scene, own_shapes: Sequence[Shape] = ()) -> Setup:
    """`own_shapes` are those that the scene's `meshes` name."""
    stones = StoneSet(scene.set, own_shapes)
    written = zip(scene.table_ids, scene.stones, strict=True)
    poses = {stone: _written_pose(stone, stones[stone].shape, spec) for stone, spec in written}
    _refuse_overlaps(stones, poses)
    cord, cord_length = lay_cord(scene.cord)
    friction = SURFACE_FRICTION[scene.table.surface] if scene.table.friction is None else scene.table.friction
    reach = np.abs([(0, 0), *cord, *(pose.position[:2] for pose in poses.values())]).max()
    if not cord:
        aims = [move.at_mm for move in scene.moves if move.do == "place"]
        reach = max(reach, np.abs([(0, 0), *aims]).max() * MM)
    table = Table(max(_SMALLEST_TABLE, float(reach) + _ELBOW_ROOM), friction)
    tally = _dealt(scene.game, scene.set.seed, stones, poses) if scene.game else None
    return Setup(scene, stones, table, cord_length, Checkpoint(0, Layout(poses, cord, not poses), tally))


def lay_cord(spec: CordSection) -> tuple[tuple[Vec2, ...], float]:
    """The cord's joints and its length."""
    if spec.points_mm:
        outline = _drawn_outline(np.array(spec.points_mm) * MM)
    elif spec.shape == "none":
        return (), 0.0
    else:
        outline = preset_outline(spec.shape, spec.length_mm * MM)
    joints = chain_along(outline)
    if overlaps_itself(np.array(joints)):
        raise BadInputError("cord.points_mm: the cord would lie on itself; keep its sides 4 mm apart")
    return joints, loop_length(outline)


def _drawn_outline(points: Floats) -> Floats:
    length_mm = loop_length(points) / MM
    if not SHORTEST_CORD_MM - 0.5 <= length_mm <= LONGEST_CORD_MM + 0.5:
        raise BadInputError(
            f"cord.points_mm: the loop is {length_mm:.0f} mm long,"
            f" and must be {SHORTEST_CORD_MM:.0f} to {LONGEST_CORD_MM:.0f} mm"
        )
    if not shapely.LinearRing(points).is_simple:
        raise BadInputError("cord.points_mm: the cord crosses itself; give the points in order round the loop")
    return points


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
            f"stone {stone} is sunk in the table: so turned, its centre rests at z = {height / MM:.1f} mm"
        )
    return Pose(vec3(spec.position_mm, MM), orientation)


def _refuse_overlaps(stones: Sequence[Stone], poses: dict[int, Pose]) -> None:
    for a, b in combinations(poses, 2):
        first, second = stones[a].shape, stones[b].shape
        if dist(poses[a].position, poses[b].position) < first.radius + second.radius:
            depth = overlap_depth(poses[a].carry(first.hull), poses[b].carry(second.hull))
            if depth > _ALLOWED_OVERLAP:
                raise BadInputError(f"stones {a} and {b} overlap by {depth / MM:.1f} mm; move them apart")


def _dealt(game: GameSection, seed: int, stones: Sequence[Stone], on_table: dict[int, Pose]) -> Tally:
    if game.hands:
        return opening(game.hands, game.first)
    strengths = {stone: stones[stone].moment for stone in range(len(stones)) if stone not in on_table}
    sizes = game.hand_sizes or even_sizes(len(strengths), len(game.players))
    if not all(sizes):
        raise BadInputError(f"only {len(strengths)} stones are left to deal to {len(sizes)} players")
    if sum(sizes) != len(strengths):
        raise BadInputError(f"game.hand_sizes adds up to {sum(sizes)}, but {len(strengths)} stones are dealt")
    return opening(deal(strengths, sizes, seed), game.first)
