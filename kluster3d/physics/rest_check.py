"""Whether a table that has stopped moving would also stay so, in a rebuilt world and with a margin."""

from collections.abc import Container
from math import dist, inf, sqrt

import numpy as np

from kluster3d.model.table import Layout
from kluster3d.physics import tolerances as tol
from kluster3d.physics.vectors import length, turn_between
from kluster3d.physics.world import World

_LEANING = 1e9  # the strain of a stone that does not stand by itself is infinite


class RestCheck:
    """Stones that are far from their limits need no check. The others are woken afresh, in rounds.

    First the table shakes, for the margin. If a stone leans, which less weight would only steady, a round of
    more weight follows. Last the table is left in peace, just as the next turn will have it: Bullet keeps
    only four of a stone's contacts, and near the limit it matters which. If a stone moves in any round,
    that is part of the turn, and the check goes on from where it stops.

    A stone that the field holds tilted would sway for seconds after each change of its weight, so stones that
    lean are calmed. In the time of a round in peace they are not, and nothing helps them to hold.
    """

    def __init__(self, world: World) -> None:
        self._world = world
        self._woken_from: Layout | None = None
        self._leaning: list[int] = []
        self._shaken_from: list[Layout] = []
        self._left_in_peace_from: list[Layout] = []  # since the table was last shaken
        self._has_held_shaken = self._has_been_pressed = False
        self._began_s = inf
        self._margin = tol.SHAKING
        self._due_s = 0.0  # when the present round ends, if nothing moves

    def lasting_layout(self, spared: Container[int] = ()) -> Layout | None:
        """Ask whenever the world is at rest. With None, it has been set going again."""
        layout = self._world.layout()
        if held_from := self._held_in_peace_from(layout):
            layout = held_from  # the very poses from which the stones were seen to hold
        elif strained := [stone for stone in self._world.strained_stones() if stone not in spared]:
            self._begin_round(layout, strained)
            return None
        self.cancel()
        return layout

    def shake_if_restless(self, since_s: float) -> None:
        """Ask while the world moves. Just short of tipping, a stone can rock and inch along for good."""
        overdue_s = self._world.time_s - max(since_s, self._due_s) - tol.RESTLESS_S
        self._calm_if_swaying(since_s)
        if self._is_overlong:
            # A round of more weight goes on to its end, since it may be bringing a leaning stone down.
            self._world.shaking = min(0.0, self._world.shaking)
        elif overdue_s > 0:
            self._world.shaking = self._shaking(overdue_s)
            self._has_held_shaken = False
            self._left_in_peace_from = []

    def cancel(self) -> None:
        self._woken_from = None
        self._world.shaking = 0.0
        self._world.calm([])
        self._leaning = []
        self._shaken_from = []
        self._left_in_peace_from = []
        self._has_held_shaken = False
        self._began_s = inf
        self._margin = tol.SHAKING

    @property
    def _is_overlong(self) -> bool:
        """Then what is left of the turn shows what the table does when it is left alone."""
        return self._world.time_s - self._began_s > tol.LONGEST_SHAKING_S

    def _begin_round(self, layout: Layout, strained: list[int]) -> None:
        world = self._world
        self._leaning = world.strained_stones(_LEANING)
        self._note_whether_held(layout)
        # Without the shaking, a stone that the field holds tilted may sway back to where it was before.
        has_margin = self._has_held_shaken and any(
            self._is_near(earlier, layout, tol.SHAKEN_TRAVEL) for earlier in self._shaken_from
        )
        if world.shaking < 0:
            # A press can bend such a stone further than that. Only peace shows whether it comes back.
            world.shaking = 0.0
        else:
            if not has_margin:
                self._shaken_from.append(layout)
                self._has_held_shaken = self._has_been_pressed = False
            world.shaking = self._shaking_of_round(has_margin)
        may_be_last = not world.shaking and (has_margin or self._is_overlong)
        self._left_in_peace_from = [*self._left_in_peace_from, layout] if may_be_last else []
        seconds = self._seconds_of_round()
        self._woken_from = layout
        self._due_s = world.time_s + seconds
        world.calm(self._leaning if world.shaking else [])
        world.wake_afresh(strained, seconds)

    def _calm_if_swaying(self, since_s: float) -> None:
        """Damp the stones that lean, once the world has moved for longer than it should."""
        world = self._world
        if self._woken_from is None and not self._leaning and world.time_s > since_s + tol.SWAYING_S:
            self._leaning = world.strained_stones(_LEANING)
        if self._leaning and world.time_s > self._due_s:
            world.calm(self._leaning)

    def _note_whether_held(self, layout: Layout) -> None:
        """Judge the round that has just ended. A stone that has twitched back to where it was has held."""
        starts = [self._woken_from, *self._shaken_from]
        if not any(self._is_near(start, layout, tol.STILL_TRAVEL) for start in starts):
            return
        is_firm = self._is_near(self._woken_from, layout, tol.FIRM_TRAVEL)
        if not is_firm and 0 < self._world.shaking < tol.UNFIRM_SHAKING:
            self._margin = tol.UNFIRM_SHAKING
        else:
            self._has_held_shaken = True

    def _held_in_peace_from(self, layout: Layout) -> Layout | None:
        """Return the start of a round in peace that the table has kept to, or has come back to.

        Each waking can make a leaning stone twitch, first one way and then the other. It is going nowhere.
        """
        starts = reversed(self._left_in_peace_from)
        return next((start for start in starts if self._is_near(start, layout, tol.STILL_TRAVEL)), None)

    def _shaking_of_round(self, has_margin: bool) -> float:
        world = self._world
        self._began_s = min(self._began_s, world.time_s)
        if self._is_overlong:
            return 0.0
        if not has_margin:  # a stone that inches on in round after round is restless too
            return self._shaking(world.time_s - self._began_s - tol.RESTLESS_S)
        if self._has_been_pressed or not self._leaning:
            return 0.0
        self._has_been_pressed = True
        return -self._margin

    def _seconds_of_round(self) -> float:
        if self._is_overlong:
            return tol.LONGEST_CHECK_S
        seconds = tol.STILL_S if self._world.shaking else tol.PEACE_S
        slowness = sqrt(max(1.0, tol.SLIPPERY / max(self._world.table.friction, 1e-9)))
        return min(seconds * slowness, tol.LONGEST_CHECK_S)

    def _shaking(self, overdue_s: float) -> float:
        return min(self._margin + tol.SHAKING_RISE * max(0.0, overdue_s), tol.MOST_SHAKING)

    def _is_near(self, before: Layout | None, after: Layout, travel: float) -> bool:
        radii = self._world.states.records["radius"]
        return (
            before is not None
            and before.stones.keys() == after.stones.keys()
            and np.allclose(before.cord, after.cord, rtol=0, atol=max(travel, tol.CORD_STILL_TRAVEL))
            and all(
                dist(old.position, new.position)
                + length(turn_between(old.orientation, new.orientation)) * radii[stone]
                <= travel
                for (stone, old), new in zip(before.stones.items(), after.stones.values(), strict=True)
            )
        )
