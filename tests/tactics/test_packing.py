from itertools import islice

import pytest
from tables import laid, stone

from kluster3d.bots import expert
from kluster3d.bots.hands import HANDS
from kluster3d.game.look_ahead import try_move
from kluster3d.model.geometry import MM, vec2
from kluster3d.tactics.by_eye import gap_around
from kluster3d.tactics.packing import snug_moves
from kluster3d.tactics.position import Position


def solo(stones, length_mm=790, **strength):
    tablets = {"generator": 3, **strength}
    table = laid(game={"players": ["A"]}, set=tablets, cord={"length_mm": length_mm}, stones=stones)
    return Position.of(table.record)


def from_the_cord_mm(position, move):
    return position.loop.distance(vec2(move.at_mm, MM)) / MM


def test_the_first_stone_goes_against_the_cord_from_above():
    position = solo([])
    move = next(snug_moves(position))
    assert from_the_cord_mm(position, move) < 15
    assert not move.path_mm


def test_the_rim_is_offered_from_the_nearest_stone_outwards_and_each_spot_also_slid_in():
    position = solo([stone(110, 0)])
    moves = list(islice(snug_moves(position), 12))
    from_above, slid = moves[::2], moves[1::2]
    gaps_mm = [gap_around(position, vec2(move.at_mm, MM)) / MM for move in from_above]
    assert gaps_mm == sorted(gaps_mm)
    assert 40 < gaps_mm[0] < 52
    assert all(from_the_cord_mm(position, move) < 15 for move in from_above)
    assert [move.at_mm for move in slid] == [move.at_mm for move in from_above]
    assert all(move.path_mm for move in slid)


def test_a_loop_with_no_room_offers_nothing():
    position = solo([stone(0, 0, stance="edge")], length_mm=400, remanence_t=1.2)
    assert not list(snug_moves(position))


def test_the_expert_also_plays_in_a_sandbox_with_no_cord():
    record = laid(cord={"shape": "none"}, stones=[stone(0, 0)]).record
    assert try_move(record, expert.plan(Position.of(record))).clean


@pytest.mark.parametrize("pole", ["north", "south"])
def test_alone_the_expert_packs_the_rim_as_tightly_as_its_hand_allows(pole):
    position = solo([stone(110, 0, pole=pole)])
    (move,) = expert.plan(position)
    assert gap_around(position, vec2(move.at_mm, MM)) < 55 * MM
    assert from_the_cord_mm(position, move) < 15
    assert all(try_move(position.record, [miss.of(move)]).clean for miss in HANDS["expert"].spread()[:5])
