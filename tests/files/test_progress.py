import shutil
from functools import partial

from recordings import FIRST

from kluster3d.files.drills import all_drills
from kluster3d.files.folders import data_folder
from kluster3d.files.progress import add_learner, change_learner, choose_learner, current_learner
from kluster3d.practice.drills import after_drill


def note(name, seconds, stars=0):
    (path,) = (path for path in all_drills()[0] if path.stem == name)
    change_learner(partial(after_drill, path=path, solved_in_s=seconds, stars=stars))


def test_a_drill_keeps_its_attempts_its_best_time_and_its_most_stars():
    for seconds, stars in ((None, 0), (9.0, 3), (4.5, 1), (7.0, 2)):
        note("stand-up", seconds, stars)
    assert current_learner().drills["stand-up"].model_dump() == {
        "attempts": 4,
        "best_seconds": 4.5,
        "stars": 3,
    }


def test_damaged_progress_is_kept_aside():
    data_folder().mkdir()
    (data_folder() / "progress.toml").write_text("drills = 3")
    note("stand-up", 1.0)
    assert (data_folder() / "progress-unreadable.toml").read_text() == "drills = 3"


def test_release_ones_progress_is_the_first_players_and_another_has_their_own():
    data_folder().mkdir()
    shutil.copyfile(FIRST / "progress.toml", data_folder() / "progress.toml")
    add_learner("Zoë")
    note("stand-up", None)
    assert (current_learner().name, current_learner().drills["stand-up"].attempts) == ("Zoë", 1)
    choose_learner(0)
    assert {name: result.attempts for name, result in current_learner().drills.items()} == {
        "stand-up": 3,
        "min øvelse": 1,
    }
