"""What the mover has before them, for the judge and the computer players alike."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from kluster3d.formats.scene import Move, Place
from kluster3d.model.geometry import MM, Floats, Vec2, vec2
from kluster3d.model.loop import Loop
from kluster3d.model.random_stream import RandomStream
from kluster3d.model.stance import Attitude
from kluster3d.model.strength import reach_of
from kluster3d.model.table import Layout
from kluster3d.record.game_record import GameRecord
from kluster3d.rules.turns import is_alone
from kluster3d.rules.variants import ruleset_of
from kluster3d.stones.stances import orientation_of, resting_pose
from kluster3d.tactics.danger import COARSE, DangerSurvey, assess, danger_map
from kluster3d.tactics.still_table import StillTable

Plan = Sequence[Move]
FLAT = (Attitude("flat", "north"), Attitude("flat", "south"))


def placing(stone: int, attitude: Attitude, at: Vec2) -> Place:
    return Place(stone=stone, at_mm=vec2(at, 1 / MM), **vars(attitude))


@dataclass(frozen=True, eq=False)
class Position:
    record: GameRecord
    situation: StillTable
    is_unwanted: Callable[[], bool] = bool  # its answer is no longer awaited

    @staticmethod
    def of(record: GameRecord, layout: Layout | None = None) -> "Position":
        return Position(record, StillTable.of(record, layout))

    def with_move(self, move: Place) -> "Position":
        """If the stone came to rest as it is set down, and nothing else moved."""
        assert move.stone is not None
        pose = resting_pose(self.situation.stones[move.stone].shape, move.attitude, vec2(move.at_mm, MM))
        return replace(self, situation=self.situation.with_stone(move.stone, pose))

    def after(self, record: GameRecord) -> "Position":
        """Further on in the same turn."""
        return replace(self, record=record, situation=StillTable.of(record))

    @property
    def lying(self) -> Floats:
        """Where each stone on the table is."""
        return np.reshape([pose.position[:2] for pose in self.situation.layout.stones.values()], (-1, 2))

    @property
    def loop(self) -> Loop:
        """The cord as it lies. The table must have one."""
        return Loop(np.array(self.situation.layout.cord))

    @property
    def reach(self) -> float:
        """Gives the factor by which these stones reach further than the usual ones."""
        return reach_of(self.record.setup.scene.set.remanence_t)

    @property
    def alone(self) -> bool:
        return is_alone(self.record.end.tally)

    @property
    def is_solo(self) -> bool:
        """Unlike `alone`, this is false of a sandbox, which is for trying tactics against another player."""
        return self.alone and self.record.end.tally is not None

    @property
    def hand(self) -> list[int]:
        """The weakest stone first."""
        return sorted(self.record.available, key=lambda stone: self.situation.stones[stone].moment)

    @property
    def next_hand_size(self) -> int:
        tally = self.record.end.tally
        game = self.record.setup.scene.game
        return len(tally.hands[ruleset_of(game).next_seat(tally)]) if tally and game else 0

    def risk(self, move: Place) -> float:
        """The danger map's, at that one spot."""
        stone = self.situation.stones[move.stone or 0]
        at = np.array([move.at_mm]) * MM
        movement_margin, fault_score, _ = assess(
            self.situation, stone, orientation_of(stone.shape, move.attitude), at
        )
        return float(movement_margin[0] + fault_score[0])

    def rng(self, *purpose: object) -> RandomStream:
        return RandomStream(*purpose, self.record.setup.scene.set.seed, len(self.record.turns))

    def danger(self, stone: int, attitude: Attitude) -> DangerSurvey:
        held = self.situation.stones[stone]
        return danger_map(self.situation, held, orientation_of(held.shape, attitude), COARSE)
