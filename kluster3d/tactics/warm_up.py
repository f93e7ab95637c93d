"""Loads the aids' kernels before they are first shown."""

from functools import cache

from kluster3d.formats.scene import Place, Scene, TableStone
from kluster3d.game.look_ahead import sketch_move
from kluster3d.record.game_record import GameRecord
from kluster3d.record.setup import set_up
from kluster3d.tactics.danger import room
from kluster3d.tactics.field import field_lines, filings, stone_loads
from kluster3d.tactics.still_table import StillTable


@cache
def load_kernels() -> None:
    sketch_move(GameRecord(set_up(Scene())), [Place()])
    situation = StillTable.of(GameRecord(set_up(Scene(stones=(TableStone(),)))))
    for work in (room, field_lines, filings, stone_loads):
        work(situation)
