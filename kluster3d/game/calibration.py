"""From the distance at which real stones snap to the strength that gives it."""

from collections.abc import Callable
from functools import partial
from statistics import median

from kluster3d.formats.scene import CordSection, Scene, SetSection, TableStone
from kluster3d.game.simulation import Simulation
from kluster3d.model.errors import BadInputError
from kluster3d.model.geometry import tilt_deg
from kluster3d.model.snaps import FURTHEST_SNAP_MM, NEAREST_SNAP_MM, SimulatedSet
from kluster3d.model.stance import STANDS_FROM_DEG
from kluster3d.model.tracing import TracedStone
from kluster3d.record.game_record import GameRecord
from kluster3d.record.setup import set_up
from kluster3d.record.tracings import attitude_for
from kluster3d.stones.generators import generated_stone

_PAIRS = 9
_HALVINGS = 9
_WATCHED_S = 1.5
_SEARCHED_MM = (26.0, 130.0)


def snaps(first: TableStone, second: TableStone, remanence_t: float | None, generator: int = 1) -> bool:
    """Tell whether two stones, left on oak, come together by themselves."""
    return _left_alone(first, second, remanence_t, generator).turn.referee.sees_fault


def threshold(is_past: Callable[[float], bool], low: float, high: float) -> float:
    for _ in range(_HALVINGS):
        low, high = (low, (low + high) / 2) if is_past((low + high) / 2) else ((low + high) / 2, high)
    return (low + high) / 2


def sample_pair(index: int, distance_mm: float) -> tuple[TableStone, TableStone]:
    """Return two stones that lie with opposite poles up. Each pair is turned differently."""
    first = TableStone(id=2 * index, yaw_deg=index * 20)
    return first, TableStone(id=2 * index + 1, at_mm=(distance_mm, 0), pole="south", yaw_deg=index * 70)


def remanence_for(snap_mm: float, generator: int = 1) -> float:
    """Return the median, over several pairs, of the least strength that snaps them from that far."""
    if not NEAREST_SNAP_MM <= snap_mm <= FURTHEST_SNAP_MM:
        raise BadInputError(
            f"the distance is from centre to centre, {NEAREST_SNAP_MM} to {FURTHEST_SNAP_MM} mm;"
            f" not {snap_mm:g}"
        )
    pairs = [sample_pair(index, snap_mm) for index in range(_PAIRS)]
    return round(median(threshold(partial(snaps, *pair, generator=generator), 0.0, 1.5) for pair in pairs), 3)


def simulated_set(snap_mm: float, generator: int) -> SimulatedSet:
    """Match the strength to lying stones. What standing ones then do is a prediction."""
    remanence_t = remanence_for(snap_mm, generator)

    def lies_still(index: int, distance_mm: float) -> bool:
        return not snaps(*sample_pair(index, distance_mm), remanence_t, generator)

    def stands_still(index: int, distance_mm: float) -> bool:
        first, second = sample_pair(index, distance_mm)
        shape = generated_stone(0, 2 * index, generator).shape
        facing = attitude_for(TracedStone((0, 0), is_standing=True, angle_deg=90), shape, "north")
        simulation = _left_alone(first.with_values(**vars(facing)), second, remanence_t, generator)
        tilt = tilt_deg(simulation.world.layout().stones[2 * index].orientation)
        return tilt > STANDS_FROM_DEG and not simulation.turn.referee.sees_fault

    lying_mm, standing_mm = (
        sorted(threshold(partial(is_still, index), *_SEARCHED_MM) for index in range(_PAIRS))
        for is_still in (lies_still, stands_still)
    )
    return SimulatedSet(remanence_t, lying_mm, standing_mm)


def _left_alone(
    first: TableStone, second: TableStone, remanence_t: float | None, generator: int
) -> Simulation:
    stones = SetSection.model_validate({"generator": generator, "remanence_t": remanence_t})
    simulation = Simulation(
        GameRecord(set_up(Scene(set=stones, cord=CordSection(shape="none"), stones=(first, second))))
    )
    while (
        not (simulation.idle or simulation.turn.referee.sees_fault) and simulation.world.time_s < _WATCHED_S
    ):
        simulation.advance()
    return simulation
