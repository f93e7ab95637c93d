"""Quick rounds that train the eye. Each answer holds whichever way up the hidden poles lie."""

from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from math import atan2, cos, dist, pi, sin

import numpy as np

from kluster3d.formats.scene import Place
from kluster3d.game.moves import with_moves
from kluster3d.model.geometry import MM, Vec2, axes_of, vec2
from kluster3d.model.loop import Loop
from kluster3d.model.random_stream import RandomStream
from kluster3d.record.game_record import GameRecord
from kluster3d.stones.stances import resting_pose
from kluster3d.tactics.by_eye import gaps_around
from kluster3d.tactics.findings import EyeKind, EyeRound
from kluster3d.tactics.position import FLAT
from kluster3d.tactics.tables import LaidTable, filling, laid, place_at, random_attitude, random_cord

_NEARNESS = (34 * MM, 66 * MM)  # a nearer spot or a further one asks nothing of the eye
_CLEAR_OF_CORD = 18 * MM
_APART = 50 * MM
_PROBE_DISTANCE = 47 * MM
# These two are values of the danger map's risk.
_SURELY_SAFE = -3.0
_SURELY_FAULTS = 1.0
_CHOICES = 3


def eye_round(kind: EyeKind, seed: int) -> EyeRound:
    rng = RandomStream("eye", kind, seed)
    snaps = rng.sign() > 0  # first, so that the rounds that are thrown away do not bias it
    makers: dict[EyeKind, Callable[[], EyeRound | None]] = {
        "snap": lambda: _will_it_snap(rng, snaps),
        "gap": lambda: _safest_gap(rng),
        "pole": lambda: _which_way(rng),
    }
    while not (made := makers[kind]()):
        pass
    return made


def _will_it_snap(rng: RandomStream, snaps: bool) -> EyeRound | None:
    table = _table(rng, 3)
    for at, risks in _spots(table, rng):
        if min(risks) > _SURELY_FAULTS if snaps else max(risks) < _SURELY_SAFE:
            plays = [_played(table, place_at(face, at)) for face in FLAT]
            is_plain = all(_snapped(play) if snaps else _is_clean(play) for play in plays)
            return _round("snap", table, [place_at(FLAT[0], at)], int(snaps), plays[:1]) if is_plain else None
    return None


def _safest_gap(rng: RandomStream) -> EyeRound | None:
    """One gap is clean with either face up. Each of the others is played with a face that snaps."""
    table = _table(rng, 5)
    moves: list[Place] = []
    for at, risks in _spots(table, rng):
        fits = max(risks) > _SURELY_FAULTS if moves else max(risks) < _SURELY_SAFE
        if fits and all(dist(at, vec2(move.at_mm, MM)) > _APART for move in moves) and len(moves) < _CHOICES:
            moves.append(place_at(FLAT[int(np.argmax(risks))], at))
    if len(moves) < _CHOICES:
        return None
    safe = moves[0]
    moves.sort(key=lambda move: move.at_mm)
    plays = [_played(table, move) for move in moves]
    holds = all(_is_clean(p) if move is safe else _snapped(p) for move, p in zip(moves, plays, strict=True))
    both_faces = holds and all(_is_clean(_played(table, safe.with_values(pole=face.pole))) for face in FLAT)
    return _round("gap", table, moves, moves.index(safe), plays) if both_faces else None


def _which_way(rng: RandomStream) -> EyeRound | None:
    """Three spots are equally far from a standing stone, and one lies along its poles."""
    table = _table(rng, 1)
    standing = table.scene.table_ids[0]
    table = laid(table.scene.with_values(stones=())).with_stone(standing, random_attitude(rng, True), (0, 0))
    x, y, _ = axes_of(table.start.end.layout.stones[standing].orientation)[2]
    answer = rng.index(_CHOICES)
    side = rng.index(2)
    ways = [atan2(y, x) + pi * side + (choice - answer) * pi / _CHOICES for choice in range(_CHOICES)]
    spots = [(_PROBE_DISTANCE * cos(way), _PROBE_DISTANCE * sin(way)) for way in ways]
    for face in FLAT:
        moves = [place_at(face, at) for at in spots]
        if _snapped(play := _played(table, moves[answer])):
            return _round("pole", table, moves, answer, [play] * _CHOICES)
    return None


def _table(rng: RandomStream, stones: int) -> LaidTable:
    *_, table = islice(filling(rng, random_cord(rng, (700, 750)), 0.4), stones)
    assert table.scene.game
    return laid(table.scene.with_values(game=table.scene.game.with_values(show_poles=False)))


def _spots(table: LaidTable, rng: RandomStream) -> Iterator[tuple[Vec2, Sequence[float]]]:
    """Those at a doubtful distance, in random order, each with the risk for each face."""
    maps = [table.position.danger(table.stone, face) for face in FLAT]
    spots = maps[0].spots.reshape(-1, 2)
    risks = np.column_stack([danger.risk.ravel() for danger in maps])
    gaps = gaps_around(table.position, spots)
    loop = Loop(np.array(table.start.end.layout.cord))
    fair = (_NEARNESS[0] < gaps) & (gaps < _NEARNESS[1]) & (loop.clearances(spots) > _CLEAR_OF_CORD)
    for index in sorted(np.flatnonzero(fair).tolist(), key=lambda _: rng.between(0, 1)):
        yield vec2(spots[index]), risks[index].tolist()


def _played(table: LaidTable, move: Place) -> GameRecord:
    return with_moves(table.start, [move])[0]


def _snapped(play: GameRecord) -> bool:
    return any(turn.klusters for turn in play.turns)


def _is_clean(play: GameRecord) -> bool:
    return not any(turn.faults for turn in play.turns)


def _round(
    kind: EyeKind, table: LaidTable, moves: Sequence[Place], answer: int, plays: Sequence[GameRecord]
) -> EyeRound:
    shape = table.start.setup.stones[table.stone].shape
    spots = [resting_pose(shape, move.attitude, vec2(move.at_mm, MM)) for move in moves]
    return EyeRound(kind, table.start, spots, answer, plays)
