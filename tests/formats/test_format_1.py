"""The files in format-1 were written by the first release. They never change, and must open for good."""

import json
import re
import tomllib

import pytest
from desk import Desk
from recordings import FIRST, holds, installed, rewritten

from kluster3d import Game, Place, selfplay
from kluster3d.files.drills import read_drill
from kluster3d.files.folders import data_folder, settings_file
from kluster3d.files.progress import add_learner, current_learner
from kluster3d.files.recordings import read_recording
from kluster3d.files.scenes import read_scene
from kluster3d.files.settings import load_settings
from kluster3d.files.shots import read_shot
from kluster3d.game.report import report
from kluster3d.model.errors import NewerFormatError


@pytest.mark.parametrize(
    ("name", "read"),
    [
        ("drill.toml", read_drill),
        ("settings.toml", lambda path: installed(path.name, settings_file()) and load_settings()[0]),
        ("progress.toml", lambda path: installed(path.name, data_folder() / path.name) and current_learner()),
    ],
)
def test_every_value_of_a_text_file_is_read(name, read):
    assert holds(read(FIRST / name).model_dump(mode="json"), tomllib.loads((FIRST / name).read_text("utf-8")))


def test_every_value_of_a_scene_is_read_and_its_winner_is_the_one_of_its_winners():
    written = tomllib.loads((FIRST / "scene.toml").read_text("utf-8"))
    (earlier_game,) = written["match"]["played"]
    assert earlier_game.pop("winner") == 0
    earlier_game["winners"] = [0]
    assert holds(read_scene(FIRST / "scene.toml").model_dump(mode="json"), written)


def test_every_value_of_a_shot_is_read_and_its_light_becomes_a_room():
    values = tomllib.loads((FIRST / "shot.toml").read_text("utf-8"))
    assert values["staging"].pop("light") == "window"
    values["staging"]["room"] = "living-room"
    assert holds(read_shot(FIRST / "shot.toml").model_dump(mode="json"), values)


def test_a_recording_shows_the_same_game():
    record = read_recording(FIRST / "game.kluster")
    assert [turn.ruling for turn in record.turns] == [None, "stands", "void", None]
    for then in json.loads((FIRST / "game-reports.json").read_text("utf-8")):
        now = report(record, then["time_s"])
        assert holds(now, then)


def test_a_recording_can_be_played_on_and_a_shot_rendered(run):
    assert Game.load(FIRST / "game.kluster").play(Place(at_mm=(0, -90))).reason == "placed"
    assert run(f"render {FIRST / 'shot.toml'} -o a.png --size 64x36 --samples 1")[0] == 0


def test_a_journal_resumes(tmp_path):
    journal = installed("journal.jsonl", tmp_path / "journal.jsonl")
    kept = json.loads(journal.read_text().splitlines()[1])
    (result,) = selfplay(["bot:novice"], 1, seed=3, journal=journal).results
    assert (result.seed, result.turns) == (kept["seed"], kept["turns"])
    assert journal.read_bytes() == (FIRST / "journal.jsonl").read_bytes()


def test_a_game_whose_line_in_the_journal_has_the_wrong_seats_is_played_again(tmp_path):
    journal = tmp_path / "journal.jsonl"
    journal.write_text((FIRST / "journal.jsonl").read_text().replace('"faults":[3]', '"faults":[]'))
    (result,) = selfplay(["bot:novice"], 1, seed=3, journal=journal).results
    assert len(result.faults) == 1


def newer(data):
    return re.sub(rb'(format"?\s*[=:]\s*)1', rb"\g<1>99", data, count=1)


@pytest.mark.parametrize(
    ("name", "line"),
    [
        ("scene.toml", "simulate {}"),
        ("drill.toml", "practice {} --verify"),
        ("shot.toml", "render {} -o a.png"),
        ("game.kluster", "play {}"),
        ("settings.toml", "calibrate 40 --save"),
    ],
)
def test_a_newer_file_is_refused_by_name_and_left_untouched(run, name, line):
    path = installed(name, settings_file().with_name(name))
    data = rewritten(path, "manifest.json", newer) if name == "game.kluster" else newer(path.read_bytes())
    path.write_bytes(data)
    status, _, err = run(line.format(path))
    assert (status, f"{name}: has format 99" in err, path.read_bytes()) == (2, True, data)


def test_newer_progress_and_a_newer_journal_are_left_untouched():
    for name, write in (
        ("progress.toml", lambda _: add_learner("Ada")),
        ("journal.jsonl", lambda path: selfplay(["bot:novice"], 1, seed=3, journal=path)),
    ):
        path = installed(name, data_folder() / name)
        path.write_bytes(data := newer(path.read_bytes()))
        with pytest.raises(NewerFormatError, match=f"{name}: has format 99"):
            write(path)
        assert path.read_bytes() == data


def test_the_window_says_that_it_leaves_newer_settings_alone():
    path = installed("settings.toml", settings_file())
    path.write_bytes(data := newer(path.read_bytes()))
    desk = Desk()
    desk.shell.change_settings(mute=True)
    desk.wait()
    assert ("newer version" in desk.words, desk.shell.settings.mute, path.read_bytes()) == (True, True, data)
