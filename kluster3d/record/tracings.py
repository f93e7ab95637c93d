"""Between a tracing and a scene."""

from collections.abc import Sequence
from itertools import combinations
from math import atan2, degrees, dist

import numpy as np
import shapely

from kluster3d.formats.scene import GAME_STONES, CordSection, GameSection, Scene, SetSection, TableStone
from kluster3d.model.furnishings import LONGEST_CORD_MM, SHORTEST_CORD_MM
from kluster3d.model.geometry import MM, Floats, Pose, Quat, tilt_deg, turned, vec2
from kluster3d.model.stance import STANDS_FROM_DEG, Attitude, Pole
from kluster3d.model.tracing import TracedStone, Tracing
from kluster3d.record.setup import Setup
from kluster3d.stones.shape import Shape, Stone
from kluster3d.stones.stances import orientation_of
from kluster3d.text import tr

_TOUCHING_MM = 22  # between two middles
_NORTH = np.array([(0.0, 0.0, 1.0)])  # in a stone's own frame


def stones_for(tracing: Tracing, stones: Sequence[Stone]) -> list[int]:
    """Return, for each traced stone, the stone of a set that is nearest to it in length and still unused."""
    lengths_mm = {stone: np.ptp(stones[stone].shape.hull[:, 0]) / MM for stone in range(len(stones))}
    chosen = []
    for traced in tracing.stones:
        chosen.append(min(lengths_mm, key=lambda stone: abs(lengths_mm[stone] - traced.length_mm)))
        del lengths_mm[chosen[-1]]
    return chosen


def attitude_for(traced: TracedStone, shape: Shape, pole: Pole, side: int | None = None) -> Attitude:
    if not traced.is_standing:
        return Attitude("flat", pole, round(traced.angle_deg))
    wanted_deg = traced.angle_deg + (90 if pole == "north" else -90)
    unturned_deg = _bearing_deg(orientation_of(shape, Attitude("edge", side=side)), _NORTH)
    return Attitude("edge", "north", round(wanted_deg - unturned_deg + 180) % 360 - 180, side=side)


def attitudes_for(traced: TracedStone, shape: Shape) -> list[Attitude]:
    """Return all that a traced stone may have. A picture does not show which side it stands on."""
    poles: tuple[Pole, ...] = (traced.pole,) if traced.pole else ("north", "south")
    sides = [None, *range(1, len(shape.sides))] if traced.is_standing else [None]
    return [attitude_for(traced, shape, pole, side) for side in sides for pole in poles]


def scene_for(
    tracing: Tracing, stone_set: SetSection, stones: Sequence[Stone], attitudes: Sequence[Attitude]
) -> Scene:
    """Return a sandbox with those attitudes. It says which poles the tracing did not know."""
    laid = []
    for traced, stone, attitude in zip(tracing.stones, stones_for(tracing, stones), attitudes, strict=True):
        turn = {
            "stance": attitude.stance,
            "pole": attitude.pole,
            "yaw_deg": attitude.yaw_deg,
            "side": attitude.side,
        }
        at_mm = np.round(traced.at_mm, 1).tolist()
        laid.append(
            TableStone.model_validate({"id": stone, "at_mm": at_mm, "pole_known": bool(traced.pole), **turn})
        )
    cord = CordSection(points_mm=np.round(tracing.cord_mm, 1).tolist())
    return Scene(set=stone_set, cord=cord, stones=tuple(laid))


def tracing_of(setup: Setup) -> Tracing:
    """Return the tracing of a scene's start."""
    layout = setup.start.layout
    is_known = dict(
        zip(setup.scene.table_ids, (stone.pole_known for stone in setup.scene.stones), strict=True)
    )
    stones = [
        traced_at(pose, setup.stones[stone].shape, is_known[stone]) for stone, pose in layout.stones.items()
    ]
    return Tracing(tuple(vec2(joint, 1 / MM) for joint in layout.cord), tuple(stones))


def traced_at(pose: Pose, shape: Shape, is_known: bool) -> TracedStone:
    is_standing = tilt_deg(pose.orientation) > STANDS_FROM_DEG
    if is_standing:
        angle_deg = _bearing_deg(pose.orientation, _NORTH) - 90
    else:
        angle_deg = _bearing_deg(pose.orientation, np.array([(1.0, 0.0, 0.0)]))
    pole: Pole = "north" if is_standing or turned(_NORTH, pose.orientation)[0, 2] > 0 else "south"
    half_turns, angle_deg = divmod(angle_deg + 90, 180)
    if is_standing and half_turns % 2:
        pole = "south"
    length_mm = float(np.ptp(shape.hull[:, 0]) / MM)
    return TracedStone(
        vec2(pose.position, 1 / MM), is_standing, angle_deg - 90, length_mm, pole if is_known else None
    )


def _bearing_deg(orientation: Quat, way: Floats) -> float:
    x, y, _ = turned(way, orientation)[0]
    return degrees(atan2(y, x))


def problem_with(tracing: Tracing, game: GameSection | None) -> str | None:
    """Say why a tracing is no position, if it is none."""
    if not tracing.cord_mm:
        return tr("There is no loop yet. Choose Cord, and draw one.")
    ring = shapely.LinearRing(tracing.cord_mm)
    spots = np.reshape([stone.at_mm for stone in tracing.stones], (-1, 2))
    if not ring.is_simple:
        return tr("That loop crosses or touches itself. Draw it again.")
    if not SHORTEST_CORD_MM <= ring.length <= LONGEST_CORD_MM:
        return tr(
            "The loop must be {low:.0f} to {high:.0f} mm long.", low=SHORTEST_CORD_MM, high=LONGEST_CORD_MM
        )
    if not shapely.contains_xy(shapely.Polygon(ring), spots).all():
        return tr("A stone is outside the loop. Move it in, or remove it.")
    if any(dist(*pair) < _TOUCHING_MM for pair in combinations(spots, 2)):
        return tr("Two stones are so close that they would touch.")
    if len(spots) + sum(game.hand_sizes or () if game else ()) > GAME_STONES:
        return tr("The table and the hands have more than 24 stones between them.")
    return None
