"""Plays by the rules of thumb in docs/tactics.md, and knows only what a person can see and feel.

It sees where the stones and the cord lie, which stones stand, and how big its own are. It learns a stone's
pole only by holding its own over it.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from math import atan2, degrees, dist
from typing import get_args

import numpy as np

from kluster3d.formats.scene import Hover, Move, Place
from kluster3d.game.look_ahead import try_move
from kluster3d.model.geometry import MM, Floats, Pose, Vec2, tilt_deg, vec2
from kluster3d.model.loop import Loop
from kluster3d.model.stance import STANDS_FROM_DEG, Attitude, Pole, opposite
from kluster3d.model.teachings import Rule
from kluster3d.model.thumb import FEELING_HEIGHT, KEEP_FROM_LYING, KEEP_FROM_PUSHING, KEEP_FROM_STANDING
from kluster3d.physics.state import magnetic_loads
from kluster3d.rules.deal import face_up
from kluster3d.stones.stances import orientation_of
from kluster3d.tactics import cord_play
from kluster3d.tactics.by_eye import spots_in_loop
from kluster3d.tactics.position import Plan, Position, placing

RULES: frozenset[Rule] = frozenset(get_args(Rule))

ROOM_FOR_A_BIG_STONE = 12 * MM  # more than the distances that it keeps
BESIDE_THE_CORD = 12 * MM  # from a small stone's middle to the cord's, with its long side along it

_BIG_BESIDE_THE_CORD = 16 * MM  # Any nearer, it would often come down on the cord.
_FEELS_BELOW = 6 * MM  # of slack
_FELT_WITHIN = 60 * MM  # of a gap
_GAPS_FELT = 2
_GAPS_APART = 30 * MM
_FEELING_SPEED_MM_S = 200.0
_PULLS_BELOW = 3 * MM  # of slack


@dataclass(frozen=True)
class _Gap:
    at: Vec2
    slack: float  # how much further it is from every stone than the rules ask


def plan(position: Position, rules: frozenset[Rule] = RULES) -> Plan:
    """Leave a rule out of `rules` to find what it is worth."""
    moves, slack = _placement(position, rules)
    if slack >= _PULLS_BELOW or "pull" not in rules:
        return moves
    pull = next(cord_play.bulges(position, 1), None)
    if not pull:
        return moves
    # The simulation stands in for watching the cord move. It does not warn of a pull that faults.
    pulled = try_move(position.record, [pull], longest_s=cord_play.LONGEST_PULL_S)
    if not pulled:
        return moves
    return [pull, *(_placement(position.after(pulled.record), rules)[0] if pulled.clean else moves)]


def _placement(position: Position, rules: frozenset[Rule]) -> tuple[list[Move], float]:
    """Return the moves that set a stone down, and the slack of the gap that they use."""
    spots = spots_in_loop(position, BESIDE_THE_CORD if "rim" in rules else _BIG_BESIDE_THE_CORD)
    gaps = _best_gaps(position, spots, {}, rules)
    stone = _stone_for(position, gaps[0], rules)
    face = face_up(position.record.setup.scene.set.seed, len(position.record.turns), stone)
    attitude = Attitude("flat", face)
    if gaps[0].slack >= ROOM_FOR_A_BIG_STONE:
        spots = spots_in_loop(position, _BIG_BESIDE_THE_CORD)
        gaps = _best_gaps(position, spots, {}, rules)
    if gaps[0].slack >= _FEELS_BELOW or "feel" not in rules:
        return [_along_the_cord(position, stone, face, gaps[0].at)], gaps[0].slack

    neighbours = _lying_round(position, gaps)
    pushes = {other: _pushes_from_below(position, stone, attitude, other) for other in neighbours}
    flipped = {other: not does_push for other, does_push in pushes.items()}
    choices: dict[Pole, _Gap] = {
        face: _best_gaps(position, spots, pushes, rules)[0],
        opposite(face): _best_gaps(position, spots, flipped, rules)[0],
    }
    pole, gap = max(choices.items(), key=lambda choice: choice[1].slack)
    place = _along_the_cord(position, stone, pole, gap.at)
    return [*_feeling(position, place.with_values(pole=face), neighbours), place], gap.slack


def _best_gaps(
    position: Position, spots: Floats, pushes: Mapping[int, bool], rules: frozenset[Rule]
) -> list[_Gap]:
    """Return the gaps with most slack. `pushes` says which of the stones that were felt would push."""
    keep = np.full(len(position.lying), KEEP_FROM_LYING)
    for index, (stone, pose) in enumerate(position.situation.layout.stones.items()):
        if _stands(pose) and "berth" in rules:
            keep[index] = KEEP_FROM_STANDING
        elif pushes.get(stone):
            keep[index] = KEEP_FROM_PUSHING
    slacks = (np.linalg.norm(spots[:, None] - position.lying, axis=2) - keep * position.reach).min(
        axis=1, initial=1
    )
    gaps = []
    for _ in range(_GAPS_FELT):
        best = slacks.argmax()
        gaps.append(_Gap(vec2(spots[best]), float(slacks[best])))
        slacks = np.where(np.linalg.norm(spots - spots[best], axis=1) < _GAPS_APART, -1, slacks)
    return gaps


def _stone_for(position: Position, gap: _Gap, rules: frozenset[Rule]) -> int:
    by_size = sorted(position.hand, key=lambda stone: position.situation.stones[stone].shape.volume)
    if "size" not in rules:
        return by_size[position.rng("stone").index(len(by_size))]
    return by_size[-1] if gap.slack >= ROOM_FOR_A_BIG_STONE else by_size[0]


def _along_the_cord(position: Position, stone: int, pole: Pole, at: Vec2) -> Place:
    """Return a flat placement with the stone's length, which lies along its x, across the way to the cord."""
    cord = np.array(position.situation.layout.cord)
    x, y = np.subtract(Loop(cord).nearest(at), at) if len(cord) else (1.0, 0.0)
    return placing(stone, Attitude("flat", pole, degrees(atan2(x, -y))), at)


def _stands(pose: Pose) -> bool:
    return tilt_deg(pose.orientation) > STANDS_FROM_DEG


def _lying_round(position: Position, gaps: list[_Gap]) -> list[int]:
    """Return the lying stones that border the gaps."""
    poses = position.situation.layout.stones
    bordering = (
        stone
        for gap in gaps
        for stone, pose in poses.items()
        if not _stands(pose) and dist(vec2(pose.position), gap.at) < _FELT_WITHIN * position.reach
    )
    return list(dict.fromkeys(bordering))


def _pushes_from_below(position: Position, held: int, attitude: Attitude, other: int) -> bool:
    """Tell whether a stone would push the held one on the table. It does so if it pulls from below."""
    table = position.situation
    above = (*vec2(table.layout.stones[other].position), FEELING_HEIGHT * position.reach)
    pose = Pose(above, orientation_of(table.stones[held].shape, attitude))
    (_, _, upwards), _ = magnetic_loads(table.stones, {**table.layout.stones, held: pose}, held)[held]
    return upwards < 0


def _feeling(position: Position, held: Place, stones: list[int]) -> list[Hover]:
    poses = position.situation.layout.stones
    height_mm = FEELING_HEIGHT * position.reach / MM
    path_mm = tuple((*vec2(poses[stone].position, 1 / MM), height_mm) for stone in stones)
    if not path_mm:
        return []
    return [Hover(stone=held.stone, path_mm=path_mm, speed_mm_s=_FEELING_SPEED_MM_S, **vars(held.attitude))]
