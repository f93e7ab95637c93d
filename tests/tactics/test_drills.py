import re

import pytest
from tables import place, played

from kluster3d.api.game import game_at
from kluster3d.files.drills import all_drills
from kluster3d.files.folders import data_folder
from kluster3d.files.opening import new_record
from kluster3d.formats.drill import Goal
from kluster3d.game.moves import play_moves
from kluster3d.game.simulation import Simulation
from kluster3d.tactics.attempts import attempt_at
from kluster3d.tactics.drills import check, outcome, solves

DRILLS = {
    path.stem: drill for path, drill in all_drills()[0].items() if "kluster3d" in path.parent.parent.name
}


def test_there_are_enough_graded_drills_in_every_language():
    assert len(DRILLS) >= 30
    assert sum("tilt" in drill.tags for drill in DRILLS.values()) >= len(DRILLS) / 2
    assert {drill.grade for drill in DRILLS.values()} == {1, 2, 3}
    assert all(
        drill.lesson and drill.hint and set(drill.translations) == {"da", "fr", "nl"}
        for drill in DRILLS.values()
    )


@pytest.mark.parametrize("name", DRILLS)
def test_the_solution_is_robust_and_the_obvious_move_fails(name):
    found = check(DRILLS[name], new_record(DRILLS[name].scene))
    assert (found.solved, found.robustness >= 0.8, found.naive_fails) == (True, True, True)
    assert found.gaps_fail is (True if DRILLS[name].chapter > 1 else None)


@pytest.mark.parametrize(
    ("name", "missed"), [("first-gap", "fault"), ("lean-on-cord", "tilt"), ("take-room", "room")]
)
def test_a_miss_is_named_by_the_goal_that_was_missed(name, missed):
    game = Simulation(new_record(DRILLS[name].scene))
    assert outcome(DRILLS[name].goal, game.record) == "open"
    play_moves(game, DRILLS[name].naive)
    assert outcome(DRILLS[name].goal, game.record) == missed


def test_slip_ins_solution_pulls_as_its_hint_says_and_a_stone_turned_across_fails():
    drill = DRILLS["slip-in"]
    start = new_record(drill.scene)
    (move,) = drill.solution
    game = game_at(start)
    game.play(move)
    assert game.stones[20].force_n[0] < -0.01  # towards the other, which stands on its left
    assert not any(solves([move.with_values(yaw_deg=yaw)], drill.goal, start) for yaw in (-90, 90))


def test_no_lesson_names_a_side_of_the_window_since_the_view_can_turn():
    words = " ".join(f"{drill.lesson} {drill.hint}" for drill in DRILLS.values())
    assert re.findall(r"(?:lower|upper) (?:left|right)|(?:left|right) side|from below", words) == []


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


@pytest.mark.parametrize(
    ("goal", "hand", "expected"),
    [
        ({"zone": {"at_mm": (50, 0), "radius_mm": 15}}, [0], "solved"),
        ({"zone": {"at_mm": (50, 0), "radius_mm": 5}}, [0], "zone"),
        ({"turns": 2}, [0, 1], "open"),
        ({"turns": 1}, [0, 1], "turns"),
    ],
)
def test_a_zone_and_a_count_of_turns_are_held_to(goal, hand, expected):
    game = played(game={"players": ["Me"], "hands": [hand]}, moves=[place(40, 0)])
    assert outcome(Goal(**goal), game.record) == expected


def test_a_try_is_measured_against_its_target_and_earns_stars_by_its_margin():
    goal = Goal(zone={"at_mm": (50, 0), "radius_mm": 8})
    tries = [
        attempt_at(goal, played(game={"players": ["Me"], "hands": [[0]]}, moves=[place(x, 0)]).record)
        for x in (50, 57.8, 70)
    ]
    assert [(made.outcome, made.stars) for made in tries] == [("solved", 3), ("solved", 1), ("zone", 0)]
    assert tries[2].measured["zone"] == pytest.approx(20, abs=0.5)


def test_the_check_notices_a_drill_that_the_widest_gap_solves():
    drill = DRILLS["first-gap"].with_values(chapter=2)
    assert check(drill, new_record(drill.scene)).gaps_fail is False
