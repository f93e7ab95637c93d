"""What the players do while it is not their turn: they wait, fidget, flinch at a snap and gloat over a fault.

It is only shown, and decides nothing. Once the mover keeps still, so in a moment does everyone, because a
window in which nothing moves draws no frames.
"""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from math import cos, dist, inf, pi, sin

from kluster3d.look.motion.activity import Task
from kluster3d.look.motion.easing import eased
from kluster3d.look.motion.posture import Grasp
from kluster3d.look.motion.seats import Seat
from kluster3d.look.people.body import ShownBody
from kluster3d.model.geometry import MM, Pose, Vec2
from kluster3d.stones.stances import leaning

_FLINCH_ONSET_S = 0.11
_FLINCH_S = 1.3
_FLINCH_BACK = 50 * MM
_FLINCH_UP = 32 * MM
_RECOIL = 30 * MM
_SLOWER_BY_SEAT_S = 0.035  # so that they do not move as one

_GLOAT_S = 2.0
_SLAPS_A_SECOND = 3.0
_SLAP_HEIGHT = 36 * MM
_SLAP_FORWARD = 30 * MM
_CHUCKLE = 2.5 * MM

# This much of the mover's activity passes between two fidgets. A frame with one takes half as long again.
_PATIENCE_S = 20.0
_FIDGET_S = 2.2
_FIDGET_HEIGHT = 16 * MM
_FIDGET_TURN_DEG = 30


@dataclass(frozen=True)
class Fidget:
    """A player takes a stone from their stack, turns it about in their fingers, and puts it back."""

    seat: int
    stone: int
    home: Pose
    age_s: float = 0.0

    @property
    def task(self) -> Task:
        x, y, z = self.home.position
        turn_deg = _FIDGET_TURN_DEG * sin(2 * pi * self.age_s) * eased(self.age_s, 0.7, 1.0)
        return Task(self.stone, Pose((x, y, z + _FIDGET_HEIGHT), leaning(self.home.orientation, turn_deg, 0)))


@dataclass(frozen=True)
class Company:
    """The mood round the table. An age is infinite once that reaction is over."""

    startled_s: float = inf
    gloating_s: float = inf
    at_fault: int | None = None
    waited_s: float = 0.0
    fidget: Fidget | None = None
    fidgets: int = 0  # so far; the players take turns at it

    def startled(self) -> "Company":
        """Return the company as stones snap. The further snaps of a chain reaction are one shock."""
        return self if self.startled_s < inf else replace(self, startled_s=0.0, fidget=None)

    def gloating_over(self, seat: int) -> "Company":
        return replace(self, gloating_s=0.0, at_fault=seat, fidget=None, waited_s=0.0)

    def after(self, elapsed_s: float, is_lively: bool) -> "Company":
        """Return the company a little later. Patience runs out only while the table `is_lively`."""
        fidget = self.fidget and replace(self.fidget, age_s=self.fidget.age_s + elapsed_s)
        return replace(
            self,
            startled_s=_aged(self.startled_s, elapsed_s, _FLINCH_S + 3 * _SLOWER_BY_SEAT_S),
            gloating_s=_aged(self.gloating_s, elapsed_s, _GLOAT_S),
            waited_s=self.waited_s + elapsed_s if is_lively else self.waited_s,
            fidget=fidget if fidget and fidget.age_s < _FIDGET_S else None,
        )

    @property
    def is_restless(self) -> bool:
        return self.waited_s > _PATIENCE_S and self.startled_s == self.gloating_s == inf

    def fidgeting(self, stacks: Mapping[int, Mapping[int, Pose]], hands_at: Mapping[int, Vec2]) -> "Company":
        """Have the next of the waiting seats, whose `stacks` are given, toy with its nearest stone."""
        seats = [seat for seat, stones in stacks.items() if stones]
        if not seats:
            return self
        seat = seats[self.fidgets % len(seats)]
        stone, home = min(stacks[seat].items(), key=lambda item: dist(item[1].position[:2], hands_at[seat]))
        return replace(self, fidget=Fidget(seat, stone, home), fidgets=self.fidgets + 1, waited_s=0.0)

    def hand(self, index: int, seat: Seat, resting: Grasp) -> Grasp:
        """Return where a seat's idle hand is, which otherwise lies as `resting` has it."""
        grasp = resting
        if flinch := self._flinch(index):
            x = resting.x + _FLINCH_BACK * cos(seat.bearing)
            y = resting.y + _FLINCH_BACK * sin(seat.bearing)
            grasp = grasp.towards(resting._replace(x=x, y=y, z=resting.z + _FLINCH_UP), flinch)
        if gloat := self._gloat(index):
            # They slap the table, laughing.
            height = _SLAP_HEIGHT * abs(sin(pi * _SLAPS_A_SECOND * self.gloating_s))
            x = resting.x - _SLAP_FORWARD * cos(seat.bearing)
            y = resting.y - _SLAP_FORWARD * sin(seat.bearing)
            grasp = grasp.towards(resting._replace(x=x, y=y, z=resting.z + height), gloat)
        return grasp

    def body(self, index: int, seat: Seat) -> ShownBody:
        gloat = self._gloat(index)
        chuckle = gloat * abs(sin(4 * pi * self.gloating_s)) if gloat else 0.0
        return ShownBody(seat.look, seat.bearing, _RECOIL * self._flinch(index), _CHUCKLE * chuckle)

    def _flinch(self, index: int) -> float:
        """Return how far into a flinch a seat is, from 0 to 1. It comes at once, and fades slowly."""
        age_s = self.startled_s - index * _SLOWER_BY_SEAT_S
        return eased(age_s, 0.0, _FLINCH_ONSET_S) - eased(age_s, 0.35, _FLINCH_S)

    def _gloat(self, index: int) -> float:
        if index == self.at_fault:
            return 0.0
        return eased(self.gloating_s, 0.0, 0.35) - eased(self.gloating_s, _GLOAT_S - 0.5, _GLOAT_S)


def _aged(age_s: float, elapsed_s: float, lasts_s: float) -> float:
    return age_s + elapsed_s if age_s + elapsed_s < lasts_s else inf
