from kluster3d.formats.scene import GameSection
from kluster3d.model.events import Event
from kluster3d.rules.ruleset import Ruleset
from kluster3d.rules.turns import initial_tally
from kluster3d.rules.variants import ruleset_of


def rules(tally, **options):
    return ruleset_of(GameSection(players=tuple("ABCD"[: len(tally.hands)]), **options))


def turn(tally, *input_events, **options):
    events = [Event(0, kind, tally.to_play, tuple(stones)) for kind, *stones in input_events]
    return rules(tally, **options).after_turn(tally, events)


def closing_events(tally, time_s):
    return rules(tally).closing_events(tally, time_s)


def test_play_goes_round_the_table_from_the_starter():
    tally, order = initial_tally([(0, 1), (2, 3), (4, 5)], first=2), []
    for _ in range(3):
        order.append(tally.to_play)
        tally = turn(tally, ("placed", tally.hands[tally.to_play][0]))
    assert order == [2, 0, 1]
    assert tally.hands == ((1,), (3,), (5,))


def test_clumps_and_strays_all_go_to_the_mover_as_one_fault():
    tally = turn(
        initial_tally([(0, 1), (2,)], 0), ("placed", 0), ("kluster", 0, 7), ("kluster", 8, 9), ("out", 5)
    )
    assert (tally.hands, tally.faults, tally.to_play) == (((0, 1, 5, 7, 8, 9), (2,)), (1, 0), 1)


def test_the_first_empty_hand_wins_at_once():
    tally = turn(initial_tally([(0,), (1,)], 0), ("placed", 0))
    assert (tally.winners, tally.over) == ({0}, True)
    assert [event.kind for event in closing_events(tally, 0)] == ["won"]


def test_after_a_fault_on_the_last_stone_play_goes_on():
    tally = turn(initial_tally([(0,), (1,)], 0), ("placed", 0), ("out", 0))
    assert (tally.over, tally.to_play) == (False, 1)


def idle(tally, turns):
    for _ in range(turns):
        assert not tally.over
        stone = tally.hands[tally.to_play][0]
        tally = turn(tally, ("placed", stone), ("out", stone), solo_faults="unlimited")
    return tally


def test_three_rounds_that_change_no_hand_go_to_the_fewest_stones():
    tally = idle(initial_tally([(0, 1), (2,)], 0), 6)
    assert (tally.over, tally.winners) == (True, {1})


def test_a_tied_stalemate_has_no_winner():
    tally = idle(initial_tally([(0,), (2,)], 0), 6)
    assert (tally.over, tally.winners) == (True, set())
    assert [event.kind for event in closing_events(tally, 0)] == ["drawn"]


def test_a_changed_hand_starts_the_count_of_idle_rounds_again():
    tally = turn(idle(initial_tally([(0, 1), (2, 3)], 0), 5), ("placed", 2))
    assert not idle(tally, 5).over


def test_alone_the_third_fault_loses():
    tally, left = initial_tally([(0, 1)], 0), []
    while not tally.over:
        left.append(rules(tally).faults_left(tally, 0))
        tally = turn(tally, ("placed", 0), ("out", 0))
    assert (left, tally.winners) == ([2, 1, 0], set())
    assert [event.kind for event in closing_events(tally, 0)] == ["lost"]


def test_alone_with_no_limit_the_game_never_ends_by_faults():
    assert not idle(initial_tally([(0,)], 0), 50).over


def test_a_last_stone_does_not_win_in_a_turn_that_ran_out_of_time():
    tally = turn(initial_tally([(0,), (1,)], 0), ("placed", 0), ("timeout",))
    assert (tally.winners, tally.faults) == (set(), (1, 0))


def test_the_others_may_play_on_for_places():
    tally, order = initial_tally([(0, 1, 2), (3,), (4, 5), (6, 7, 8)], first=0), []
    while not tally.over:
        assert not tally.winners
        order.append(mover := tally.to_play)
        tally = turn(tally, ("placed", tally.hands[mover][0]), play_on=True)
    assert (order, tally.places, tally.winners) == ([0, 1, 2, 3, 0, 2, 3, 0], (1, 2, 0), {1})


def test_whoever_went_out_first_wins_if_the_others_then_stall():
    tally = initial_tally([(0,), (1,), (2, 3)], first=0)
    tally = turn(tally, ("placed", 0), play_on=True)
    stalls = 0
    while not tally.over:
        tally = turn(tally, ("timeout",), play_on=True)
        stalls += 1
    assert (tally.winners, stalls) == ({0}, 6)


def test_a_variant_that_allows_one_fault_has_the_others_win_at_the_second():
    class SuddenDeath(Ruleset):
        def faults_left(self, tally, seat):
            return 1 - tally.faults[seat]

    sudden_death = SuddenDeath(GameSection(players=tuple("ABC")))
    tally = initial_tally([(0,), (1,), (2,)], first=0)
    while not tally.over:
        tally = sudden_death.after_turn(tally, [Event(0, "timeout", tally.to_play)])
    events = [(event.kind, event.player) for event in sudden_death.closing_events(tally, 0)]
    assert (tally.faults, events) == ((2, 1, 1), [("lost", 0), ("won", 1), ("won", 2)])


def test_a_variant_can_have_several_seats_win_together():
    class Partners(Ruleset):
        def winners_when_out(self, tally):
            team = frozenset({tally.to_play, (tally.to_play + 2) % 4})
            return team if team <= set(tally.places) else frozenset()

    partners = Partners(GameSection(players=tuple("ABCD")))
    tally = initial_tally([(0,), (1, 2, 3), (4, 5), (6, 7, 8)], first=0)
    order = []
    while not tally.over:
        order.append(mover := tally.to_play)
        tally = partners.after_turn(tally, [Event(0, "placed", mover, tally.hands[mover][:1])])
    assert (order, tally.winners) == ([0, 1, 2, 3, 1, 2], {0, 2})
    assert [(event.kind, event.player) for event in partners.closing_events(tally, 0)] == [
        ("won", 0),
        ("won", 2),
    ]
