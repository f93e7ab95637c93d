"""Names the idea behind an error, by trying the same move with one thing changed."""

from functools import partial
from math import cos, dist, radians

import numpy as np

from kluster3d.formats.scene import Place
from kluster3d.game.look_ahead import at_rest
from kluster3d.model.geometry import Pose, axes_of, tilt_deg, vec2
from kluster3d.model.stance import STANDS_FROM_DEG, opposite
from kluster3d.model.teachings import Flaw
from kluster3d.stones.stances import attitude_of
from kluster3d.tactics.findings import Advice, Cause
from kluster3d.tactics.hand_jitter import HandJitter
from kluster3d.tactics.judge import is_plainly_safe, is_safe
from kluster3d.tactics.last_action import LastAction
from kluster3d.tactics.position import Position, placing

_FACES_A_POLE_WITHIN_DEG = 45
_MUCH_BIGGER = 1.3  # times the strength


def flaw_of_a_risk(
    action: LastAction, is_out: bool, cause: Cause | None, best: Advice | None, hand: HandJitter
) -> Flaw:
    """Name what made a move fault, or likely to."""
    if not action.aimed:
        return "hard-pull"
    position = Position.of(at_rest(action.start))
    move = _as_a_move(position, *action.aimed)
    would_do = partial(is_safe, position.record, hand=hand)
    if would_do(move):
        return "haste"
    if is_out and not cause:
        return "over-the-cord"
    if move.stance != "flat" and any(map(would_do, _laid_flat(move))):
        return "stood-badly"
    if flaw := _by_a_standing_stone(position, cause, action.aimed[1]):
        return flaw
    if move.stance == "flat" and would_do(move.with_values(pole=opposite(move.pole))):
        return "wrong-face"
    smallest = move.with_values(stone=position.hand[0], side=None)
    either_face = smallest, smallest.with_values(pole=opposite(move.pole))
    if move.stone != smallest.stone and any(map(would_do, either_face)):
        return "too-big"
    return "no-pull" if best and best.drags and not best.squeezes else "too-near"


def flaw_of_a_safe_move(best: Advice) -> Flaw:
    """Name what a better turn did to leave the next player worse off."""
    if best.squeezes:
        return "no-squeeze"
    return "no-trap" if best.tool == "standing" else "left-room"


def has_kept_the_biggest(action: LastAction, hand: HandJitter) -> bool:
    """Tell whether a far stronger stone would have been plainly safe on the same spot."""
    if not action.aimed:
        return False
    position = Position.of(at_rest(action.start))
    move = _as_a_move(position, *action.aimed)
    stones = position.situation.stones
    biggest = position.hand[-1]
    is_much_bigger = stones[biggest].moment > _MUCH_BIGGER * stones[action.aimed[0]].moment
    return is_much_bigger and is_plainly_safe(
        position.record, [_laid_flat(move)[0].with_values(stone=biggest)], hand
    )


def _as_a_move(position: Position, stone: int, pose: Pose) -> Place:
    attitude = attitude_of(position.situation.stones[stone].shape, pose.orientation)
    return placing(stone, attitude, vec2(pose.position))


def _laid_flat(move: Place) -> list[Place]:
    return [
        move.with_values(stance="flat", side=None, pole=pole) for pole in (move.pole, opposite(move.pole))
    ]


def _by_a_standing_stone(position: Position, cause: Cause | None, aimed: Pose) -> Flaw | None:
    """Name where the stone was set down, if its nearest neighbour stands and was the first to go."""
    poses = position.situation.layout.stones
    nearest = min(poses, key=lambda stone: dist(poses[stone].position, aimed.position), default=None)
    if nearest is None or tilt_deg(poses[nearest].orientation) <= STANDS_FROM_DEG:
        return None
    if not cause or nearest not in (cause.first, cause.mover):
        return None
    pole = axes_of(poses[nearest].orientation)[2, :2]
    away = np.subtract(aimed.position, poses[nearest].position)[:2]
    alignment = abs(pole @ away) / (np.linalg.norm(pole) * np.linalg.norm(away))
    return "facing-a-pole" if alignment > cos(radians(_FACES_A_POLE_WITHIN_DEG)) else "beside-a-stander"
