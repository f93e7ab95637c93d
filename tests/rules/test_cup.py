from collections import Counter
from itertools import product

import pytest

from kluster3d.rules.cup import ties_of


@pytest.mark.parametrize("entrants", range(3, 9))
def test_however_a_cup_goes_all_but_its_winner_lose_once_and_each_game_is_known_in_time(entrants):
    for won in product((0, 1), repeat=entrants - 1):
        ties = ties_of(entrants, won)
        losers = [side for tie in ties for side in tie.sides if side != tie.winner]
        assert sorted([*losers, ties[-1].winner]) == list(range(entrants))
        assert Counter(side for tie in ties for side in tie.sides)[ties[-1].winner] <= 3
        assert [ties_of(entrants, won[:played])[played].sides for played in range(len(ties))] == [
            tie.sides for tie in ties
        ]
