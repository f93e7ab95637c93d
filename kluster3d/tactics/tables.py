"""Random tables for training the eye, laid by the danger map."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from kluster3d.formats.scene import (
    GAME_STONES,
    NEWEST_GENERATOR,
    CordSection,
    GameSection,
    Place,
    Scene,
    SetSection,
    TableStone,
)
from kluster3d.model.geometry import MM, Vec2
from kluster3d.model.random_stream import RandomStream
from kluster3d.model.stance import Attitude
from kluster3d.record.game_record import GameRecord
from kluster3d.record.setup import set_up
from kluster3d.tactics.position import Position


@dataclass(frozen=True, eq=False)
class LaidTable:
    scene: Scene
    position: Position

    @property
    def stone(self) -> int:
        """Gives the stone in hand."""
        return self.position.hand[0]

    @property
    def start(self) -> GameRecord:
        return self.position.record

    def with_stone(self, stone: int, attitude: Attitude, at: Vec2) -> "LaidTable":
        lying = TableStone(id=stone, at_mm=whole_mm(at), **vars(attitude))
        return laid(self.scene.with_values(stones=(*self.scene.stones, lying)))


def laid(scene: Scene) -> LaidTable:
    return LaidTable(scene, Position.of(GameRecord(set_up(scene))))


def filling(rng: RandomStream, cord: CordSection, standing_share: float) -> Iterator[LaidTable]:
    """Yield the same table with one more stone each time, until no safe spot is found."""
    held, *others = sorted(range(GAME_STONES), key=lambda _: rng.between(0, 1))
    game = GameSection(players=("Solo",), hands=((held,),), solo_faults=0, show_poles=True)
    table = laid(Scene(set=SetSection(generator=NEWEST_GENERATOR), cord=cord, game=game))
    for stone in others:
        attitude = random_attitude(rng, stands=rng.between(0, 1) < standing_share)
        if spots := table.position.danger(stone, attitude).safest_spots(4):
            table = table.with_stone(stone, attitude, spots[rng.index(len(spots))][0])
            yield table


def random_attitude(rng: RandomStream, stands: bool) -> Attitude:
    return Attitude(
        "edge" if stands else "flat", "north" if rng.sign() > 0 else "south", 15 * rng.index(24) - 180
    )


def random_cord(rng: RandomStream, lengths_mm: Sequence[int]) -> CordSection:
    shape = ("circle", "oval", "wavy")[rng.index(3)]
    return CordSection().with_values(shape=shape, length_mm=lengths_mm[rng.index(len(lengths_mm))])


def whole_mm(at: Vec2) -> Vec2:
    return round(at[0] / MM), round(at[1] / MM)


def place_at(attitude: Attitude, at: Vec2) -> Place:
    """Return the move that sets the stone in hand down at the nearest millimetre."""
    return Place(at_mm=whole_mm(at), **vars(attitude))
