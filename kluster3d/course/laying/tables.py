"""A table is a position written as a plain scene, on which a recipe can look for a task."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from kluster3d.formats.scene import GAME_STONES, CordSection, GameSection, Scene, TableStone
from kluster3d.game.look_ahead import at_rest
from kluster3d.model.errors import BadInputError
from kluster3d.model.furnishings import LONGEST_CORD_MM, SHORTEST_CORD_MM
from kluster3d.model.geometry import MM, tilt_deg, vec2
from kluster3d.model.levels import BOT_PREFIX, Level
from kluster3d.model.stance import STANDS_FROM_DEG
from kluster3d.record.cord_outline import length_mm, resized
from kluster3d.record.game_record import GameRecord
from kluster3d.record.setup import set_up
from kluster3d.stones.sets import StoneSet
from kluster3d.stones.stances import attitude_of, orientation_of
from kluster3d.tactics.position import Position

_CHOICE = 3  # stones in each hand
_RIM_MM = 13
_CORD_UNMOVED = 2 * MM
_LEANING_DEG = 3  # A stone that is further than this from every stance leans, and cannot be written plainly.


@dataclass(frozen=True, eq=False)
class WrittenTable:
    """A table is a position from a game, with its figures rounded and small hands dealt anew."""

    scene: Scene

    @cached_property
    def position(self) -> Position:
        return Position.of(at_rest(GameRecord(set_up(self.scene))))

    @property
    def standing(self) -> list[TableStone]:
        return [stone for stone in self.scene.stones if stone.stance != "flat"]

    @property
    def is_sound(self) -> bool:
        """Tells whether it stays as it is written."""
        try:
            layout = self.position.situation.layout
        except BadInputError:  # Stones that were drawn together may lie in each other.
            return False
        stands = sum(tilt_deg(pose.orientation) > STANDS_FROM_DEG for pose in layout.stones.values())
        return layout.settled and stands == len(self.standing)

    def let_out(self, more_mm: float) -> Iterator["WrittenTable"]:
        """Yield the same stones in a longer loop, unless the cord has been moved."""
        cord = self.scene.cord
        if not cord.points_mm:
            yield WrittenTable(
                self.scene.with_values(cord=cord.with_values(length_mm=cord.length_mm + more_mm))
            )

    def with_strong_stones(self) -> "WrittenTable":
        game = self.scene.game
        assert game
        spare = _spare_stones(self.scene)
        hands = (spare[-_CHOICE:], spare[:_CHOICE])
        return WrittenTable(self.scene.with_values(game=game.with_values(hands=hands)))

    def at_strength(self, remanence_t: float, spread: float) -> "WrittenTable":
        """Return the table with stones of that strength, whose distances are multiplied by `spread`."""
        scene = self.scene
        stones = [
            stone.with_values(at_mm=np.round(np.multiply(stone.at_mm, spread), 1).tolist())
            for stone in scene.stones
        ]
        # A stone at the rim needs the same room beside the cord as before.
        cord_mm = length_mm(scene.cord) * spread + 2 * np.pi * _RIM_MM * (1 - spread)
        cord = resized(scene.cord, round(np.clip(cord_mm, SHORTEST_CORD_MM + 1, LONGEST_CORD_MM - 1)))
        return WrittenTable(
            scene.with_values(set=scene.set.with_values(remanence_t=remanence_t), stones=stones, cord=cord)
        )

    def against(self, level: Level) -> "WrittenTable":
        assert self.scene.game
        game = self.scene.game.with_values(players=("Learner", BOT_PREFIX + level))
        return WrittenTable(self.scene.with_values(game=game))


def table_of(record: GameRecord) -> WrittenTable | None:
    """Return a game's position, unless a stone leans or too few are left for two hands."""
    lying = [_written(record, stone) for stone in record.end.layout.stones]
    if None in lying or len(lying) + 2 * _CHOICE > GAME_STONES:
        return None
    scene = Scene(set=record.setup.scene.set, cord=_cord_of(record)).with_values(stones=lying)
    return WrittenTable(scene.with_values(game=dealt(scene)))


def dealt(scene: Scene) -> GameSection:
    """Give the learner the weakest stone that is left, a middling one and the strongest."""
    spare = _spare_stones(scene)
    own = (spare[0], spare[len(spare) // 2], spare[-1])
    others = tuple(stone for stone in spare if stone not in own)[:_CHOICE]
    return GameSection(
        players=("Learner", BOT_PREFIX + "thumb"), hands=(own, others), grip="real", show_poles=True
    )


def _spare_stones(scene: Scene) -> list[int]:
    """Return the stones that are not on the table, the weakest first."""
    stones = StoneSet(scene.set, ())
    return sorted(set(range(GAME_STONES)) - set(scene.table_ids), key=lambda stone: stones[stone].moment)


def _written(record: GameRecord, stone: int) -> TableStone | None:
    pose = record.end.layout.stones[stone]
    shape = record.setup.stones[stone].shape
    attitude = attitude_of(shape, pose.orientation)
    if abs(np.dot(orientation_of(shape, attitude), pose.orientation)) < np.cos(np.radians(_LEANING_DEG) / 2):
        return None
    return TableStone(id=stone, at_mm=vec2(np.round(vec2(pose.position, 1 / MM), 1)), **vars(attitude))


def _cord_of(record: GameRecord) -> CordSection:
    joints = np.array(record.end.layout.cord)
    if abs(joints - record.setup.start.layout.cord).max() < _CORD_UNMOVED:
        return record.setup.scene.cord
    return CordSection(points_mm=tuple(map(vec2, np.round(joints / MM, 1))))
