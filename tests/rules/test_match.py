from kluster3d.formats.scene import GameScore, GameSection, MatchSection, Scene
from kluster3d.rules.match import leaders, next_game, next_starters, totals

RESULTS = [
    GameScore(stones_left=(0, 1, 4), winners=(0,)),
    GameScore(stones_left=(9, 0, 4), winners=(1,)),
    GameScore(stones_left=(0, 2, 1), winners=(0,)),
]


def test_each_stone_left_is_a_penalty_and_fewest_wins_the_match():
    assert totals(RESULTS, "penalties") == [9, 3, 9]
    assert leaders(RESULTS, "penalties") == [1]


def test_a_match_can_be_scored_by_wins():
    assert totals(RESULTS, "wins") == [2, 1, 0]
    assert leaders(RESULTS, "wins") == [0]


def test_a_tied_match_is_shared():
    assert leaders(RESULTS[:2], "wins") == [0, 1]


def test_the_winner_of_a_stalemate_scores_no_penalty():
    assert totals([GameScore(stones_left=(2, 5), winners=(0,))], "penalties") == [0, 5]


def test_whoever_had_most_stones_left_starts_and_a_tie_is_left_to_ask():
    assert next_starters(RESULTS[0]) == [2]
    assert next_starters(GameScore(stones_left=(0, 3, 3), winners=(0,))) == [1, 2]


def test_the_next_game_carries_the_score_until_the_match_is_over():
    first = Scene(game=GameSection(players=("a", "b", "c")), match=MatchSection(games=2))
    second = next_game(first, RESULTS[0], starter=2)
    assert (second.match.played, second.game.first) == ((RESULTS[0],), 2)
    assert second.set.seed != first.set.seed
    assert next_game(second, RESULTS[1], starter=0).match.played == ()


def test_stones_that_start_on_the_table_keep_their_shapes_in_the_next_game():
    first = Scene.model_validate({"set": {"seed": 5}, "game": {}, "stones": [{}]})
    assert next_game(first, GameScore(stones_left=(0, 1), winners=(0,)), starter=1).set.seed == 5
