"""When a turn that is going on must be saved, so that a kill cannot undo what a frame has shown."""

from math import dist

from kluster3d.game.live_turn import LiveTurn
from kluster3d.model.geometry import MM
from kluster3d.model.history import Phase
from kluster3d.model.table import Layout

_VISIBLE_SHIFT = 0.5 * MM
_VISIBLE_TURN = 0.02  # between quaternions, which is about 2 degrees
_MOVING_EVERY_S = 0.25  # a save for every frame of a drag would stall it on a slow disk
_TIMER_EVERY_S = 1.0


class SaveMoments:
    """Follows one turn. A computer's is saved only once it is decided, since it would play the same again."""

    def __init__(self, turn: LiveTurn, by_computer: bool) -> None:
        self._turn = turn
        self._by_computer = by_computer
        self._saved_at_s = turn.world.time_s
        self._saved_layout = turn.start.layout
        self._saved_over_line: set[int] = set()
        self._has_saved_movement = False
        self._has_saved_decision = False

    @property
    def is_due(self) -> bool:
        """Whether the turn must be saved before the next frame is sent."""
        turn = self._turn
        if self._is_decided:
            return not self._has_saved_decision  # no command can follow
        if self._by_computer:
            return False
        since_s = turn.world.time_s - self._saved_at_s
        if turn.seconds_left is not None and since_s >= _TIMER_EVERY_S:
            return True
        has_new_warning = not self._saved_over_line.issuperset(turn.referee.over_line)
        if self._has_saved_movement and since_s < _MOVING_EVERY_S and not has_new_warning:
            return False
        return self._has_moved_table

    @property
    def has_consequences(self) -> bool:
        """Whether anything would be undone if the turn were dropped now."""
        if self._is_decided:
            return True
        if self._by_computer:
            return False
        return self._turn.seconds_left is not None or self._has_saved_movement or self._has_moved_table

    def note_save(self) -> None:
        """Takes the turn as it now stands for saved."""
        turn = self._turn
        self._saved_at_s = turn.world.time_s
        self._has_saved_decision = self._is_decided
        if self._has_moved_table:
            self._has_saved_movement = True
            self._saved_layout = turn.world.layout()
            self._saved_over_line = set(turn.referee.over_line)

    @property
    def _is_decided(self) -> bool:
        return self._turn.phase in (Phase.SETTLING, Phase.FAULT)

    @property
    def _has_moved_table(self) -> bool:
        """Whether the mover has shifted a stone or the cord, or brought on a warning, since the last save."""
        turn = self._turn
        has_new_warning = not self._saved_over_line.issuperset(turn.referee.over_line)
        return turn.has_acted and (has_new_warning or _differ(self._saved_layout, turn.world.layout()))


def _differ(old: Layout, new: Layout) -> bool:
    if old.stones.keys() != new.stones.keys():
        return True
    for stone, pose in old.stones.items():
        now = new.stones[stone]
        if dist(pose.position, now.position) > _VISIBLE_SHIFT:
            return True
        if dist(pose.orientation, now.orientation) > _VISIBLE_TURN:
            return True
    return any(dist(*joints) > _VISIBLE_SHIFT for joints in zip(old.cord, new.cord, strict=True))
