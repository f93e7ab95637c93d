import json
import shutil
from pathlib import Path

import pytest

from kluster3d.files.folders import data_folder
from kluster3d.files.scores import kept_scores
from kluster3d.formats.scores import Score, Scores

SECOND = Path(__file__).parents[1] / "files" / "format-2"


@pytest.fixture
def stored():
    shutil.copytree(SECOND, data_folder())


def test_a_new_player_has_no_games_and_nothing_is_written(run):
    status, out, err = run("records --json")
    player = {"name": None, "rating": 1200, "best_streak": 0, "stars": {}}
    assert (status, json.loads(out), err) == (0, {"format": 1, "games": 0, "players": [player]}, "")
    assert not data_folder().exists()


@pytest.mark.usefixtures("stored")
def test_what_release_2_stored_is_given_as_json(run):
    status, out, err = run("records --json")
    assert (status, json.loads(out)["games"], err) == (0, 1, "")
    assert json.loads(out)["players"] == [
        {"name": "Zoë", "rating": 1188, "best_streak": 4, "stars": {"stand-up": 2}},
        {"name": "Ada", "rating": 1200, "best_streak": 0, "stars": {}},
    ]


@pytest.mark.usefixtures("stored")
def test_damaged_files_get_a_warning_each_and_their_last_good_copies_are_shown(run):
    _, whole, _ = run("records")
    for fact in ("Games scored: 1", "Wins: Zoë 0, bot:club 1", "Zoë: rating 1188", "2 of 3 stars"):
        assert fact in whole
    for name in ("progress.toml", "scores.toml"):
        with (data_folder() / name).open("a") as file:
            file.write("?")
    status, out, err = run("records")
    assert (status, out) == (0, whole)
    first, second = err.splitlines()
    assert "progress.toml" in first
    assert "scores.toml" in second


def test_the_same_players_in_another_order_or_case_share_one_line(run):
    games = [
        Score(id="a", players=("Ada", "Bo"), winners=(0,)),
        Score(id="b", players=("bo", "Ada"), winners=(1,)),
    ]
    kept_scores().change(lambda _: Scores(games=games))
    lines = [line.strip() for line in run("records")[1].splitlines() if "Wins" in line]
    assert lines == ["Wins: bo 0, Ada 2"]
