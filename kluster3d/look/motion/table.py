"""Where every stone and every hand is shown, as the simulation goes on."""

from collections.abc import Mapping, Sequence
from copy import copy
from dataclasses import dataclass, replace
from math import inf

import numpy as np

from kluster3d.look.hands.look import HandLook
from kluster3d.look.hands.skeleton import capsules
from kluster3d.look.motion.activity import Activity, Task
from kluster3d.look.motion.errands import USUAL_S, Doing, Handful
from kluster3d.look.motion.flights import FreeStones
from kluster3d.look.motion.hand import MovingHand
from kluster3d.look.motion.obstacles import MeshOf, Obstacles, Poses
from kluster3d.look.motion.seats import FOR_AN_ONLOOKER, SEAT_LOOKS, Seat, Seating
from kluster3d.look.motion.shown import Shown
from kluster3d.look.motion.stacks import Stacks
from kluster3d.look.motion.still import idle_grasp
from kluster3d.look.motion.turning import Sight
from kluster3d.look.motion.workspace import HandWorkspace
from kluster3d.look.people.company import Company
from kluster3d.model.geometry import Floats, Vec3
from kluster3d.model.history import Tally

_WAITS_UNTIL_S = 0.9
_ROOM_TO_REACH = 0.15


@dataclass(frozen=True)
class Manner:
    looks: Sequence[HandLook] = SEAT_LOOKS  # by seat. With none, stones travel by themselves
    resting: bool = False  # idle hands lie by their stacks, where otherwise they withdraw
    reduced: bool = False  # nothing travels: it is there at once
    seating: Seating = FOR_AN_ONLOOKER
    carries_low: bool = False  # a carried stone is shown nearer the table than it is
    viewers_seat: int | None = None

    @property
    def has_company(self) -> bool:
        """Whether the picture is one player's view of the others, who then have bodies."""
        return self.resting and self.viewers_seat is not None


class TableMotion:
    def __init__(self, stacks: Stacks, manner: Manner) -> None:
        self.stacks = stacks
        self.manner = manner
        self.shown = Shown({})
        self.hands = [MovingHand() for _ in stacks.reaches]
        self._company = Company()
        self._free = FreeStones()
        self._lying = Obstacles(stacks.mesh_of, {}, np.zeros((0, 2)))
        self._on_table: Poses = {}
        self._last: tuple[Activity, tuple[object, ...]] | None = None
        self._at_rest = False

    @classmethod
    def of(cls, mesh_of: MeshOf, tally: Tally | None, cord: Floats, manner: Manner) -> "TableMotion":
        return cls(Stacks.dealt(mesh_of, tally.hands if tally else (), cord, manner.seating), manner)

    def copy(self) -> "TableMotion":
        twin = copy(self)
        twin.hands = [copy(hand) for hand in self.hands]
        return twin

    def is_in_play(self, stone: int) -> bool:
        """On the table or held, or waiting to leave."""
        flight = self._free.flights.get(stone)
        held = self._last and self._last[0].snapshot.held
        waiting = (poses for hand in self.hands for poses in hand.handful.waiting)
        on_table = stone == held or any(stone in poses for poses in (self._on_table, *waiting))
        return stone in self.shown.stones and (on_table or bool(flight and flight.age_s < 0))

    def is_stacked(self, stone: int) -> bool:
        return stone in self._free.stacked and stone not in self._free.flights

    def startle(self) -> None:
        """Have the players flinch, because stones have struck each other."""
        if self._is_company_moving:
            self._company = self._company.startled()
            self._at_rest = False

    def update(self, activity: Activity, elapsed_s: float, eye: Vec3 | None = None) -> Shown:
        """While nothing moves it does no work, and returns the very same."""
        last = self._last
        unchanged = last is not None and last[1] == (eye, self.manner) and last[0].is_like(activity)
        if unchanged and (self._at_rest or not elapsed_s):
            return self.shown
        if activity.tally and not (last and last[0].tally == activity.tally):
            self.stacks = self.stacks.holding(activity.tally.hands).clear_of(activity.snapshot.cord)
        before = self._state()
        self._follow_company(activity, elapsed_s, is_lively=not unchanged)
        self._step(activity.carried_low() if self.manner.carries_low else activity, elapsed_s, eye)
        self._last = activity, (eye, self.manner)
        self._at_rest = unchanged and before == self._state()
        return self.shown

    def _state(self) -> tuple[object, ...]:
        return [hand.state for hand in self.hands], self._free, self._company

    @property
    def _is_company_moving(self) -> bool:
        return self.manner.has_company and bool(self.manner.looks) and not self.manner.reduced

    def _follow_company(self, activity: Activity, elapsed_s: float, is_lively: bool) -> None:
        tally = activity.tally
        if not tally or not self._is_company_moving:
            self._company = Company()
            return
        company = self._company.after(elapsed_s, is_lively)
        earlier = self._last and self._last[0].tally
        if earlier and sum(tally.faults) == sum(earlier.faults) + 1:
            company = company.gloating_over(earlier.to_play)
        waiting = {
            index: seat
            for index, seat in enumerate(self._seats(self.stacks))
            if index != tally.to_play and not seat.is_viewers
        }
        if company.fidget and company.fidget.seat not in waiting:
            company = replace(company, fidget=None)
        # Nobody distracts a player who is setting a stone down.
        if company.is_restless and not any(task.is_overdue for task in activity.tasks.values()):
            stacked = self.stacks.poses()
            stacks = {index: {s: stacked[s] for s in tally.hands[index] if s in stacked} for index in waiting}
            company = company.fidgeting(
                stacks, {index: seat.spot(0.1, 0.0) for index, seat in waiting.items()}
            )
        self._company = company

    def _step(self, activity: Activity, elapsed_s: float, eye: Vec3 | None) -> None:
        snapshot = activity.snapshot
        manner = self.manner
        on_table = {stone: pose for stone, pose in snapshot.stones.items() if stone != snapshot.held}
        taken = {stone: pose for stone, pose in self._on_table.items() if stone not in on_table}
        self._on_table = on_table
        fixed = dict(on_table if manner.looks else snapshot.stones)
        if not manner.looks:
            self.hands = [MovingHand() for _ in self.hands]
        if fidget := self._company.fidget:
            activity = replace(activity, tasks={fidget.seat: fidget.task, **activity.tasks})
        tasks = self._decide(activity, taken) if manner.looks else {}
        fixed |= {
            s: pose for hand in self.hands for clump in hand.handful.clumps for s, pose in clump.items()
        }
        stacks = self.stacks.clear_of(snapshot.cord, just=True)
        homes = stacks.poses({*fixed, *(stone for hand in self.hands for stone in hand.out_of_stacks)})
        carried = {stone for hand in self.hands for stone in hand.handful.carried}
        stacked = {stone: pose for stone, pose in homes.items() if stone not in carried}
        self._free = free = self._free.after(
            elapsed_s, self.shown.stones, fixed, stacked, taken, manner.reduced
        )
        lying = {stone: pose for stone, pose in free.poses.items() if stone not in free.flights}
        if lying != self._lying.poses or not np.array_equal(snapshot.cord, self._lying.cord):
            self._lying = Obstacles(stacks.mesh_of, lying, snapshot.cord)
        sight = Sight(eye, frozenset(on_table)) if eye and not manner.reduced else None
        due_s = min((task.due_s for task in activity.tasks.values()), default=inf)
        stones = dict(free.poses)
        bodies = []
        for index, seat in enumerate(self._seats(stacks)):
            hand = self.hands[index]
            task = tasks.get(index)
            idle = idle_grasp(seat, stacks.depth(index), manner.resting)
            if manner.has_company and not seat.is_viewers:
                idle = self._company.hand(index, seat, idle)
                bodies.append(self._company.body(index, seat))
            time_s = task.due_s if task else due_s if hand.is_gathering else inf
            pace = max(1.0, hand.time_needed_s(task) / (time_s + elapsed_s + 1e-6))
            hand.move(task, HandWorkspace(seat, idle, self._lying, homes, sight), elapsed_s * pace)
            stones |= hand.stones
        hands = tuple(hand.shown for hand in self.hands if hand.shown and hand.shown.opacity)
        self.shown = Shown(stones, hands, tuple(bodies))

    def _seats(self, stacks: Stacks) -> list[Seat]:
        places = zip(stacks.bearings, self.manner.looks, stacks.reaches, strict=False)
        return [Seat(*place, index == self.manner.viewers_seat) for index, place in enumerate(places)]

    def _decide(self, activity: Activity, taken: Poses) -> Mapping[int, Task]:
        """Gives each hand its errand. Returns the tasks that are to be done now."""
        tasks = {}
        reduced = self.manner.reduced
        handfuls = [self._handful(seat, activity, taken) for seat in range(len(self.hands))]
        gathering = [
            bool(h.waiting) or hand.is_gathering for h, hand in zip(handfuls, self.hands, strict=True)
        ]
        for seat, (hand, handful) in enumerate(zip(self.hands, handfuls, strict=True)):
            task = activity.tasks.get(seat)
            waits = (
                task and not handful.carried and self._gives_way(hand, task, sum(gathering) > gathering[seat])
            )
            if task and (task.begun if reduced else not waits):
                tasks[seat] = replace(task, load=0.0) if reduced else task
            hand.decide(tasks.get(seat), handful, reduced or bool(task and task.is_overdue))
        return tasks

    def _gives_way(self, hand: MovingHand, task: Task, gathering: bool) -> bool:
        """While it has time, a hand keeps back from one that is `gathering`, or busy where it must go."""
        if gathering and task.due_s > _WAITS_UNTIL_S:
            return True
        if task.due_s < USUAL_S or hand.errand.doing is not Doing.LEAVE:
            return False
        stone = self._free.poses.get(-1 if task.stone is None else task.stone)
        spots = [spot for spot in (task.cord_at, stone and stone.position[:2]) if spot]
        busy = (other.shown for other in self.hands if other.shown and other.errand.doing is not Doing.LEAVE)
        joints = (capsules(shown.bones)[0][..., :2] for shown in busy)
        return any(
            np.linalg.norm(ends - spot, axis=2).min() < _ROOM_TO_REACH for ends in joints for spot in spots
        )

    def _handful(self, seat: int, activity: Activity, taken: Poses) -> Handful:
        handful = self.hands[seat].handful.without(self._on_table)
        held = activity.snapshot.held
        if not activity.tally:  # with no stack to go by, one stone just becomes another
            poses = list(handful.carried.values())
            return handful if held is None else Handful({held: poses[-1]} if poses else {})
        own = activity.tally.hands[seat]
        if mine := {stone: pose for stone, pose in taken.items() if stone in own and pose.position[2] > 0}:
            handful = handful.with_taken(mine, self.stacks.mesh_of, self.stacks.label_point(seat))
        overdue = any(task.is_overdue for task in activity.tasks.values())
        return replace(handful, clumps=()) if overdue else handful
