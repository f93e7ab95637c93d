"""Proposes tasks in which a stone is laid flat."""

from collections.abc import Iterator
from itertools import islice

import numpy as np

from kluster3d.course.claims import FEW_PLACES, RIM
from kluster3d.course.goals import solves
from kluster3d.course.laying.finding import (
    is_hopeless,
    least_bad,
    ring_round,
    rounded,
    sites_of,
    sure,
    task_of,
)
from kluster3d.course.laying.tables import WrittenTable
from kluster3d.formats.drill import Goal, Task, Zone
from kluster3d.formats.scene import Place
from kluster3d.game.look_ahead import try_quickly
from kluster3d.model.geometry import MM, vec2
from kluster3d.model.loop import Loop
from kluster3d.model.stance import Attitude, opposite
from kluster3d.stones.stances import attitude_of
from kluster3d.tactics.by_eye import gaps_around, widest_gap
from kluster3d.tactics.position import FLAT, placing
from kluster3d.tactics.sites import leaning_sites, open_sites
from kluster3d.tactics.win_chance import places_left

_LEANS = (6.0, 40.0)  # degrees of tilt
_LET_OUT_MM = (0, 40, 80, 120)
# By the map, of the face that is to snap. Strong stones need the lower ones: any nearer, and one that is
# pushed turns over and snaps too.
_SNAPPING_RISKS = (1.0, 0.0, -1.0)
_RAISED_DEG = -20
_WIDEST_MISS_MM = 3  # A lean must work over so wide a range of spots.
_RUN_UP_MM = 70
_PUSHED_MM = 30
_PUSHING_GAP_MM = 36


def in_the_widest_gap(table: WrittenTable) -> Iterator[Task]:
    position = table.position
    move = rounded(placing(position.hand[-1], FLAT[0], widest_gap(position)))
    yield task_of(table, [move], [Place(stone=move.stone)])


def with_the_biggest(table: WrittenTable) -> Iterator[Task]:
    smallest, *_, biggest = table.position.hand
    for move in sure(table.position, sites_of(table.position, biggest)):
        yield task_of(table, [move], [move.with_values(stone=smallest)], stone=biggest)


def with_the_smallest(table: WrittenTable) -> Iterator[Task]:
    position = table.position
    smallest, *_, biggest = position.hand
    if is_hopeless(sites_of(position, biggest)):
        for move in islice(sure(position, sites_of(position, smallest)), 1):
            yield task_of(table, [move], [move.with_values(stone=biggest)])


def at_the_rim(source: WrittenTable) -> Iterator[Task]:
    """Computers fill the rim first, so the cord is let out round a table that they have filled."""
    strong = source.with_strong_stones()
    for table in (table for more_mm in _LET_OUT_MM for table in strong.let_out(more_mm)):
        position = table.position
        loop = position.loop
        all_sites = sites_of(position, position.hand[0])
        inner = [sites.where(loop.clearances(sites.spots) > RIM) for sites in all_sites]
        if not is_hopeless(inner):
            return
        for move in islice(sure(position, all_sites), 1):
            yield task_of(table, [move], least_bad(inner))


def with_one_face(table: WrittenTable) -> Iterator[Task]:
    position = table.position
    for sites in sites_of(position, position.hand[0]) if places_left(position.record) < FEW_PLACES else ():
        for hope, _ in sites.best(1, 0, 0.1):
            flipped = rounded(hope.with_values(pole=opposite(hope.pole)))
            for move in sure(position, [sites]) if position.risk(flipped) > -0.5 else ():
                yield task_of(table, [move], [flipped])


def in_a_ring_with_one_face(table: WrittenTable) -> Iterator[Task]:
    position = table.position
    loop = position.loop
    for sites in sites_of(position, position.hand[0]):
        other = open_sites(position, sites.stone, Attitude("flat", opposite(sites.attitude.pole)))
        is_inner = loop.clearances(sites.spots) > RIM
        for least_risk in _SNAPPING_RISKS:
            snapping = other.spots[other.risks > least_risk]
            is_tight = (sites.spots[:, None] == snapping).all(axis=2).any(axis=1)
            for move in sure(position, [sites.where(is_tight & is_inner)], 3):
                flipped = move.with_values(pole=opposite(move.pole))
                yield task_of(table, [move], [flipped], zone=ring_round(move))


def away_from_the_widest_gap(table: WrittenTable) -> Iterator[Task]:
    position = table.position
    stone = position.hand[0]
    naive = max((placing(stone, face, widest_gap(position)) for face in FLAT), key=position.risk)
    if position.risk(naive) > -1:
        for move in islice(sure(position, sites_of(position, stone)), 1):
            yield task_of(table, [move], [rounded(naive)])


def in_the_last_gap(table: WrittenTable) -> Iterator[Task]:
    position = table.position
    if places_left(position.record) < FEW_PLACES:
        for move in islice(sure(position, sites_of(position, position.hand[0])), 1):
            yield task_of(table, [move], [Place(stone=position.hand[-1])])


def leaning(table: WrittenTable) -> Iterator[Task]:
    """Tilt a stone, and set it down with its raised end over the cord."""
    position = table.position
    cord = np.array(position.situation.layout.cord)
    joint = cord[gaps_around(position, cord, most=1).argmax()]
    outwards = joint - Loop(cord).centre
    outwards /= np.linalg.norm(outwards)
    attitude = Attitude("flat", "north", np.degrees(np.arctan2(outwards[1], outwards[0])), _RAISED_DEG)
    goal = Goal(tilt_deg=_LEANS)
    for stone in position.hand[:2]:
        moves = [rounded(placing(stone, attitude, vec2(joint - outwards * far * MM))) for far in range(6, 14)]
        leaning_moves = [move for move in moves if solves([move], goal, position.record)]
        if len(leaning_moves) >= _WIDEST_MISS_MM:
            short = rounded(placing(stone, attitude, vec2(joint - outwards * 20 * MM)))
            yield task_of(table, [leaning_moves[len(leaning_moves) // 2]], [short], tilt_deg=_LEANS)


def leaning_to_fit(table: WrittenTable) -> Iterator[Task]:
    position = table.position
    stone = position.hand[0]
    clear = sites_of(position, stone)
    if is_hopeless(clear):
        for sites in (leaning_sites(position, stone, face) for face in FLAT):
            for move, _ in sites.best(1, 0, 0.2):
                yield task_of(table, [rounded(move)], least_bad(clear))


def pushing(table: WrittenTable) -> Iterator[Task]:
    """Slide at a lying stone with the same face up, draw back, and let go."""
    position = table.position
    loop = position.loop
    stone = position.hand[-1]
    for pushed, pose in position.situation.layout.stones.items():
        attitude = attitude_of(position.situation.stones[pushed].shape, pose.orientation)
        at = np.array(vec2(pose.position, 1 / MM))
        for turn in np.arange(8) * np.pi / 4 if attitude.stance == "flat" else ():
            way = np.array([np.cos(turn), np.sin(turn)])
            start, stop, target = (
                vec2(np.round(at + way * far))
                for far in (
                    -_RUN_UP_MM * position.reach,
                    _PUSHED_MM - _PUSHING_GAP_MM * position.reach,
                    _PUSHED_MM,
                )
            )
            if loop.clearances(np.array([start, target]) * MM).min() < 30 * MM:
                continue
            path_mm = ((*start, 6), (*stop, 6))
            move = Place(stone=stone, pole=attitude.pole, at_mm=start, path_mm=path_mm)
            trial = try_quickly(position.record, [move])
            if trial and trial.clean:
                ended = vec2(np.round(vec2(trial.record.end.layout.stones[pushed].position, 1 / MM)))
                zone = Zone(stone=pushed, at_mm=ended, radius_mm=18)
                if np.linalg.norm(ended - at) > _PUSHED_MM:
                    yield task_of(table, [move], [move.with_values(pole=opposite(move.pole))], zone=zone)
