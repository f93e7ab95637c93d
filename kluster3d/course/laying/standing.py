"""Proposes tasks in which a stone is stood up, or one that stands is tipped flat."""

from collections.abc import Iterator
from itertools import islice

from kluster3d.course.goals import solves
from kluster3d.course.laying.finding import STANDS, UPRIGHTS, ring_round, sites_of, sure, task_of
from kluster3d.course.laying.tables import WrittenTable
from kluster3d.formats.drill import Goal, Task
from kluster3d.formats.scene import Hover, Place
from kluster3d.game.look_ahead import try_quickly
from kluster3d.model.geometry import MM, tilt_deg
from kluster3d.tactics.by_eye import gaps_around
from kluster3d.tactics.position import FLAT, Position
from kluster3d.tactics.traps import trap_chance

_NEAR = 60 * MM
_FROM_ABOVE_MM = 75
_TIPPING_HEIGHTS_MM = (60, 54, 48, 43)


def anywhere(table: WrittenTable) -> Iterator[Task]:
    position = table.position
    for move in islice(sure(position, sites_of(position, position.hand[0], UPRIGHTS)), 2):
        yield task_of(table, [move], [_worst_turn(position, move)], tilt_deg=STANDS)


def in_a_ring(table: WrittenTable) -> Iterator[Task]:
    position = table.position
    for move in _near_a_stone(position, position.hand[0]):
        naive = _worst_turn(position, move)
        if position.risk(naive) > 0:
            yield task_of(table, [move], [naive], tilt_deg=STANDS, zone=ring_round(move))


def on_the_firm_side(table: WrittenTable) -> Iterator[Task]:
    position = table.position
    stone = position.hand[-1]
    sides = range(len(position.situation.stones[stone].shape.sides))
    for move in _near_a_stone(position, stone):
        naive = max((move.with_values(side=side) for side in sides), key=position.risk)
        if position.risk(naive) > position.risk(move) + 1.5:
            yield task_of(table, [move], [naive], stone=stone, tilt_deg=STANDS, zone=ring_round(move))


def where_none_lies(table: WrittenTable) -> Iterator[Task]:
    position = table.position
    stone = position.hand[0]
    for sites in sites_of(position, stone, UPRIGHTS):
        is_near = gaps_around(position, sites.spots) < _NEAR * position.reach
        for hope, _ in sites.where(is_near).best(4, 10 * MM, 0.5):
            flat = [hope.with_values(stance="flat", pole=face.pole) for face in FLAT]
            if min(map(position.risk, flat)) > -0.5:
                for move in sure(position, [sites.at(hope)]):
                    naive = move.with_values(stance="flat")
                    yield task_of(table, [move], [naive], zone=ring_round(move).with_values(radius_mm=4))


def defusing(table: WrittenTable) -> Iterator[Task]:
    """Hold a stone over one that stands until that falls, and then lay it in the room that has opened."""
    position = table.position
    stone = position.hand[0]
    for standing in table.standing:
        assert standing.id is not None
        for height_mm in _TIPPING_HEIGHTS_MM:
            heights_mm = (round(far * position.reach) for far in (_FROM_ABOVE_MM, height_mm))
            hover = Hover(stone=stone, path_mm=tuple((*standing.at_mm, far) for far in heights_mm))
            trial = try_quickly(position.record, [hover])
            if not trial or not trial.clean:
                break
            if tilt_deg(trial.record.end.layout.stones[standing.id].orientation) < 20:
                after = position.after(trial.record)
                for move in islice(sure(after, sites_of(after, stone)), 1):
                    yield task_of(table, [hover, move], [move], flatten=standing.id)
                break


def as_a_trap(table: WrittenTable) -> Iterator[Task]:
    for move in _snaring(table):
        yield task_of(table, [move], [move.with_values(stance="flat")], snares=True)


def aimed_as_a_trap(table: WrittenTable) -> Iterator[Task]:
    for move in _snaring(table):
        for turn in (90, -90):
            turned = move.with_values(yaw_deg=move.yaw_deg + turn)
            trial = try_quickly(table.position.record, [turned])
            if trial and trial.clean and not solves([turned], Goal(snares=True), table.position.record):
                yield task_of(table, [move], [turned], snares=True, tilt_deg=STANDS, zone=ring_round(move))
                break


def _snaring(table: WrittenTable) -> Iterator[Place]:
    """Yield sure ways to stand the biggest stone to which the opponent's answer is a fault."""
    position = table.position
    moves = list(islice(sure(position, sites_of(position, position.hand[-1], UPRIGHTS[::2]), 2), 8))
    for move in sorted(moves, key=lambda move: -trap_chance(position.with_move(move)))[:3]:
        if solves([move], Goal(snares=True), position.record):
            yield move


def _near_a_stone(position: Position, stone: int) -> Iterator[Place]:
    all_sites = sites_of(position, stone, UPRIGHTS[::2])
    return sure(
        position,
        (sites.where(gaps_around(position, sites.spots) < _NEAR * position.reach) for sites in all_sites),
    )


def _worst_turn(position: Position, move: Place) -> Place:
    return max((move.with_values(yaw_deg=move.yaw_deg + turn) for turn in (90, 180, -90)), key=position.risk)
