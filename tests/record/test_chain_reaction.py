import numpy as np
import pytest
from tables import drag, hover, place, played, stone

from kluster3d.model.geometry import MM
from kluster3d.record.chain_reaction import chain_reaction_in
from kluster3d.record.near_misses import closest_call, near_miss_in

TWO = {"hands": [[10, 11], [12, 13]]}
ROW = [stone(-96 + 48 * k, 40, pole=("north", "south")[k % 2]) for k in range(5)]


def test_a_chain_names_its_stones_in_order_and_the_one_that_moved_first():
    game = played(game=TWO, stones=ROW, moves=[place(-72, 10, pole="south")])
    (turn,), chain = game.turns, chain_reaction_in(game.record, 0)
    assert (chain.began, list(chain.joined_s)[:2]) == (0, [0, 10])
    assert set(chain.joined_s) == {stone for kluster in turn.klusters for stone in kluster.stones} > {0, 10}
    assert list(chain.joined_s.values()) == sorted(chain.joined_s.values())
    assert chain.start_s < turn.klusters[0].time_s <= max(chain.joined_s.values()) < chain.end_s
    assert set(chain.joined_s) <= set(game.record.snapshot_at(chain.end_s).stones)


def test_a_replay_is_slowest_at_a_touch_and_never_quicker_than_life():
    chain = chain_reaction_in(played(game=TWO, stones=ROW, moves=[place(14, 40)]).record, 0)
    shares, record_s = chain.pacing(chain.start_s, chain.end_s)
    speeds = np.diff(record_s) / np.diff(shares * chain.replay_s)
    assert min(abs(record_s[speeds.argmin()] - touch) for touch in chain.joined_s.values()) < 0.01
    assert 3 * speeds.min() < speeds.max() <= 1


def test_a_stone_that_the_field_moved_is_a_near_miss_and_one_that_the_cord_pushed_is_not():
    pushed, dragged, clear = (
        played(game=TWO, stones=[stone(0, 110)], moves=[*moves, place(0, -60)]).turns[0]
        for moves in ([hover((-60, 110, 0), (-35, 110, 0))], [drag((0, 143), (0, 105))], [])
    )
    assert near_miss_in(pushed).travel > 3 * MM
    assert dragged.end.layout.stones[0].position[1] < 100 * MM
    assert near_miss_in(dragged) is near_miss_in(clear) is None


def test_the_closest_call_is_the_clean_turn_that_left_its_stone_nearest_to_another():
    moves = [place(-90, 0), place(90, 0), place(-90, 70), place(90, 20, pole="south")]
    record = played(game={"hands": [[10, 11, 14], [12, 13]]}, moves=moves).record
    assert record.turns[3].faults
    assert closest_call(record) == (2, pytest.approx(70 * MM, abs=2 * MM))
