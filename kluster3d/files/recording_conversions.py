"""These functions map a recording's schema to the classes in memory, and back.

They go field by field, so that either side can change alone.
"""

from kluster3d.formats import recording as stored
from kluster3d.formats.recording_migrations import RECORDING
from kluster3d.formats.scene import Scene
from kluster3d.model.commands import Aim, Command, Pinch, Pull, Release, Take, Unpinch, Withdraw
from kluster3d.model.events import Event, Evidence, Stray, Touch
from kluster3d.model.geometry import Pose
from kluster3d.model.history import Checkpoint, Excused, Tally, Turn, UnfinishedTurn
from kluster3d.model.table import Knock, Layout, Table
from kluster3d.model.track import Track
from kluster3d.record.setup import Setup
from kluster3d.stones.shape import Shape, Stone


def stored_manifest(setup: Setup, turns: int) -> stored.Manifest:
    return stored.Manifest(
        format=RECORDING.version,
        turns=turns,
        table=stored.Table(setup.table.half_size, setup.table.friction),
        cord_length=setup.cord_length,
        remanences_t=tuple(stone.remanence_t for stone in setup.stones),
        start=_stored_checkpoint(setup.start),
        identity=setup.identity,
    )


def loaded_setup(manifest: stored.Manifest, scene: Scene, shapes: list[Shape]) -> Setup:
    stones = [Stone(*pair) for pair in zip(shapes, manifest.remanences_t, strict=True)]
    table = Table(half_size=manifest.table.half_size, friction=manifest.table.friction)
    start = _loaded_checkpoint(manifest.start)
    return Setup(scene, stones, table, manifest.cord_length, start, manifest.identity)


def stored_stone(shape: Shape) -> stored.Stone:
    return stored.Stone(shape.vertices, shape.normals, shape.faces, shape.coarse_faces, shape.rough_faces)


def loaded_shape(stone: stored.Stone) -> Shape:
    return Shape(stone.vertices, stone.normals, stone.faces, stone.coarse_faces, stone.rough_faces)


def stored_track(track: Track) -> stored.Track:
    return stored.Track(track.times, track.samples, track.cord_frames, track.cords)


def loaded_track(track: stored.Track) -> Track:
    return Track(track.times, track.samples, track.cord_frames, track.cords)


def stored_turn(turn: Turn) -> stored.Turn:
    return stored.Turn(
        start=_stored_checkpoint(turn.start),
        end=_stored_checkpoint(turn.end),
        commands=tuple((beat, _stored_command(command)) for beat, command in turn.commands),
        events=tuple(map(_stored_event, turn.events)),
        evidence=_stored_evidence(turn.evidence),
        knocks=tuple(map(_stored_knock, turn.knocks)),
        moving_s=turn.moving_s,
        before_collecting=_stored_layout(turn.before_collecting) if turn.before_collecting else None,
        ruling=turn.ruling,
    )


def loaded_turn(turn: stored.Turn) -> Turn:
    return Turn(
        start=_loaded_checkpoint(turn.start),
        end=_loaded_checkpoint(turn.end),
        commands=tuple((beat, _loaded_command(command)) for beat, command in turn.commands),
        events=tuple(map(_loaded_event, turn.events)),
        evidence=_loaded_evidence(turn.evidence),
        knocks=tuple(map(_loaded_knock, turn.knocks)),
        moving_s=turn.moving_s,
        before_collecting=_loaded_layout(turn.before_collecting) if turn.before_collecting else None,
        ruling=turn.ruling,
    )


def stored_unfinished(turn: UnfinishedTurn) -> stored.Unfinished:
    commands = tuple((beat, _stored_command(command)) for beat, command in turn.commands)
    return stored.Unfinished(commands, turn.beat)


def loaded_unfinished(parts: list[stored.Unfinished]) -> UnfinishedTurn | None:
    if not parts:
        return None
    commands = tuple((beat, _loaded_command(command)) for part in parts for beat, command in part.commands)
    return UnfinishedTurn(commands, parts[-1].beat)


def _stored_event(event: Event) -> stored.Event:
    return stored.Event(event.time_s, event.kind, event.player, event.stones)


def _loaded_event(event: stored.Event) -> Event:
    return Event(event.time_s, event.kind, event.player, event.stones)


def _stored_evidence(seen: Evidence) -> stored.Evidence:
    touches = (stored.Touch(touch.stones, touch.time_s, touch.hold, touch.by_hand) for touch in seen.touches)
    strays = (stored.Stray(stray.stone, stray.time_s, stray.overhang, stray.at_line) for stray in seen.strays)
    return stored.Evidence(tuple(touches), tuple(strays))


def _loaded_evidence(seen: stored.Evidence) -> Evidence:
    touches = (Touch(touch.stones, touch.time_s, touch.hold, touch.by_hand) for touch in seen.touches)
    strays = (Stray(stray.stone, stray.time_s, stray.overhang, stray.at_line) for stray in seen.strays)
    return Evidence(tuple(touches), tuple(strays))


def _stored_knock(knock: Knock) -> stored.Knock:
    return stored.Knock(knock.time_s, knock.stone, knock.against, knock.impulse, knock.position)


def _loaded_knock(knock: stored.Knock) -> Knock:
    return Knock(knock.time_s, knock.stone, knock.against, knock.impulse, knock.position)


def _stored_checkpoint(point: Checkpoint) -> stored.Checkpoint:
    layout = _stored_layout(point.layout)
    tally = _stored_tally(point.tally) if point.tally else None
    excused = stored.Excused(point.excused.pairs, point.excused.overhangs)
    return stored.Checkpoint(point.beat, layout, tally, excused, point.ending, point.checked)


def _loaded_checkpoint(point: stored.Checkpoint) -> Checkpoint:
    layout = _loaded_layout(point.layout)
    tally = _loaded_tally(point.tally) if point.tally else None
    excused = Excused(point.excused.pairs, point.excused.overhangs)
    return Checkpoint(point.beat, layout, tally, excused, point.ending, point.checked)


def _stored_tally(tally: Tally) -> stored.Tally:
    winners = tuple(sorted(tally.winners))
    return stored.Tally(
        tally.hands, tally.faults, tally.to_play, tally.idle_turns, winners, tally.over, tally.places
    )


def _loaded_tally(tally: stored.Tally) -> Tally:
    winners = frozenset(tally.winners)
    return Tally(
        tally.hands, tally.faults, tally.to_play, tally.idle_turns, winners, tally.over, tally.places
    )


def _stored_layout(layout: Layout) -> stored.Layout:
    stones = {stone: _stored_pose(pose) for stone, pose in layout.stones.items()}
    return stored.Layout(stones, layout.cord, layout.settled, layout.cord_stress)


def _loaded_layout(layout: stored.Layout) -> Layout:
    stones = {stone: _loaded_pose(pose) for stone, pose in layout.stones.items()}
    return Layout(stones, layout.cord, layout.settled, layout.cord_stress)


def _stored_pose(pose: Pose) -> stored.Pose:
    return stored.Pose(pose.position, pose.orientation)


def _loaded_pose(pose: stored.Pose) -> Pose:
    return Pose(pose.position, pose.orientation)


def _stored_command(command: Command) -> stored.Command:
    match command:
        case Take():
            return stored.Take(command.stone, _stored_pose(command.pose))
        case Aim():
            return stored.Aim(_stored_pose(command.pose), command.speed)
        case Pinch():
            return stored.Pinch(command.at)
        case Pull():
            return stored.Pull(command.to, command.speed)
    return stored.BareCommand(command.do)


def _loaded_command(command: stored.Command) -> Command:
    match command:
        case stored.Take():
            return Take(command.stone, _loaded_pose(command.pose))
        case stored.Aim():
            return Aim(_loaded_pose(command.pose), command.speed)
        case stored.Pinch():
            return Pinch(command.at)
        case stored.Pull():
            return Pull(command.to, command.speed)
    bare: dict[str, Command] = {"release": Release(), "withdraw": Withdraw(), "unpinch": Unpinch()}
    return bare[command.do]
