"""The hand's small routines, which the mouse and a scene's moves share."""

from kluster3d.game.game import Game, Gesture
from kluster3d.model.commands import CARRY_HEIGHT, Aim, Pull, Release, Take, Withdraw
from kluster3d.model.geometry import MM, Pose, Quat, Vec2, vec2
from kluster3d.model.table import BEAT_S
from kluster3d.physics.tolerances import HAND_PRESS
from kluster3d.stones.stances import resting_height

CARRY_SPEED, LOWERING_SPEED, LANDING_SPEED = 1.0, 0.45, 0.06  # m/s
_LANDING_FROM = 6 * MM  # clear of the cord
_BLOCKED = 0.4 * MM  # the stone lags the fingers by this once it has come down on the cord
_STEADYING_S = 0.04  # the grip's spring rings for about this long


def pause(seconds: float) -> Gesture:
    for _ in range(round(seconds / BEAT_S)):
        yield


def take(game: Game, stone: int, orientation: Quat, above: Vec2) -> None:
    game.do(Take(stone, Pose((*above, CARRY_HEIGHT), orientation)))


def move_to(game: Game, pose: Pose, speed: float) -> Gesture:
    game.do(Aim(pose, speed))
    while game.world.hand and not game.world.hand.arrived:
        yield


def set_down(game: Game, at: Vec2, orientation: Quat, speed: float = CARRY_SPEED) -> Gesture:
    """Go over the spot, lower the stone until something bears it, and let go."""
    hand = game.world.hand
    assert hand
    resting = resting_height(game.setup.stones[hand.stone].shape, orientation)
    height = max(resting, hand.pose.position[2])
    yield from move_to(game, Pose((*at, height), orientation), speed)
    yield from move_to(game, Pose((*at, min(height, resting + _LANDING_FROM)), orientation), LOWERING_SPEED)
    yield from pause(_STEADYING_S)
    position = game.world.states.records["position"][hand.stone]
    for _ in move_to(game, Pose((*at, resting - HAND_PRESS), orientation), LANDING_SPEED):
        if position[2] - hand.pose.position[2] > _BLOCKED:
            game.do(Aim(hand.pose, LANDING_SPEED))
            break
        yield
    yield from pause(_STEADYING_S)
    if game.may_let_go_at(at):
        game.do(Release())
    else:  # the stone has nudged the cord out from under its own centre
        yield from lift(game)


def lift(game: Game) -> Gesture:
    assert game.world.hand
    pose = game.world.hand.pose
    yield from move_to(game, Pose((*vec2(pose.position), CARRY_HEIGHT), pose.orientation), LOWERING_SPEED)


def put_back(game: Game) -> Gesture:
    yield from lift(game)
    game.do(Withdraw())


def pull_to(game: Game, to: Vec2, speed: float) -> Gesture:
    """Gives up on a cord that will not come."""
    pinch = game.world.cord.pinch
    assert pinch
    game.do(Pull(to, speed))
    for _ in pause(pinch.seconds_needed + 2):
        if pinch.arrived:
            return
        yield
