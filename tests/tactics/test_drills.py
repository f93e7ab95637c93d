import pytest
from tables import trials

from kluster3d.files.drills import all_drills, load_progress, note_attempt
from kluster3d.files.folders import data_folder
from kluster3d.files.opening import new_record
from kluster3d.game.game import Game
from kluster3d.game.moves import play_moves
from kluster3d.tactics.drills import check, outcome, solves
from kluster3d.tactics.puzzles import puzzle

DRILLS = {
    path.stem: drill for path, drill in all_drills()[0].items() if "kluster3d" in path.parent.parent.name
}


def test_there_are_enough_graded_drills_in_every_language():
    assert len(DRILLS) >= 16
    assert sum("tilt" in drill.tags for drill in DRILLS.values()) >= 8
    assert {drill.grade for drill in DRILLS.values()} == {1, 2, 3}
    assert all(
        drill.lesson and drill.hint and set(drill.translations) == {"da", "fr", "nl"}
        for drill in DRILLS.values()
    )


@pytest.mark.parametrize("name", DRILLS)
def test_the_solution_is_robust_and_the_obvious_move_fails(name):
    found = check(DRILLS[name], new_record(DRILLS[name].scene))
    assert (found.solved, found.robustness >= 0.8, found.naive_fails) == (True, True, True)


@pytest.mark.parametrize(
    ("name", "missed"), [("first-gap", "fault"), ("stand-up", "tilt"), ("take-room", "room")]
)
def test_a_miss_is_named_by_the_goal_that_was_missed(name, missed):
    game = Game(new_record(DRILLS[name].scene))
    assert outcome(DRILLS[name].goal, game.record) == "open"
    play_moves(game, DRILLS[name].naive)
    assert outcome(DRILLS[name].goal, game.record) == missed


def test_a_faulty_drill_is_named_with_its_key_and_cause_and_the_others_load():
    (data_folder() / "drills").mkdir(parents=True)
    (data_folder() / "drills" / "Mine.TOML").write_text(
        "title = 'Mine'\n[scene.game]\nplayers = ['Me']\n[[solution]]\ndo = 'place'"
    )
    (data_folder() / "drills" / "bad.toml").write_text(
        "title = 'Bad'\n[scene]\n[goal]\ntilt = 3\n[[solution]]\ndo = 'wait'"
    )
    drills, (problem,) = all_drills()
    assert {path.stem for path in drills} == {*DRILLS, "Mine"}
    assert problem.endswith("bad.toml: goal.tilt: unknown key 'tilt'; did you mean 'tilt_deg'?")


def test_progress_keeps_the_attempts_and_the_best_time():
    for seconds in (None, 9.0, 4.5, 7.0):
        note_attempt("Stand-Up", seconds)
    assert load_progress().drills["stand-up"].model_dump() == {"attempts": 4, "best_seconds": 4.5}


def test_damaged_progress_is_kept_aside():
    data_folder().mkdir()
    (data_folder() / "progress.toml").write_text("drills = 3")
    note_attempt("stand-up", 1.0)
    assert (data_folder() / "progress-unreadable.toml").read_text() == "drills = 3"


@trials(1, 8)
@pytest.mark.parametrize("difficulty", [1, 3])
def test_a_puzzle_follows_from_its_seed_and_can_be_solved(difficulty, count):
    puzzles = [puzzle(seed, difficulty) for seed in range(count)]
    assert all(solves(one.solution, one.goal, new_record(one.scene)) for one in puzzles)
    assert min(len(one.scene.stones) for one in puzzles) >= 3
    assert puzzle(0, difficulty) == puzzles[0]
