"""The player by rules of thumb follows each rule, and uses nothing that a person could not see or feel."""

from math import dist, hypot

import pytest
from tables import laid, stone

from kluster3d.bots import thumb
from kluster3d.game.moves import with_moves
from kluster3d.tactics.position import Position

TABLETS = {"generator": 3}
HANDS = {"hands": [[10, 11, 12, 13], [14, 15]], "grip": "real"}


def position_with(cord_mm, *stones):
    return Position.of(laid(set=TABLETS, game=HANDS, cord={"length_mm": cord_mm}, stones=stones).record)


def sizes(position):
    return sorted(position.hand, key=lambda one: position.situation.stones[one].shape.volume)


def test_with_room_it_lays_its_biggest_stone_beside_the_cord_without_feeling():
    position = position_with(790, stone(0, 0))
    (move,) = thumb.plan(position)
    assert (move.stone, move.stance) == (sizes(position)[-1], "flat")
    assert hypot(*move.at_mm) == pytest.approx(790 / 6.283 - 16, abs=2)


@pytest.mark.parametrize("pole", ["north", "south"])
def test_in_a_tight_gap_it_feels_its_neighbour_and_lays_its_smallest_stone_so_that_they_push(pole):
    position = position_with(400, stone(0, 0, pole=pole))
    feeling, move = thumb.plan(position)
    assert (feeling.do, feeling.path_mm[0][:2]) == ("hover", pytest.approx((0, 0), abs=0.5))
    assert (move.stone, move.pole) == (sizes(position)[0], pole)
    assert with_moves(position.record, [feeling, move])[0].end.tally.faults == (0, 0)


def test_unless_it_feels_them_the_hidden_poles_change_nothing():
    tables = [position_with(400, stone(0, 0, pole=pole)) for pole in ("north", "south")]
    first, second = (thumb.plan(table, thumb.RULES - {"feel", "pull"}) for table in tables)
    assert first == second


def test_it_keeps_further_from_a_standing_stone_than_from_a_lying_one():
    position = position_with(700, stone(-50, 0, stance="edge"), stone(50, 0))
    move = thumb.plan(position)[-1]
    assert dist(move.at_mm, (-50, 0)) > dist(move.at_mm, (50, 0)) + 2


def test_with_no_gap_left_it_pulls_the_cord_out_and_lays_its_stone_in_the_bulge():
    position = position_with(400, stone(0, 0, stance="edge"))
    plan = thumb.plan(position)
    assert [move.do for move in plan] == ["drag", "place"]
    assert hypot(*plan[-1].at_mm) > 400 / 6.283
    assert with_moves(position.record, plan)[0].end.tally.faults == (0, 0)
