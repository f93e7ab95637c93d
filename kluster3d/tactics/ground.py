"""The ground that is left to play on, and how many more stones it will take."""

from dataclasses import dataclass

import numpy as np

from kluster3d.model.geometry import MM, Floats
from kluster3d.stones.shape import Stone
from kluster3d.tactics.danger import COARSE, FACES, assess, clean_chance, danger_map
from kluster3d.tactics.still_table import StillTable

_HOPELESS = 0.03  # A spot with a lower chance is left out.
_APART = 46 * MM  # A stone spoils the ground this far round it.
_SURE = 0.95  # Among spots that are surer than this, the outermost is filled first, as a player would.


@dataclass(frozen=True, eq=False)
class Ground:
    """The ground is the spots where a stone may be laid flat, each with its chance for the better face."""

    spots: Floats
    chances: Floats

    @staticmethod
    def of(table: StillTable, stone: Stone) -> "Ground":
        maps = [danger_map(table, stone, face, COARSE) for face in FACES]
        chances = np.max([danger.clean_chances for danger in maps], axis=0)
        is_hopeful = chances > _HOPELESS
        return Ground(maps[0].spots[is_hopeful], chances[is_hopeful])

    def narrowed(self, table: StillTable, stone: Stone) -> "Ground":
        """Return what is left of it on a fuller table. That is far quicker than mapping the whole loop."""
        assessed = [assess(table, stone, face, self.spots) for face in FACES]
        return Ground(self.spots, np.max([clean_chance(*values) for values in assessed], axis=0))

    @property
    def places_left(self) -> float:
        """Gives how many stones can be expected to go down cleanly before the first fault."""
        if not len(self.spots):
            return 0.0
        outwards = np.linalg.norm(self.spots - self.spots.mean(axis=0), axis=1)
        merits = np.minimum(self.chances, _SURE) + outwards / 100
        places = 0.0
        all_clean = 1.0
        while merits.max() > _HOPELESS and all_clean > _HOPELESS:
            best = merits.argmax()
            all_clean *= 1.0 if self.chances[best] > _SURE else self.chances[best]
            places += all_clean
            merits[np.linalg.norm(self.spots - self.spots[best], axis=1) < _APART] = 0
        return float(places)
