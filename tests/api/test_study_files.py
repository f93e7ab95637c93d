"""A study's recordings and its journal belong to that study alone."""

import shutil
from pathlib import Path

import pytest

from kluster3d import BadInputError, Game, Place, selfplay
from kluster3d.api.players import describe_error

SMALL = {"cord_length_mm": 400}


class Piler:
    """It soon runs out of faults."""

    def __init__(self, step_mm=1):
        self.step_mm = step_mm

    def choose(self, game):
        return Place(at_mm=(self.step_mm + 25 * len(game.stones), 0))


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def test_a_folder_keeps_its_studys_games_and_a_resumed_study_trusts_no_other(tmp_path):
    games, journal = tmp_path / "games", tmp_path / "journal.jsonl"
    study = selfplay([Piler()], 2, seed=1, recordings=games, journal=journal, **SMALL)
    kept = contents(games)
    for other in ({"seed": 2, **SMALL}, {"seed": 1, "cord_length_mm": 500}):
        with pytest.raises(BadInputError, match=r"game-0000\.kluster is not a game of this study"):
            selfplay([Piler()], 1, recordings=games, **other)
    assert contents(games) == kept

    shutil.copy(games / "game-0000.kluster", games / "game-0001.kluster")
    with pytest.raises(BadInputError, match=r"game-0001\.kluster is not a game of this study"):
        selfplay([Piler()], 2, seed=1, recordings=games, journal=journal, **SMALL)

    (games / "game-0001.kluster").unlink()
    assert selfplay([Piler()], 2, seed=1, recordings=games, journal=journal, **SMALL) == study
    assert contents(games) == kept
    assert Game.load(games / "game-0001.kluster").report()["faults"] == list(study.results[1].faults)


def test_a_journal_is_not_resumed_by_a_player_with_other_values(tmp_path):
    journal = tmp_path / "journal.jsonl"
    selfplay([Piler(1)], 1, journal=journal, **SMALL)
    kept = journal.read_bytes()
    with pytest.raises(BadInputError, match="present code and values"):
        selfplay([Piler(2)], 1, journal=journal, **SMALL)
    assert journal.read_bytes() == kept


def test_a_study_that_the_novice_played_fails_and_an_edited_player_does_not_take_its_games(run):
    command = "selfplay --players py:mine:Mine --games 1 --cord-length 400 --record games"
    code = "class Mine:\n    def choose(self, game):\n        raise ValueError({})\n"
    Path("mine.py").write_text(code.format(1))
    status, out, error = run(command)
    assert (status, out.split()[0]) == (1, "1")
    assert "the novice stepped in" in error
    Path("mine.py").write_text(code.format(22))
    status, _, error = run(command)
    assert status == 2
    assert "is not a game of this study" in error


@pytest.mark.parametrize(
    "error",
    [
        FileNotFoundError(2, "No such file", "/home/ada lovelace/net.pt"),
        FileNotFoundError(2, "No such file", "C:\\Users\\ada\\net.pt"),
        ValueError("cannot load /home/ada/models/net.pt at all"),
    ],
)
def test_a_failure_that_is_stored_names_the_file_and_no_folder(error):
    described = describe_error(error, with_folders=False)
    assert "net.pt" in described
    assert "ada" not in described
