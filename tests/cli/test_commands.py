import json
import os
import re
import subprocess
import sys
import tomllib

import pytest
import trimesh

from kluster3d import Game
from kluster3d.cli.inputs import GameFlags, record_to_play
from kluster3d.files.recordings import read_recording
from kluster3d.files.settings import load_settings
from kluster3d.rules.difficulty import difficulty_of
from kluster3d.stones.generators import generated_stone

GAME = """
[game]
hands = [[2, 3], [4, 5]]
[[stones]]
id = 0
[[moves]]
do = "place"
at_mm = [-70, 20]
[[moves]]
do = "hover"
path_mm = [[0, 0, 24]]
"""


@pytest.fixture(autouse=True)
def game_file(tmp_path):
    (tmp_path / "game.toml").write_text(GAME)


def test_the_report_has_the_public_keys(run):
    status, out, err = run("simulate game.toml --json")
    report = json.loads(out)
    assert (status, err, report["format"], report["at_rest"]) == (0, "", 1, True)
    assert 0 < report["moving_s"] <= report["time_s"]
    assert {"id", "position_mm", "quaternion_xyzw", "mass_g", "moment_am2", "force_n", "torque_nm"} <= set(
        report["stones"][0]
    )
    assert [(e["kind"], e["player"], e["stones"]) for e in report["events"]] == [
        ("placed", 0, [2]),
        ("kluster", 1, [0, 4]),
    ]
    assert report["cord_mm"][0] == pytest.approx([143.2, 0, 2], abs=0.2)
    last_line = [report[key] for key in ("players", "hands", "faults", "to_play", "winner", "over")]
    assert last_line == [["Red", "Blue"], [[3], [0, 4, 5]], [0, 1], 0, None, False]


def test_until_zero_reports_a_sandbox_exactly_as_written(run, tmp_path):
    (tmp_path / "air.toml").write_text("[[stones]]\nposition_mm = [1, 2, 50]")
    report = json.loads(run("simulate air.toml --until 0 --json")[1])
    assert (report["time_s"], report["stones"][0]["position_mm"]) == (0, [1, 2, 50])
    assert {report[key] for key in ("players", "hands", "faults", "to_play", "winner", "over")} == {None}


def test_until_stops_in_mid_move_with_the_held_stone_still_in_the_hand(run):
    report = json.loads(run("simulate game.toml --until 0.3 --json")[1])
    assert (report["time_s"], report["at_rest"], report["hands"][0], len(report["stones"])) == (
        0.3,
        False,
        [2, 3],
        1,
    )


@pytest.mark.parametrize("until", ["", "--until 0.7"])
def test_a_recording_reports_what_its_scene_did(run, until):
    assert run(f"simulate game.toml --json --record a.kluster {until}") == run("simulate a.kluster --json")


def test_moves_after_the_end_are_ignored_with_a_warning(run, tmp_path):
    (tmp_path / "short.toml").write_text(GAME.replace("[2, 3]", "[2]"))
    status, out, err = run("simulate short.toml")
    assert (status, "Red wins." in out, "ignored 1 move" in err) == (0, True, True)


def test_stones_writes_the_set_in_millimetres(run, tmp_path):
    assert run("stones --seed 2 --format stl -o out")[0] == 0
    assert sorted(path.name for path in (tmp_path / "out").iterdir()) == [
        f"stone-{k:02}.stl" for k in range(24)
    ]
    assert 13 < trimesh.load_mesh(tmp_path / "out/stone-23.stl").extents.max() < 25


@pytest.mark.parametrize(("flag", "generator"), [("", 1), ("--generator 2", 2)])
def test_stones_are_generator_1s_unless_another_is_named(run, tmp_path, flag, generator):
    assert run(f"stones {flag} --format stl -o out")[0] == 0
    volume = trimesh.load_mesh(tmp_path / "out/stone-00.stl").volume
    assert volume == pytest.approx(generated_stone(0, 0, generator).shape.volume * 1e9, rel=1e-4)


def test_practice_lists_the_drills_and_verifies_one(run):
    assert len(json.loads(run("practice --list --json")[1])) >= 16
    (row,) = json.loads(run("practice stand-up --verify --json")[1])
    assert (
        row.items()
        >= {
            "name": "stand-up",
            "tags": ["tilt"],
            "solved": True,
            "robustness": 1,
            "naive_fails": True,
        }.items()
    )


def test_calibrate_can_store_the_strength_for_new_games(run):
    remanence_t = json.loads(run("calibrate 43 --save --json")[1])["remanence_t"]
    assert 0.25 < remanence_t == load_settings()[0].remanence_t < 0.36


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("play --sede 3", "--seed"),
        ("play --size big", "--size takes WxH"),
        ("play --cord-length 50", "--cord-length.*400"),
        ("play --players a,b,c,d,e", "--players.*at most 4"),
        ("play --players a,,b", "--players.*a name needs"),
        ("play --record nowhere/a.kluster", "no folder nowhere"),
        ("play missing.toml", "missing.toml: no such file"),
        ("simulate .", "is a folder"),
        ("simulate game.toml --until -1", "--until"),
        ("simulate game.toml --record game.toml", "ends in .kluster"),
        ("stones --generator 99 -o out", "choose from 1, 2, 3"),
        ("stones --format ply -o out", "'glb', 'obj', 'stl'"),
        ("practice stand-op", "did you mean 'stand-up'"),
        ("practice --json", "--list or --verify"),
        ("calibrate 4", "centre to centre"),
    ],
)
def test_bad_input_gets_a_short_message_and_status_2(run, line, message):
    status, out, err = run(line)
    assert (status, out) == (2, "")
    assert re.search(message, err)
    assert len(err) < 400


@pytest.mark.parametrize(("old", "new"), [("[-70, 20]", "[-170, 20]"), ('"place"', '"place"\nstone = 4')])
def test_a_forbidden_move_is_bad_input_named_by_its_number(run, tmp_path, old, new):
    (tmp_path / "bad.toml").write_text(GAME.replace(old, new))
    status, out, err = run("simulate bad.toml --json")
    assert (status, out, "bad.toml: move 1: " in err) == (2, "", True)


def test_a_flag_that_would_alter_a_recording_is_an_error(run):
    run("simulate game.toml --record a.kluster")
    status, _, err = run("play a.kluster --seed 5 --players Red,Blue")
    assert (status, "--seed would alter" in err) == (2, True)


def test_a_name_that_the_terminal_cannot_show_is_escaped(tmp_path):
    (tmp_path / "game.toml").write_text("[game]\nplayers = ['Søren']", "utf-8")
    command = [sys.executable, "-m", "kluster3d", "simulate", tmp_path / "game.toml"]
    done = subprocess.run(command, env=os.environ | {"PYTHONIOENCODING": "ascii"}, capture_output=True)
    assert (done.returncode, rb"S\xf8ren is to play." in done.stdout) == (0, True)


def test_with_no_display_the_message_names_the_cause_and_the_cure():
    environment = {key: value for key, value in os.environ.items() if key != "DISPLAY"}
    done = subprocess.run(
        [sys.executable, "-m", "kluster3d"], env=environment, capture_output=True, text=True
    )
    assert done.returncode == 1
    assert re.fullmatch(r"kluster3d: .*no display.*xvfb-run.*\n", done.stderr)


def test_no_flag_writes_over_a_recording_or_a_scene(run, tmp_path):
    (tmp_path / "a.kluster").write_text("precious")
    run("simulate game.toml --record a.kluster")
    assert (tmp_path / "a-previous.kluster").read_text() == "precious"
    assert [run(f"render -o a.png --save-shot {name}")[0] for name in ("a.kluster", "game.toml")] == [2, 2]
    assert (tmp_path / "game.toml").read_text() == GAME


def test_the_summary_names_who_is_to_play(run, tmp_path):
    (tmp_path / "one.toml").write_text("[game]\n[[moves]]\ndo = 'place'")
    assert run("simulate one.toml")[1].endswith("\nBlue is to play.\n")


def test_each_flag_overrides_the_scene(tmp_path):
    (tmp_path / "plain.toml").write_text("[set]\nseed = 3\n[game]")
    scene = record_to_play(
        tmp_path / "plain.toml", GameFlags("tight", "Ann, Bo,Cy", 7, "oval", 800)
    ).setup.scene
    assert (scene.game.players, scene.set.seed) == (("Ann", "Bo", "Cy"), 7)
    assert (scene.cord.shape, scene.cord.length_mm) == ("oval", 800)
    assert (scene.set.generator, scene.game.grip) == (3, "real")


@pytest.mark.parametrize(
    ("flag", "difficulty"), [(None, "classic"), ("gentle", "gentle"), ("tight", "tight")]
)
def test_a_new_game_is_classic_unless_told_otherwise_and_a_scene_stays_gentle(tmp_path, flag, difficulty):
    (tmp_path / "plain.toml").write_text("[game]")
    flags = GameFlags(flag, None, None, None, None)
    assert difficulty_of(record_to_play(None, flags).setup.scene) == difficulty
    assert difficulty_of(record_to_play(tmp_path / "plain.toml", flags).setup.scene) == (flag or "gentle")


def test_four_players_get_a_shorter_cord_from_the_command_and_the_api_alike():
    scene = record_to_play(None, GameFlags(None, "A,B,C,D", None, None, None)).setup.scene
    assert (difficulty_of(scene), scene.cord.length_mm) == ("classic", 600)
    assert Game(list("ABCD"), difficulty="classic")._record.setup.scene.cord == scene.cord


@pytest.mark.parametrize(("flag", "difficulty"), [("", "gentle"), ("--difficulty Tight", "tight")])
def test_selfplay_plays_at_a_difficulty(run, tmp_path, flag, difficulty):
    assert run(f"selfplay --players bot:novice --games 1 --record out {flag}")[0] == 0
    assert difficulty_of(read_recording(tmp_path / "out" / "game-0000.kluster").setup.scene) == difficulty


@pytest.mark.parametrize(
    "flaw", ["[[naive]]\ndo = 'place'", "[goal]\nzone = { at_mm = [0, 0], radius_mm = 0.6 }"]
)
def test_a_drill_that_yields_to_the_obvious_move_or_needs_a_perfect_hand_does_not_hold(run, tmp_path, flaw):
    drill = "title = 'A'\n[scene.game]\nplayers = ['Me']\nhands = [[0]]\n[[solution]]\ndo = 'place'\n"
    (tmp_path / "mine.toml").write_text(drill + flaw)
    status, out, err = run("practice mine.toml --verify --json")
    assert (status, json.loads(out)[0]["solved"], "do not hold: mine" in err) == (1, True, True)


def test_analyse_grades_each_turn_and_its_better_move_plays_as_a_scenes_move(run, tmp_path):
    table = "[game]\nhands = [[10, 11], [12, 13]]\n[[stones]]\n"
    moves = "[[moves]]\ndo = 'place'\nat_mm = [30, 0]\npole = 'south'\n"
    moves += "[[moves]]\ndo = 'hover'\npath_mm = [[0, 0, 40]]"
    (tmp_path / "game.toml").write_text(table + moves)
    status, out, _ = run("analyse game.toml --json")
    blunder, unfinished = json.loads(out)["turns"]
    assert (status, json.loads(out)["format"], json.loads(out)["accuracy"]) == (0, 1, [0, None])
    keys = ("number", "player", "placed", "fault", "fault_chance", "grade")
    assert [blunder[key] for key in keys if key != "placed"] == [1, 0, True, 1, "blunder"]
    assert [unfinished[key] for key in (*keys, "better")] == [2, 1, False, False, None, "none", None]
    game = Game.from_scene(tomllib.loads(table) | {"moves": blunder["better"]})
    assert [len(hand) for hand in game.hands] == [1, 2]
    assert (
        "blunder     Red: You set it down too near other stones. With an unsteady hand, it faults 100 %"
        in run("analyse game.toml")[1]
    )
