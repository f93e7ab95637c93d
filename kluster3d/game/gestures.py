"""The hand's small routines, which the mouse and a scene's moves share."""

from collections import deque
from math import radians

from kluster3d.game.live_turn import Gesture, LiveTurn
from kluster3d.model.commands import CARRY_HEIGHT, Aim, Pull, Release, Take, Withdraw
from kluster3d.model.geometry import MM, Pose, Quat, Vec2, vec2
from kluster3d.model.stance import Pace
from kluster3d.model.table import BEAT_S
from kluster3d.physics.hand_spring import HandSpring
from kluster3d.physics.tolerances import HAND_PRESS
from kluster3d.physics.vectors import rotate, scale, turned_by
from kluster3d.stones.stances import resting_height

CARRY_SPEED = 1.0  # m/s
LOWERING_SPEED = 0.45  # m/s
LANDING_SPEED = 0.06  # m/s
STEERING_SPEED = 0.12  # m/s; only corrections against the pull have this speed
_LANDING_FROM = 6 * MM  # clear of the cord
_BLOCKED = 0.4 * MM  # the stone lags the fingers by this once it has come down on the cord
_STEADYING_S = 0.04  # the grip's spring rings for about this long
QUICK_DROP = 12 * MM
_HURRIED_LEAN = radians(25)
_NEAR_ENOUGH = 0.5 * MM
_STEERING_FROM = 24 * MM
_REACTION_S = 0.2
_CORRECTING_S = 0.04  # from seeing to steering, and between corrections
_CORRECTIONS_AT_TABLE = 7


def pause(turn: LiveTurn, seconds: float) -> Gesture:
    last_beat = turn.world.beat + round(seconds / BEAT_S)
    while turn.world.beat < last_beat:
        yield


def take(turn: LiveTurn, stone: int, orientation: Quat, above: Vec2) -> None:
    turn.do(Take(stone, Pose((*above, CARRY_HEIGHT), orientation)))


def move_to(turn: LiveTurn, pose: Pose, speed: float) -> Gesture:
    turn.do(Aim(pose, speed))
    while turn.world.hand and not turn.world.hand.arrived:
        yield


def set_down(
    turn: LiveTurn, at: Vec2, orientation: Quat, speed: float = CARRY_SPEED, pace: Pace = "careful"
) -> Gesture:
    """Go over the spot, lower the stone, and let go. The pace matters only to the real grip."""
    hand = turn.world.hand
    assert hand
    resting = resting_height(turn.world.states.set[hand.stone].shape, orientation)
    yield from move_to(turn, Pose((*at, max(resting, hand.pose.position[2])), orientation), speed)
    lower = _lower_steadily if hand.grip == "steady" else _drop if pace == "quick" else _steer_down
    yield from lower(turn, hand, Pose((*at, resting), orientation))
    yield from let_go(turn)


def let_go(turn: LiveTurn) -> Gesture:
    assert turn.world.hand
    if turn.may_let_go_at(vec2(turn.world.hand.fingers)):
        turn.do(Release())
    else:  # the stone has nudged the cord out from under its own centre, or the field has drawn it over
        yield from lift(turn)


def _lower_steadily(turn: LiveTurn, hand: HandSpring, resting: Pose) -> Gesture:
    """Until something bears it."""
    height = min(hand.pose.position[2], resting.position[2] + _LANDING_FROM)
    yield from move_to(turn, _at_height(resting, height), LOWERING_SPEED)
    yield from pause(turn, _STEADYING_S)
    for _ in move_to(turn, _at_height(resting, resting.position[2] - HAND_PRESS), LANDING_SPEED):
        if _is_borne(turn, hand):
            turn.do(Aim(hand.pose, LANDING_SPEED))
            break
        yield
    yield from pause(turn, _STEADYING_S)


def _drop(turn: LiveTurn, hand: HandSpring, resting: Pose) -> Gesture:
    """Straight down, with no heed to the field. It is let go short of the table, and not yet upright."""
    north = rotate(resting.orientation, (0.0, 0.0, 1.0))
    roll = scale((-north[1], north[0], 0.0), _HURRIED_LEAN)  # nothing, for a flat stone
    height = min(hand.fingers[2], resting.position[2] + QUICK_DROP)
    turn.do(
        Aim(_at_height(Pose(resting.position, turned_by(resting.orientation, roll)), height), LOWERING_SPEED)
    )
    while hand.fingers[2] > height + _NEAR_ENOUGH:
        yield


def _steer_down(turn: LiveTurn, hand: HandSpring, resting: Pose) -> Gesture:
    """Slowly, against the pull that a person would have seen by then."""
    x, y, table = resting.position
    height = min(hand.pose.position[2], table + _STEERING_FROM)
    yield from move_to(turn, _at_height(resting, height), LOWERING_SPEED)
    seen = deque([hand.give], round(_REACTION_S / _CORRECTING_S) + 1)
    floor = table - HAND_PRESS
    corrections_left = _CORRECTIONS_AT_TABLE
    while corrections_left:
        floor = max(floor, hand.fingers[2]) if _is_borne(turn, hand) else floor
        height = max(floor, height - LANDING_SPEED * _CORRECTING_S)
        corrections_left -= height == floor
        turn.do(Aim(Pose((x - seen[0][0], y - seen[0][1], height), resting.orientation), STEERING_SPEED))
        yield from pause(turn, _CORRECTING_S)
        seen.append(hand.give)


def _at_height(pose: Pose, height: float) -> Pose:
    return Pose((*vec2(pose.position), height), pose.orientation)


def _is_borne(turn: LiveTurn, hand: HandSpring) -> bool:
    return bool(turn.world.states.records["position"][hand.stone, 2] - hand.fingers[2] > _BLOCKED)


def lift(turn: LiveTurn) -> Gesture:
    assert turn.world.hand
    pose = turn.world.hand.pose
    yield from move_to(turn, Pose((*vec2(pose.position), CARRY_HEIGHT), pose.orientation), LOWERING_SPEED)


def put_back(turn: LiveTurn) -> Gesture:
    yield from lift(turn)
    turn.do(Withdraw())


def pull_to(turn: LiveTurn, to: Vec2, speed: float) -> Gesture:
    """Gives up on a cord that will not come."""
    pinch = turn.world.cord.pinch
    assert pinch
    turn.do(Pull(to, speed))
    for _ in pause(turn, pinch.seconds_needed + 2):
        if pinch.arrived:
            return
        yield
