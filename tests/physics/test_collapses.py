from dataclasses import dataclass, replace

import numpy as np
from scipy.spatial.distance import pdist
from tables import NO_CORD, laid, trials

from kluster3d.diagnostics.scenes import crowded_stones
from kluster3d.model.geometry import MM
from kluster3d.model.table import BEAT_S
from kluster3d.physics import tolerances
from kluster3d.physics.world import World
from kluster3d.stones.hull import overlap_depth

AWAKE = tolerances.Tuning(sleeping=False)


@dataclass
class Collapse:
    top_speed: float = 0.0
    deepest: float = 0.0
    rest_s: float = 0.0
    settled_depth: float = 0.0
    drift: float = 0.0
    klustered: bool = False


def set_of(seed):
    """Gives each generator's first set in turn. The other tests have made those stones already."""
    return {"generator": 1 + seed % 3}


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


def collapse(seed, watched_s):
    world = laid(set=set_of(seed), cord=NO_CORD, stones=crowded_stones(2 + seed * 7 % 23, seed)).world
    found, records = Collapse(), world.states.records

    def note_speed(_=None):
        found.top_speed = max(found.top_speed, np.linalg.norm(records["velocity"], axis=1).max())

    while world.time_s < 10.5 and world.advance(note_speed):
        note_speed()
        found.deepest, found.klustered = (
            max(found.deepest, world.deepest),
            found.klustered or bool(world.touches),
        )
    found.rest_s, found.settled_depth = world.time_s, true_depth(world)
    awake, steps = (
        World(world.states.set, world.table, world.layout(), tuning=AWAKE),
        round(watched_s / BEAT_S),
    )
    for _ in range(steps):
        awake.advance()
    assert awake.steps_taken >= steps
    found.drift = np.linalg.norm(awake.states.records["position"] - records["position"], axis=1).max()
    return found


@trials(20, 200)
def test_collapses_stay_calm_and_come_to_rest(count, figure):
    watched_s = 10 if count > 20 else 2
    collapses = [collapse(seed, watched_s) for seed in range(count)]
    worst = Collapse(*np.max([list(vars(one).values()) for one in collapses], axis=0))
    quick, klustered = np.mean([(one.rest_s < 4, one.klustered) for one in collapses], axis=0)
    figure(f"worst {worst}; {quick:.1%} rest within 4 s; {klustered:.1%} klustered")
    assert klustered > 0.9
    assert worst.top_speed < 3
    assert worst.deepest < 2 * MM
    assert worst.settled_depth < 0.2 * MM
    assert quick >= 0.95
    assert worst.rest_s < 10
    assert worst.drift < 0.1 * MM


def test_a_rebuilt_clump_stays_whole_where_its_two_halves_hardly_pull_on_each_other():
    assert collapse(seed=128, watched_s=0.2).drift < 0.1 * MM


def shifts_when_unwelded(seed, monkeypatch):
    """How much the distance between each two neighbours changes, once a settled clump is let loose."""
    world = laid(set=set_of(seed), cord=NO_CORD, stones=crowded_stones(2 + seed % 7, seed)).world
    while world.time_s < 10 and world.advance():
        pass
    loose = World(world.states.set, world.table, replace(world.layout(), settled=False))
    with monkeypatch.context() as patch:
        patch.setattr(tolerances, "WELD_HOLD", np.inf)
        for _ in range(round(0.3 / BEAT_S)):
            loose.advance()
    before, after = (pdist(one.states.records["position"][world.placed]) for one in (world, loose))
    return abs(after - before)[before < 25 * MM]


@trials(15, 100)
def test_welding_freezes_stones_where_they_would_have_stayed(count, figure, monkeypatch):
    shifts = np.concatenate([shifts_when_unwelded(seed, monkeypatch) for seed in range(count)])
    figure(
        f"{np.mean(shifts < 0.2 * MM):.1%} of {len(shifts)} within 0.2 mm; worst {shifts.max() / MM:.1f} mm"
    )
    assert np.percentile(shifts, 75) < 0.1 * MM
    if count >= 100:  # in fewer, one clump that rearranges itself can be a tenth of all the distances
        assert np.mean(shifts < 0.2 * MM) >= 0.95
