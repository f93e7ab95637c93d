"""Using the cord: opening a loop that is crumpled, and drawing it over the next player's room."""

from collections.abc import Iterator
from math import pi

import numpy as np
import shapely

from kluster3d.formats.scene import Drag, Place
from kluster3d.game.look_ahead import try_move
from kluster3d.model.geometry import MM, Floats, vec2
from kluster3d.model.loop import Loop
from kluster3d.tactics.by_eye import gaps_around
from kluster3d.tactics.candidates import best_ground, drags, ground
from kluster3d.tactics.position import FLAT, Position

_CRUMPLED = 0.7
_ROUND_ENOUGH = 0.93  # of a circle's area
_MOST_PULLS = 4
_LEAST_PULL = 12 * MM
_LEAST_GAIN = 1.01
_CLEAR_OF_EDGE = 10 * MM
_CLEAR_OF_STONES = 24 * MM
_ROOM_ENOUGH = 20e-4  # m²
_NEARLY_OUT = 4  # stones in the next player's hand
_DEEPEST_DENT = 45 * MM
_WORTH_SQUEEZING = 0.75  # of the ground that would be left without
_SAFE_RISK = -3.0
_RISK_SLACK = 0.2
_TAUT_ROUND_A_STONE = 13 * MM  # from its middle to the cord's
_SHARES_OF_A_PULL = (0.9, 0.7, 0.5)
_SPEED_MM_S = 150.0
LONGEST_PULL_S = 6.0  # A table that still moves after this is taken for a fault.


def opened_if_short_of_room(position: Position) -> tuple[list[Drag], Position]:
    """Round the loop if it is crumpled or full, or if the player is alone."""
    radius = position.record.setup.cord_length / (2 * pi)
    if not position.situation.layout.cord:
        return [], position
    is_crumpled = position.loop.area < _CRUMPLED * pi * radius**2
    if not (is_crumpled or position.alone or best_ground(position) < _ROOM_ENOUGH):
        return [], position
    return rounded(position)


def rounded(
    position: Position, most_pulls: int = _MOST_PULLS, longest_s: float = LONGEST_PULL_S
) -> tuple[list[Drag], Position]:
    """Pulls that make the loop rounder, and the table after them."""
    pulls: list[Drag] = []
    radius = position.record.setup.cord_length / (2 * pi)
    refused = np.empty((0, 2))
    for _ in range(most_pulls if position.situation.layout.cord else 0):
        cord = np.array(position.situation.layout.cord)
        loop = Loop(cord)
        outwards = cord - loop.centre
        reach = np.linalg.norm(outwards, axis=1)
        reach[np.linalg.norm(cord[:, None] - refused, axis=2).min(axis=1, initial=1) < radius / 2] = radius
        joint = reach.argmin()
        if loop.area > _ROUND_ENOUGH * pi * radius**2 or radius - reach[joint] < _LEAST_PULL:
            break
        limit = position.situation.table.half_size - _CLEAR_OF_EDGE
        end = np.clip(loop.centre + outwards[joint] * radius / max(reach[joint], MM), -limit, limit)
        after = after_drag(position, drag := _drag(cord[joint], end), longest_s)
        if after and after.loop.area > _LEAST_GAIN * loop.area:
            pulls.append(drag)
            position = after
        else:
            refused = np.vstack([refused, cord[joint]])
    return pulls, position


def bulges(position: Position, count: int) -> Iterator[Drag]:
    """Yield pulls outwards, where the cord is furthest from any stone, that only take up its slack.

    A longer pull would draw the cord tight round the stones at the rim, and those together.
    """
    stones = shapely.MultiPoint(position.lying).buffer(_TAUT_ROUND_A_STONE)
    for drag in drags(position, count):
        pinch, furthest = np.array(drag.path_mm) * MM
        for share in _SHARES_OF_A_PULL:
            end = pinch + share * (furthest - pinch)
            if stones.union(shapely.Point(end)).convex_hull.length < position.record.setup.cord_length:
                yield _drag(pinch, end)
                break


def squeezing(position: Position, move: Place) -> list[Drag]:
    """Late in a game: a pull inwards that spares the move, and covers the best ground left after it."""
    if position.alone or len(position.hand) == 1 or position.next_hand_size > _NEARLY_OUT:
        return []
    for drag in dents(position, move):
        if after := after_drag(position, drag):
            is_spared = after.risk(move) < max(position.risk(move), _SAFE_RISK) + _RISK_SLACK
            ground_left = best_ground(after.with_move(move))
            if is_spared and ground_left < _WORTH_SQUEEZING * best_ground(position.with_move(move)):
                return [drag]
    return []


def dents(position: Position, move: Place) -> Iterator[Drag]:
    """Yield pulls inwards, towards the best ground that a move would leave, that stop short of any stone."""
    cord = np.array(position.situation.layout.cord)
    if not len(cord):
        return
    then = position.with_move(move)
    danger = max((then.danger(position.hand[0], face) for face in FLAT), key=ground)
    for spot, _ in danger.peaks(danger.clean_chances, 2, _DEEPEST_DENT):
        pinch = np.array(Loop(cord).nearest(spot))
        inwards = (spot - pinch) / max(float(np.linalg.norm(spot - pinch)), MM)
        path = pinch + inwards * np.arange(0, _DEEPEST_DENT, 3 * MM)[:, None]
        depth = int(np.cumprod(gaps_around(then, path) > _CLEAR_OF_STONES).sum())
        if depth * 3 * MM > _LEAST_PULL:
            yield _drag(pinch, path[depth - 1])


def _drag(pinch: Floats, end: Floats) -> Drag:
    return Drag(path_mm=(vec2(pinch, 1 / MM), vec2(end, 1 / MM)), speed_mm_s=_SPEED_MM_S)


def after_drag(position: Position, drag: Drag, longest_s: float = LONGEST_PULL_S) -> Position | None:
    """Return the table after a drag, or None if that makes a fault."""
    trial = try_move(position.record, [drag], longest_s=longest_s)
    return position.after(trial.record) if trial and trial.clean else None
