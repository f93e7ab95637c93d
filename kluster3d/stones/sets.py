"""A set of stones, each made only when it is first asked for."""

from collections.abc import Sequence
from typing import Any, overload

from kluster3d.formats.scene import GAME_STONES, SetSection
from kluster3d.stones.generators import generated_stone
from kluster3d.stones.generators.generator_1 import MEAN_REMANENCE_T
from kluster3d.stones.shape import Shape, Stone


class StoneSet(Sequence[Stone]):
    def __init__(self, spec: SetSection, own_shapes: Sequence[Shape] = ()) -> None:
        self._spec = spec
        self._own_shapes = own_shapes
        self._made: dict[int, Stone] = {}

    def __getstate__(self) -> dict[str, Any]:
        """A pickle holds a game's worth of stones, so that whoever gets it need not make them."""
        _ = self[:GAME_STONES]
        return self.__dict__

    def __len__(self) -> int:
        return self._spec.size

    @overload
    def __getitem__(self, index: int) -> Stone: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[Stone]: ...
    def __getitem__(self, index: int | slice) -> Stone | Sequence[Stone]:
        if isinstance(index, slice):
            return [self[stone] for stone in range(len(self))[index]]
        if index not in self._made:
            self._made[index] = self._make(range(len(self))[index])
        return self._made[index]

    def _make(self, stone_id: int) -> Stone:
        if self._own_shapes:
            stone = Stone(self._own_shapes[stone_id], MEAN_REMANENCE_T)
        else:
            stone = generated_stone(self._spec.seed, stone_id, self._spec.generator)
        return stone if self._spec.remanence_t is None else Stone(stone.shape, self._spec.remanence_t)
