"""Which things have lain still for long enough that a still camera may keep its picture of them."""

from collections.abc import Hashable, Mapping

CORD = "cord"  # hands go by their keys, and other things by their casters
_STILL_FRAMES = 10
_MOST_LEAVINGS = 3  # in quick succession, as when a hand takes a stone from its stack


class Resting:
    """Chooses what the kept picture holds. Each change of it costs a whole frame, so it changes seldom."""

    def __init__(self) -> None:
        self.things: frozenset[Hashable] = frozenset()
        self._states: Mapping[Hashable, object] = {}
        self._still_frames: dict[Hashable, int] = {}
        self._frames_since_leaving = 0
        self._leavings = 0

    def follow(self, states: Mapping[Hashable, object]) -> bool:
        """Takes note of a frame, and tells whether the kept picture is now out of date."""
        before = self.things
        still = {
            thing: self._still_frames[thing] + 1
            for thing, state in states.items()
            if thing in self._states and self._states[thing] == state
        }
        self._states = states
        self._still_frames = {thing: still.get(thing, 0) for thing in states}
        self._frames_since_leaving += 1
        if self._frames_since_leaving > _STILL_FRAMES:
            self._leavings = 0
        moving = before - still.keys()
        if moving and self._leavings < _MOST_LEAVINGS:
            self.things = before - moving
            self._frames_since_leaving = 0
            self._leavings += 1
        elif moving:  # one stone is setting off others
            self.things = frozenset()
            self._still_frames = dict.fromkeys(states, 0)
        elif any(frames == 2 * _STILL_FRAMES and thing not in before for thing, frames in still.items()):
            self.things = frozenset(thing for thing, frames in still.items() if frames >= _STILL_FRAMES)
        return self.things != before
