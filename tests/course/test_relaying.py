"""The course, laid out anew for the player's own stones."""

import json

import pytest

from kluster3d.course.goals import solves
from kluster3d.course.laying import relaying
from kluster3d.course.laying.relaying import relaid_drill, relaid_puzzle
from kluster3d.files.drills import read_drill, shipped_path
from kluster3d.files.opening import new_record
from kluster3d.files.puzzles import bank
from kluster3d.files.settings import store_settings
from kluster3d.game.calibration import remanence_for
from kluster3d.game.look_ahead import at_rest
from kluster3d.model.strength import reach_of
from kluster3d.phrases.practice import with_reach


@pytest.mark.parametrize("snap_mm", [30, 55])
def test_the_reach_follows_the_simulations_distance_of_a_snap(snap_mm):
    assert reach_of(remanence_for(snap_mm, 3)) / reach_of(remanence_for(45, 3)) == pytest.approx(
        snap_mm / 45, abs=0.025
    )


def test_at_another_strength_a_drills_obvious_move_is_clean_until_it_is_laid_anew(run):
    run("calibrate 35 --save")
    (row,) = json.loads(run("practice pole-by-feel --verify --json")[1])
    assert (row["solved"], row["naive_fails"], row["false_claims"]) == (True, True, [])
    old = read_drill(shipped_path("pole-by-feel"))
    weak = old.scene.with_values(set=old.scene.set.with_values(remanence_t=row["remanence_t"]))
    assert solves(old.naive, old.goal, at_rest(new_record(weak)))


def test_with_strong_stones_the_ring_lies_where_one_face_still_stays():
    drill = relaid_drill("pole-by-feel", remanence_for(55, 3), is_fresh=False)
    start = at_rest(new_record(drill.scene))
    assert (solves(drill.solution, drill.goal, start), solves(drill.naive, drill.goal, start)) == (
        True,
        False,
    )


def test_the_stage_without_aids_has_another_position_and_hides_its_poles():
    first, fresh = (relaid_drill("like-poles", 0.195, is_fresh) for is_fresh in (False, True))
    assert first.scene.stones != fresh.scene.stones
    assert (first.scene.game.show_poles, fresh.scene.game.show_poles) == (True, False)


def test_the_words_give_the_distances_for_that_reach_in_every_language():
    drill = with_reach(read_drill(shipped_path("first-gap")), 0.8)
    assert "Keep 2½ fingers, or 43 mm, from" in drill.lesson
    assert "2½ doigts, soit 43 mm" in drill.translations["fr"].lesson


def test_a_puzzle_keeps_its_number_and_is_solved_at_the_new_strength():
    old = next(puzzle for puzzle in bank().values() if puzzle.theme == "stand-it")
    puzzle = relaid_puzzle(old, 0.532)
    assert (puzzle.number, puzzle.scene.set.remanence_t) == (old.number, 0.532)
    assert solves(puzzle.solution, puzzle.goal, at_rest(new_record(puzzle.scene)))


def test_a_drill_that_cannot_hold_is_left_out_with_the_reason(run, monkeypatch):
    """Stones with next to no field never snap."""
    monkeypatch.setattr(relaying, "_MOST_OTHER_TABLES", 2)
    monkeypatch.setattr(relaying, "reach_of", lambda _: 1.0)
    store_settings(remanence_t=0.011)
    status, said, _ = run("practice false-gap --verify")
    assert (status, "is left out. With your set, no position was found" in said) == (0, True)
