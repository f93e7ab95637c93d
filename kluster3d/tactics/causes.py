"""Why a kluster began."""

from math import dist, hypot

import numpy as np

from kluster3d.model.commands import FIELD_BEGINS, Take
from kluster3d.model.geometry import vec2
from kluster3d.physics.state import magnetic_loads
from kluster3d.record.chain_reaction import chain_reaction_in
from kluster3d.record.game_record import GameRecord
from kluster3d.tactics.findings import Cause


def cause_in(record: GameRecord, index: int) -> Cause | None:
    """None if that turn has no kluster."""
    turn = record.turns[index]
    stones = record.setup.stones
    if not turn.klusters:
        return None
    chain = chain_reaction_in(record, index)
    first = chain.began
    poses = record.tracks[index].at(chain.stirred_s).stones
    if first not in poses or len(poses) < 2:
        return None
    loads = {
        other: magnetic_loads(stones, {first: poses[first], other: pose})[first]
        for other, pose in poses.items()
        if other != first
    }
    radius = stones[first].shape.radius
    mover = max(loads, key=lambda other: hypot(*loads[other][0]) + hypot(*loads[other][1]) / radius)
    here = poses[first].position
    there = poses[mover].position
    played = next(
        (command.stone for _, command in reversed(turn.commands) if isinstance(command, Take)), None
    )
    is_third = (
        played in poses and played not in (first, mover) and poses[played or 0].position[2] < FIELD_BEGINS
    )
    return Cause(
        first,
        mover,
        bool(np.subtract(there, here) @ loads[mover][0] > 0),
        dist(vec2(here), vec2(there)),
        played,
        {first: vec2(here), mover: vec2(there)},
        dist(vec2(here), vec2(poses[played].position)) if played is not None and is_third else None,
    )
