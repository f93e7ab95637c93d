"""The coach names the idea behind an error, and what it says of it is so in the real simulation."""

import pytest
from tables import drag, place, played, stone

from kluster3d.formats.scene import Place
from kluster3d.game.look_ahead import try_move
from kluster3d.record.game_record import GameRecord
from kluster3d.tactics.findings import Remark, lessons_of
from kluster3d.tactics.review import remark_on
from kluster3d.tactics.words import why

SMALL = 8
BIG = 16
TABLE = {"set": {"generator": 3}, "game": {"hands": [[SMALL, BIG], [12, 13]], "grip": "real"}}
LYING = [stone(0, 0, id=7)]
STANDING = [stone(0, 0, id=7, stance="edge")]  # Its poles lie along x.


def turn_with(stones, *moves):
    return played(stones=stones, moves=moves, **TABLE).record


@pytest.mark.parametrize(
    ("stones", "move", "flaw", "mended"),
    [
        (LYING, place(27, 0, stone=SMALL, pole="south"), "too-near", None),
        (LYING, place(48, 0, stone=BIG, pole="south"), "wrong-face", {"pole": "north"}),
        (
            [stone(0, 0, id=2), stone(96, 0, id=18, pole="south")],
            place(48, 0, stone=BIG),
            "too-big",
            {"stone": SMALL},
        ),
        (STANDING, place(44, 0, stone=BIG), "facing-a-pole", None),
        (STANDING, place(0, 44, stone=BIG), "beside-a-stander", None),
        (LYING, place(0, 50, stone=BIG, stance="edge"), "stood-badly", {"stance": "flat"}),
        ([], place(140, 0, stone=BIG), "over-the-cord", None),
    ],
)
def test_a_fault_gets_its_idea_and_the_change_that_it_names_is_clean(stones, move, flaw, mended):
    record = turn_with(stones, move)
    remark = remark_on(record, hand_error_mm=0.5)
    assert (bool(remark.fault), remark.flaw) == (True, flaw)
    if mended:
        assert try_move(GameRecord(record.setup), [Place(**move | mended)]).clean


def test_the_idea_is_said_first():
    remark = remark_on(turn_with(STANDING, place(44, 0, stone=BIG)))
    assert why(remark).startswith("You set it down in front of a standing stone’s pole.")


def test_a_drop_is_blamed_on_haste_only_where_care_would_have_been_safe():
    spots = [place(x, 0, stone=BIG, pole="south", pace="quick") for x in (30, 52, 53, 54, 55)]
    remarks = [remark_on(turn_with(LYING, move)) for move in spots]
    hasty = [move for move, remark in zip(spots, remarks, strict=True) if remark.flaw == "haste"]
    assert hasty
    assert spots[0] not in hasty
    assert not any(turn_with(LYING, move | {"pace": "careful"}).turns[-1].faults for move in hasty)


def test_a_drag_that_faults_is_a_hard_pull():
    pair = [stone(110, 0, id=7), stone(50, 0, id=10, pole="south")]
    assert remark_on(turn_with(pair, drag((143, 0), (70, 0)))).flaw == "hard-pull"


def test_playing_the_small_stone_on_an_open_table_is_good_but_is_pointed_out():
    small, big = (remark_on(turn_with([], place(0, 0, stone=one))) for one in (SMALL, BIG))
    assert [(remark.grade, remark.flaw) for remark in (small, big)] == [
        ("good", "kept-the-biggest"),
        ("good", None),
    ]


def test_a_blunder_gets_several_different_better_turns_that_are_all_clean():
    record = turn_with(LYING, place(27, 0, stone=SMALL, pole="south"))
    turns = remark_on(record).better_turns
    assert len({turn.place for turn in turns}) == 3
    assert all(try_move(GameRecord(record.setup), turn.moves).clean for turn in turns)


def test_a_sure_kluster_on_an_open_table_is_no_mere_inaccuracy():
    record = played(set={"generator": 3}, game={}, stones=LYING, moves=[place(27, 0, pole="south")]).record
    assert remark_on(record).grade in ("mistake", "blunder")


def test_a_move_is_judged_by_the_players_own_hand():
    record = turn_with(LYING, place(52, 0, stone=BIG, pole="south"))
    steady, shaky = (remark_on(record, error_mm).evaluation.fault_chance for error_mm in (0.3, 5))
    assert steady == 0
    assert shaky > 0.15


def test_the_three_lessons_are_the_flaws_that_cost_a_player_most():
    def remark(player, flaw, loss):
        return Remark(player, True, None, False, (), loss=loss, flaw=flaw)

    remarks = [
        remark(0, "kept-the-biggest", 0.0),
        remark(1, "haste", 0.9),
        remark(0, "too-near", 0.4),
        remark(0, "wrong-face", 0.7),
        remark(0, "too-near", 0.4),
        remark(0, None, 0.9),
        remark(0, "no-pull", 0.3),
    ]
    assert lessons_of(remarks, 0) == [("too-near", [2, 4]), ("wrong-face", [3]), ("no-pull", [6])]
