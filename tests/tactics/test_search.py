"""The search finds clean turns, uses the cord where it must, and ranks them by the chance of winning."""

import pytest
from tables import played, stone

from kluster3d import BadInputError, Game, IllegalMoveError
from kluster3d.api.game import game_at, record_of
from kluster3d.game.look_ahead import try_move
from kluster3d.tactics.ideas import TOOLS
from kluster3d.tactics.outlook import Outlook
from kluster3d.tactics.position import Position
from kluster3d.tactics.search import Search, advise
from kluster3d.tactics.win_chance import places_left

TWO = {"hands": [[10, 11, 12], [13, 14, 15]], "grip": "real"}
CROWD = [stone(-60, 30), stone(45, 45, pole="south"), stone(55, -40), stone(-40, -50, stance="edge")]
CROWDED = {"set": {"generator": 3}, "cord": {"length_mm": 640}, "game": TWO, "stones": CROWD}
# No spot in this loop is far enough from the standing stone, until the cord is pulled aside.
NO_ROOM = {"cord": {"length_mm": 400}, "stones": [stone(0, 0, stance="edge")], "set": {"remanence_t": 0.6}}


def test_the_best_moves_are_different_clean_whole_turns_and_change_nothing():
    game = Game.from_scene(CROWDED)
    before = game.report()
    turns = game.best_moves(3)
    assert game.report() == before
    assert len({tuple(turn) for turn in turns}) == 3
    assert [game.copy().play(*turn).reason for turn in turns] == ["placed"] * 3


def test_each_turn_is_valued_as_the_position_after_it_is_and_the_best_comes_first():
    record = record_of(Game.from_scene(CROWDED))
    found = Search().best_turns(Outlook.of(Position.of(record)), 4)
    said = [advice.evaluation.win_chance for advice in found]
    assert said == sorted(said, reverse=True)
    sure = [advice for advice in found if advice.evaluation.fault_chance == 0]
    assert sure
    for advice in sure:
        after = game_at(try_move(record, advice.moves).record)
        assert after.win_chance()[0] == pytest.approx(advice.evaluation.win_chance, abs=0.05)


def test_it_pulls_the_cord_when_that_is_the_only_way():
    outlook = Outlook.of(Position.of(played(game={"hands": TWO["hands"]}, **NO_ROOM).record))
    (advice,) = Search().best_turns(outlook)
    assert [move.do for move in advice.moves] == ["drag", "place"]
    assert advice.evaluation.fault_chance < 0.15
    assert all(
        other.evaluation.fault_chance > 0.15 for other in Search(tools=TOOLS - {"cord"}).best_turns(outlook)
    )


def test_it_plays_its_strongest_stone_while_that_is_safe_or_the_one_that_it_is_given():
    position = Position.of(played(set={"generator": 3}, game=TWO).record)
    assert advise(position).place.stone == position.hand[-1]
    assert advise(position, position.hand[0]).place.stone == position.hand[0]


def test_it_leaves_more_places_when_alone_than_it_leaves_to_an_opponent():
    left = []
    for hands in ([[10, 11, 12, 13, 14, 15]], [[10, 11, 12, 13, 14, 15], [16, 17]]):
        game = Game.from_scene(CROWDED | {"game": {"players": ["A", "B"][: len(hands)], "hands": hands}})
        (turn,) = game.best_moves(1)
        game.play(*turn)
        left.append(places_left(record_of(game)))
    assert left[0] > left[1] + 0.5


@pytest.mark.parametrize("count", [0, -1, 1.5, "2", None, 1000])
def test_a_count_that_is_no_count_is_refused(count):
    with pytest.raises(BadInputError, match="count must be a whole number"):
        Game().best_moves(count)


def test_a_finished_game_has_no_best_move():
    game = Game.from_scene({"game": {"hands": [[0], [1]]}, "moves": [{"do": "place"}]})
    with pytest.raises(IllegalMoveError, match="over"):
        game.best_moves(1)
