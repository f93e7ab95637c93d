"""Which way a hand comes at a stone: at ease, clear of its neighbours, and out of the player's view."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from kluster3d.look.hands import skeleton
from kluster3d.look.motion.contact import reaches
from kluster3d.look.motion.easing import approach
from kluster3d.look.motion.obstacles import Obstacles
from kluster3d.look.motion.posture import PALM_IN_PINCH, PINCH_SKEW, TIP_RADII, WIDEST, Grasp
from kluster3d.look.motion.seats import Seat
from kluster3d.model.geometry import MM, Floats, Vec3, vec2
from kluster3d.model.table import CORD_RADIUS

_TWISTS = np.radians(np.arange(-60, 61, 10))
_ROLLS = np.radians([2, 20])
_TWIST_COST = (_TWISTS / np.radians(45)) ** 2
_ROLL_COSTS = np.array([0, 0.35])
_WIDTH_COST = 0.09 / MM  # fingers like to meet across a stone's flat sides
_NEIGHBOUR_COST = 3.0
_CORD_COST = 1.6
_CHANGE_COST = 0.3
_HIDDEN_STONE_COST = 0.3
_HIDDEN_SPOT_COST = 1.2
_OWN_TWIST = np.radians(20)  # from the side, so that the thumb does not hide the stone from its owner
_OWN_TWIST_COST = 5.0  # a radian. The viewer's arm would loom before the eye, or seem to be someone else's
_THINKS_EVERY_S = 0.09
_RATE = 7.0


def _outline() -> tuple[Floats, Floats]:
    """Balls that stand for hand and wrist, at each roll, about a pinch along x."""
    ends = skeleton.REST_CAPSULE_ENDS[:20]
    radii = skeleton.CAPSULE_RADII[:20]
    balls = np.vstack([ends[:18, 1], ends[15:].mean(axis=1), ends[18:, 0]])
    in_pinch = np.c_[balls, np.ones(len(balls))] @ PALM_IN_PINCH
    rolled = [in_pinch @ Grasp(0, 0, 0, 0, 0, roll).frame(1) for roll in _ROLLS.tolist()]
    return np.array(rolled)[..., :3], np.r_[radii[:18], radii[15:], radii[18:]]


_OUTLINE, _OUTLINE_RADII = _outline()


class WristTurn(NamedTuple):
    twist: float = 0.0  # anticlockwise from the yaw that is most at ease
    roll: float = float(_ROLLS[0])

    def at(self, seat: Seat, centre: Vec3) -> tuple[float, float]:
        """A grasp's yaw and roll."""
        return easy_yaw(seat, centre) + self.twist, self.roll


@dataclass(frozen=True)
class Turning:
    """A hand that follows something thinks again now and then, and turns smoothly."""

    now: WristTurn = WristTurn()  # noqa: RUF009
    liked: WristTurn = WristTurn()  # noqa: RUF009
    seen: object = None  # what it last chose by
    stale_s: float = 0.0

    def after(self, elapsed_s: float, seen: object, choose: Callable[[WristTurn], WristTurn]) -> "Turning":
        now = WristTurn(
            *(approach(a, b, _RATE, elapsed_s, 0.003) for a, b in zip(self.now, self.liked, strict=True))
        )
        stale_s = (self.stale_s + elapsed_s) * (seen != self.seen)
        if stale_s < _THINKS_EVERY_S:
            return Turning(now, self.liked, self.seen, stale_s)
        return Turning(now, choose(self.liked), seen)


@dataclass(frozen=True)
class Sight:
    """What a hand should not hide."""

    eye: Vec3
    stones: Collection[int]  # those on the table
    pinch_worth: float = 0.8  # what it costs to hide the pinched stone itself


def easy_yaw(seat: Seat, at: Vec3) -> float:
    return seat.heading(vec2(at)) - seat.side * PINCH_SKEW


def best_turn(
    seat: Seat,
    centre: Vec3,
    points: Floats,
    obstacles: Obstacles,
    touched: Collection[int],
    sight: Sight | None,
    now: WristTurn | None = None,
) -> WristTurn:
    """To a pinch of `points` at `centre`. It looks ahead to the table below, and is slow to leave `now`."""
    yaws = easy_yaw(seat, centre) + _TWISTS
    found = reaches(points[::3], centre, yaws)
    costs = _TWIST_COST + _WIDTH_COST * found.sum(axis=0) + 5 * (found > WIDEST / 2).sum(axis=0)
    if seat.is_viewers:
        costs += _OWN_TWIST_COST * np.abs(_TWISTS - seat.side * _OWN_TWIST)
    ahead = np.array([np.cos(yaws), np.sin(yaws)]).T
    tips = (centre[:2] + (found * [[-1], [1]])[..., None] * ahead).reshape(-1, 2)
    x, y, _, radius, _ = obstacles.apart_from(touched).T
    gaps = np.hypot(tips[:, :1] - x, tips[:, 1:] - y) - radius - TIP_RADII[0]
    crowding = _NEIGHBOUR_COST * np.exp(-np.maximum(gaps, -10 * MM) / (12 * MM)).sum(axis=1)
    crowding += _CORD_COST * (1 - (obstacles.from_cord(tips) - CORD_RADIUS) / TIP_RADII[0]).clip(0, 1)
    costs = costs + crowding.reshape(2, -1).sum(axis=0) + _ROLL_COSTS[:, None]
    if sight:
        costs += _hiding(seat, centre, ahead, obstacles, sight)
    if now:
        costs += _CHANGE_COST * (np.abs(_TWISTS - now.twist) + np.abs(_ROLLS - now.roll)[:, None]) ** 0.3
    roll, twist = np.unravel_index(costs.argmin(), costs.shape)
    return WristTurn(float(_TWISTS[twist]), float(_ROLLS[roll]))


def _hiding(seat: Seat, centre: Vec3, ahead: Floats, obstacles: Obstacles, sight: Sight) -> Floats:
    """The cost of what each roll and yaw would hide."""
    turns = np.zeros((len(ahead), 3, 3))
    turns[:, 0, :2] = ahead
    turns[:, 1, :2] = ahead[:, ::-1] * (-seat.side, seat.side)
    turns[:, 2, 2] = 1
    balls = _OUTLINE[:, None] @ turns + np.subtract(centre, sight.eye)
    lying = obstacles.centres(sight.stones)
    rays = np.vstack([centre, (*centre[:2], 0), lying]) - sight.eye
    depths = np.linalg.norm(rays, axis=1)
    along = balls @ (rays.T / depths)
    misses = np.sqrt(np.abs((balls**2).sum(axis=3, keepdims=True) - along**2)) - _OUTLINE_RADII[:, None]
    hidden = (0.5 - np.where(along < depths - 3 * MM, misses, 1).min(axis=2) / (18 * MM)).clip(0, 1)
    return np.asarray(
        hidden @ np.r_[sight.pinch_worth, _HIDDEN_SPOT_COST, np.full(len(lying), _HIDDEN_STONE_COST)]
    )
