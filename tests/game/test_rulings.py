import pytest
from tables import NO_CORD, drag, hover, kinds, make, place, played, stone

from kluster3d.model.errors import IllegalMoveError
from kluster3d.model.geometry import MM
from kluster3d.model.history import Excused
from kluster3d.rules.rulings import possible_rulings

TWO = {"hands": [[10, 11], [12, 13]]}


def offered(game):
    return possible_rulings(game.turns[-1], game.options)


def test_when_the_call_stands_the_table_is_unchanged_and_the_record_says_so():
    game = played(game=TWO, moves=[place(142, 0)])
    before = game.record.end
    game.overrule("stands")
    assert (game.record.end, game.turns[-1].ruling) == (before, "stands")


def test_a_waived_stone_at_the_line_stays_where_it_rested_and_is_not_called_again():
    game = played(game=TWO, moves=[place(142, 0)])
    rested = game.turns[0].before_collecting.stones[10]
    assert game.turns[0].evidence.strays[0].overhang > 0
    game.overrule("waived")
    assert game.turn.snapshot().stones == {10: rested}
    make(game, place(0, 0))
    assert kinds(game) == ["placed", "out", "waived", "placed"]
    assert (game.turn.tally.hands, game.turn.tally.faults) == (((11,), (13,)), (0, 0))


def test_waiving_a_fault_on_the_last_stone_wins():
    game = played(game={"hands": [[10], [12]]}, moves=[place(142, 0)])
    game.overrule("waived")
    assert (game.turn.tally.winners, kinds(game)[-1]) == ({0}, "won")


def test_after_a_waived_touch_a_player_who_had_not_let_go_still_has_the_turn():
    stones = [stone(125, 0), stone(98, 0)]
    game = played(
        set={"remanence_t": 0},
        game=TWO | {"kluster": "touch"},
        stones=stones,
        moves=[drag((143, 0), (120, 0))],
    )
    game.overrule("waived")
    assert (game.turn.tally.to_play, game.world.placed) == (0, [0, 1])
    assert make(game, place(0, 0)).turn.tally.faults == (0, 0)


@pytest.mark.parametrize(
    "scene",
    [
        {"stones": [stone(0, 0)], "moves": [hover((0, 0, 26))]},
        {"table": {"friction": 0}, "cord": NO_CORD, "stones": [stone(-20, 0)], "moves": [place(20, 0)]},
    ],
)
def test_a_kluster_that_held_or_a_stone_far_outside_cannot_be_waived(scene):
    game = played(game=TWO, **scene)
    assert offered(game) == ["stands"]
    with pytest.raises(IllegalMoveError):
        game.overrule("waived")


def test_what_the_table_did_by_itself_cannot_be_waived_or_played_again():
    game = played(game=TWO | {"take_backs": True}, stones=[{"position_mm": (142, 0, 9.2)}])
    assert (kinds(game), offered(game)) == (["out"], ["stands"])


def test_with_take_backs_a_turn_can_be_played_again_from_its_start():
    game = played(game=TWO | {"take_backs": True}, moves=[place(0, 0), place(26, 0, pole="south")])
    start = game.turns[-1].start
    game.overrule("void")
    assert (game.record.end.layout, game.turn.tally) == (start.layout, start.tally)
    assert offered(game) == []


@pytest.mark.parametrize(
    ("other", "rulings"),
    [("Bo", ["stands", "waived"]), ("bot:novice", ["stands"]), ("py:mine:Bot", ["stands"])],
)
def test_a_computer_player_agrees_to_no_waiver(other, rulings):
    assert offered(played(game=TWO | {"players": ["Ada", other]}, moves=[place(142, 0)])) == rulings


@pytest.mark.parametrize(("crept_mm", "called"), [(0.2, []), (1.0, ["out"])])
def test_a_waived_stone_that_creeps_over_half_a_millimetre_further_is_out_after_all(crept_mm, called):
    """A stone that is pushed takes the cord with it, so the waiver is moved in place of the stone."""
    game = played(game=TWO, moves=[place(142, 0)])
    game.overrule("waived")
    referee = game.turn.referee
    referee.excused = Excused((), {10: referee.excused.overhangs[10] - crept_mm * MM})
    make(game, place(0, 0))
    assert [fault.kind for fault in game.turns[1].faults] == called
