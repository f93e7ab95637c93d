"""Which things have lain still for long enough that a still camera may keep its picture of them."""

from collections.abc import Hashable, Mapping

CORD = "cord"  # other things go by their casters
_STILL_FRAMES = 10


class Resting:
    def __init__(self) -> None:
        self.things: frozenset[Hashable] = frozenset()
        self._seen: dict[Hashable, tuple[object, int]] = {}  # each one's state, and for how many frames

    def follow(self, states: Mapping[Hashable, object]) -> bool:
        """Once a frame. Returns whether the kept picture is out of date."""
        last = self._seen
        before = self.things
        self._seen = {
            thing: (state, last[thing][1] + 1 if thing in last and last[thing][0] == state else 0)
            for thing, state in states.items()
        }
        still = {thing: frames for thing, (_, frames) in self._seen.items() if frames}
        if not before.issubset(still):  # one stone sets off others, and each change costs a whole frame
            self.things = frozenset()
            self._seen = {thing: (state, 0) for thing, state in states.items()}
        elif any(frames == 2 * _STILL_FRAMES and thing not in before for thing, frames in still.items()):
            self.things = frozenset(thing for thing, frames in still.items() if frames >= _STILL_FRAMES)
        return self.things != before
