"""The turn that is best across several tables, which differ only in poles that the player cannot know."""

from collections.abc import Iterator, Sequence
from dataclasses import astuple, replace

import numpy as np

from kluster3d.formats.scene import Drag, Place
from kluster3d.game.look_ahead import at_rest
from kluster3d.model.geometry import MM
from kluster3d.model.loop import Loop
from kluster3d.record.game_record import GameRecord
from kluster3d.tactics import cord_play
from kluster3d.tactics.findings import Advice, Evaluation
from kluster3d.tactics.hand_jitter import UNSTEADY
from kluster3d.tactics.judge import is_plainly_safe, sketched_fault
from kluster3d.tactics.outlook import Outlook
from kluster3d.tactics.position import FLAT, Position
from kluster3d.tactics.sites import open_sites

_SPOTS = 3  # for each stone and face
_SPOTS_APART = 20 * MM
_RIM = 14 * MM  # from the cord to a stone's middle
_RIM_TRUST = 0.85  # A real stone may be wider than its stand-in, and so be out.
_DOUBT = 0.5
_HOPEFUL = 0.97  # A stronger stone is tried only where the map gives it this chance.
_PULLS_FROM = 0.08  # a chance of a fault
_TABLES_PULLED = 4  # A pull needs the real simulation, which is slow.


def advise_blindly(records: Sequence[GameRecord], knows_faces: bool) -> Advice | None:
    """Return the flat placement with the best mean chance of winning, after a pull on the cord if need be.

    Unless the player `knows_faces`, their own stone is as likely to have either face up.
    """
    rested = [record for record in map(at_rest, records) if record.end.layout.settled]
    outlooks = [Outlook.of(Position.of(record)) for record in rested]
    if not outlooks:
        return None
    found = list(_placements(outlooks, knows_faces))
    if all(advice.evaluation.fault_chance > _PULLS_FROM for advice in found):
        for drag in cord_play.bulges(outlooks[0].position, 1):
            pulls = [
                (outlook, cord_play.after_drag(outlook.position, drag))
                for outlook in outlooks[:_TABLES_PULLED]
            ]
            opened = [outlook.after_drags(pulled.record) for outlook, pulled in pulls if pulled]
            if len(opened) == len(pulls):
                # Fewer tables say less, so only the ground that the pull has opened is judged anew.
                found += _placements(opened, knows_faces, (drag,), outlooks[0].position.loop)
    return max(found, key=lambda advice: advice.evaluation.win_chance, default=None)


def _placements(
    outlooks: list[Outlook], knows_faces: bool, drags: tuple[Drag, ...] = (), old_loop: Loop | None = None
) -> Iterator[Advice]:
    hand = outlooks[0].position.hand
    for stone in dict.fromkeys((hand[0], hand[-1])):
        least_chance = 0.0 if stone == hand[0] else _HOPEFUL
        for move, clean_chance in _hopes(outlooks, stone, knows_faces, least_chance, old_loop):
            moves = [move] if knows_faces else [move.with_values(pole=face.pole) for face in FLAT]
            values = [
                astuple(_value(outlook, each, turn, clean_chance))
                for turn, outlook in enumerate(outlooks)
                for each in moves
            ]
            yield Advice(drags, move, Evaluation(*np.mean(values, axis=0).tolist()))


def _hopes(
    outlooks: list[Outlook], stone: int, knows_faces: bool, least_chance: float, old_loop: Loop | None
) -> Iterator[tuple[Place, float]]:
    """Yield the spots that the danger map likes best on average, each with its chance of being clean."""
    first = outlooks[0].position
    for faces in [[face] for face in FLAT] if knows_faces else [FLAT]:
        sites = open_sites(first, stone, faces[0])
        if old_loop:
            sites = sites.where(old_loop.clearances(sites.spots) < _RIM)
        surveys = [sites.assessed_on(outlook.position, face) for outlook in outlooks for face in faces]
        chances = np.mean([survey.chances for survey in surveys], axis=0)
        risks = np.mean([survey.risks for survey in surveys], axis=0)
        is_at_rim = first.loop.clearances(sites.spots) < _RIM
        chances = chances * np.where(is_at_rim, _RIM_TRUST, 1)
        mean = replace(sites, chances=chances, risks=0.01 * risks - chances)
        yield from mean.best(_SPOTS, _SPOTS_APART, least_chance)


def _value(outlook: Outlook, move: Place, turn: int, clean_chance: float) -> Evaluation:
    """Each table gets another of the hand's errors, so that together they cover them.

    The stones are only stand-ins, so the danger map's doubt counts even where a sketch is clean.
    """
    record = outlook.position.record
    misses = UNSTEADY.spread()
    chance = (
        0.0
        if is_plainly_safe(record, [move])
        else sketched_fault(record, misses[turn % len(misses)].of(move))
    )
    return outlook.estimate(move, max(chance, _DOUBT * (1 - clean_chance)))
