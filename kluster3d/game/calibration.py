"""From the distance at which real stones snap to the strength that gives it."""

from collections.abc import Callable
from functools import partial
from statistics import median

from kluster3d.formats.scene import CordSection, Scene, SetSection, TableStone
from kluster3d.game.simulation import Simulation
from kluster3d.model.errors import BadInputError
from kluster3d.record.game_record import GameRecord
from kluster3d.record.setup import set_up

NEAREST_MM = 28
FURTHEST_MM = 80
_PAIRS = 9
_HALVINGS = 9
_WATCHED_S = 1.5


def snaps(first: TableStone, second: TableStone, remanence_t: float | None) -> bool:
    """Whether two stones, left on oak, come together by themselves."""
    scene = Scene(
        set=SetSection(remanence_t=remanence_t), cord=CordSection(shape="none"), stones=(first, second)
    )
    simulation = Simulation(GameRecord(set_up(scene)))
    while (
        not (simulation.idle or simulation.turn.referee.sees_fault) and simulation.world.time_s < _WATCHED_S
    ):
        simulation.advance()
    return simulation.turn.referee.sees_fault


def threshold(is_past: Callable[[float], bool], low: float, high: float) -> float:
    for _ in range(_HALVINGS):
        low, high = (low, (low + high) / 2) if is_past((low + high) / 2) else ((low + high) / 2, high)
    return (low + high) / 2


def sample_pair(index: int, distance_mm: float) -> tuple[TableStone, TableStone]:
    """Flat, opposite poles up, each pair turned differently."""
    first = TableStone(id=2 * index, yaw_deg=index * 20)
    return first, TableStone(id=2 * index + 1, at_mm=(distance_mm, 0), pole="south", yaw_deg=index * 70)


def remanence_for(snap_mm: float) -> float:
    """The median over several pairs of the least strength that snaps them from that far."""
    if not NEAREST_MM <= snap_mm <= FURTHEST_MM:
        raise BadInputError(
            f"the distance is from centre to centre, {NEAREST_MM} to {FURTHEST_MM} mm; not {snap_mm:g}"
        )
    pairs = [sample_pair(index, snap_mm) for index in range(_PAIRS)]
    return round(median(threshold(partial(snaps, *pair), 0.0, 1.5) for pair in pairs), 3)
