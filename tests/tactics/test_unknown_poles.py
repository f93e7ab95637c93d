from dataclasses import replace
from math import dist

import numpy as np
import pytest
from painted_tables import CORD_MM, LYING_MM

from kluster3d import Game
from kluster3d.formats.scene import GameSection, SetSection
from kluster3d.model.errors import BadInputError
from kluster3d.model.tracing import TracedStone, Tracing
from kluster3d.record.game_record import GameRecord
from kluster3d.record.setup import set_up
from kluster3d.record.tracings import tracing_of
from kluster3d.tactics.judge import fault_chance
from kluster3d.tactics.traced_tables import counsel_on, traced_scene
from kluster3d.tactics.unknown_poles import arrangements_of

TABLETS = SetSection(generator=3)
DUEL = GameSection(hand_sizes=(3, 5), first=1, grip="real")


def traced(*stones):
    return Tracing(tuple(map(tuple, CORD_MM[:-1].tolist())), stones)


def has_moved(scene):
    ends = {stone["id"]: stone["position_mm"][:2] for stone in Game.from_scene(scene).report()["stones"]}
    return any(dist(stone.get("at_mm", (0, 0)), ends[stone["id"]]) > 0.5 for stone in scene["stones"])


def test_poles_are_only_drawn_as_the_table_could_lie_still_with_them():
    """The middle one of three stays only if its neighbours' forces cancel. A far stone can be either way."""
    row = TracedStone((0, 0), pole="south"), TracedStone((0, -47), pole="north"), TracedStone((0, 47))
    found = arrangements_of(traced(*row, TracedStone((-100, 0))), TABLETS, 12)
    poles = [{scene.stones[index].pole for scene in found.scenes} for index in range(4)]
    assert (found.restless, poles) == ((), [{"south"}, {"north"}, {"north"}, {"north", "south"}])
    values = found.scenes[0].model_dump(exclude_defaults=True)
    assert not has_moved(values)
    values["stones"][2]["pole"] = "south"
    assert has_moved(values)


def test_a_table_that_no_poles_leave_still_gets_no_advice_but_the_stones_that_would_move():
    counsel = counsel_on(
        traced(TracedStone((0, 0)), TracedStone((-90, 0)), TracedStone((0, 24))), TABLETS, DUEL
    )
    assert (counsel.restless, counsel.advice) == ((0, 2), None)


def test_a_table_that_was_traced_a_little_too_tight_still_gets_advice():
    tracing = traced(TracedStone((0, 0)), TracedStone((0, 42)))
    assert arrangements_of(tracing, TABLETS, 10).restless
    assert counsel_on(tracing, TABLETS, DUEL).advice


def test_advice_is_safe_whichever_way_the_poles_lie():
    tracing = traced(*map(TracedStone, LYING_MM))
    counsel = counsel_on(tracing, TABLETS, DUEL)
    assert (counsel.arrangements, counsel.stone.pole) == (10, None)
    for poles in np.random.default_rng(0).choice(["north", "south"], (3, len(LYING_MM))).tolist():
        known = traced(
            *(replace(stone, pole=pole) for stone, pole in zip(tracing.stones, poles, strict=True))
        )
        assert (
            fault_chance(GameRecord(set_up(traced_scene(known, TABLETS, DUEL)[0])), counsel.advice.moves) == 0
        )


@pytest.mark.parametrize("pole", ["north", "south", None])
@pytest.mark.parametrize("is_standing", [False, True])
def test_a_stone_comes_back_from_its_scene_as_it_was_traced(is_standing, pole):
    scene, _ = traced_scene(traced(TracedStone((30, -20), is_standing, -35, 23, pole)), TABLETS, DUEL)
    setup = set_up(scene)
    (stone,) = tracing_of(setup).stones
    assert (stone.is_standing, stone.pole) == (is_standing, pole)
    assert (*stone.at_mm, stone.angle_deg, stone.length_mm) == pytest.approx((30, -20, -35, 23), abs=1.5)
    assert (list(map(len, setup.start.tally.hands)), setup.start.tally.to_play) == ([3, 5], 1)


@pytest.mark.parametrize(
    ("tracing", "cause"),
    [
        (Tracing(), "no loop"),
        (traced(TracedStone((200, 0))), "outside the loop"),
        (traced(TracedStone((0, 0)), TracedStone((5, 0))), "would touch"),
        (traced(*(TracedStone((x, y)) for x in range(-75, 76, 30) for y in (-40, 0, 40))), "more than 24"),
    ],
)
def test_a_tracing_that_is_no_position_is_refused_with_the_cause(tracing, cause):
    with pytest.raises(BadInputError, match=cause):
        traced_scene(tracing, TABLETS, DUEL)
