"""The files in format-2 are of the release that brought hands and rooms. They never change."""

import shutil
import tomllib
from pathlib import Path

import pytest
from recordings import holds

from kluster3d.files.brands import read_brand
from kluster3d.files.drills import read_drill
from kluster3d.files.folders import data_folder, settings_file
from kluster3d.files.progress import load_progress
from kluster3d.files.scenes import read_scene
from kluster3d.files.scores import load_scores
from kluster3d.files.settings import load_settings
from kluster3d.files.shots import read_shot

SECOND = Path(__file__).parents[1] / "files" / "format-2"


def written(name):
    return tomllib.loads((SECOND / name).read_text("utf-8"))


def test_every_setting_is_read():
    settings_file().parent.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(SECOND / "settings.toml", settings_file())
    assert holds(load_settings()[0].model_dump(mode="json"), written("settings.toml"))


@pytest.mark.parametrize("name", ["shot.toml", "campaign.toml"])
def test_every_value_of_a_shot_is_read(name):
    values = written(name)
    values["staging"].pop("light", None)  # the room that it names as well counted then, and does now
    assert holds(read_shot(SECOND / name).model_dump(mode="json"), values)


def test_every_value_of_the_first_brand_and_of_a_set_of_own_stones_is_read():
    brand, scene = "../brand-1/brand.toml", "own-stones.toml"
    assert holds(read_brand(SECOND / brand).brand.model_dump(mode="json"), written(brand))
    assert holds(read_scene(SECOND / scene).model_dump(mode="json"), written(scene))


def test_every_value_of_a_drill_and_its_scene_is_read():
    assert holds(read_drill(SECOND / "drill.toml").model_dump(mode="json"), written("drill.toml"))


def test_all_progress_and_every_score_is_read():
    shutil.copytree(SECOND, data_folder())
    progress = load_progress().model_dump(mode="json")
    first = written("progress.toml")
    others = first.pop("others")
    assert progress["current"] == first.pop("current")
    assert (first.pop("daily_solved"), first.pop("daily_streak")) == ("2026-12-29", 2)
    first["dailies_solved"] = ["2026-12-28", "2026-12-29"]
    assert holds(progress["players"], [first, *others])
    games = written("scores.toml")["games"]
    assert games[0].pop("winner") == 1
    games[0]["winners"] = [1]
    assert holds([score.model_dump(mode="json") for score in load_scores()], games)
