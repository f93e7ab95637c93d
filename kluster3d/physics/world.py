"""The table as a whole: advances stones, hand and cord together, one beat at a time."""

from collections.abc import Callable, Sequence
from math import ceil, sqrt

import numpy as np

from kluster3d.model.events import Pair
from kluster3d.model.geometry import Pose, Vec2, vec2
from kluster3d.model.stance import Grip
from kluster3d.model.table import BEAT_S, Knock, Layout, Table
from kluster3d.physics import tolerances as tol
from kluster3d.physics.bodies import Bodies, Body, follow_bodies, gather_wrenches
from kluster3d.physics.bullet import Bullet
from kluster3d.physics.contacts import Contacts, hold, read_contacts
from kluster3d.physics.cord import Cord
from kluster3d.physics.fence import cord_reach
from kluster3d.physics.hand_spring import HandSpring, held_inertia
from kluster3d.physics.impacts import settle_impacts
from kluster3d.physics.magnets import turn_cloud, update_loads
from kluster3d.physics.rest import note_load, strain, survey
from kluster3d.physics.state import StoneStates
from kluster3d.physics.stone_array import ASLEEP, AWAKE, HELD
from kluster3d.physics.welding import Welder
from kluster3d.stones.shape import Stone


class World:
    """Two worlds built from one layout and given the same calls agree bit for bit."""

    can_cross_cord = True  # A stone may come to lie over it, so the referee must look.

    def __init__(
        self,
        stones: Sequence[Stone],
        table: Table,
        layout: Layout,
        cord_length: float = 0.0,
        beat: int = 0,
        tuning: tol.Tuning = tol.Tuning(),  # noqa: B008
        bullet: Bullet | None = None,
    ) -> None:
        """Lay the table. A spent world's `bullet` saves connecting anew."""
        self.table = table
        self.beat = beat
        self._tuning = tuning
        self.bullet = bullet or Bullet()
        self.states = StoneStates(stones)
        self.bodies = Bodies(self.bullet, self.states)
        self.cord = Cord(self.bullet, table, layout, cord_length)
        self.hand: HandSpring | None = None
        self.placed = list(layout.stones)  # the stones on the table, oldest first
        self.fallen: list[int] = []
        self.touches: dict[Pair, float] = {}  # in the last beat: how hard each touching pair held
        self.knocks: list[Knock] = []  # in the last beat
        self.deepest = 0.0  # the worst overlap in the last beat
        self.steps_taken = 0
        self.doubt = 0.0  # Only a sketch has any: its guess at the chance of a fault that it cannot see.
        self.shaking = 0.0  # the share of their weight that slow stones are relieved of
        self.lively = False  # a loose stone is moving fast enough for slow motion to show it
        self._records = self.states.records
        self.welder = Welder(self.bullet, self.bodies, self._records)
        self._steps = 1
        self._may_touch = False
        self._moving = False
        for stone, pose in layout.stones.items():
            self.states.enter(stone, pose, ASLEEP)
        update_loads(self._records, True)
        for stone in self.placed:
            note_load(self._records, stone)
        self._records["has_rested"][self.placed] = layout.settled
        self._records["still_s"][self.placed] = tol.STILL_S if layout.settled and tuning.sleeping else 0.0
        self._begin(layout)

    @property
    def time_s(self) -> float:
        return self.beat * BEAT_S

    @property
    def cord_at_rest(self) -> bool:
        return not self.cord.awake or (self.cord.still_s >= tol.STILL_S and not self.cord.pinch)

    @property
    def at_rest(self) -> bool:
        if self._moving or (self.hand and (not self.hand.arrived or self.hand.is_tiring)):
            return False
        cord = self.cord
        return not cord.awake or (cord.still_s >= tol.STILL_S and (not cord.pinch or cord.pinch.arrived))

    def stone_at_rest(self, stone: int) -> bool:
        return bool(self._records["still_s"][stone] >= tol.STILL_S)

    def layout(self) -> Layout:
        poses = {stone: self.states.pose(stone) for stone in self.placed}
        return Layout(poses, tuple(map(tuple, self.cord.points.tolist())), self.at_rest, self.cord.stress)

    def take(self, stone: int, pose: Pose, grip: Grip) -> None:
        self.states.enter(stone, pose, HELD)
        self.bodies.add(stone)
        inertia = held_inertia(self.states.set[stone].shape)
        self.bodies.set_inertia(stone, np.full(3, inertia))
        self.hand = HandSpring(stone, pose, inertia, grip)
        update_loads(self._records, False)
        self._survey()

    def release(self) -> None:
        assert self.hand
        self.cord.let_go()
        stone = self.hand.stone
        self.hand = None
        self.bodies.set_inertia(stone, None)
        self._records["status"][stone] = AWAKE
        turn_cloud(self._records, stone)
        self.states.disturb(stone)
        self._moving = True
        self.placed.append(stone)

    def remove(self, stones: Sequence[int]) -> None:
        """Take stones out of the world, whether on the table or held."""
        for stone in stones:
            if self._records["body"][stone] >= 0:
                self._put_to_sleep(self.bodies.of(stone))
        for stone in stones:
            self._disturb_around(stone)
            self.states.leave(stone)
            if self.hand and self.hand.stone == stone:
                self.hand = None
        self.placed = [stone for stone in self.placed if stone not in stones]
        update_loads(self._records, True)
        self._survey()

    def strained_stones(self, above: float = tol.WAKE_STRAIN) -> list[int]:
        """Return the stones that may be near sliding or tipping, or that lean on something."""
        records = self._records
        hulls = self.states.hulls
        friction = self.table.friction
        return [stone for stone in self.placed if strain(records, hulls, stone, friction) > above]

    def wake_afresh(self, stones: list[int], seconds: float) -> None:
        """Simulate some stones of a table at rest for a while from new contacts, as a rebuilt world would."""
        for body in list(self.bodies.all):
            if not self.hand or self.hand.stone not in body.stones:
                self._put_to_sleep(body)
        if self.cord.awake:
            self.cord.sleep()
        update_loads(self._records, True)
        self.states.disturb(stones)
        self._survey()
        self._records["still_s"][stones] = self._records["chatter_s"][stones] = tol.STILL_S - seconds

    def calm(self, stones: list[int]) -> None:
        """Damp the slow swaying of these stones, and of no others."""
        self._records["calming"] = 0.0
        self._records["calming"][stones] = tol.CALMING

    def pinch_cord(self, at: Vec2) -> None:
        self.cord.grab(at)

    def pull_cord(self, to: Vec2, speed: float) -> None:
        assert self.cord.pinch
        reach = cord_reach(self.table)
        self.cord.pinch.pull(vec2(np.clip(to, -reach, reach)), speed)

    def advance(self, on_fine_step: Callable[[float], None] | None = None) -> bool:
        """Let one beat pass. If everything is at rest, take no step and return False.

        `on_fine_step` is told the time after each step within the beat.
        """
        if self.touches or self.knocks:
            self.touches = {}
            self.knocks = []
            self.deepest = 0.0
        start_s = self.beat * BEAT_S
        self.beat += 1
        if self.at_rest and self._tuning.sleeping:
            return False
        steps = self._steps * self._tuning.step_divisor
        step_s = BEAT_S / steps
        meetings = {}
        for step in range(1, steps + 1):
            jolt = self._step(step_s)
            if jolt > tol.KNOCK_SPEED or (step == steps and self._may_touch):
                contacts = self._read_contacts()
                meetings = contacts.meetings
                if jolt > tol.KNOCK_SPEED:
                    time_s = start_s + step * step_s
                    self.knocks += settle_impacts(
                        contacts.bearing, self.bodies, self._records, time_s, step_s
                    )
            if step < steps and on_fine_step:
                on_fine_step(start_s + step * step_s)
        self._hear_landing()
        self.welder.after_beat(meetings, self.touches)
        self._survey()
        return True

    def _begin(self, layout: Layout) -> None:
        self.bullet.reset(self.table)
        if layout.cord and not layout.settled:
            self.cord.wake()
        self._survey()

    def _step(self, step_s: float) -> float:
        records = self._records
        bodies = self.bodies
        cord = self.cord
        gather_wrenches(records, bodies.wrenches, self.shaking)
        if self.hand:
            self.hand.pull(records, self.states.hulls, bodies.wrenches, step_s)
        bodies.push()
        if cord.awake:
            cord.push(step_s)
        self.bullet.step(step_s)
        if cord.awake:
            cord.read(step_s)
        jolt = follow_bodies(records, bodies.read(), step_s)
        update_loads(records, False)
        self.steps_taken += 1
        return jolt

    def _hear_landing(self) -> None:
        if self.hand and (speed := self.hand.take_landing_speed()):
            record = self._records[self.hand.stone]
            spot = (*vec2(record["position"]), 0.0)
            self.knocks.append(
                Knock(self.time_s, self.hand.stone, "table", float(record["mass"]) * speed, spot)
            )

    def _read_contacts(self) -> Contacts:
        contacts = read_contacts(self.bullet, self.bodies, self.cord)
        for pair, meeting in contacts.meetings.items():
            self.touches[pair] = hold(self._records, *pair, meeting.normal)
        self.deepest = max(self.deepest, contacts.deepest)
        return contacts

    def _survey(self) -> None:
        cord = self.cord
        records = self._records
        cord_moving = cord.awake and (cord.still_s < tol.STILL_S or cord.pinch is not None)
        changed, fastest, fineness, close, at_cord, self._moving, overboard = survey(
            records,
            self.states.hulls,
            cord.joints,
            cord_moving,
            self.table.friction,
            self.table.half_size,
            self._tuning.sleeping,
        )
        self._may_touch = close or at_cord
        delicate = close or self.deepest > tol.SINKING or (cord_moving and self._cord_near_edge())
        needed = max(tol.STEPS_NEAR_CONTACT if delicate else 1, ceil(fastest * BEAT_S / tol.STEP_TRAVEL))
        self._steps = ceil(min(needed, tol.MOST_STEPS) * (fineness if delicate else sqrt(fineness)))
        self.lively = fastest > tol.LIVELY_SPEED
        self.bullet.set_residual(tol.SOLVER_RESIDUAL if self.lively or self.hand else tol.RESTING_RESIDUAL)
        if at_cord and not cord.awake:
            cord.wake()
        elif cord.awake and not at_cord:
            if not cord_moving and self._tuning.sleeping:
                cord.sleep()
            else:
                cord.joints["burden"] = 0
        if changed:
            self._wake_and_sleep(close)
        if overboard:
            self._drop_over_edge()

    def _cord_near_edge(self) -> bool:
        """Tell whether a held stone, the only thing that hits hard enough, may push the cord at the edge."""
        return bool(self.hand and abs(self.cord.points).max() > cord_reach(self.table) - tol.CORD_EDGE_CARE)

    def _wake_and_sleep(self, close: bool) -> None:
        records = self._records
        dozing = [b for b in self.bodies.all if all(records["wanted"][s] == ASLEEP for s in b.stones)]
        for body in dozing:
            self._put_to_sleep(body)
        waking = np.flatnonzero((records["wanted"] == AWAKE) & (records["status"] == ASLEEP)).tolist()
        for stone in waking:
            records["status"][stone] = AWAKE
            self.states.disturb(stone)
            self.bodies.add(stone)
            self._moving = True
        if dozing or waking:
            update_loads(records, True)
        if waking:
            self.bodies.seat(waking)
        if close and len(rested := [stone for stone in waking if records["has_rested"][stone]]) > 1:
            self.welder.weld_as_they_lie(rested, have_rested=True)
        for body in dozing:
            for stone in body.stones:
                note_load(records, stone)

    def _put_to_sleep(self, body: Body) -> None:
        self.bodies.remove(body)
        for field, value in {"status": ASLEEP, "has_rested": 1, "velocity": 0, "spin": 0, "jolt": 0}.items():
            self._records[field][body.stones] = value

    def _disturb_around(self, stone: int) -> None:
        """Wake whatever lay against a stone, since it may have been lying on it."""
        records = self._records
        distances = np.linalg.norm(records["position"] - records["position"][stone], axis=1)
        self.states.disturb(distances < records["radius"] + records["radius"][stone])

    def _drop_over_edge(self) -> None:
        for body in list(self.bodies.all):
            if self.hand and self.hand.stone in body.stones:
                continue
            centre = self._records["position"][body.stones].mean(axis=0)
            if centre[2] < -tol.FALLEN_DEPTH:
                self.fallen += body.stones
                self.remove(body.stones)
                return
            if np.abs(centre[:2]).max() > self.table.half_size:
                self.bodies.let_fall(body)
