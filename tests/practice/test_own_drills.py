import os
import shutil
import sys
from functools import partial

import pytest
from recordings import FIRST, installed

from kluster3d.files.drills import all_drills
from kluster3d.files.folders import data_folder
from kluster3d.files.progress import change_learner, current_learner
from kluster3d.practice.drills import after_drill, result_in, stars_by_drill


def earn(path, stars):
    change_learner(partial(after_drill, path=path, solved_in_s=2.0, stars=stars))


def stars_in(*paths):
    return [result_in(current_learner(), path).stars for path in paths]


def test_drills_of_one_name_each_have_their_own_progress(tmp_path):
    installed("drill.toml", data_folder() / "drills" / "stand-up.toml")
    shipped, own = (path for path in all_drills()[0] if path.stem == "stand-up")
    elsewhere = tmp_path / "stand-up.toml"
    earn(shipped, 3)
    assert stars_in(shipped, own, elsewhere) == [3, 0, 0]
    earn(own, 1)
    earn(elsewhere, 2)
    assert stars_in(shipped, own, elsewhere) == [3, 1, 2]
    assert stars_by_drill(current_learner()) == {
        "stand-up": 3,
        "drills/stand-up.toml": 1,
        elsewhere.as_posix(): 2,
    }


def test_a_drill_is_the_same_by_any_path_and_after_the_data_folder_moves(tmp_path, home, monkeypatch):
    own = installed("drill.toml", data_folder() / "drills" / "Mine.toml")
    monkeypatch.chdir(own.parent)
    earn(own.relative_to(own.parent), 2)
    shutil.copytree(home, tmp_path / "moved", symlinks=True)
    monkeypatch.setenv("KLUSTER3D_HOME", str(tmp_path / "moved"))
    assert stars_in(data_folder() / "drills" / "Mine.toml") == [2]
    assert stars_by_drill(current_learner()) == {"mine": 2}


def test_an_earlier_releases_result_goes_to_the_first_own_drill_of_its_name_to_be_played(tmp_path):
    installed(FIRST / "progress.toml", data_folder() / "progress.toml")
    first, second = (tmp_path / folder / "Min øvelse.toml" for folder in "ab")
    assert result_in(current_learner(), first).attempts == 1
    earn(first, 1)
    earn(tmp_path / "stand-up.toml", 1)
    learner = current_learner()
    assert [result_in(learner, path).attempts for path in (first, second)] == [2, 0]
    assert learner.drills["stand-up"].attempts == 3


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere every name is Unicode")
def test_a_drill_whose_name_is_not_utf_8_keeps_its_progress(tmp_path):
    path = tmp_path / os.fsdecode(b"\xf8velse.toml")
    earn(path, 2)
    assert stars_in(path) == [2]
