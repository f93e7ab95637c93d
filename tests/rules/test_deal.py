import numpy as np
import pytest

from kluster3d.rules.deal import deal, even_sizes, face_up

STRENGTHS = dict(enumerate(np.random.default_rng(0).uniform(0.4, 0.8, 24).tolist()))


@pytest.mark.parametrize(("players", "each"), [(1, 24), (2, 12), (3, 8), (4, 6)])
def test_the_players_share_all_24_stones_evenly(players, each):
    hands = deal(STRENGTHS, even_sizes(24, players), seed=1)
    assert [len(hand) for hand in hands] == [each] * players
    assert sorted(stone for hand in hands for stone in hand) == list(range(24))


@pytest.mark.parametrize("sizes", [(12, 12), (6, 6, 6, 6), (16, 8)])
@pytest.mark.parametrize("seed", range(5))
def test_the_deal_is_balanced_by_strength_even_with_a_handicap(sizes, seed):
    hands = deal(STRENGTHS, sizes, seed)
    assert tuple(map(len, hands)) == sizes
    assert np.ptp([np.mean([STRENGTHS[stone] for stone in hand]) for hand in hands]) < 0.01


def test_the_seed_fixes_the_deal():
    assert deal(STRENGTHS, (12, 12), 1) == deal(STRENGTHS, (12, 12), 1) != deal(STRENGTHS, (12, 12), 2)


def test_stones_come_to_hand_either_face_up_by_the_seed():
    faces = [face_up(0, turn, 3) for turn in range(200)]
    assert 70 < faces.count("north") < 130
    assert (
        faces == [face_up(0, turn, 3) for turn in range(200)] != [face_up(1, turn, 3) for turn in range(200)]
    )
