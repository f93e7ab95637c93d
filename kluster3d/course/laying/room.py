"""Proposes tasks about room: making it with the cord, and taking it from the opponent."""

from collections.abc import Iterator, Sequence
from itertools import islice

from kluster3d.course.laying.finding import (
    STANDS,
    UPRIGHTS,
    is_hopeless,
    least_bad,
    rounded,
    sites_of,
    sure,
    task_of,
)
from kluster3d.course.laying.tables import WrittenTable, table_of
from kluster3d.formats.drill import Task
from kluster3d.formats.scene import Drag, Place
from kluster3d.game.look_ahead import try_move
from kluster3d.model.geometry import MM
from kluster3d.model.stance import Attitude
from kluster3d.tactics import cord_play
from kluster3d.tactics.by_eye import widest_gap
from kluster3d.tactics.outlook import Outlook
from kluster3d.tactics.position import FLAT, Position, placing

_NO_PLACE = 0.3  # places left
_LONGEST_PULL_S = 2.5


def pulling_out(table: WrittenTable) -> Iterator[Task]:
    for drag, move in _after_a_pull(table.position, FLAT):
        yield task_of(table, [drag, move], least_bad(sites_of(table.position, table.position.hand[0])))


def pulling_out_to_stand(table: WrittenTable) -> Iterator[Task]:
    position = table.position
    for drag, move in _after_a_pull(position, UPRIGHTS[::2]):
        naive = least_bad(sites_of(position, position.hand[0], UPRIGHTS))
        yield task_of(table, [drag, move], naive, tilt_deg=STANDS)


def taking_the_last_place(table: WrittenTable) -> Iterator[Task]:
    """Find a stone that leaves far less than the same stone in the widest gap would."""
    position = table.position
    outlook = Outlook.of(position)
    for stone in position.hand if 0.9 < outlook.places < 4 else ():
        naive = min((placing(stone, face, widest_gap(position)) for face in FLAT), key=position.risk)
        if outlook.estimate(naive, 0.0).places_left < 0.8 and position.risk(naive) < 0:
            continue
        for sites in sites_of(position, stone):
            for hope, _ in sites.best(8, 10 * MM, 0.4):
                if outlook.estimate(hope, 0.0).places_left < 2 * _NO_PLACE:
                    moves = sure(position, [sites.at(hope)])
                    yield from (task_of(table, [move], [rounded(naive)], snares=True) for move in moves)


def squeezing(table: WrittenTable) -> Iterator[Task]:
    for drag, move in _squeezes(table.position):
        yield task_of(table, [drag, move], [move], snares=True)


def undoing_a_squeeze(table: WrittenTable) -> Iterator[Task]:
    """The opponent has squeezed, and the learner pulls the dent out again."""
    for drag, move in _squeezes(table.position):
        trial = try_move(table.position.record, [drag, move])
        dented = table_of(trial.record) if trial and trial.clean else None
        if dented and dented.is_sound:
            yield from after_that_pull(dented, drag.with_values(path_mm=drag.path_mm[::-1]))


def after_that_pull(table: WrittenTable, drag: Drag) -> Iterator[Task]:
    position = table.position
    for place in _placed_after(position, drag, FLAT):
        yield task_of(table, [drag, place], least_bad(sites_of(position, position.hand[0])))


def _after_a_pull(position: Position, attitudes: Sequence[Attitude]) -> Iterator[tuple[Drag, Place]]:
    if is_hopeless(sites_of(position, position.hand[0], attitudes)):
        for drag in map(rounded, cord_play.bulges(position, 2)):
            yield from ((drag, move) for move in _placed_after(position, drag, attitudes))


def _placed_after(position: Position, drag: Drag, attitudes: Sequence[Attitude]) -> Iterator[Place]:
    if after := cord_play.after_drag(position, drag, _LONGEST_PULL_S):
        yield from islice(sure(after, sites_of(after, after.hand[0], attitudes)), 1)


def _squeezes(position: Position) -> Iterator[tuple[Drag, Place]]:
    """Yield a pull inwards and a placement that together leave no place, where the stone alone leaves one."""
    outlook = Outlook.of(position)
    if not 1.5 < outlook.places < 4:
        return
    for move in islice(sure(position, sites_of(position, position.hand[0]), 2), 3):
        if not 0.8 < outlook.estimate(move, 0.0).places_left < 1.6:
            continue
        for drag in map(rounded, islice(cord_play.dents(position, move), 1)):
            dented = cord_play.after_drag(position, drag, _LONGEST_PULL_S)
            if dented and outlook.after_drags(dented.record).estimate(move, 0.0).places_left < _NO_PLACE:
                yield drag, move
