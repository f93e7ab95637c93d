"""One player's hand, from frame to frame."""

from dataclasses import replace
from math import cos, dist, pi, sin

import numpy as np

from kluster3d.look.hands.skeleton import PALM
from kluster3d.look.motion import paths
from kluster3d.look.motion.activity import Task
from kluster3d.look.motion.contact import LOWEST_PINCH, clear_bones, closed_on, in_palm, pinch_centre
from kluster3d.look.motion.easing import approach, eased
from kluster3d.look.motion.errands import USUAL_S, Doing, Errand, Handful
from kluster3d.look.motion.obstacles import Poses
from kluster3d.look.motion.posture import NARROWEST, PINCH_SKEW, Grasp
from kluster3d.look.motion.shown import ShownHand
from kluster3d.look.motion.turning import Turning, best_turn
from kluster3d.look.motion.workspace import HandWorkspace
from kluster3d.model.geometry import MM, Floats, Pose, Vec3, between, vec3

_INTO_PALM_S = 0.2
_OVER_CORD = 40 * MM  # a palmed stone comes back to the fingers at this height
_STRAINS_FROM = 0.02
_STRAINS_FULLY = 0.5
_STRAINING_RATE = 12.0  # stone weights; 1/s
_SINKING_SPEED = 0.12  # m/s, once it no longer has to rise over something
_OUT_OF_STACK = 0.3  # of the way from there to the table
_FADES_OVER = 90 * MM


class MovingHand:
    """Its attributes are replaced and never changed in place, so that a shallow copy is a whole one."""

    def __init__(self) -> None:
        self.handful = Handful()
        self.errand = Errand()
        self.progress = 1.0
        self.stones: Poses = {}  # as they are shown
        self.shown: ShownHand | None = None
        self._grasp: Grasp | None = None
        self._start: Grasp | None = None  # of the errand; None is where it idles
        self._origins: Poses = {}
        self._let_go: tuple[int, ...] = ()
        self._turning = Turning()
        self._fetched = False
        self._still_in: HandWorkspace | None = None  # if it did not move in the last frame
        self._velocity = np.zeros(3)
        self._drift = (0.0, 0.0, 0.0)
        self._duration_s = self._strain = self._in_palm = self._lift = 0.0

    @property
    def state(self) -> tuple[object, ...]:
        """The same again means that the hand has come to rest."""
        return self.handful, self.errand, self.progress, self._grasp, self._turning, self._in_palm, self._lift

    @property
    def is_gathering(self) -> bool:
        just_lifted = len(self.handful.carried) > 1 and self.progress < _OUT_OF_STACK
        return bool(self.handful.clumps or self.handful.lingering_s or just_lifted)

    @property
    def out_of_stacks(self) -> Poses:
        """Those of its stones that their stack keeps no gap for."""
        lifting = self._fetched and self.errand.doing is Doing.HOLD and self.progress < _OUT_OF_STACK
        return {} if lifting or self.errand.doing is Doing.STOW else self.handful.carried

    def time_needed_s(self, task: Task | None) -> float:
        """To be where its task is, or else to be out of the way."""
        later = len(self.handful.clumps) + (self.errand.more_before_task if task else 0)
        left_s = (1 - self.progress) * (self._duration_s or USUAL_S)
        return self.handful.lingering_s + left_s + later * USUAL_S

    def decide(self, task: Task | None, handful: Handful, at_once: bool) -> None:
        handful = Handful(task.held if task else {}) if at_once else handful
        errand = handful.errand(task)
        self._let_go = tuple(self.handful.carried.keys() - handful.carried.keys()) or self._let_go
        if errand != self.errand or handful.carried.keys() != self._origins.keys():
            self._fetched = self.errand.doing is Doing.FETCH
            self.errand = errand
            self.progress = 0.0
            self._duration_s = 0.0
            self._start = self._grasp
            self._origins = handful.carried
        self.handful = handful
        if at_once:
            self.progress = 1.0
            self._in_palm = float(errand.doing is Doing.CORD)

    def move(self, task: Task | None, around: HandWorkspace, elapsed_s: float) -> None:
        doing = self.errand.doing
        handful = self.handful
        if handful.lingering_s:
            self.handful = handful = replace(handful, lingering_s=max(0.0, handful.lingering_s - elapsed_s))
        if self._is_idle and not around.idle.lying:
            self._grasp = None
            self.shown = None
            self.stones = {}
            self._velocity = np.zeros(3)
            return
        if self._lies_still_in(around):
            return
        strain = eased(task.load if task else 0.0, _STRAINS_FROM, _STRAINS_FULLY) ** 0.5
        self._strain = approach(self._strain, strain, _STRAINING_RATE, elapsed_s, 0.01)
        into_palm = self._in_palm + (1 if doing is Doing.CORD else -1) * elapsed_s / _INTO_PALM_S
        self._in_palm = max(0.0, min(1.0, into_palm)) * bool(handful.carried)
        pinches = handful.carried and doing is not Doing.CORD
        grasp, touched = (self._carry if pinches else self._reach)(task, around, elapsed_s)
        if self._grasp and elapsed_s:
            self._velocity = np.subtract(grasp.centre, self._grasp.centre) / elapsed_s
        self._grasp = grasp
        before = self.shown
        self._show(grasp, around, touched, elapsed_s)
        self._still_in = around if self.shown is before and elapsed_s else None
        if self.progress == 1:
            self._finish(task, around)

    @property
    def _is_idle(self) -> bool:
        return self.errand.doing is Doing.LEAVE and self.progress == 1

    def _lies_still_in(self, around: HandWorkspace) -> bool:
        """Tells whether it is idle and has come to rest, and nothing about it has changed since."""
        last = self._still_in
        if not last or not self._is_idle:
            return False
        return last.lying is around.lying and (last.seat, last.idle) == (around.seat, around.idle)

    def _reach(self, task: Task | None, around: HandWorkspace, elapsed_s: float) -> tuple[Grasp, Poses]:
        """With free fingers. Returns the grasp, and the stones that it may touch."""
        end = around.idle
        touched: Poses = {stone: pose for stone in self.errand.stones if (pose := around.find(stone))}
        if task and task.cord_at and self.errand.doing is Doing.CORD:
            centre = (*task.cord_at, LOWEST_PINCH)
            yaw, _ = self._turn_to(centre, around.stretch_of_cord(task.cord_at), {}, around, elapsed_s)
            end = Grasp(*centre, NARROWEST, yaw)
        elif touched:
            touched, first = around.with_neighbours(touched), next(iter(touched))
            centre = pinch_centre(around.lying.mesh_of(first), touched[first])
            points = around.points(touched)
            end = closed_on(Grasp(*centre, 0, *self._turn_to(centre, points, touched, around, 0.0)), points)
        grasp = paths.reaching(self._advance(end.centre, around, elapsed_s), end, self.progress, self._drift)
        above = grasp.x, grasp.y, max(grasp.z, _OVER_CORD)
        palmed = {stone: Pose(above, pose.orientation) for stone, pose in self._origins.items()}
        self.handful = replace(self.handful, carried=palmed)
        return grasp, touched

    def _carry(self, task: Task | None, around: HandWorkspace, elapsed_s: float) -> tuple[Grasp, Poses]:
        doing = self.errand.doing
        first = next(iter(self._origins))
        ends = self._destinations(task, around)
        mesh = around.lying.mesh_of(first)
        start = self._start or around.idle
        centre = pinch_centre(mesh, ends[first])
        there = around.with_neighbours(ends)
        turn = start.yaw, start.roll  # fingers cannot slide round a clump
        if len(ends) == 1 and doing in (Doing.HOLD, Doing.STOW):
            turn = self._turn_to(
                centre, around.points(there), there, around, elapsed_s * (doing is Doing.HOLD)
            )
        self._advance(centre, around, elapsed_s)
        self.handful = replace(self.handful, carried=paths.carrying(self._origins, ends, self.progress))
        touched = around.with_neighbours(self.handful.carried) if self.progress < 1 else there
        turned = start.towards(Grasp(*centre, 0, *turn), eased(self.progress, 0.15, 0.85))
        grasp = Grasp(*pinch_centre(mesh, touched[first]), 0, turned.yaw, turned.roll, self._strain)
        return closed_on(grasp, around.points(touched)).towards(start, eased(self._in_palm, 0.4)), touched

    def _destinations(self, task: Task | None, around: HandWorkspace) -> Poses:
        match self.errand.doing:
            case Doing.HOLD if task:
                return task.held
            case Doing.STOW:
                return {s: around.homes.get(s) or around.supply(pose) for s, pose in self._origins.items()}
            case Doing.COLLECT:
                return around.hung_over(self._origins, self.handful.clumps[0])
        return self._origins

    def _turn_to(
        self, centre: Vec3, points: Floats, touched: Poses, around: HandWorkspace, elapsed_s: float
    ) -> tuple[float, float]:
        """Yaw and roll are chosen when an errand begins, and anew as the hand follows something."""
        place = around.seat, centre, points, around.lying, touched, around.sight
        if self._duration_s:
            seen = centre, around.lying, around.sight, tuple(touched.values())
            self._turning = self._turning.after(elapsed_s, seen, lambda now: best_turn(*place, now))
        else:
            self._turning = Turning(liked := best_turn(*place), liked)
        return self._turning.now.at(around.seat, centre)

    def _advance(self, to: Vec3, around: HandWorkspace, elapsed_s: float) -> Grasp:
        """Returns where the errand began."""
        start = self._start or around.idle
        if not self._duration_s:
            self._duration_s = self.errand.duration_s(dist(start.centre, to))
            drift = (self._velocity * self._duration_s).clip((-0.3, -0.3, 0), 0.3)
            self._drift = vec3(drift * bool(start.relaxed))
        self.progress = min(1.0, self.progress + elapsed_s / self._duration_s)
        return start

    def _show(self, grasp: Grasp, around: HandWorkspace, touched: Poses, elapsed_s: float) -> None:
        lying = around.lying
        seat = around.seat
        pinched = None
        share = self._in_palm
        self.stones = carried = self.handful.carried
        if share:
            stone = next(iter(carried))
            place, curl = in_palm(lying.mesh_of(stone))
            grasp = grasp._replace(curl=curl * eased(share, 0.4), gap=grasp.gap + 8 * MM * sin(pi * share))
        elif carried:
            pinched = around.points(touched)
            lying = lying.and_also(carried)
        least_lift = max(0.0, self._lift - _SINKING_SPEED * elapsed_s)
        bones, self._lift = clear_bones(grasp, seat, lying, {*touched, *self._let_go}, pinched, least_lift)
        if share:
            half = (grasp.yaw + seat.side * PINCH_SKEW - pi / 2) / 2
            palmed = Pose(vec3((*place, 1) @ bones[PALM, :, :3]), (0.0, 0.0, sin(half), cos(half)))
            self.stones = {**carried, stone: between(carried[stone], palmed, eased(share, 0, 0.8))}
        opacity = 1.0 if around.idle.lying else eased(dist(grasp.centre, around.idle.centre), 0, _FADES_OVER)
        old = self.shown
        is_alike = old and (old.look, old.opacity, old.is_resting) == (seat.look, opacity, self._is_idle)
        if not (old and is_alike and np.array_equal(old.bones, bones)):
            self.shown = ShownHand(seat.look, bones, opacity, self._is_idle)

    def _finish(self, task: Task | None, around: HandWorkspace) -> None:
        doing = self.errand.doing
        handful = self.handful
        stones = self.errand.stones
        if doing is Doing.STOW:
            self.handful = handful.without(handful.carried)
            self._let_go = tuple(handful.carried)
        elif doing in (Doing.FETCH, Doing.COLLECT):
            supplied = task and task.pose and around.supply(task.pose)
            taken = {stone: pose for stone in stones if (pose := around.find(stone) or supplied)}
            self.handful = Handful({**handful.carried, **taken}, handful.without(stones).clumps)
