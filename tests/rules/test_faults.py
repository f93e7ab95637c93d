from kluster3d.model.events import Evidence, Touch
from kluster3d.rules.faults import fault_events


def called(rule, *touches):
    evidence = Evidence(
        tuple(Touch(pair, time, hold, by_hand) for time, (pair, hold, by_hand) in enumerate(touches))
    )
    return [(event.time_s, event.stones) for event in fault_events(evidence, rule, 0)]


def test_by_default_a_touch_that_would_not_lift_is_no_kluster():
    assert called("lift", ((0, 1), 0.9, False)) == []
    assert called("lift", ((0, 1), 1.1, False)) == [(0, (0, 1))]


def test_under_the_touch_rule_any_contact_is_a_kluster():
    assert called("touch", ((0, 1), -3.0, False)) == [(0, (0, 1))]


def test_any_touch_with_the_held_stone_is_a_kluster():
    assert called("lift", ((0, 1), -3.0, True)) == [(0, (0, 1))]


def test_each_clump_is_one_event_dated_by_its_first_contact():
    touches = [(pair, 5.0, False) for pair in ((0, 1), (7, 8), (2, 3), (1, 2))]
    assert called("lift", *touches) == [(0, (0, 1, 2, 3)), (1, (7, 8))]
