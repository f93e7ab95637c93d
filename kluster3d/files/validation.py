"""These checks tell whether a recording that has been read could be a real game. Each raises ValueError."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from kluster3d.model.commands import FURTHEST
from kluster3d.model.geometry import Floats
from kluster3d.model.history import Checkpoint, Turn
from kluster3d.model.table import BEAT_S, Layout
from kluster3d.model.track import FRAME, GONE, IN_HAND, POSE, SAMPLE_WIDTH, STONE, WHERE, Track
from kluster3d.record.cord_outline import FEWEST_LINKS, MOST_LINKS
from kluster3d.record.game_record import GameRecord
from kluster3d.record.setup import Setup
from kluster3d.stones.shape import Shape

_LEAST_STONE_RADIUS = 0.001  # m
_MOST_STONE_RADIUS = 0.06  # m
_MOST_REMANENCE_T = 1.5
_LEAST_TABLE_HALF_SIZE = 0.1  # m
_MOST_FRICTION = 5
_SHORTEST_CORD = 0.39  # m; a drawn cord may pass a scene's limits by a rounding error
_LONGEST_CORD = 3.01  # m
_LONGEST_S = 1e7  # of a whole game
_TIME_SLACK_S = 0.01  # by which something in a turn may lie outside the turn's own times
_MOST_STRESS = 1e6


def check_shape(shape: Shape, index: int) -> None:
    count = len(shape.vertices)
    what = f"stone {index}"
    _need(shape.vertices.shape == shape.normals.shape == (count, 3), what)
    for faces in (shape.faces, shape.coarse_faces, shape.rough_faces):
        _need(faces.shape[1:] == (3,) and faces.dtype == int and _within(faces, 0, count - 1), what)
        _need(len(faces) >= 4, what)
    _need(_LEAST_STONE_RADIUS < abs(shape.vertices).max() < _MOST_STONE_RADIUS and shape.volume > 0, what)
    _need(np.linalg.eigvalsh(shape.inertia).min() > 0, what)


def check_record(record: GameRecord) -> None:
    setup = record.setup
    _need(len(setup.stones) == setup.scene.set.size, "the number of stones")
    _need(all(0 <= stone.remanence_t <= _MOST_REMANENCE_T for stone in setup.stones), "a stone's strength")
    _need(_LEAST_TABLE_HALF_SIZE < setup.table.half_size < FURTHEST, "the table")
    _need(0 <= setup.table.friction <= _MOST_FRICTION, "the table")
    joints = len(setup.start.layout.cord)
    if joints > 0:
        _need(FEWEST_LINKS <= joints <= MOST_LINKS, "the cord")
    else:
        _need(setup.cord_length == 0, "the cord")
    points = [setup.start, *(point for turn in record.turns for point in (turn.start, turn.end))]
    beats = [0, *(point.beat for point in points)]
    _need(beats == sorted(beats), "the clock")
    for point in points:
        _check_checkpoint(point, setup)
    for number, (turn, track) in enumerate(zip(record.turns, record.tracks, strict=True), 1):
        _check_turn(turn, setup, f"turn {number}")
        _check_track(track, turn, setup, f"turn {number}'s track")
    if unfinished := record.unfinished:
        beats = [record.end.beat, *(beat for beat, _ in unfinished.commands), unfinished.beat]
        _need(beats == sorted(beats) and unfinished.beat * BEAT_S < _LONGEST_S, "the unfinished turn")


def _check_checkpoint(point: Checkpoint, setup: Setup) -> None:
    tally = point.tally
    players = _players(setup)
    _check_layout(point.layout, setup)
    named = [*point.layout.stones, *(stone for hand in (tally.hands if tally else ()) for stone in hand)]
    excused = [*point.excused.overhangs, *(stone for pair in point.excused.pairs for stone in pair)]
    _need(len(set(named)) == len(named) and _are_stones([*named, *excused], setup), "the list of stones")
    _need(point.time_s < _LONGEST_S and bool(tally) == bool(players), "a position")
    if tally:
        _need(len(tally.hands) == len(tally.faults) == players, "the list of players")
        _need(_within([tally.to_play, *tally.winners, *tally.places], 0, players - 1), "the list of players")


def _check_layout(layout: Layout, setup: Setup) -> None:
    poses = np.reshape([pose.position + pose.orientation for pose in layout.stones.values()], (-1, 7))
    _need(_are_poses(poses) and _are_stones(layout.stones, setup), "a stone's pose")
    _need(len(layout.cord) == len(setup.start.layout.cord), "the cord")
    _need(len(layout.cord_stress) in (0, len(layout.cord)), "the cord")
    _need(_within(layout.cord_stress, -_MOST_STRESS, _MOST_STRESS), "the cord")
    if layout.cord:
        links = np.linalg.norm(np.roll(layout.cord, 1, axis=0) - layout.cord, axis=1)
        _need(_SHORTEST_CORD < setup.cord_length < _LONGEST_CORD, "the cord")
        _need(_within(layout.cord, -FURTHEST, FURTHEST), "the cord")
        _need(_within(links * len(links) / setup.cord_length, 0.5, 1.5), "the cord")


def _check_turn(turn: Turn, setup: Setup, what: str) -> None:
    touches = turn.evidence.touches
    strays = turn.evidence.strays
    stones = [stone for event in turn.events for stone in event.stones]
    stones += [stone for touch in touches for stone in touch.stones] + [stray.stone for stray in strays]
    stones += [
        side for knock in turn.knocks for side in (knock.stone, knock.against) if isinstance(side, int)
    ]
    timed: list[Any] = [*turn.events, *touches, *strays, *turn.knocks]
    times = [part.time_s for part in timed]
    seats = [event.player for event in turn.events if event.player is not None]
    _need(_are_stones(stones, setup) and _within(seats, 0, _players(setup) - 1), what)
    _need(_are_during(times, turn), what)
    _need(all(event.stones for event in turn.events if event.kind in ("placed", "kluster", "out")), what)
    _need(all(knock.impulse >= 0 for knock in turn.knocks), what)
    if turn.before_collecting:
        _check_layout(turn.before_collecting, setup)


def _check_track(track: Track, turn: Turn, setup: Setup, what: str) -> None:
    samples = track.samples
    frames = len(track.times)
    joints = len(setup.start.layout.cord)
    _need(track.times.ndim == track.cord_frames.ndim == 1 and samples.shape[1:] == (SAMPLE_WIDTH,), what)
    _need(len(track.cords) > 0 and track.cords.shape == (len(track.cord_frames), joints, 2), what)
    _need(frames > 0 and _within(np.diff(track.times), -1e-9, _LONGEST_S), what)
    _need(_are_during(track.times, turn), what)
    _need(_within(samples[:, FRAME], 0, frames - 1) and _within(track.cord_frames, 0, frames - 1), what)
    _need(_within(samples[:, STONE], 0, len(setup.stones) - 1), what)
    _need(_within(samples[:, WHERE], GONE, IN_HAND) and _within(track.cords, -FURTHEST, FURTHEST), what)
    _need(_are_poses(samples[samples[:, WHERE] != GONE, POSE:]), what)


def _players(setup: Setup) -> int:
    return len(setup.scene.game.players) if setup.scene.game else 0


def _are_stones(stones: Iterable[int], setup: Setup) -> bool:
    return _within(list(stones), 0, len(setup.stones) - 1)


def _are_poses(rows: Floats) -> bool:
    positions = rows[:, :3]
    quaternion_lengths = np.linalg.norm(rows[:, 3:], axis=1)
    return _within(positions, -FURTHEST, FURTHEST) and _within(quaternion_lengths, 0.99, 1.01)


def _are_during(times_s: ArrayLike, turn: Turn) -> bool:
    return _within(times_s, turn.start.time_s - _TIME_SLACK_S, turn.end.time_s + _TIME_SLACK_S)


def _within(values: ArrayLike, low: float, high: float) -> bool:
    return bool(((low <= np.asarray(values)) & (np.asarray(values) <= high)).all())


def _need(holds: object, what: str) -> None:
    if not holds:
        raise ValueError(f"{what} makes no sense")
