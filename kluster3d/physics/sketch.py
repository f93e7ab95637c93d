"""A sketch is a world for looking ahead, which moves the stones in compiled code and leaves Bullet out.

The magnets, the hand and the tests of rest are the game's own. But stones meet only the table, and two that
are about to snap count as touching. Where that may not be enough, it notes a doubt, and the caller can ask
the real world. No game is ever played on a sketch.
"""

from collections.abc import Callable, Sequence
from math import ceil

import numpy as np

from kluster3d.model.geometry import Floats, Pose, Vec2
from kluster3d.model.stance import Grip
from kluster3d.model.table import BEAT_S, Layout
from kluster3d.physics import tolerances as tol
from kluster3d.physics.bodies import gather_wrenches
from kluster3d.physics.hand_spring import NO_HAND, HandSpring, held_inertia, pull_held_stone
from kluster3d.physics.magnets import pair_load, turn_cloud, update_loads
from kluster3d.physics.materials import GRAVITY
from kluster3d.physics.rest import is_near_cord, note_load, strain, survey
from kluster3d.physics.stone_array import ABSENT, ASLEEP, AWAKE, HELD, StoneArray, StructArray
from kluster3d.physics.table_contact import FOOT, MOST_FEET, move_on_table
from kluster3d.physics.vectors import ZERO, get3, length, put3, sub
from kluster3d.physics.world import World
from kluster3d.runtime.compiled import compiled
from kluster3d.runtime.kernel_part import kernel_part

_BEATS_A_CALL = 5  # So a gesture may notice something 8 ms late.
# Stones that are within reach of each other snap, if they bear on each other with this many weights.
_SNAPPING_LOAD = 1.5
_CORD_GAP = 0.0001  # m; a stone that moves this near the cord may touch it
_NUDGE = 0.0003  # m; one that lay against the cord may shift so far before the cord matters
_LEANING_LOAD = 0.08  # A stone that leans on something is taken to stay under so many weights of new load.
_FAR = 0.003  # m; a stone that has slid or toppled so far might as well have gone on to snap
_CREEPING_STRAIN = 0.9
_HARMLESS_STRAIN = 0.01  # A stone that has passed the check of rest can bear this much more.

# These say about how often the real world faults where a sketch is clean.
_DOUBT_AT_THE_CORD = 0.2
_DOUBT_AFTER_TRAVEL = 0.1
_LEAST_DOUBT = 0.08
_DOUBT_A_STRAIN = 2.5
_MOST_DOUBT = 0.5

_GOES_ON, _MEETS_CORD, _SNAPS, _TOO_HARD = range(4)

_SKETCHED = np.dtype(
    [
        ("compliance", "f8", (3, 3)),  # the inverse of its inertia
        # The rest is as the sketch began, or as the stone was let go.
        ("first_strain", "f8"),  # infinite for a stone that leans on something
        ("first_position", "f8", 3),
        ("first_force", "f8", 3),
        ("first_torque", "f8", 3),
    ]
)


class BeyondSketchError(Exception):
    """Only the real world can tell what follows."""


class SketchWorld(World):
    can_cross_cord = False

    def take(self, stone: int, pose: Pose, grip: Grip) -> None:
        inertia = held_inertia(self.states.set[stone].shape)
        self.states.enter(stone, pose, HELD)
        self.hand = HandSpring(stone, pose, inertia, grip)
        self._enlist(stone)
        self._sketched["compliance"][stone] = np.eye(3) / inertia
        self._impulses = np.zeros(self.states.hulls.shape)
        update_loads(self._records, False)

    def release(self) -> None:
        assert self.hand
        stone = self.hand.stone
        self.hand = None
        self._enlist(stone)
        self._sketched["first_position"][stone] = self._records["position"][stone]
        self._records["status"][stone] = AWAKE
        self.states.disturb(stone)
        self._moving = True
        self.placed.append(stone)

    def remove(self, stones: Sequence[int]) -> None:
        if not self.hand or list(stones) != [self.hand.stone]:
            raise BeyondSketchError
        self.states.leave(self.hand.stone)
        self.hand = None
        update_loads(self._records, True)
        self._moving = True

    def pinch_cord(self, at: Vec2) -> None:
        raise BeyondSketchError

    def strained_stones(self, above: float = tol.WAKE_STRAIN) -> list[int]:
        """Skip the check of rest. Near its limit a stone creeps, which a sketch can only be in doubt of."""
        for stone in super().strained_stones(_CREEPING_STRAIN):
            now = self._strain(stone)
            before = self._sketched["first_strain"][stone]
            if now > before + _HARMLESS_STRAIN:
                excess = now - max(before, _CREEPING_STRAIN)
                self.doubt = max(self.doubt, min(_MOST_DOUBT, _LEAST_DOUBT + _DOUBT_A_STRAIN * excess))
        travels = (self._records["position"] - self._sketched["first_position"])[self.placed, :2]
        if np.linalg.norm(travels, axis=1).max(initial=0) > _FAR:
            self.doubt = max(self.doubt, _DOUBT_AFTER_TRAVEL)
        return []

    def advance(self, on_fine_step: Callable[[float], None] | None = None) -> bool:
        """Let several beats pass at once."""
        self.beat += _BEATS_A_CALL
        if self.at_rest:
            return False
        outcome, first, second, has_arrived, self._moving = _run_beats(
            self._records,
            self.states.hulls,
            self._sketched,
            self._impulses,
            self.cord.joints,
            self.hand.state if self.hand else NO_HAND,
            self.table.friction,
            self.table.half_size,
        )
        if self.hand:
            self.hand.arrived = has_arrived
        if outcome == _MEETS_CORD:
            self.doubt = max(self.doubt, _DOUBT_AT_THE_CORD)
        elif outcome == _SNAPS:
            self.touches = {(first, second): _SNAPPING_LOAD}
        elif outcome == _TOO_HARD:
            raise BeyondSketchError
        return True

    def _begin(self, layout: Layout) -> None:
        records = self._records
        if not layout.settled:
            raise BeyondSketchError
        self._sketched: StructArray = np.zeros(len(records), _SKETCHED)
        self._impulses = np.zeros(self.states.hulls.shape)
        for field in ("position", "force", "torque"):
            self._sketched[f"first_{field}"] = records[field]
        for stone in self.placed:
            self._enlist(stone)
            self._sketched["first_strain"][stone] = self._strain(stone)

    def _strain(self, stone: int) -> float:
        return strain(self._records, self.states.hulls, stone, self.table.friction)

    def _enlist(self, stone: int) -> None:
        """Make a stone a body of its own."""
        self._records["body"][stone] = stone
        self._records["twist"][stone] = (0, 0, 0, 1)
        self._sketched["compliance"][stone] = self.states.set[stone].shape.inverse_inertia


@compiled
def _run_beats(
    stones: StoneArray,
    hulls: Floats,
    sketched: StructArray,
    impulses: Floats,
    joints: StructArray,
    hand: StructArray,
    friction: float,
    half_table: float,
) -> tuple[int, int, int, bool, bool]:
    """Return the outcome, the two stones of a snap, whether the hand has arrived, and whether any moves."""
    wrenches = np.empty((len(stones), 2, 3))
    feet = np.empty(MOST_FEET, FOOT)
    has_arrived = moving = meets_cord = False
    for _ in range(_BEATS_A_CALL):
        changed, fastest, fineness, close, _, moving, overboard = survey(
            stones, hulls, joints[:0], False, friction, half_table, True
        )
        if close:
            outcome, first, second = _meeting(stones)
            if outcome != _GOES_ON:
                return outcome, first, second, has_arrived, moving
        if overboard:
            return _TOO_HARD, 0, 0, has_arrived, moving
        meets_cord = meets_cord or _is_cord_in_play(stones, hulls, sketched, joints)
        if changed:
            _wake_and_sleep(stones, sketched)
            moving = True
        steps = ceil(min(max(1.0, fastest * BEAT_S / tol.STEP_TRAVEL), tol.MOST_STEPS) * np.sqrt(fineness))
        for _ in range(steps):
            gather_wrenches(stones, wrenches, 0.0)
            if len(hand):
                has_arrived = pull_held_stone(hand, stones, hulls, wrenches, BEAT_S / steps)
            for i in range(len(stones)):
                if stones[i]["status"] >= AWAKE:
                    compliance = sketched[i]["compliance"]
                    move_on_table(
                        stones,
                        i,
                        hulls[i],
                        compliance,
                        wrenches[i],
                        impulses[i],
                        feet,
                        friction,
                        BEAT_S / steps,
                    )
                    turn_cloud(stones, i)
            update_loads(stones, False)
    return (_MEETS_CORD if meets_cord else _GOES_ON), 0, 0, has_arrived, moving


@kernel_part
def _meeting(stones: StoneArray) -> tuple[int, int, int]:
    """Return what comes of the first two stones that are within reach of each other, and which they are."""
    for i in range(len(stones)):
        for j in range(i + 1, len(stones)):
            first = stones[i]
            second = stones[j]
            if first["status"] == ABSENT or second["status"] == ABSENT:
                continue
            if (
                length(sub(get3(first["position"]), get3(second["position"])))
                < first["radius"] + second["radius"]
            ):
                force, torque = pair_load(stones, i, j)
                load = length(force) + length(torque) / second["radius"]
                is_strong = load > _SNAPPING_LOAD * max(first["mass"], second["mass"]) * GRAVITY
                return (_SNAPS if is_strong else _TOO_HARD), i, j
    return _GOES_ON, 0, 0


@kernel_part
def _is_cord_in_play(stones: StoneArray, hulls: Floats, sketched: StructArray, joints: StructArray) -> bool:
    """Tell whether a stone has come against the cord, or one that leans on it may slip."""
    for i in range(len(stones)):
        stone = stones[i]
        if sketched[i]["first_strain"] == np.inf:
            change = length(sub(get3(stone["force"]), get3(sketched[i]["first_force"])))
            change += length(sub(get3(stone["torque"]), get3(sketched[i]["first_torque"]))) / stone["radius"]
            if change > _LEANING_LOAD * stone["mass"] * GRAVITY:
                return True
        elif stone["status"] >= AWAKE:
            has_moved = length(sub(get3(stone["position"]), get3(sketched[i]["first_position"]))) > _NUDGE
            if has_moved and is_near_cord(stones, hulls, joints, i, _CORD_GAP):
                return True
    return False


@kernel_part
def _wake_and_sleep(stones: StoneArray, sketched: StructArray) -> None:
    for i in range(len(stones)):
        stone = stones[i]
        if sketched[i]["first_strain"] == np.inf:
            stone["still_s"] = tol.STILL_S
        elif stone["wanted"] == AWAKE and stone["status"] == ASLEEP:
            stone["status"] = AWAKE
        elif stone["wanted"] == ASLEEP and stone["status"] == AWAKE:
            stone["status"] = ASLEEP
            put3(stone["velocity"], ZERO)
            put3(stone["spin"], ZERO)
            note_load(stones, i)
    update_loads(stones, True)
