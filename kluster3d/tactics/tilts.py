"""How much room a stone takes at one spot, by how it is tilted and turned."""

from dataclasses import replace

from kluster3d.model.geometry import Vec2, tilt_deg
from kluster3d.model.stance import Attitude, Pole
from kluster3d.stones.stances import lasting_orientation, orientation_of, resting_pose, slanted_facet
from kluster3d.tactics.danger import room
from kluster3d.tactics.findings import YAWS_DEG, TiltRow
from kluster3d.tactics.still_table import StillTable


def room_by_tilt(situation: StillTable, stone: int, at: Vec2, pole: Pole) -> list[TiltRow]:
    shape = situation.stones[stone].shape
    steep = Attitude("slant", pole) if slanted_facet(shape) else Attitude("flat", pole, tilt_deg=65)
    attitudes = [
        *(Attitude("flat", pole, tilt_deg=tilt) for tilt in (0, 22, 45)),
        steep,
        Attitude("edge", pole),
    ]
    rows = []
    for attitude in attitudes:
        orientation = orientation_of(shape, attitude)
        lasts = abs(tilt_deg(lasting_orientation(shape, orientation)) - tilt_deg(orientation)) < 3
        poses = (resting_pose(shape, replace(attitude, yaw_deg=yaw_deg), at) for yaw_deg in YAWS_DEG)
        rows.append(
            TiltRow(tilt_deg(orientation), lasts, [room(situation.with_stone(stone, pose)) for pose in poses])
        )
    return rows
