"""A file with a value changed at random is refused, or else can be used."""

import json
import random
import shutil
from contextlib import redirect_stderr, redirect_stdout, suppress
from pathlib import Path

import numpy as np
import pytest
from desk import FRAME_S, Desk, empty_buffers
from mutations import mutated_3mf, mutated_bytes, mutated_journal, mutated_recording, mutated_text
from recordings import FIRST, installed
from tables import trials

from kluster3d import Game, Place
from kluster3d.api.journal import Journal
from kluster3d.api.opening import open_record
from kluster3d.api.results import Study
from kluster3d.app import routes
from kluster3d.app.input.bindings import Action, Bindings
from kluster3d.app.screens.play.exercises import Try, puzzle_exercise
from kluster3d.app.screens.play.story import standings
from kluster3d.cli.selfplay import print_study
from kluster3d.course.goals import outcome
from kluster3d.files.artwork import read_artwork
from kluster3d.files.brands import read_brand
from kluster3d.files.drills import read_drill
from kluster3d.files.folders import data_folder, games_folder, settings_file
from kluster3d.files.meshes.options import MeshOptions
from kluster3d.files.meshes.reading import read_shape
from kluster3d.files.opening import new_record
from kluster3d.files.past_games import past_games
from kluster3d.files.progress import change_learner, kept_progress
from kluster3d.files.recordings import read_recording
from kluster3d.files.scores import kept_scores, load_scores
from kluster3d.files.settings import load_settings, store_settings
from kluster3d.files.shots import read_shot
from kluster3d.files.validation import check_shape
from kluster3d.formats.journal import JOURNAL
from kluster3d.formats.scores import Score, Scores
from kluster3d.formats.shot import Shot
from kluster3d.game.moves import with_moves
from kluster3d.game.report import report
from kluster3d.model.errors import BadInputError
from kluster3d.practice.drills import after_drill
from kluster3d.record.timeline import Timeline
from kluster3d.sound.cues import blows
from kluster3d.studio.jobs.choosing import plan_for
from kluster3d.studio.plan import Brief
from kluster3d.studio.rendering import render
from kluster3d.studio.request import RenderRequest
from kluster3d.studio.simulated.subjects import SIMULATOR
from kluster3d.studio.subject import still_life
from kluster3d.studio.words.finishing import finished, proofread
from kluster3d.studio.words.prints import printed_box
from kluster3d.typesetter.compiler import own_typesetter

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")


def use_scene(path):
    json.dumps(report(open_record(path, until_s=3)[0]), allow_nan=False)


def use_drill(path):
    drill = read_drill(path)
    outcome(drill.goal, with_moves(new_record(drill.scene), drill.solution, 3)[0])


def use_shot(path):
    shot, record = read_shot(path), read_recording(FIRST / "game.kluster")
    shot = shot.with_values(output={"size": (32, 18), "samples": 1}, story=None).changed(
        "film", sequence=False
    )
    brief = Brief(RenderRequest(path.with_suffix(".png"), shot), record, simulator=SIMULATOR)
    render(plan_for(brief), lambda _: 0)


def use_brand(path):
    shutil.copy(FIRST.with_name("brand-1") / "logo.svg", path.parent)
    shot = Shot(framing="lineup", output={"size": (48, 48), "samples": 1})
    plan = plan_for(Brief(RenderRequest(path.with_suffix(".png"), shot, read_brand(path)), still_life()))
    proofread(plan)
    finished(np.zeros((*plan.page.picture_size[::-1], 3), np.uint8), plan, 0)
    assert printed_box(plan.request.kit, 1.0).parts


def use_logo(path):
    read_artwork(path, own_typesetter())


def use_mesh(path):
    shape = read_shape(path, MeshOptions())[0]
    check_shape(shape, 0)
    assert shape.facets and np.isfinite(shape.clouds).all()


def use_settings(path):
    installed(path, settings_file())
    settings, problem = load_settings()
    Bindings(settings.keys).name(Action.FLIP)
    store_settings(mute=True)
    if problem:
        raise BadInputError(problem)


def use_progress(path):
    installed(path, data_folder() / path.name)
    is_refused = kept_progress().load()[1]
    empty_buffers()  # Otherwise Panda3D keeps the window of every earlier trial, which comes to gigabytes.
    desk = Desk((320, 240))
    for page in (routes.MenuRoute.PRACTICE, routes.MenuRoute.COURSE, routes.MenuRoute.PROGRESS):
        desk.open(page, FRAME_S)
    for pick in ("any", "daily", "due"):
        puzzle_exercise(routes.PuzzleRoute(pick)).note(Try(1.0, 1, helped=False))
    change_learner(lambda learner: after_drill(learner, Path("stand-up.toml"), 2.0, 1))
    if is_refused:
        assert is_kept_aside(path)
        raise BadInputError


def use_scores(path):
    installed(path, data_folder() / path.name)
    for score in (scores := list(load_scores())):
        standings(score, scores)
    new = Score(id="new", players=("Ada",))
    _, is_refused = kept_scores().change(lambda old: Scores(games=(*old.games, new)))
    assert list(load_scores())[:-1] == scores
    if is_refused:
        assert is_kept_aside(path)
        raise BadInputError


def is_kept_aside(path):
    return any(file.is_file() and file.read_bytes() == path.read_bytes() for file in data_folder().iterdir())


def use_journal(path):
    sound = FIRST / "journal.jsonl"
    heading = json.loads(sound.read_text().splitlines()[0])
    study = JOURNAL.upgraded({"study": heading["study"]}, heading["format"])["study"]
    results = (*Journal(sound, study, 1).results, *Journal(path, study, 1).results)
    with redirect_stdout(None), redirect_stderr(None):
        print_study(Study(("bot:novice",), results), as_json=False)


def use_recording(path):
    installed(path, games_folder() / path.name)
    list(past_games())
    record = read_recording(path)
    timeline = Timeline(record)
    for clock_s in np.linspace(0, timeline.length_s, 7):
        json.dumps(report(record, timeline.record_time(clock_s)), allow_nan=False)
    blows([knock for turn in record.turns for knock in turn.knocks], "oak")
    with suppress(BadInputError):
        shot = read_shot(FIRST / "shot.toml").with_values(at_s=None, camera=(), kluster=True)
        plan_for(Brief(RenderRequest(path.with_suffix(".mp4"), shot), record))
    Game.load(path).play(Place(at_mm=(0, -90)))


@trials(20, 1000)
@pytest.mark.parametrize(
    ("name", "mutate", "use"),
    [
        ("scene.toml", mutated_text, use_scene),
        ("drill.toml", mutated_text, use_drill),
        ("../format-2/drill.toml", mutated_text, use_drill),
        ("shot.toml", mutated_text, use_shot),
        ("../format-2/campaign.toml", mutated_text, use_shot),
        ("../brand-1/brand.toml", mutated_text, use_brand),
        ("../brand-1/logo.svg", mutated_bytes, use_logo),
        ("../meshes/pebble.obj", mutated_bytes, use_mesh),
        ("../meshes/pebble.ply", mutated_bytes, use_mesh),
        ("../meshes/quantized.gltf", mutated_bytes, use_mesh),
        ("../meshes/block.stl", mutated_bytes, use_mesh),
        ("ball.3mf", mutated_3mf, use_mesh),
        ("settings.toml", mutated_text, use_settings),
        ("../format-2/settings.toml", mutated_text, use_settings),
        ("../format-2/progress.toml", mutated_text, use_progress),
        ("../format-3/progress.toml", mutated_text, use_progress),
        ("../format-2/scores.toml", mutated_text, use_scores),
        ("journal.jsonl", mutated_journal, use_journal),
        ("game.kluster", mutated_recording, use_recording),
    ],
)
def test_a_mutated_file_is_usable_or_refused(name, mutate, use, count, tmp_path, figure):
    refused, crashes, path = 0, {}, tmp_path / Path(name).name
    for seed in range(count):
        path.write_bytes(mutate(name, random.Random(seed)))
        try:
            use(path)
        except BadInputError:
            refused += 1
        except Exception as error:
            crashes[repr(error)[:120]] = seed
    figure(f"{name}: {refused} of {count} refused")
    assert crashes == {}
    assert 0 < refused < count
