"""A drill that cannot be read or set up is an error wherever it is asked for."""

import json
from pathlib import Path

import pytest

from kluster3d.files.drills import all_drills
from kluster3d.files.folders import data_folder

SUNK = """title = "Sunk"
[scene.game]
players = ["Solo"]
[[scene.stones]]
position_mm = [0, 0, -3]
[[solution]]
do = "place"
"""
FAULTS = [(SUNK, "stone 0 is sunk in the table"), (SUNK.replace("title", "titel"), "did you mean 'title'")]
faults = pytest.mark.parametrize(("text", "cause"), FAULTS, ids=["sunk", "misspelt"])


def own_drill(text):
    (data_folder() / "drills").mkdir(parents=True)
    (data_folder() / "drills" / "mine.toml").write_text(text)


@faults
@pytest.mark.parametrize("flags", ["", "--verify", "--verify --json", "--list"])
@pytest.mark.parametrize("subject", ["mine", "mine.toml"])
def test_one_faulty_drill_is_refused_with_its_cause(run, subject, flags, text, cause):
    own_drill(text)
    Path("mine.toml").write_text(text)
    status, out, error = run(f"practice {subject} {flags}")
    assert (status, out, error.count("\n")) == (2, "", 1)
    assert "mine.toml: " in error
    assert cause in error


@faults
def test_the_list_has_the_sound_drills_and_then_fails_on_the_faulty_one(run, text, cause):
    sound = [path.stem for path in all_drills()[0]]
    own_drill(text)
    status, out, error = run("practice --list --json")
    assert [row["name"] for row in json.loads(out)] == sound
    assert status == 2
    assert cause in error
