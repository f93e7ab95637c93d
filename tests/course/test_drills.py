import pytest
from tables import place, played

from kluster3d.course.attempts import attempt_at
from kluster3d.course.checks import check
from kluster3d.course.goals import answered, outcome
from kluster3d.files.drills import all_drills
from kluster3d.files.folders import data_folder
from kluster3d.files.opening import new_record
from kluster3d.formats.drill import Goal, Task
from kluster3d.game.moves import play_moves, with_moves
from kluster3d.game.simulation import Simulation
from kluster3d.model.levels import level_of
from models.course.maker.__main__ import are_alike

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
def test_both_solutions_are_robust_the_obvious_moves_fail_and_every_claim_holds(name):
    found = check(DRILLS[name], new_record)
    assert (found.solved, found.robustness >= 0.8, found.naive_fails) == (True, True, True)
    assert found.gaps_fail is (True if DRILLS[name].chapter > 1 else None)
    assert found.false_claims == []


@pytest.mark.parametrize("name", DRILLS)
def test_a_drill_has_tablets_a_choice_of_stone_an_opponent_and_a_fresh_position_with_hidden_poles(name):
    first, fresh = DRILLS[name].tasks
    for task in (first, fresh):
        game = task.scene.game
        assert (task.scene.set.generator, len(game.hands[0]), bool(level_of(game.players[1]))) == (3, 3, True)
    assert (are_alike(first, fresh), fresh.scene.game.show_poles) == (False, False)


@pytest.mark.parametrize(
    ("name", "missed"), [("first-gap", "fault"), ("lean-on-cord", "tilt"), ("big-first", "stone")]
)
def test_a_miss_is_named_by_the_goal_that_was_missed(name, missed):
    game = Simulation(new_record(DRILLS[name].scene))
    assert outcome(DRILLS[name].goal, game.record) == "open"
    play_moves(game, DRILLS[name].naive)
    assert outcome(DRILLS[name].goal, game.record) == missed


def test_a_trap_is_judged_by_the_opponents_real_answer():
    drill = DRILLS["aim-the-pole"]
    verdicts = []
    for moves in (drill.solution, drill.naive):
        record = with_moves(new_record(drill.scene), moves)[0]
        assert attempt_at(drill.goal, record).outcome == "open"
        record = answered(record)
        verdicts.append((attempt_at(drill.goal, record).outcome, bool(record.turns[-1].faults)))
    assert verdicts == [("solved", True), ("answered", False)]


def test_the_check_names_a_claim_that_is_false():
    drill = DRILLS["first-gap"].with_values(claims=["widest-gap-is-safe", "none-lies-anywhere"], fresh=None)
    assert check(drill, new_record).false_claims == ["none-lies-anywhere"]


@pytest.mark.parametrize(
    ("game", "goal", "cause"),
    [
        ({"players": ["A", "B"]}, {}, "one computer may follow"),
        ({"players": ["A", "bot:club"], "first": 1}, {}, "one computer may follow"),
        ({"players": ["A"]}, {"snares": True}, "needs a computer"),
    ],
)
def test_only_a_computer_can_answer_a_drill(game, goal, cause):
    with pytest.raises(ValueError, match=cause):
        Task.model_validate({"scene": {"game": game}, "goal": goal, "solution": [{"do": "place"}]})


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
    assert check(drill, new_record).gaps_fail is False
