"""Works out the answer to each query."""

from dataclasses import replace
from pathlib import Path

from kluster3d.course.attempts import attempt_at
from kluster3d.course.goals import answered
from kluster3d.course.laying.relaying import relaid_drill, relaid_puzzle
from kluster3d.course.traced_drills import traced_drill
from kluster3d.engine import queries
from kluster3d.files.meshes.options import MeshOptions
from kluster3d.files.opening import new_record
from kluster3d.files.recordings import read_recording
from kluster3d.files.scenes import read_scene
from kluster3d.game import warm_up as game_warm_up
from kluster3d.game.calibration import simulated_set
from kluster3d.game.leaving import played_out
from kluster3d.game.moves import with_moves
from kluster3d.game.warm_up import prepare_stones
from kluster3d.model.errors import BadInputError, KlusterError
from kluster3d.record.game_record import GameRecord
from kluster3d.record.setup import set_up
from kluster3d.stones.stances import orientation_of
from kluster3d.tactics import warm_up as tactics_warm_up
from kluster3d.tactics.crowding import crowded
from kluster3d.tactics.danger import danger_map, room_after
from kluster3d.tactics.eye import eye_round
from kluster3d.tactics.field import field_lines, filings, stone_loads
from kluster3d.tactics.findings import DangerGrids
from kluster3d.tactics.picture_aids import picture_aids
from kluster3d.tactics.position import Position
from kluster3d.tactics.reach import reaches
from kluster3d.tactics.review import remark_on
from kluster3d.tactics.search import advise
from kluster3d.tactics.still_table import StillTable
from kluster3d.tactics.tilts import room_by_tilt
from kluster3d.tactics.traced_tables import counsel_on, traced_scene


def answer(query: queries.Query[object], open_table: GameRecord | None) -> object:
    match query:
        case queries.WarmUp(aids):
            game_warm_up.load_kernels()
            if aids:
                tactics_warm_up.load_kernels()
        case queries.LayTable(scene, source, shapes):
            if scene.part_of.crowded and not scene.stones:
                scene = crowded(scene, shapes)
            return _prepared(GameRecord(set_up(scene, shapes)) if shapes else new_record(scene, source))
        case queries.ReadScene(path):
            return _prepared(new_record(read_scene(path), path))
        case queries.PrepareStones(scene):
            prepare_stones(new_record(scene))
        case queries.ReadRecording(path):
            return _prepared(played_out(read_recording(path)))
        case queries.PlaySolution(start, moves):
            return answered(with_moves(start, moves)[0])
        case queries.MakeEyeRound(kind, seed):
            return eye_round(kind, seed)
        case queries.CoachTurn(turn, hand_error_mm):
            return remark_on(turn, hand_error_mm)
        case queries.AidsForPicture(table, shown):
            return picture_aids(StillTable.of(table), shown)
        case queries.ReadStone(path, options):
            return _own_stone(path, options)
        case queries.JudgeDrill(goal, record):
            return attempt_at(goal, record)
        case _:
            return _about_real_set(query, open_table)
    return None


def _about_real_set(query: queries.Query[object], open_table: GameRecord | None) -> object:
    match query:
        case queries.SceneOfTracing(tracing, stone_set, game):
            return traced_scene(tracing, stone_set, game)
        case queries.CounselOnTracing(tracing, stone_set, game):
            return counsel_on(tracing, stone_set, game)
        case queries.DrillOfTracing(tracing, stone_set, game, words):
            return traced_drill(tracing, stone_set, game, words)
        case queries.MatchSet(snap_mm, generator):
            return simulated_set(snap_mm, generator)
        case queries.RelayDrill(name, remanence_t, is_fresh):
            return relaid_drill(name, remanence_t, is_fresh)
        case queries.RelayPuzzle(puzzle, remanence_t):
            return relaid_puzzle(puzzle, remanence_t)
    return _about_table(query, open_table)


def _about_table(query: queries.Query[object], record: GameRecord | None) -> object:
    if not record:
        raise KlusterError("no table is open")
    stones = record.setup.stones
    match query:
        case queries.Reaches(layout):
            return reaches(StillTable.of(record, layout))
        case queries.FieldLines(layout):
            return field_lines(StillTable.of(record, layout))
        case queries.Filings(layout):
            return filings(StillTable.of(record, layout))
        case queries.StoneLoads(layout):
            return stone_loads(StillTable.of(record, layout))
        case queries.Danger(layout, stone, attitude):
            turned = orientation_of(stones[stone].shape, attitude)
            return DangerGrids(**vars(danger_map(StillTable.of(record, layout), stones[stone], turned)))
        case queries.RoomAfter(layout, stone, attitude, at):
            turned = orientation_of(stones[stone].shape, attitude)
            return room_after(StillTable.of(record, layout), stone, turned, at)
        case queries.RoomByTilt(layout, stone, pole, at):
            return room_by_tilt(StillTable.of(record, layout), stone, at, pole)
        case queries.Advise(layout, stone):
            return advise(Position.of(record.starting_at(replace(record.end, layout=layout))), stone)
    raise TypeError(f"{query!r} is no query")


def _own_stone(path: Path, options: MeshOptions) -> queries.OwnStone:
    from kluster3d.files.meshes.reading import read_shape  # trimesh is slow to import

    try:
        return queries.OwnStone(*read_shape(path, options))
    except BadInputError as error:
        return queries.OwnStone(None, [str(error).removeprefix(f"{path}: ")])


def _prepared(record: GameRecord) -> GameRecord:
    prepare_stones(record)
    return record
