from dataclasses import dataclass

import numpy as np
from tables import NO_CORD, laid, trials

from kluster3d.diagnostics.scenes import crowded_stones
from kluster3d.model.geometry import MM
from kluster3d.model.table import BEAT_S
from kluster3d.stones.hull import overlap_depth


@dataclass
class Collapse:
    top_speed: float = 0.0
    deepest: float = 0.0
    rest_s: float = 0.0
    settled_depth: float = 0.0
    drift: float = 0.0
    klustered: bool = False


def true_depth(world):
    """From the hulls themselves, since Bullet reports no contacts within a welded clump."""
    records, stones = world.states.records, world.states.set
    corners = {s: world.states.pose(s).carry(stones[s].shape.hull) for s in world.placed}
    depths = [-points[:, 2].min() for points in corners.values()]
    for a in world.placed:
        for b in world.placed:
            apart = np.linalg.norm(records["position"][a] - records["position"][b])
            if a < b and apart < records["radius"][a] + records["radius"][b]:
                depths.append(overlap_depth(corners[a], corners[b]))
    return max(depths, default=0)


def collapse(seed):
    world = laid(set={"seed": seed % 3}, cord=NO_CORD, stones=crowded_stones(2 + seed * 7 % 23, seed)).world
    found, records = Collapse(), world.states.records

    def note_speed(_=None):
        found.top_speed = max(found.top_speed, np.linalg.norm(records["velocity"], axis=1).max())

    while world.time_s < 10.5 and world.advance(note_speed):
        note_speed()
        found.deepest, found.klustered = (
            max(found.deepest, world.deepest),
            found.klustered or bool(world.touches),
        )
    found.rest_s, found.settled_depth, rested = world.time_s, true_depth(world), records["position"].copy()
    for _ in range(round(30 / BEAT_S) if found.rest_s < 10 else 0):
        world.advance()
    found.drift = np.linalg.norm(records["position"] - rested, axis=1).max()
    return found


@trials(20, 200)
def test_collapses_stay_calm_and_come_to_rest(count, figure):
    collapses = [collapse(seed) for seed in range(count)]
    worst = Collapse(*np.max([list(vars(one).values()) for one in collapses], axis=0))
    quick, klustered = np.mean([(one.rest_s < 4, one.klustered) for one in collapses], axis=0)
    figure(f"worst {worst}; {quick:.1%} rest within 4 s; {klustered:.1%} klustered")
    assert klustered > 0.9
    assert worst.top_speed < 3
    assert worst.deepest < 2 * MM
    assert worst.settled_depth < 0.2 * MM
    assert quick >= 0.95
    assert worst.rest_s < 10
    assert worst.drift < 0.5 * MM
