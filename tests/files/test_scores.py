from dataclasses import replace

import pytest
from tables import laid, make, place

from kluster3d.files.scores import head_to_head, score_of, solo_best
from kluster3d.formats.scores import SCORES, Score, Scores
from kluster3d.rules.difficulty import new_game_values


def score(key, *players, **values):
    return Score(id=key, players=players, **values)


def test_head_to_head_is_for_just_these_players_in_any_order_and_letter_case():
    games = [
        score("a", "Ada", "Bo", winners=(0,)),
        score("b", "bo", "ADA", winners=(1,)),
        score("c", "Ada", "Bo"),
        score("d", "Ada", "Bo", "Cy", winners=(1,)),
    ]
    assert head_to_head(games, ["Bo", "Ada"]) == [0, 2]
    assert head_to_head(games, ["Ada", "ada"]) is None


def test_each_difficulty_has_its_own_best_which_no_computer_sets():
    games = [
        score("a", "Ada", difficulty="classic", stones_down=20, faults=3),
        score("b", "Ada", difficulty="classic", stones_down=24, faults=2),
        score("c", "Bo", difficulty="classic", stones_down=24, faults=1),
        score("d", "bot:expert", difficulty="classic", stones_down=24),
        score("e", "Ada", difficulty="gentle", stones_down=24),
    ]
    assert solo_best(games, "classic").id == "c"
    assert solo_best(games, "tight") is None


@pytest.mark.parametrize(
    ("table", "change"),
    [
        ("game", {"aids": True}),
        ("game", {"grip": "steady"}),
        ("cord", {"length_mm": 2000}),
        ("set", {"remanence_t": 0}),
    ],
)
def test_a_game_that_was_made_easier_sets_no_best(table, change):
    values = new_game_values(["Ada"], 0, "classic", None)
    assert score_of(laid(**values).record).difficulty == "classic"
    values[table] |= change
    assert score_of(laid(**values).record).difficulty is None


@pytest.mark.parametrize(("ruling", "difficulty"), [("stands", "classic"), ("waived", None), ("void", None)])
def test_a_waiver_or_a_take_back_in_any_turn_sets_no_best(ruling, difficulty):
    record = make(laid(**new_game_values(["Ada"], 0, "classic", None)), place(-90, 0), place(90, 0)).record
    turns = replace(record.turns[0], ruling=ruling), *record.turns[1:]
    assert score_of(replace(record, turns=turns)).difficulty == difficulty


def test_records_of_release_2s_tables_stay_apart_from_the_new():
    games = [
        {"id": "old", "players": ["Ada"], "difficulty": "classic", "stones_down": 24},
        {"id": "gentle", "players": ["Ada"], "difficulty": "gentle", "stones_down": 24},
    ]
    stored = Scores.model_validate(SCORES.upgraded({"format": 1, "games": games})).games
    scores = [*stored, score("new", "Ada", difficulty="classic", stones_down=9)]
    assert solo_best(scores, "classic").id == "new"
    assert solo_best(scores, "classic", old_table=True).id == "old"
    assert solo_best(scores, "gentle").id == "gentle"


def test_a_stored_game_on_release_2s_table_is_still_ranked_there():
    values = new_game_values(["Ada"], 20261229, "classic", 880)
    values["set"]["generator"] = 2
    scored = score_of(laid(**values).record)
    assert (scored.difficulty, scored.old_table) == ("classic", True)
