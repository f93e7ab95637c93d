import numpy as np
import pytest
from tables import drag, laid, played, slow, stone

from kluster3d import Bot, Game, selfplay
from kluster3d.bots import casual, club, expert, master, novice, thumb
from kluster3d.bots.hands import HANDS
from kluster3d.bots.playing import plan_of
from kluster3d.diagnostics.scenes import last_stone_to_play
from kluster3d.formats.scene import Place
from kluster3d.game.moves import with_moves
from kluster3d.model.levels import LEVELS
from kluster3d.model.loop import Loop
from kluster3d.model.random_stream import RandomStream
from kluster3d.rules.deal import face_up
from kluster3d.tactics.position import Position
from kluster3d.tactics.traps import trap_chance

UNSEEN_SEED = 2026  # the levels are tuned on seeds below 100


def test_the_novice_lays_a_stone_as_it_came_to_hand_in_a_wide_gap():
    (move,) = novice.plan(
        Position.of(laid(game={}, stones=[stone(60, 0), stone(40, 70), stone(40, -70)]).record)
    )
    assert (move.stance, move.pole) == ("flat", face_up(0, 0, move.stone))
    assert move.at_mm[0] < -20


def test_the_club_player_stands_a_stone_only_in_company():
    stances = [
        club.plan(Position.of(laid(game={"players": names}).record))[0].stance
        for names in (["A", "B"], ["A"])
    ]
    assert stances == ["edge", "flat"]


def test_the_expert_finds_a_clean_place_on_a_full_table():
    record = last_stone_to_play()
    assert with_moves(record, expert.plan(Position.of(record)))[0].end.tally.winners == {0}


def test_the_expert_drags_the_cord_when_there_is_no_other_room():
    record = laid(
        game={}, cord={"length_mm": 400}, stones=[stone(0, 0, stance="edge")], set={"remanence_t": 0.85}
    ).record
    plan = expert.plan(Position.of(record))
    assert [move.do for move in plan] == ["drag", "place"]
    assert with_moves(record, plan)[0].end.tally.faults == (0, 0)


@pytest.mark.parametrize(
    ("level", "planner"), list(zip(LEVELS, (novice, casual, thumb, club, expert, master), strict=True))
)
def test_each_hand_errs_a_little_and_the_same_way_each_time(level, planner):
    record = laid(game={}).record
    (meant,), (made,) = planner.plan(Position.of(record)), plan_of(level, record)
    assert 0 < abs(made.at_mm[0] - meant.at_mm[0]) < 7
    assert plan_of(level, record) == [made]


@pytest.mark.parametrize(
    ("level", "error_mm"),
    [("novice", 3), ("casual", 1.8), ("thumb", 1.8), ("club", 1.5), ("expert", 0.7), ("master", 0.7)],
)
def test_each_hand_errs_by_as_much_as_the_manual_says(level, error_mm):
    made = HANDS[level].shake([Place()] * 200, RandomStream("test"))
    assert np.std([move.at_mm for move in made]) == pytest.approx(error_mm, rel=0.2)


def test_the_club_player_stands_its_strongest_stone():
    game = laid(game={})
    (move,) = club.plan(Position.of(game.record))
    assert move.stone == max(game.record.available, key=lambda one: game.setup.stones[one].moment)


@pytest.mark.parametrize("pole", ["north", "south"])
def test_close_to_a_stone_the_club_player_picks_the_face_that_repels(pole):
    scene = {"cord": {"length_mm": 400}, "stones": [stone(0, 0, pole=pole)], "set": {"remanence_t": 0.5}}
    (move,) = club.plan(Position.of(laid(game={"players": ["A"]}, **scene).record))
    assert move.pole == pole


def test_near_a_standing_stone_the_casual_player_feels_the_field_backs_off_and_does_better():
    backed_off = 0
    for seed in range(4):
        scene = {"set": {"seed": seed}, "cord": {"length_mm": 500}, "stones": [stone(0, 0, stance="edge")]}
        view = Position.of(laid(game={}, **scene).record)
        *feeling, move = casual.plan(view)
        for hover in feeling:
            backed_off += 1
            assert view.risk(move) < view.risk(move.with_values(at_mm=hover.path_mm[0][:2], pole=hover.pole))
    assert backed_off >= 2


@pytest.mark.parametrize("level", LEVELS)
def test_each_hesitates_over_its_last_stone_and_not_on_an_open_table(level):
    first, last = (plan_of(level, laid(game=game).record)[-1] for game in ({}, {"hands": [[0], [1]]}))
    assert (bool(first.path_mm), bool(last.path_mm)) == (False, True)


def area_cm2(record):
    return Loop(np.array(record.end.layout.cord)).area * 1e4


@pytest.mark.parametrize("planner", [club, expert])
def test_club_and_expert_open_up_a_crumpled_loop(planner):
    dents = [drag((0, way * 111), (0, way * 32)) for way in (1, -1)]
    stones = [stone(x, 0) for x in (-75, 0, 75)]
    crumpled = played(game={}, cord={"length_mm": 700}, stones=stones, moves=dents)
    crumpled.stop()
    after = with_moves(crumpled.record, planner.plan(Position.of(crumpled.record)))[0]
    assert area_cm2(after) > 1.2 * area_cm2(crumpled.record)
    assert after.end.tally.faults == (0, 0)


@pytest.mark.parametrize("planner", [club, expert])
def test_they_draw_the_cord_over_the_room_of_a_player_who_is_nearly_out(planner):
    stones = [stone(-45, 0), stone(20, 50)]
    plans = []
    for rival in ([20], [16, 17, 18, 19, 20, 21]):
        record = laid(game={"hands": [[10, 11], rival]}, cord={"length_mm": 620}, stones=stones).record
        plans.append(planner.plan(Position.of(record)))
        assert with_moves(record, plans[-1])[0].end.tally.faults == (0, 0)
    assert [[move.do for move in plan] for plan in plans] == [["drag", "place"], ["place"]]


def test_a_standing_stone_makes_a_trap_of_a_gap_that_looks_as_wide():
    flat, standing = (
        trap_chance(
            Position.of(laid(game={}, cord={"length_mm": 430}, stones=[stone(0, 0, stance=stance)]).record)
        )
        for stance in ("flat", "edge")
    )
    assert standing > flat + 0.1


def test_from_the_same_positions_each_level_outplays_the_one_below():
    """Whole games are too slow to play enough of, so this adds up the two things that win them."""
    levels = ("novice", "casual", "club", "expert")
    room_left, faults = dict.fromkeys(levels, 0), dict.fromkeys(levels, 0)
    for seed in range(UNSEEN_SEED, UNSEEN_SEED + 4):
        game = Game(seed=seed, cord_length_mm=700)
        for turn in range(9):
            tables = {level: game.copy() for level in levels}
            for level, table in tables.items():
                faults[level] += table.play(*Bot(level).choose(table)).fault
                if turn < 4:  # later there is hardly any
                    room_left[level] += max(
                        table.danger_map(pole=p).safe_area_cm2 for p in ("north", "south")
                    )
            game = tables["club"]
    assert room_left["expert"] < 0.95 * room_left["club"] < 0.95**2 * room_left["novice"]
    assert max(faults["expert"], faults["club"], faults["casual"]) < faults["novice"]


@pytest.mark.parametrize(
    ("levels", "games", "least_share"),
    [
        ("casual novice", 5, 0.6),
        ("club novice", 4, 0.7),
        slow("casual novice", 60, 0.6),
        slow("club novice", 60, 0.7),
        slow("club casual", 60, 0.6),
        slow("expert club", 60, 0.6),
        slow("thumb casual", 60, 0.55),
        slow("master expert", 60, 0.65),
        slow("expert", 20, 0.5),
    ],
)
def test_each_level_is_as_strong_as_it_claims(levels, games, least_share, figure):
    """One of the expert's games takes over a minute, so its default sample is the test above."""
    players = [f"bot:{level}" for level in levels.split()]
    study = selfplay(players, games, seed=UNSEEN_SEED, difficulty="classic")
    figure(f"{levels}: {study.wins}")
    assert study.wins[0] / games >= least_share


def test_of_the_traps_that_it_compares_the_club_player_sets_the_best(monkeypatch):
    chances = []

    def noted_trap_chance(position):
        chances.append(trap_chance(position))
        return chances[-1]

    monkeypatch.setattr(club, "trap_chance", noted_trap_chance)
    position = Position.of(laid(game={}, cord={"length_mm": 600}, stones=[stone(-50, 0)]).record)
    move = club.choose_place(position)
    assert min(chances) < max(chances) == trap_chance(position.with_move(move))
