"""A claim is something that a drill's words say, in a form that the simulation can test.

That there is no safe place of some kind is tested by a search, which plays the least risky of them. A place
is safe if it is clean with an unsteady hand.
"""

from collections.abc import Callable, Iterable, Iterator
from math import dist

import numpy as np

from kluster3d.course.cases import Case
from kluster3d.course.solution_claims import SOLUTION_CLAIMS
from kluster3d.formats.drill import Claim
from kluster3d.formats.scene import Hover, Move, Place
from kluster3d.game.look_ahead import try_move, try_quickly
from kluster3d.model.geometry import MM, tilt_deg, vec2
from kluster3d.model.loop import Loop
from kluster3d.model.stance import STANDS_FROM_DEG, Attitude, opposite
from kluster3d.physics.state import magnetic_loads
from kluster3d.tactics.by_eye import widest_gap
from kluster3d.tactics.judge import is_safe
from kluster3d.tactics.position import FLAT, Position, placing
from kluster3d.tactics.sites import Sites, leaning_sites, open_sites
from kluster3d.tactics.win_chance import places_left

FEW_PLACES = 2.0
_TRIED = 4  # spots for each stone and attitude
_TRIED_APART = 6 * MM
RIM = 18 * MM  # from the cord to a stone's middle
_CLEARLY_BIGGER = 1.15  # times the volume
_FURTHER_OUT = 5 * MM
_STANDING = [Attitude("edge", "north", yaw_deg) for yaw_deg in range(-180, 180, 45)]


def _is_clean(position: Position, move: Move) -> bool:
    trial = try_quickly(position.record, [move])
    return bool(trial and trial.clean)


def _likeliest(all_sites: Iterable[Sites], count: int = _TRIED) -> Iterator[Place]:
    return (move for sites in all_sites for move, _ in sites.best(count, _TRIED_APART))


def _clear_of_the_cord(position: Position, stones: Iterable[int]) -> Iterator[Sites]:
    return (open_sites(position, stone, face) for stone in stones for face in FLAT)


def _has_a_flat_place(position: Position, stones: list[int]) -> bool:
    finders = (open_sites, leaning_sites)
    sites = (find(position, stone, face) for face in FLAT for find in finders for stone in stones)
    return any(is_safe(position.record, move) for move in _likeliest(sites))


def _widest_gap_is_safe(case: Case) -> bool:
    position = case.position
    gap = widest_gap(position)
    return all(_is_clean(position, placing(stone, face, gap)) for stone in position.hand for face in FLAT)


def _a_standing_stone_guards_the_widest_gap(case: Case) -> bool:
    position = case.position
    gap = widest_gap(position)
    poses = position.situation.layout.stones
    for face in FLAT:
        trial = try_move(case.start, [placing(position.hand[0], face, gap)], through_faults=True)
        klusters = [kluster for turn in trial.record.turns for kluster in turn.klusters] if trial else []
        caught = (poses[stone] for kluster in klusters for stone in kluster.stones if stone in poses)
        if any(tilt_deg(pose.orientation) > STANDS_FROM_DEG for pose in caught):
            return True
    return False


def _the_biggest_needs_most_room(case: Case) -> bool:
    position = case.position
    *others, biggest = position.hand
    volumes = {stone: position.situation.stones[stone].shape.volume for stone in position.hand}
    areas = {stone: position.danger(stone, FLAT[0]).safe_area for stone in position.hand}
    return case.place.stone == biggest and all(
        volumes[biggest] > _CLEARLY_BIGGER * volumes[other] and areas[biggest] < areas[other]
        for other in others
    )


def _the_biggest_lies_nowhere(case: Case) -> bool:
    hand = case.position.hand
    return case.place.stone == hand[0] and not _has_a_flat_place(case.position, hand[-1:])


def _only_the_rim_is_left(case: Case) -> bool:
    position = case.position
    loop = position.loop
    inner = (
        sites.where(loop.clearances(sites.spots) > RIM)
        for sites in _clear_of_the_cord(position, position.hand)
    )
    return not any(is_safe(position.record, move) for move in _likeliest(inner))


def _the_other_face_faults(case: Case) -> bool:
    flipped = [
        move.with_values(pole=opposite(move.pole)) if isinstance(move, Place | Hover) else move
        for move in case.task.solution
    ]
    trial = try_move(case.start, flipped)
    return bool(trial and not trial.clean)


def _the_neighbour_pushes(case: Case) -> bool:
    """The nearest stone repels the one that the solution lays, by the force between the two."""
    after = case.after_solution()
    if not after:
        return False
    poses = dict(after.situation.layout.stones)
    played = case.place.stone or 0
    own = poses.pop(played)
    nearest = min(poses, key=lambda stone: dist(poses[stone].position, own.position))
    force, _ = magnetic_loads(after.situation.stones, {played: own, nearest: poses[nearest]})[played]
    return bool(np.subtract(own.position, poses[nearest].position) @ force > 0)


def _no_stone_lies_anywhere(case: Case) -> bool:
    return not _has_a_flat_place(case.position, case.position.hand)


def _no_stone_lies_clear_of_the_cord(case: Case) -> bool:
    sites = _clear_of_the_cord(case.position, case.position.hand)
    return not any(is_safe(case.start, move) for move in _likeliest(sites))


def _no_stone_lies_in_the_ring(case: Case) -> bool:
    zone = case.task.goal.zone
    if not zone:
        return False
    edge = zone.radius_mm * np.exp(2j * np.pi * np.arange(6) / 6)
    spots = [vec2(np.add(zone.at_mm, (off.real, off.imag)), MM) for off in (0j, *edge)]
    moves = (placing(stone, face, at) for stone in case.position.hand for face in FLAT for at in spots)
    return not any(_is_clean(case.position, move) for move in moves)


def _no_stone_stands_anywhere(case: Case) -> bool:
    position = case.position
    sites = (open_sites(position, stone, attitude) for stone in position.hand for attitude in _STANDING)
    return not any(
        is_safe(position.record, move) and case.is_solved_by(move) for move in _likeliest(sites, 1)
    )


def _its_turn_matters(case: Case) -> bool:
    return not all(case.is_solved_with(yaw_deg=case.place.yaw_deg + turn) for turn in (90, 180, -90))


def _its_side_matters(case: Case) -> bool:
    sides = range(len(case.start.setup.stones[case.place.stone or 0].shape.sides))
    return not all(case.is_solved_with(side=side) for side in sides)


def _flat_there_will_not_do(case: Case) -> bool:
    return not any(case.is_solved_with(stance="flat", side=None, pole=face.pole) for face in FLAT)


def _the_stone_alone_will_not_do(case: Case) -> bool:
    return not case.is_solved_by(case.place)


def _further_out_is_out(case: Case) -> bool:
    at = np.array(case.place.at_mm) * MM
    outwards = Loop(np.array(case.start.end.layout.cord)).nearest(vec2(at)) - at
    further = at + outwards * _FURTHER_OUT / np.linalg.norm(outwards)
    trial = try_move(case.start, [case.place.with_values(at_mm=vec2(further, 1 / MM))], through_faults=True)
    return bool(trial and any(fault.kind == "out" for turn in trial.record.turns for fault in turn.faults))


CLAIMS: dict[Claim, Callable[[Case], bool]] = {
    "little-room-is-left": lambda case: places_left(case.start) < FEW_PLACES,
    "widest-gap-is-safe": _widest_gap_is_safe,
    "widest-gap-is-guarded": _a_standing_stone_guards_the_widest_gap,
    "biggest-needs-most-room": _the_biggest_needs_most_room,
    "biggest-lies-nowhere": _the_biggest_lies_nowhere,
    "only-the-rim-is-left": _only_the_rim_is_left,
    "other-face-faults": _the_other_face_faults,
    "neighbour-pushes": _the_neighbour_pushes,
    "none-lies-anywhere": _no_stone_lies_anywhere,
    "none-lies-clear-of-the-cord": _no_stone_lies_clear_of_the_cord,
    "none-lies-in-the-ring": _no_stone_lies_in_the_ring,
    "none-stands-anywhere": _no_stone_stands_anywhere,
    "turn-matters": _its_turn_matters,
    "side-matters": _its_side_matters,
    "flat-there-will-not-do": _flat_there_will_not_do,
    "stone-alone-will-not-do": _the_stone_alone_will_not_do,
    "further-out-is-out": _further_out_is_out,
    **SOLUTION_CLAIMS,
}
