"""The files in format-3 are of the third release. They never change."""

import shutil
import tomllib
from pathlib import Path

from recordings import holds

from kluster3d.files.folders import data_folder, games_folder
from kluster3d.files.past_games import past_game_paths
from kluster3d.files.progress import load_progress

THIRD = Path(__file__).parents[1] / "files" / "format-3"


def written(name):
    return tomllib.loads((THIRD / name).read_text("utf-8"))


def test_all_progress_is_read():
    shutil.copytree(THIRD, data_folder())
    assert holds(load_progress().model_dump(mode="json"), written("progress.toml"))


def test_the_order_of_past_games_is_read():
    shutil.copytree(THIRD, data_folder())
    games_folder().mkdir()
    names = written("game-order.toml")["games"]
    for name in names:
        (games_folder() / name).touch()
    assert [path.name for path in past_game_paths()] == names
