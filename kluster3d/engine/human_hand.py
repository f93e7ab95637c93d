"""Turns what a person wants into commands for the hand and the cord."""

from dataclasses import replace
from math import dist, exp

from kluster3d.engine.intents import Cancel, DropCord, HandAction, Hold, PinchCord, PullCord, SetDown
from kluster3d.game import gestures
from kluster3d.game.live_turn import Gesture, LiveTurn
from kluster3d.model.commands import CARRY_HEIGHT, FASTEST_PULL, Aim, Pinch, Pull, Unpinch
from kluster3d.model.geometry import MM, Pose, Quat, Vec2, vec2
from kluster3d.model.history import Phase
from kluster3d.model.stance import Attitude
from kluster3d.physics.tolerances import HAND_PRESS
from kluster3d.stones.stances import orientation_of, resting_height

_SLIDING_SPEED = 0.3
# With the real grip, a held button brings the stone down ever more slowly, to touch after about 1.2 s.
_SINKING_S = 0.28
_SINKING_PAST = 1.5 * MM


class HumanHand:
    """For one turn. An action that the moment does not allow is dropped."""

    def __init__(self, turn: LiveTurn) -> None:
        self._turn = turn
        self._hold: Hold | None = None
        self._lowered_since_s: float | None = None  # it has come over the spot, and slides from there on
        self._is_governed = False  # it is as low as was asked, or lower than a plain click drops it from
        self._sent: Aim | None = None

    def act(self, action: HandAction) -> None:
        turn = self._turn
        pinched = self._turn.world.cord.pinch is not None
        if isinstance(action, SetDown):
            self.follow()  # a quick click may come before the stone has been taken
        match action:
            case Hold(stone) if stone in turn.available:
                self._hold = action
            case Cancel() if turn.phase is Phase.PLAYING:
                if pinched:
                    turn.do(Unpinch())
                turn.gesture = None
                self._stop_sliding()
            case SetDown(attitude, at) if self._is_free and turn.held is not None and turn.may_let_go_at(at):
                turn.gesture = self._set_down(at, self._turned(turn.held, attitude))
                self._stop_sliding()
            case PinchCord(at) if self._is_free:
                turn.do(Pinch(at))
            case PullCord(to) if self._is_free and pinched:
                turn.do(Pull(to, FASTEST_PULL))
            case DropCord(at) if self._is_free and pinched:
                turn.gesture = self._finish_drag(at)

    def follow(self) -> None:
        """Once a frame: send the hand where it is wanted."""
        turn = self._turn
        hold = self._hold
        if not self._is_free or not hold or turn.world.cord.pinch:
            self._sent = None
        elif turn.held is None:
            gestures.take(turn, hold.stone, self._turned(hold.stone, hold.attitude), hold.over)
        elif turn.held != hold.stone:
            turn.gesture = gestures.put_back(turn)
        elif (aim := self._aim(hold)) != self._sent:
            turn.do(aim)
            self._sent = aim

    @property
    def _is_free(self) -> bool:
        return self._turn.phase is Phase.PLAYING and self._turn.gesture is None

    def _turned(self, stone: int, attitude: Attitude) -> Quat:
        return orientation_of(self._turn.world.states.set[stone].shape, attitude)

    def _set_down(self, at: Vec2, orientation: Quat) -> Gesture:
        if self._turn.grip == "real" and self._is_governed:
            return gestures.let_go(self._turn)
        speed = gestures.CARRY_SPEED if self._lowered_since_s is None else _SLIDING_SPEED
        return gestures.set_down(self._turn, at, orientation, speed, "quick")

    def _stop_sliding(self) -> None:
        self._hold = self._hold and replace(self._hold, slide_height=None)
        self._lowered_since_s = None
        self._is_governed = False
        self._sent = None

    def _aim(self, hold: Hold) -> Aim:
        world = self._turn.world
        assert world.hand
        at = world.hand.pose.position
        turned = self._turned(hold.stone, hold.attitude)
        if hold.slide_height is None:  # straight up first, or it would sweep through the others
            self._lowered_since_s = None
            self._is_governed = False
            above = hold.over if at[2] > CARRY_HEIGHT - 8 * MM else vec2(at)
            return Aim(Pose((*above, CARRY_HEIGHT), turned), gestures.CARRY_SPEED)
        if self._lowered_since_s is None:
            if dist(at[:2], hold.over) >= 2 * MM:
                return Aim(Pose((*hold.over, at[2]), turned), gestures.CARRY_SPEED)
            self._lowered_since_s = world.time_s
        resting = resting_height(world.states.set[hold.stone].shape, turned)
        height = resting + hold.slide_height
        if self._turn.grip == "real":
            sunk = CARRY_HEIGHT * exp((self._lowered_since_s - world.time_s) / _SINKING_S) - _SINKING_PAST
            height = min(CARRY_HEIGHT, max(height - HAND_PRESS, resting + sunk))
            clearance = world.hand.fingers[2] - resting
            self._is_governed |= clearance < max(gestures.QUICK_DROP, hold.slide_height + MM)
        speed = gestures.LOWERING_SPEED if at[2] > height + 10 * MM else _SLIDING_SPEED
        return Aim(Pose((*hold.over, height), turned), speed)

    def _finish_drag(self, at: Vec2 | None) -> Gesture:
        """The cord is slower than a pointer, and still goes all the way."""
        if at:
            yield from gestures.pull_to(self._turn, at, FASTEST_PULL)
        self._turn.do(Unpinch())
