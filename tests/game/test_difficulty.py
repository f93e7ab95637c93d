"""On `classic`, haste is harmless on an open table and reckless in a tight one, and no pattern wins blind."""

import random
from math import pi

import numpy as np
from scripted_players import face, gaps_mm, inside, lattice, rings, widest_gap
from tables import trials

from kluster3d import Game, Place
from kluster3d.api.game import record_of
from kluster3d.game.look_ahead import try_move
from kluster3d.rules.difficulty import PRESETS
from kluster3d.tactics.position import Position

UNSEEN_SEED = 3026  # the grip and the presets are tuned on seeds below 100
RADIUS_MM = PRESETS["classic"].cord_length_mm() / (2 * pi)
TIGHT_RISKS = (-3.9, -2.6)  # of the danger map: about the border of its safe ground


def solo(seed):
    return Game(["Solo"], seed=seed, difficulty="classic")


def table_with(stones, seed):
    game = solo(seed)
    for _ in range(stones):
        if game.play(Place(at_mm=widest_gap(game), pole=face(game), yaw_deg=37 * len(game.stones))).fault:
            game.undo()
            break
    return game


def random_moves(game, rng):
    """Flat, and anywhere that a stone of any size is wholly inside the cord."""
    while True:
        spots = [(rng.uniform(-RADIUS_MM, RADIUS_MM), rng.uniform(-RADIUS_MM, RADIUS_MM)) for _ in range(50)]
        for spot in inside(game, spots, 18).tolist():
            turned = {"pole": rng.choice(["north", "south"]), "yaw_deg": rng.uniform(0, 360)}
            yield Place(stone=rng.choice(game.hand), at_mm=spot, **turned)


def faults(game, move, pace):
    return not try_move(record_of(game), [move.with_values(pace=pace)]).clean


def some(count, moves, is_wanted):
    return [move for move, _ in zip(moves, range(600), strict=False) if is_wanted(move)][:count]


@trials(20, 400)
def test_on_an_open_table_quick_placements_never_fault(count, figure):
    calls = []
    for seed in range(UNSEEN_SEED, UNSEEN_SEED + count // 20):
        game = table_with(seed % 5, seed)
        moves = some(
            20, random_moves(game, random.Random(seed)), lambda m, g=game: gaps_mm(g, [m.at_mm]) > 70
        )
        calls += [faults(game, move, "quick") for move in moves]
    figure(f"{sum(calls)} of {len(calls)}")
    assert (sum(calls), len(calls)) == (0, count)


def tight_calls(seeds):
    for seed in seeds:
        game = table_with(10 + seed % 6, seed)
        risk = Position.of(record_of(game)).risk
        moves = random_moves(game, random.Random(seed))
        for move in some(15, moves, lambda m, risk=risk: TIGHT_RISKS[0] < risk(m) < TIGHT_RISKS[1]):
            yield [faults(game, move, pace) for pace in ("careful", "quick")]


@trials(3, 20)
def test_in_tight_spots_quick_placements_fault_where_careful_ones_do_not(count, figure):
    calls = list(tight_calls(range(UNSEEN_SEED, UNSEEN_SEED + count)))
    careful, quick = np.mean(calls, axis=0)
    figure(f"of {len(calls)}: careful {careful:.0%}, quick {quick:.0%}")
    assert careful <= 0.15
    assert quick >= (0.4 if count > 3 else 0.3)


def stones_down(pattern, seed, pole):
    """Until the first fault. With no pole, each lies as it came to hand."""
    game = solo(seed)
    moves = (Place(at_mm=at, pole=pole or face(game), pace="quick") for at in pattern)
    return next((count for count, move in enumerate(moves) if game.play(move).fault), len(pattern))


def patterns():
    for margin_mm in (13, 16):
        reach = RADIUS_MM - margin_mm
        yield f"rings 14-8-2, {margin_mm} mm in", rings(reach, (14, 8, 2), (1, 0.6, 0.2))
        yield f"rings 15-8-1, {margin_mm} mm in", rings(reach, (15, 8, 1), (1, 0.53, 0))
        yield f"rings 13-8-3, {margin_mm} mm in", rings(reach, (13, 8, 3), (1, 0.64, 0.23))
        yield f"hexagonal, {margin_mm} mm in", lattice(reach, 0.5, (0.5, 0))
        yield f"square, {margin_mm} mm in", lattice(reach, 0, (0.5, 0))


@trials(1, 10)
def test_no_blind_pattern_of_quick_placements_fits_all_24_in_more_than_2_of_10_sets(count, figure):
    for name, pattern in list(patterns())[: None if count > 1 else 2]:
        for pole in (None, "north"):
            reached = [stones_down(pattern, UNSEEN_SEED + k, pole) for k in range(count)]
            figure(f"{name}, {pole or 'faces as they come'}: {reached}")
            assert reached.count(24) <= 0.2 * count
