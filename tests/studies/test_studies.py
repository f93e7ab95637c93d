"""Each study still runs, at its smallest."""

import re
from argparse import Namespace

import pytest
from PIL import Image

from tests.studies import (
    blind_advice,
    crowded_games,
    duels,
    lineups,
    physics_plots,
    room_by_stance,
    scans,
    slow_network,
    worth,
)


@pytest.mark.parametrize("players", ["thumb-feel plain", "master-standing club"])
def test_the_duels_study_plays_a_turn_for_each_player(players, capsys):
    duels.main([*players.split(), "--games", "1", "--turns", "2", "--workers", "1", "--forecasts"])
    printed = capsys.readouterr().out
    assert "{} against {}: 0 of 1".format(*players.split()) in printed
    assert "faults a game: 0.0 against 0.0" in printed
    assert "Brier score" in printed


@pytest.mark.parametrize(("level", "thing"), [("thumb", "size"), ("master", "cord")])
def test_the_worth_study_goes_on_from_its_journal(level, thing, tmp_path, capsys):
    arguments = [level, thing, "--turns", "2", "--workers", "1", "--journal", str(tmp_path / "journal")]
    worth.main([*arguments, "--deals", "2"])
    worth.main([*arguments, "--deals", "3"])
    assert f"{thing}: worth +0.0 ± 0.0 points in 6 games" in capsys.readouterr().out
    assert len((tmp_path / "journal").read_text().splitlines()) == 3


def test_the_worth_study_plays_on_between_equals_only_while_it_needs_to():
    def played(tilts):
        options = Namespace(level="thumb", seed=0, turns=4, forecasts=False, tilts=tilts)
        turns, forks = worth.game_and_forks(options, 0, ["size"], None)
        return len(turns), {key: len(fork.turns) for key, fork in forks.items()}

    forks = {("size", 0): 0, ("size", 1): 1}
    assert (played(tilts=False), played(tilts=True)) == ((2, forks), (4, forks))


def test_a_things_worth_is_how_far_short_of_a_half_its_lack_leaves_a_seat():
    points, either_way = worth.worth_of([(0, 0), (0, 1), (1, 0), (0, 0)] * 25)
    assert (points, either_way) == pytest.approx((25, 4.98), abs=0.01)


def test_the_lineups_study_plays_a_game_with_a_scripted_player(capsys):
    lineups.main(["gentle:gap,gap", "--games", "1"])
    printed = capsys.readouterr().out
    assert re.search(r"wins \((1, 0|0, 1)\) of 1", printed)
    assert "failures 0" in printed


def test_the_room_study_prints_both_tables(capsys):
    room_by_stance.main(["--games", "1"])
    printed = capsys.readouterr().out
    taken_cm2 = dict(re.findall(r"^(flat|edge) \[ *(\d+)", printed, re.MULTILINE))
    assert list(taken_cm2) == ["flat", "edge"]
    assert int(taken_cm2["edge"]) > int(taken_cm2["flat"])
    assert "\n1 to 3 " in printed


def test_the_plots_are_drawn_at_the_manuals_size(tmp_path, capsys):
    physics_plots.main(["--draft", str(tmp_path)])
    like_poles_mm, opposite_poles_mm = map(int, re.findall(r"median (\d+) mm", capsys.readouterr().out))
    assert like_poles_mm < opposite_poles_mm
    for name in ("force.png", "snapping.png"):
        with Image.open(tmp_path / name) as drawn, Image.open(physics_plots.PICTURES / name) as shipped:
            assert drawn.size == shipped.size


def test_the_study_of_scans_reads_a_picture(capsys):
    scans.main(["--rasterised", "1", "--traced", "0"])
    assert re.search(
        r"1 pictures, of which 0 were not read; (\d+) of \1 stones found", capsys.readouterr().out
    )


def test_the_study_of_blind_advice_plays_two_positions(capsys):
    blind_advice.main(["--positions", "2"])
    assert len(re.findall(r"stones: 0\.\d+ 0\.\d+", capsys.readouterr().out)) == 2


def test_the_study_of_a_slow_network_places_a_stone_both_ways(capsys):
    slow_network.main(["--spots", "1"])
    assert re.search(r"Of 1 placements, \d fault directly and \d through", capsys.readouterr().out)


def test_the_study_of_crowded_games_plays_one_to_its_end(capsys):
    crowded_games.main(["--games", "1"])
    assert int(re.search(r"Turns: median (\d+)", capsys.readouterr().out)[1]) >= 9
