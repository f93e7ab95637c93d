import json
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from time import sleep

import pytest

from kluster3d import BadInputError, Game, GameResult, Place, Study, selfplay
from kluster3d.cli.selfplay import print_study

SMALL = {"cord_length_mm": 400}  # a lone player soon runs out of faults


class Broken:
    def choose(self, game):
        if len(game.stones) % 2:
            raise RuntimeError("no idea")
        return Place(at_mm=(900, 0))


def test_an_interrupted_run_resumes_to_the_result_of_an_unbroken_one_whatever_the_jobs(home):
    command = [sys.executable, "-m", "kluster3d", "selfplay", "--players", "bot:novice", "--games", "3"]
    command += ["--cord-length", "400", "--json"]
    # Under a shell's `&`, the run would inherit a SIGINT that is ignored.
    inherited = signal.signal(signal.SIGINT, signal.default_int_handler)
    run = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)
    signal.signal(signal.SIGINT, inherited)
    while not any("\n" in path.read_text() for path in home.glob("data/selfplay/*.jsonl")):
        assert run.poll() is None
        sleep(0.02)
    run.send_signal(signal.SIGINT)
    assert "Traceback" not in run.communicate()[1]
    resumed = subprocess.run([*command, "--jobs", "2"], capture_output=True, text=True)
    assert "resuming" in resumed.stderr
    report, unbroken = json.loads(resumed.stdout), selfplay(["bot:novice"], 3, **SMALL)
    assert (report["games"], report["wins"]) == (3, list(unbroken.wins))
    found = [(result["turns"], result["stones_left"]) for result in report["results"]]
    assert found == [(result.turns, list(result.stones_left)) for result in unbroken.results]
    assert list(home.glob("data/selfplay/*")) == []


def test_a_journal_spares_finished_games_and_belongs_to_one_study(tmp_path):
    journal, submitted = tmp_path / "journal.jsonl", []

    class Counting(ThreadPoolExecutor):
        def submit(self, play, number):
            submitted.append(number)
            return super().submit(play, number)

    selfplay(["bot:novice"], 1, journal=journal, recordings=tmp_path, **SMALL)
    journal.write_text(journal.read_text() + '\n{"number": 1, "se')
    study = selfplay(["bot:novice"], 2, journal=journal, recordings=tmp_path, executor=Counting(), **SMALL)
    assert submitted == [1]
    assert Game.load(tmp_path / "game-0001.kluster").report()["faults"] == list(study.results[1].faults)
    with pytest.raises(BadInputError, match="not the journal of these players"):
        selfplay(["bot:club"], 2, journal=journal, **SMALL)


def test_when_a_player_fails_that_is_told_and_the_game_goes_on():
    (result,) = selfplay([Broken()], 1, **SMALL).results
    assert len(result.failures) == result.turns > 3
    assert "Broken, turn 1: at_mm = [900.0, 0.0] is outside the loop" in result.failures
    assert "Broken, turn 2: RuntimeError: no idea" in result.failures


@pytest.mark.parametrize("player", ["bot:wizard", "Ann", "py:no_such_module:Thing", Broken])
def test_what_is_no_player_is_refused(player):
    with pytest.raises(BadInputError):
        selfplay([player], 1)


def test_the_interval_is_wilsons():
    study = Study(("a",), (GameResult(0, 0, 0, None, 1, (0,), (0,), ()),) * 60)
    assert study.interval(42) == pytest.approx((0.575, 0.801), abs=0.001)


def test_the_starter_rotates_and_each_game_has_new_stones_and_players_with_no_memory():
    asked = []

    class Counting:
        turns = 0

        def choose(self, game):
            self.turns += 1
            asked.append((game.to_play, self.turns))
            row, column = divmod(len(game.stones), 5)
            return Place(at_mm=(100 * column - 200, 100 * row - 200))

    first, second = selfplay([Counting(), Counting()], 2, cord_length_mm=2000).results
    assert (first.first, second.first, first.seed != second.seed) == (0, 1, True)
    assert (asked[:2], asked[first.turns :][:2]) == ([(0, 1), (1, 1)], [(1, 1), (0, 1)])


def test_the_printed_figures_add_up_the_games(capsys):
    games = [
        (0, 1, 20, (3, 0)),
        (1, 1, 22, (2, 0)),
        (0, 0, 40, (1, 1)),
        (1, 1, 21, (0, 1)),
        (0, None, 500, (4, 3)),
    ]
    results = [GameResult(n, n, *game, (0, 0), ()) for n, game in enumerate(games)]
    print_study(Study(("a", "b"), tuple(results)), as_json=True)
    report = json.loads(capsys.readouterr().out)
    assert (report["wins"], report["win_rates"], report["starter_wins"]) == ([1, 3], [0.2, 0.6], 3)
    assert (report["turns"], report["faults_a_game"]) == ({"least": 20, "median": 22, "most": 500}, [2, 1])
