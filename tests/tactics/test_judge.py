from bisect import bisect
from contextlib import suppress
from functools import partial

import numpy as np
import pytest
from scipy.stats.qmc import MultivariateNormalQMC
from tables import drag, hover, place, played, slow, stone, trials

from kluster3d import Drag, Game, IllegalMoveError, Place, selfplay
from kluster3d.api.game import game_at
from kluster3d.diagnostics.positions import mid_game, random_attitude, spot_in_loop
from kluster3d.files.recordings import read_recording
from kluster3d.game.look_ahead import try_move
from kluster3d.model.geometry import MM, vec2
from kluster3d.model.random_stream import RandomStream
from kluster3d.record.game_record import GameRecord
from kluster3d.record.whole_turns import only, whole_turns
from kluster3d.stones.generators import GENERATORS
from kluster3d.tactics.findings import ERRORS, accuracy
from kluster3d.tactics.hand_jitter import UNSTEADY
from kluster3d.tactics.judge import is_plainly_safe
from kluster3d.tactics.position import FLAT, Position, placing
from kluster3d.tactics.review import remark_on
from kluster3d.tactics.words import why

TWO = {"hands": [[10, 11], [12, 13]]}
CROWD = [stone(-70, 40), stone(60, 60, pole="south"), stone(70, -50), stone(-60, -60, stance="edge")]


def remarks(record):
    return [remark_on(only(record, span)) for span in whole_turns(record)]


def faults(record, move):
    trial = try_move(record, [move])
    return not (trial and trial.clean)


def fault_rate(record, move, repeats, random):
    """Gives the share of repeats that fault with a hand that errs by 1.5 mm and 3°.

    The errors are independent of the judge's own. They are evenly spread, so that few tell as much as many.
    """
    errors = MultivariateNormalQMC(np.zeros(4), seed=random).random(repeats) * (1.5, 1.5, 3, 3)
    x, y = move.at_mm
    shaken = (
        move.with_values(at_mm=(x + dx, y + dy), yaw_deg=move.yaw_deg + turn, tilt_deg=move.tilt_deg + tip)
        for dx, dy, turn, tip in errors.tolist()
    )
    return np.mean([faults(record, repeat) for repeat in shaken])


def test_the_chance_falls_from_sure_to_none_across_the_snapping_distance_and_changes_nothing():
    game = Game.from_scene({"game": TWO, "stones": [stone(0, 0)]})
    before = game.report()
    chances = [game.fault_chance(Place(at_mm=(x, 0), pole="south")) for x in range(34, 56, 2)]
    assert (chances[0], chances[-1], game.report()) == (1, 0, before)
    assert chances == sorted(chances, reverse=True)
    assert any(0 < chance < 1 for chance in chances)


def test_a_drag_counts_and_a_forbidden_move_is_refused():
    game = Game.from_scene({"game": TWO, "stones": [stone(110, 0), stone(55, 0, pole="south")]})
    spot = Place(at_mm=(-80, 0))
    assert (game.fault_chance(spot), game.fault_chance(Drag(path_mm=[(143, 0), (70, 0)]), spot)) == (0, 1)
    with pytest.raises(IllegalMoveError, match="outside the loop"):
        game.fault_chance(Place(at_mm=(300, 0)))


def unseen_moves(count):
    """Ten to a table, with each generator and grip. Every other one is where the map is in doubt."""
    for seed in range(count // 10):
        record = mid_game(7000 + seed, 1 + seed % 2, ("steady", "real")[seed // 2 % 2])
        rng, position = RandomStream("calibration", seed), Position.of(record)
        for index in range(10):
            attitude = random_attitude(rng, upright=index % 3 == 0)
            held = position.hand[rng.index(len(position.hand))]
            danger = position.danger(held, attitude)
            doubtful = danger.spots[(abs(danger.risk) < 1.5) & (danger.inside > 0)] / MM
            is_doubtful = len(doubtful) and not index % 2
            at_mm = vec2(doubtful[rng.index(len(doubtful))]) if is_doubtful else spot_in_loop(rng, 128)
            yield record, Place(stone=held, at_mm=at_mm, **vars(attitude))


def moves_across_borders(count):
    """Gives five moves to a table, on a line across the border of the ground where a stone faults.

    Few moves that are drawn at random have a middling chance, so a small sample seeks them out.
    """
    for seed in range(count // 5):
        rng = RandomStream("border", seed)
        lying = [stone(0, 0, **vars(random_attitude(rng, upright=seed % 3 == 0))), stone(-70, 40)]
        grip = ("steady", "real")[seed // len(GENERATORS) % 2]
        stones = {"seed": 7000 + seed % 2, "generator": 1 + seed % len(GENERATORS)}
        record = played(set=stones, game=TWO | {"grip": grip}, stones=lying).record
        move = Place(**vars(random_attitude(rng, upright=False)))
        border_mm = bisect(range(100), False, key=partial(is_clean_at, record, move))
        for beyond_mm in (-3, -1.4, -0.5, 0.4, 2):
            yield record, move.with_values(at_mm=(border_mm + beyond_mm, 0))


def is_clean_at(record, move, x_mm):
    return not faults(record, move.with_values(at_mm=(x_mm, 0)))


@pytest.mark.parametrize(
    ("moves", "count", "repeats"), [(moves_across_borders, 30, 16), slow(unseen_moves, 500, 8)]
)
def test_the_chance_matches_the_simulated_rate_in_each_fifth(moves, count, repeats):
    random = np.random.default_rng(1)
    rows = []
    for record, move in moves(count):
        with suppress(IllegalMoveError):  # earlier stones have dented the loop there
            rows.append((game_at(record).fault_chance(move), fault_rate(record, move, repeats, random)))
    chances, rates = np.array(rows).T
    for fifth in range(5):
        inside = np.minimum(chances * 5, 4).astype(int) == fifth
        assert inside.sum() >= 2, f"too few moves in fifth {fifth}"
        print(f"{inside.sum()} moves: said {chances[inside].mean():.1%}, were {rates[inside].mean():.1%}")
        assert chances[inside].mean() == pytest.approx(rates[inside].mean(), abs=0.1)


@trials(60, 500)
def test_the_maps_calls_hold_where_it_is_in_doubt(count):
    calls = []
    for record, move in unseen_moves(count):
        chart = game_at(record).danger_map(move.stone, **vars(move.attitude))
        with suppress(IllegalMoveError):
            calls.append((chart.verdict(move.at_mm), faults(record, move)))
    safe, fault = ([faulted for verdict, faulted in calls if verdict == call] for call in ("safe", "fault"))
    print(f"Of {len(safe)} safe calls {sum(safe)} faulted, and of {len(fault)} fault calls {sum(fault)}")
    assert safe and fault
    assert sum(safe) <= 0.03 * len(safe)
    assert len(safe) - sum(safe) + sum(fault) >= 0.9 * (len(safe) + len(fault))


@trials(8, 60)
def test_what_the_judge_calls_safe_with_no_simulation_is_clean_in_the_simulation(count, figure):
    """The moves are the boldest that it calls so, on the very border of that ground."""
    calls = []
    for seed in range(7000, 7000 + 3 * count):
        # Most mid-games have no such ground, so more are drawn until the repeats are enough.
        if seed >= 7000 + count and len(calls) >= 2 * count:
            break
        record = mid_game(seed, 1 + seed % len(GENERATORS), ("steady", "real")[seed % 2])
        position = Position.of(record)
        face = FLAT[seed // 2 % 2]
        danger = position.danger(position.hand[-1], face)
        spots = danger.peaks(
            np.where(danger.movement_margin < -0.25, 2 + danger.movement_margin, 0), 12, 0.01
        )
        moves = (placing(position.hand[-1], face, at) for at, _ in spots)
        for move in [move for move in moves if is_plainly_safe(record, [move])][:2]:
            calls += [faults(record, miss.of(move)) for miss in UNSTEADY.spread()[1:5]]
    figure(f"{sum(calls)} of {len(calls)} repeats faulted")
    assert len(calls) >= 2 * count
    assert np.mean(calls) <= 0.01


def test_a_hurried_a_standing_or_a_timed_move_is_always_simulated():
    def is_taken_as_safe(game, **move):
        return is_plainly_safe(played(game=TWO | game).record, [Place(**move)])

    assert is_taken_as_safe({"grip": "real"})
    assert not is_taken_as_safe({"grip": "real"}, pace="quick")
    assert not is_taken_as_safe({}, stance="edge")
    assert not is_taken_as_safe({}, stone=12)
    assert not is_taken_as_safe({"turn_seconds": 1})


def test_a_blunder_is_explained_and_its_better_move_is_clean():
    record = played(game=TWO, stones=CROWD, moves=[place(-38, 40, pole="south"), place(0, 0)]).record
    blunder, sound = remarks(record)
    assert (blunder.grade, blunder.evaluation.fault_chance, sound.grade) == ("blunder", 1, "good")
    assert (blunder.cause.first, blunder.cause.mover, blunder.cause.pulled) == (0, 10, True)
    assert "Stone 0 moved first. The played stone pulled it" in why(blunder)
    assert vec2(blunder.aimed[1].position, 1 / MM) == pytest.approx((-38, 40))
    assert [accuracy([blunder, sound], seat) for seat in (0, 1)] == pytest.approx([0, 1], abs=0.02)
    assert blunder.win_chances[0] < 0.2 < 0.8 < blunder.win_chances[1]
    start = played(game=TWO, stones=CROWD).record
    assert fault_rate(start, blunder.better.place, 16, np.random.default_rng(0)) == 0


def test_a_placement_is_judged_on_the_table_as_the_drag_left_it():
    game = Game.from_scene({"game": TWO})
    game.play(Drag(path_mm=[(143, 0), (200, 0)]))
    game.play(Place(at_mm=(160, 0)))
    (remark,) = remarks(game._record)
    assert (remark.placed, remark.dragged, remark.evaluation.fault_chance) == (True, True, 0)


def test_a_drag_that_makes_a_kluster_is_blamed():
    pair = [stone(110, 0), stone(55, 0, pole="south")]
    (remark,) = remarks(played(game=TWO, stones=pair, moves=[drag((143, 0), (70, 0))]).record)
    assert (remark.placed, remark.grade, "drag of the cord" in why(remark)) == (False, "blunder", True)


def test_a_turn_with_no_stone_set_down_is_not_graded():
    moves = [hover((0, 0, 30)), {"do": "wait", "seconds": 3}]
    remark, *_ = remarks(played(game=TWO | {"turn_seconds": 2}, moves=moves).record)
    assert (remark.grade, remark.evaluation, why(remark)) == ("none", None, "The turn timer ran out.")


def test_a_hurried_drop_is_judged_as_hurried():
    def chance(pace):
        move = place(48, 0, pole="south", pace=pace)
        record = played(game=TWO | {"grip": "real"}, stones=[stone(0, 0)], moves=[move]).record
        return remarks(record)[0].evaluation.fault_chance

    assert chance("quick") > chance("careful")


@trials(1, 6)
def test_better_moves_are_clean_in_nine_of_ten_unsteady_repeats(count, tmp_path):
    selfplay(["bot:novice", "bot:casual"], count, seed=7000, difficulty="classic", recordings=tmp_path)
    random = np.random.default_rng(2)
    shares = []
    for record in map(read_recording, sorted(tmp_path.glob("*.kluster"))):
        for turn in (only(record, span) for span in whole_turns(record)):
            if turn.turns[-1].faults and (better := remark_on(turn).better):
                start = try_move(GameRecord(turn.setup), better.drags).record
                shares.append(1 - fault_rate(start, better.place, 32, random))
    print(f"{len(shares)} better moves: {np.mean(shares):.1%} clean, and the least {sorted(shares)[:3]}")
    assert len(shares) > count * 10 / 6
    assert np.mean(shares) >= 0.9


def remark_on_a_fault_beside_a_standing_stone(remanence_t):
    cramped = {"cord": {"length_mm": 400}, "set": {"remanence_t": remanence_t}}
    record = played(game=TWO, stones=[stone(0, 0, stance="edge")], moves=[place(30, 0)], **cramped).record
    (remark,) = remarks(record)
    assert remark.fault == "kluster"
    return remark


def test_a_fault_on_a_table_with_no_safe_place_is_forced_and_costs_no_accuracy():
    remark = remark_on_a_fault_beside_a_standing_stone(1.5)
    assert (remark.grade, accuracy([remark], 0)) == ("forced", None)


def test_nothing_is_called_forced_that_a_pull_on_the_cord_would_save():
    remark = remark_on_a_fault_beside_a_standing_stone(0.6)
    assert remark.grade in ERRORS
    assert [move.do for move in remark.better.moves] == ["drag", "place"]
