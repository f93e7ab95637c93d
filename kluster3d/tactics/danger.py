"""The danger map: where a stone, turned as it is, can be set down."""

import numpy as np

from kluster3d.model.geometry import Floats, Pose, Quat, turned
from kluster3d.physics.records import ASLEEP
from kluster3d.stones.shape import Stone
from kluster3d.stones.stances import lasting_orientation, resting_height
from kluster3d.tactics.probing import overhangs, probe
from kluster3d.tactics.situation import Situation


def findings(situation: Situation, stone: Stone, orientation: Quat, spots: Floats) -> tuple[Floats, Floats]:
    """For each spot, the probe's columns and the overhang."""
    states, lasting = situation.states([stone, stone]), lasting_orientation(stone.shape, orientation)
    for index, turn in enumerate((orientation, lasting), len(situation.layout.stones)):
        states.enter(index, Pose((0.0, 0.0, resting_height(stone.shape, turn)), turn), ASLEEP)
    overhang = np.full(len(spots), -1.0)
    if situation.layout.cord:
        overhangs(np.array(situation.layout.cord), turned(stone.shape.hull, lasting), spots, overhang)
    inside = ~np.isnan(overhang)
    found = np.full((len(spots), 6), np.nan)
    part = found[inside]
    probe(states.records, states.hulls, situation.friction, spots[inside], part)
    found[inside] = part
    return found, overhang
