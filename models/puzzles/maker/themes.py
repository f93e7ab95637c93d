"""Lays tables that may make a puzzle of each theme, each with a solution and a move that must fail."""

from collections.abc import Callable, Iterator, Sequence
from itertools import islice

from kluster3d.formats.drill import Drill, Goal
from kluster3d.formats.puzzle import Theme
from kluster3d.formats.scene import GAME_STONES, Hover, Move, Place
from kluster3d.game.look_ahead import try_move
from kluster3d.model.geometry import MM, Vec2, vec2
from kluster3d.model.random_stream import RandomStream
from kluster3d.model.stance import Attitude, Stance
from kluster3d.tactics import candidates
from kluster3d.tactics.by_eye import gap_around, widest_gap
from kluster3d.tactics.drills import robustness, solves
from kluster3d.tactics.findings import CM2, TEMPTING_GAP_MM
from kluster3d.tactics.position import FLAT, Position, placing
from kluster3d.tactics.tables import LaidTable, filling, laid, place_at, random_cord, whole_mm

TILTS_DEG: dict[Stance, tuple[float, float]] = {"edge": (75, 90), "end": (75, 90), "slant": (55, 74)}
_TIPPING_HEIGHTS_MM = (52, 47, 42, 38)


def checked_puzzles(ideas: Callable[[RandomStream], Iterator[Drill]], rng: RandomStream) -> Iterator[Drill]:
    """Give puzzles without end. Each solution works exactly and when jittered, and each naive move fails."""
    while True:
        for drill in islice(ideas(rng), 4):
            start = laid(drill.scene).start
            goal = drill.goal
            holds = solves(drill.solution, goal, start) and not solves(drill.naive, goal, start)
            if holds and robustness(drill.solution, goal, start) >= 0.9:
                yield drill
                break


def last_gap(rng: RandomStream, standing_share: float = 0.2) -> Iterator[Drill]:
    most = rng.between(1.5, 5) ** 2 * CM2
    for table in filling(rng, random_cord(rng, (600, 650, 700, 750)), standing_share):
        area, solution = _roomiest(table.position, FLAT)
        if solution and area < most:
            middle = Place(pole="south" if solution.pole == "north" else "north")
            yield _drill(table, Goal(), [solution], [middle])
        if area < most:
            return


def stand_it(rng: RandomStream, stance: Stance = "edge", standing_share: float = 0.2) -> Iterator[Drill]:
    most = rng.between(2, 6) ** 2 * CM2
    for table in filling(rng, random_cord(rng, (600, 650, 700, 750)), standing_share):
        area, solution = _roomiest(table.position, turns_of(stance))
        if solution and area < most:
            wrong = [solution.with_values(yaw_deg=solution.yaw_deg + turn) for turn in (90, 180, -90)]
            naive = max(wrong, key=lambda move: table.position.risk(move.with_values(stone=table.stone)))
            yield _drill(table, Goal(tilt_deg=TILTS_DEG[stance]), [solution], [naive])
        if area < most:
            return


def trap(rng: RandomStream) -> Iterator[Drill]:
    for table in islice(filling(rng, random_cord(rng, (550, 600, 650, 700)), 0.15), 2, 7):
        position = table.position
        stone = table.stone
        flat = _roomiest(position, FLAT)[1]
        if not flat:
            continue
        for attitude in turns_of("edge"):
            for at, _ in position.danger(stone, attitude).safest_spots(2):
                if _looks_like_a_trap(position.with_move(placing(stone, attitude, at))):
                    yield _drill(table, Goal(trap=True), [place_at(attitude, at)], [flat])


def defuse(rng: RandomStream) -> Iterator[Drill]:
    tables = filling(rng, random_cord(rng, (550, 600, 650)), 0.25)
    table = next((table for table in tables if _roomiest(table.position, FLAT)[0] < 4 * CM2), None)
    if not table:
        return
    for standing in [stone for stone in table.scene.stones if stone.stance == "edge"]:
        for height_mm in _TIPPING_HEIGHTS_MM:
            hover = Hover(path_mm=((*standing.at_mm, 70), (*standing.at_mm, height_mm)))
            after = _after(table, hover)
            goal = Goal(flatten=standing.id)
            place = _roomiest(after, FLAT)[1] if after else None
            if place and solves([hover, place], goal, table.start):
                yield _drill(table, goal, [hover, place], [place])


def make_room(rng: RandomStream, stance: Stance = "flat") -> Iterator[Drill]:
    attitudes = FLAT if stance == "flat" else turns_of(stance)
    tables = filling(rng, random_cord(rng, (500, 550, 600, 650)), 0.1)
    table = next((table for table in tables if not _roomiest(table.position, attitudes)[1]), None)
    if not table:
        return
    goal = Goal(tilt_deg=TILTS_DEG.get(stance))
    while solves([squeezed := _least_bad(table, attitudes)], goal, table.start):
        spare = min(set(range(GAME_STONES)) - {table.stone, *table.scene.table_ids})
        table = table.with_stone(spare, squeezed.attitude, vec2(squeezed.at_mm, MM))
    for pull in candidates.drags(table.position, 3):
        drag = pull.with_values(path_mm=[whole_mm(vec2(point, MM)) for point in pull.path_mm])
        if (after := _after(table, drag)) and (place := _roomiest(after, attitudes)[1]):
            yield _drill(table, goal, [drag, place], [squeezed])


IDEAS: dict[Theme, Callable[[RandomStream], Iterator[Drill]]] = {
    "last-gap": last_gap,
    "stand-it": stand_it,
    "trap": trap,
    "defuse": defuse,
    "make-room": make_room,
}


def turns_of(stance: Stance) -> list[Attitude]:
    return [Attitude(stance, "north", yaw_deg) for yaw_deg in range(-180, 180, 45)]


def _roomiest(position: Position, attitudes: Sequence[Attitude]) -> tuple[float, Place | None]:
    """Give the largest safe area that any of the attitudes has, and the move to its middle."""
    maps = {attitude: position.danger(position.hand[0], attitude) for attitude in attitudes}
    best = max(maps, key=lambda attitude: maps[attitude].safe_area)
    spots = maps[best].safest_spots(1)
    return maps[best].safe_area, place_at(best, spots[0][0]) if spots else None


def _least_bad(table: LaidTable, attitudes: Sequence[Attitude]) -> Place:
    spots: list[tuple[float, Vec2, Attitude]] = [
        (risk, at, attitude)
        for attitude in attitudes
        for at, risk in table.position.danger(table.stone, attitude).likeliest_spots(1)
    ]
    _, at, attitude = min(spots, key=lambda spot: spot[0])
    return place_at(attitude, at)


def _looks_like_a_trap(after: Position) -> bool:
    gap = widest_gap(after)
    risks = (after.risk(placing(after.hand[0], face, gap)) for face in FLAT)
    return gap_around(after, gap) >= (TEMPTING_GAP_MM + 2) * MM and max(risks) > 0


def _after(table: LaidTable, move: Move) -> Position | None:
    trial = try_move(table.start, [move], longest_s=6)
    return table.position.after(trial.record) if trial and trial.clean else None


def _drill(table: LaidTable, goal: Goal, solution: Sequence[Move], naive: Sequence[Move]) -> Drill:
    return Drill(title="puzzle", scene=table.scene, goal=goal, solution=tuple(solution), naive=tuple(naive))
