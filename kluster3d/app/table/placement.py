"""Turns a pointer and a button into intents for the hand and the cord."""

from dataclasses import replace
from enum import Enum, auto
from math import dist

from kluster3d.app.table.connection import TableConnection
from kluster3d.app.table.footings import Footing, footings_of
from kluster3d.engine.intents import Cancel, DropCord, Hold, PinchCord, PullCord, SetDown
from kluster3d.model.geometry import MM, Pose, Vec2, tilt_deg
from kluster3d.model.history import Phase
from kluster3d.model.loop import Loop
from kluster3d.model.random_stream import RandomStream
from kluster3d.model.stance import STANDS_FROM_DEG, Attitude, Grip, opposite
from kluster3d.model.strength import reach_of
from kluster3d.model.thumb import FEELING_HEIGHT, TIPPING_HEIGHT
from kluster3d.rules.deal import face_up
from kluster3d.rules.placing import may_let_go_at
from kluster3d.stones.stances import at_face_tilt, face_tilt_deg, resting_height, resting_pose

_PINCH_INSIDE = 6 * MM
_PINCH_OUTSIDE = 14 * MM  # from the centre line
_CLICK_S = 0.35
_CLICK_TRAVEL = 3 * MM  # a press within both lands where it began
_DOUBLE_CLICK_S = 0.8
_TOUCHING = 0.3 * MM
_OVER_A_STONE = 22 * MM  # from its middle. A stone that came down so near would only snap.
USUAL_HEIGHTS_MM: dict[Grip, float] = {"steady": 2.0, "real": 0.0}  # to which a held button lowers the stone


class Target(Enum):
    """What a press would do."""

    TABLE = auto()
    CORD = auto()
    OUTSIDE = auto()


class PlacementController:
    def __init__(self, table: TableConnection) -> None:
        self._table = table
        self._setup = table.record.setup
        self.stone: int | None = None
        self.attitude = Attitude()
        self._slide_heights_mm: dict[int | None, float] = {}  # by seat
        self._feeling_height_mm: float | None = None  # takes the place of that, for one press
        self._wanted_tilt: dict[Attitude, float] = {}  # the last one
        self.point: Vec2 = (0.0, 0.0)
        self.doing: Target | None = None  # while the button is down
        self.landing: Vec2 | None = None  # while the stone is being set down
        self._pressed_at = self.point
        self._since_press_s = _DOUBLE_CLICK_S
        self._last_landing: Vec2 | None = None
        self._sent: Hold | PullCord | None = None

    @property
    def ready(self) -> bool:
        frame = self._table.frame
        return frame.phase is Phase.PLAYING and not (frame.busy or frame.by_computer or self.landing)

    @property
    def grip(self) -> Grip:
        game = self._setup.scene.game
        return game.grip_of(self._table.frame.seat or 0) if game else "steady"

    @property
    def slide_height_mm(self) -> float:
        if self.is_feeling:
            return self._feeling_height_mm or 0.0
        return self._slide_heights_mm.get(self._table.frame.seat, USUAL_HEIGHTS_MM[self.grip])

    @slide_height_mm.setter
    def slide_height_mm(self, height_mm: float) -> None:
        if self.is_feeling:
            self._feeling_height_mm = height_mm
        else:
            self._slide_heights_mm[self._table.frame.seat] = height_mm

    @property
    def is_feeling(self) -> bool:
        """The stone is held above the others, and a release will lift it away."""
        return self.doing is Target.TABLE and self._feeling_height_mm is not None

    @property
    def stone_below(self) -> Pose | None:
        """Gives the stone on the table that a press would feel."""
        poses = self._table.frame.layout.stones.values()
        within = _OVER_A_STONE * min(1.0, self._reach)
        return next((pose for pose in poses if dist(pose.position[:2], self.point) < within), None)

    @property
    def tilt_deg(self) -> float:
        """Of the stone's face against the table: 0 lying flat, 90 standing."""
        return face_tilt_deg(self._setup.stones[self.stone or 0].shape, self.attitude)

    @tilt_deg.setter
    def tilt_deg(self, wanted_deg: float) -> None:
        shape = self._setup.stones[self.stone or 0].shape
        self.attitude = at_face_tilt(shape, self.attitude, max(0.0, min(90.0, wanted_deg)))

    @property
    def is_touching(self) -> bool:
        """The held stone is on the table, and would not drop."""
        snapshot = self._table.frame.snapshot
        if snapshot.held is None:
            return False
        pose = snapshot.stones[snapshot.held]
        shape = self._setup.stones[snapshot.held].shape
        return pose.position[2] - resting_height(shape, pose.orientation) < _TOUCHING

    @property
    def by_size(self) -> list[int]:
        """The stones that may be taken, the smallest first."""
        return sorted(self._table.frame.available, key=lambda stone: self._setup.stones[stone].shape.volume)

    @property
    def footings(self) -> list[Footing]:
        """The ways in which the chosen stone can rest."""
        return footings_of(self._setup.stones[self.stone or 0].shape, self._setup.scene.set)

    @property
    def footing(self) -> Footing:
        return Footing(self.attitude.stance, self.attitude.side or None)

    @footing.setter
    def footing(self, footing: Footing) -> None:
        if footing != self.footing:
            self.attitude = replace(self.attitude, stance=footing.stance, side=footing.side, tilt_deg=0.0)

    @property
    def lingering(self) -> bool:
        """The pointer still rests on the stone that was just set down."""
        return (
            self._last_landing is not None
            and not self.landing
            and dist(self._last_landing, self.point) < _CLICK_TRAVEL
        )

    def begin_turn(self, stone: int | None) -> None:
        self.stone = None
        self.attitude = Attitude()
        self.doing = None
        self.landing = None
        self._sent = None
        self._wanted_tilt = {}
        if stone is not None and not self._table.frame.by_computer:
            self._take(stone)

    def choose(self, stone: int) -> None:
        if stone != self.stone and self.doing is None and self.ready:
            self._take(stone)

    def choose_next(self, step: int) -> None:
        stones = list(self._table.frame.available)
        if self.stone in stones:
            self.choose(stones[(stones.index(self.stone) + step) % len(stones)])

    def flip(self) -> None:
        tilt_deg = self.tilt_deg
        self.attitude = replace(self.attitude, pole=opposite(self.attitude.pole))
        if self.attitude.tilt_deg:
            self.tilt_deg = tilt_deg

    def tilt_by(self, step_deg: float) -> None:
        """Steps too small to leave the stance's own tilt add up."""
        wanted = max(0.0, min(90.0, self._wanted_tilt.get(self.attitude, self.tilt_deg) + step_deg))
        self.tilt_deg = wanted
        self._wanted_tilt = {self.attitude: wanted}

    def take_next_footing(self, step: int) -> None:
        footings = self.footings
        index = footings.index(self.footing) if self.footing in footings else 1
        self.footing = footings[(index + step) % len(footings)]

    def target(self) -> Target:
        if self.doing is Target.CORD:
            return Target.CORD
        if self.doing is None and len(cord := self._table.frame.snapshot.cord):
            loop = Loop(cord)
            inside = 0 if self.attitude.tilt_deg else _PINCH_INSIDE  # a tilt may lean on it
            if loop.distance(self.point) < (inside if loop.holds(self.point) else _PINCH_OUTSIDE):
                return Target.CORD
        return Target.TABLE if self._may_let_go_at(self.point) else Target.OUTSIDE

    def resting(self) -> Pose:
        """The chosen stone, where and as it would land."""
        assert self.stone is not None
        return resting_pose(self._setup.stones[self.stone].shape, self.attitude, self.landing or self.point)

    def press(self, only_feels: bool = False) -> None:
        """Over a stone, or with `only_feels`, the held one stays high enough for nothing to snap."""
        target = self.target()
        if not self.ready or self.doing or self._since_press_s < _DOUBLE_CLICK_S or target is Target.OUTSIDE:
            return
        if target is Target.CORD:
            self._table.act(PinchCord(self.point))
            self.doing = target
            self._pressed_at = self.point
        elif self.stone is not None and self._table.frame.snapshot.held in (self.stone, None):
            self.doing = target
            self._pressed_at = self.point
            self._since_press_s = 0.0
            self._feeling_height_mm = self._height_to_feel_from_mm(only_feels)

    def release(self) -> None:
        doing = self.doing
        was_feeling = self.is_feeling
        self.doing = None
        if doing is Target.CORD:
            self._table.act(DropCord(self.point if self.point != self._pressed_at else None))
        elif doing is Target.TABLE:
            clicked = self._since_press_s < _CLICK_S and dist(self.point, self._pressed_at) < _CLICK_TRAVEL
            if was_feeling and not clicked:
                self.cancel()
            else:
                self.set_down(self._pressed_at if clicked else self.point)

    def set_down(self, at: Vec2) -> bool:
        """Returns whether it may be let go there."""
        allowed = self.ready and self.stone is not None and self._may_let_go_at(at)
        if allowed:
            self._table.act(SetDown(self.attitude, at))
            self.landing = self._last_landing = at
            self._since_press_s = 0.0
            self._sent = None
        return allowed

    def cancel(self) -> None:
        """Lift the stone away, even on its way down, or let the cord lie."""
        if self._table.frame.phase is Phase.PLAYING and not self._table.frame.by_computer:
            self._table.act(Cancel())
            self._since_press_s = _DOUBLE_CLICK_S
            self._sent = None
        self.doing = None

    def follow(self, elapsed_s: float, waiting_spot: Vec2) -> None:
        """Sends the hand after the pointer, once a frame. Until a press, it waits over that spot."""
        self._since_press_s += elapsed_s
        frame = self._table.frame
        if frame.phase is not Phase.PLAYING:
            self.doing = None
        elif self._table.is_caught_up and not frame.busy:
            self.landing = None
        if self.doing is Target.CORD:
            if self.point != self._pressed_at or isinstance(self._sent, PullCord):
                self._send(PullCord(self.point))
        elif self.stone is not None and frame.phase is Phase.PLAYING and not self.landing:
            if self.doing:
                self._send(Hold(self.stone, self.attitude, self.point, self.slide_height_mm * MM))
            else:
                self._send(Hold(self.stone, self.attitude, waiting_spot, None))

    @property
    def _reach(self) -> float:
        return reach_of(self._setup.scene.set.remanence_t)

    def _height_to_feel_from_mm(self, is_asked_for: bool) -> float | None:
        below = self.stone_below
        if below and not is_asked_for and tilt_deg(below.orientation) > STANDS_FROM_DEG:
            return TIPPING_HEIGHT * self._reach / MM
        return FEELING_HEIGHT * self._reach / MM if below or is_asked_for else None

    def _take(self, stone: int) -> None:
        seed = self._setup.scene.set.seed
        turn = len(self._table.record.turns)
        self.stone = stone
        yaw_deg = 5 * RandomStream("yaw", seed, turn, stone).index(72) - 180
        self.attitude = replace(self.attitude, pole=face_up(seed, turn, stone), yaw_deg=yaw_deg, side=None)
        if self.footing not in self.footings:
            self.footing = Footing("edge")

    def _may_let_go_at(self, point: Vec2) -> bool:
        return may_let_go_at(point, self._table.frame.snapshot.cord, self._setup.table)

    def _send(self, action: Hold | PullCord) -> None:
        if action != self._sent:
            self._table.act(action)
            self._sent = action
