"""Nobody is charged for what the player before them began."""

import json
from dataclasses import replace
from itertools import chain, count, islice, repeat
from pathlib import Path

import numpy as np
import pytest
from hand_overs import after, from_a_computer_game, from_bisected_placements
from pydantic import TypeAdapter
from tables import (
    NO_CORD,
    at_mm,
    drag,
    each_generator,
    events,
    hover,
    kinds,
    laid,
    make,
    place,
    played,
    stone,
    tilt_deg,
    wait,
)

from kluster3d import Hover, Place
from kluster3d.api.game import game_at
from kluster3d.game import gestures
from kluster3d.game.simulation import Simulation
from kluster3d.model.commands import Aim, Command
from kluster3d.model.geometry import MM, UPRIGHT, Pose
from kluster3d.model.history import Checkpoint, Turn
from kluster3d.physics.state import magnetic_loads
from kluster3d.physics.tolerances import LONGEST_SHAKING_S, STILL_S, Tuning
from kluster3d.record.game_record import GameRecord

AWAKE = Tuning(sleeping=False)
UNSEEN_SEEDS = 200  # the check of rest was tuned on lower ones, and on one table of seed 280
TWO = {"hands": [[10, 11], [12, 13]]}
# Release 1 ended each of these turns with a stone still creeping, and charged the next player.
ENDED_EARLY = TypeAdapter(list[Turn]).validate_python(
    json.loads(Path(__file__).with_name("early-hand-overs.json").read_text())
)
KNIFE_EDGES = json.loads(Path(__file__).with_name("knife-edges.json").read_text())
SLOW_TO_REST = json.loads(Path(__file__).with_name("slow-to-rest.json").read_text())


def carried_over_every_stone(record):
    path = [(x / MM, y / MM, 120) for x, y, _ in (p.position for p in record.end.layout.stones.values())]
    return hover((0, 0, 120), *path, stance="edge", speed_mm_s=1200)


def shift_mm(record, tuning, move):
    """How far the move shifts any stone; infinite if anything is called, on whomever."""
    game = make(Simulation(record, tuning), move)
    if len(game.turns) > len(record.turns) or game.turn.faults:
        return np.inf
    before = record.end.layout.stones
    return max(
        (np.linalg.norm(at_mm(game, s) - np.divide(before[s].position, MM)) for s in before), default=0
    )


@pytest.mark.parametrize(
    ("source", "wanted", "step"),
    [
        (from_a_computer_game, 5, 4),
        (from_bisected_placements, 12, 1),
        pytest.param(from_a_computer_game, 600, 1, marks=pytest.mark.slow),
        pytest.param(from_bisected_placements, 400, 1, marks=pytest.mark.slow),
    ],
)
@each_generator
def test_a_table_that_is_handed_over_stays_when_left_alone_or_carried_over(
    generator, source, wanted, step, figure
):
    games = (zip(repeat(seed), source(seed, generator)) for seed in count(UNSEEN_SEEDS))
    records = islice(chain.from_iterable(games), step - 1, wanted * step, step)
    shifts, standing, rested = [], 0, []
    for seed, record in records:
        tries = (AWAKE, wait(10)), (Tuning(), carried_over_every_stone(record))
        shifts.append([shift_mm(record, *one) for one in tries])
        assert np.isfinite(shifts[-1]).all(), f"a fault in a table of seed {seed}"
        rested.append(record.end.layout.settled)
        standing += sum(pose.position[2] > 6 * MM for pose in record.end.layout.stones.values())
    left, carried = np.transpose(shifts)
    figure(
        f"{source.__name__} {generator}: {np.isinf(shifts).sum(axis=0)} faults in {len(shifts)}, with "
        f"{standing / len(shifts):.1f} standing; left alone, {(left > 0.1).sum()} shift by over 0.1 mm, "
        f"and at most {left.max():.2f} mm; {rested.count(False)} never rested"
    )
    assert standing >= wanted
    assert np.percentile(left, 80) < 0.05
    assert np.mean(rested) >= 0.98  # any other still shivered after 10 s, and goes on whatever is carried
    assert carried[rested].max() < 1e-9


def after_release_1s(turn):
    record = laid(set={"seed": 13035}, game={}).record
    return GameRecord(record.setup, [turn], [None])


@pytest.mark.parametrize("turn", ENDED_EARLY)
def test_a_creep_that_release_1_handed_over_is_charged_to_the_player_who_began_it(turn):
    game = make(Simulation(after_release_1s(turn)), wait(1))
    klusters = game.turns[1].events  # the first may set another pair creeping
    assert ({(event.kind, event.player) for event in klusters}, game.turn.tally.to_play) == (
        {("kluster", 1)},
        0,
    )
    assert game.turn.tally.faults == (turn.end.tally.faults[0], 1)
    assert game.turn.tally.hands == (
        turn.end.tally.hands[0],
        tuple(sorted(turn.end.tally.hands[1] + sum((event.stones for event in klusters), ()))),
    )


def test_the_next_players_move_is_still_made_after_that_and_is_clean():
    game = game_at(after_release_1s(ENDED_EARLY[0]))
    assert game.play(Hover(path_mm=[(0, 0, 120)])).reason == "nothing"
    # Another pair is close to its limit, and this face eases it.
    assert game.play(Place(at_mm=(90, -90), pole="south")).reason == "placed"
    assert game.to_play == 1


def test_the_same_placement_now_ends_in_its_own_kluster_after_a_creep_that_is_recorded():
    turn = ENDED_EARLY[0]
    game = Simulation(GameRecord(replace(after_release_1s(turn).setup, start=turn.start)))
    for beat, command in turn.commands:
        while game.world.beat < beat:
            game.advance()
        game.turn.do(command)
    placed, kluster = make(game).turns[0].events
    assert (placed.player, kluster.player, kluster.stones) == (1, 1, (7, 12))
    assert kluster.time_s - placed.time_s > 2 * STILL_S
    assert game.tracks[0].motion_until(kluster.time_s)[0] > kluster.time_s - placed.time_s


@pytest.mark.parametrize(
    "case",
    KNIFE_EDGES,
    ids=[
        "held tilted by the field",
        "inching on at each waking",
        "twitching",
        "swaying with the shaking",
        "slipping once its contacts change",
        "creeping round for nine seconds",
    ],
)
def test_a_table_that_only_seems_to_hold_goes_in_the_turn_that_made_it(case):
    game = after_the_commands_of(case)
    while not game.turns:
        game.advance()
    assert shift_mm(game.record, AWAKE, wait(10)) < 0.1


def test_a_leaning_stone_that_twitches_to_and_fro_at_each_waking_keeps_nobody_waiting():
    game = after_the_commands_of(SLOW_TO_REST["twitching"])
    let_go_s = game.world.time_s
    while not game.turns:
        game.advance()
    assert game.record.end.layout.settled
    assert game.record.end.time_s - let_go_s < 3
    assert shift_mm(game.record, AWAKE, wait(3)) < 0.1


@pytest.mark.parametrize("name", ["swaying", "bent by the press"])
def test_a_tablet_that_the_field_holds_tilted_is_found_to_rest_within_the_turn(name):
    game = after_the_commands_of(SLOW_TO_REST[name])
    while not game.turns:
        game.advance()
    assert (kinds(game), game.record.end.layout.settled) == (["placed"], True)
    assert shift_mm(game.record, AWAKE, wait(3)) < 0.1


def test_the_shaking_stops_in_its_time_even_while_a_stone_still_rocks():
    game = after_the_commands_of(SLOW_TO_REST["rocking"])
    shaken_s = []
    while not game.turns:
        if game.world.shaking > 0:
            shaken_s.append(game.world.time_s)
        game.advance()
    assert np.ptp(shaken_s) < LONGEST_SHAKING_S + 0.01


def after_the_commands_of(case):
    start = TypeAdapter(Checkpoint).validate_python(case["start"])
    players = ["Player"] * len(start.tally.hands)
    setup = laid(set=case["set"], game={"players": players, "solo_faults": "unlimited"}).setup
    game = Simulation(GameRecord(replace(setup, start=start)))
    for beat, command in TypeAdapter(list[tuple[int, Command]]).validate_python(case["commands"]):
        while game.world.beat < beat:
            game.advance()
        game.turn.do(command)
    return game


def test_what_a_scene_does_before_anybody_moves_is_charged_to_nobody():
    game = played(game=TWO, stones=[stone(0, 0), stone(30, 0, pole="south")], moves=[place(-90, 0)])
    assert events(game) == [("kluster", None, (0, 1)), ("placed", 0, (10,))]
    assert (game.turn.tally.hands, game.turn.tally.faults, game.world.placed) == (
        ((11,), (12, 13)),
        (0, 0),
        [10],
    )


@pytest.mark.parametrize("friction", [0, 0.00002])
def test_on_a_slippery_table_the_slowest_drift_is_still_the_same_players(friction):
    scene = {"set": {"remanence_t": 0.02}, "table": {"friction": friction}, "cord": NO_CORD}
    game = played(
        **scene, game=TWO | {"kluster": "touch"}, moves=[place(0, 0), place(66, 0, pole="south"), wait(30)]
    )
    assert events(game)[2:] == [("kluster", 1, (10, 12))]
    assert (game.turn.tally.faults, game.turn.tally.to_play) == ((0, 1), 0)
    assert game.turns[-1].events[-1].time_s > 3


@pytest.mark.parametrize("stone_id", [3, 4])
def test_a_stone_left_leaning_right_at_the_line_stays_and_is_not_the_next_players_fault(stone_id):
    start, inside, outside = laid(game={"hands": [[stone_id, 9], [12, 13]]}).record, 135.0, 142.5
    for _ in range(16):
        x = (inside + outside) / 2
        if clean := after(start, place(x, 0, stance="edge", tilt_deg=40)):
            inside, record = x, clean
        else:
            outside = x
    assert 15 < tilt_deg(Simulation(record), stone_id) < 60
    assert shift_mm(record, AWAKE, wait(1)) < 0.05
    game = make(Simulation(record), drag((-143, 0), (-150, 0)), place(0, 0))
    assert kinds(game) == ["placed"] * 2


@pytest.mark.parametrize("stance", ["flat", "edge"])
def test_a_clean_turn_on_an_open_table_ends_as_soon_as_the_stone_is_still(stance):
    game = played(game=TWO, stones=[stone(0, 0), stone(80, 40)], moves=[place(-80, 20, stance=stance)])
    (turn,) = game.turns
    assert turn.end.time_s - turn.events[0].time_s < STILL_S + 0.01


def test_a_held_stones_field_is_nothing_at_carrying_height_and_comes_in_smoothly():
    game = played(game=TWO, stones=[stone(0, 0)])
    gestures.take(game.turn, 10, UPRIGHT, (0, 0))
    game.turn.do(Aim(Pose((0, 0, 55 * MM)), 0.05))
    heights, shares = [], []
    while not game.world.hand.arrived:
        game.advance()
        whole = magnetic_loads(game.setup.stones, game.turn.snapshot().stones)[0][0][2]
        heights.append(at_mm(game, 10)[2])
        shares.append(game.world.states.records["force"][0, 2] / whole)
    heights, shares = np.array(heights), np.array(shares)
    assert not shares[heights > 112].any()
    assert shares[heights < 68] == pytest.approx(1)
    assert abs(np.diff(shares)).max() < 0.01
    assert kinds(game) == []
