"""The view from a seat, leaning in, and whole games from there."""

from math import dist

import numpy as np
import pytest
from desk import FRAME_S
from pad_desk import PadDesk
from seated_players import KeyboardPlayer, MousePlayer, PadPlayer
from tables import at_mm, kinds, slow, stone, tilt_deg, widest_gap_mm

from kluster3d.app import routes
from kluster3d.app.gui.painter import RoundedRect
from kluster3d.app.input.state import LEFT_BUTTON, Change, Moved
from kluster3d.app.screens.play.table_screen import TableScreen
from kluster3d.look.hands.skeleton import capsules
from kluster3d.model.geometry import MM, axes_of
from kluster3d.rules.difficulty import new_game_values
from kluster3d.stones.stances import slanted_facet
from kluster3d.view.camera import TOP_PITCH_DEG

TABLETS = {"generator": 3}
TWO = {"hands": [[10, 11], [12, 13]], "grip": "real"}
FOUR = {"players": list("ABCD"), "hands": [[10, 11], [12, 13], [14, 15], [16, 17]], "grip": "real"}


@pytest.fixture
def desk():
    desk = PadDesk()
    yield desk
    desk.unplug_all()


def camera_of(desk):
    return desk.shell.viewport.camera


def pixels_a_mm(desk, x_mm, y_mm):
    """Gives the scale at a spot, across the window and into it, from the first seat."""
    here = desk.pixel(x_mm, y_mm)
    return np.array([dist(here, desk.pixel(x_mm + 1, y_mm)), dist(here, desk.pixel(x_mm, y_mm + 1))])


def hands_by_sleeve(desk):
    return {hand.look.sleeve: capsules(hand.bones)[0] for hand in desk.screen.table_view()[1].hands}


def test_the_far_player_rests_a_hand_across_the_table_and_the_room_shows_behind_it(desk):
    desk.sit_down(game=TWO | {"colours": ["violet", "yellow"]})
    desk.wait(0.5)
    hands = hands_by_sleeve(desk)
    assert hands.keys() == {"violet", "mustard"}
    own_elbow = hands["violet"][-1, 0]
    assert own_elbow[1] < -0.1
    assert hands["mustard"][..., 1].min() > 0.143
    assert hands["mustard"][..., 2].min() < 15 * MM
    assert desk.pixel(0, 420)[1] > 120


def test_in_hot_seat_play_the_view_goes_round_and_the_arrows_still_follow_the_window(desk):
    desk.sit_down(game=FOUR)
    desk.put(90, 0)
    desk.wait(1)
    eye = camera_of(desk).now.eye
    assert eye[0] < -0.25 and abs(eye[1]) < MM
    before = desk.screen.table.placement.point
    desk.press("arrow_down")
    moved = np.subtract(desk.screen.table.placement.point, before)
    assert moved[0] < -MM  # towards the player at the table's west side


def test_against_a_computer_the_view_stays_at_the_persons_seat(desk):
    game = desk.sit_down(game=TWO | {"players": ["bot:novice", "Ann"]})
    yaws = set()

    def has_played_twice():
        yaws.add(camera_of(desk).goal.yaw_deg % 360)
        if desk.screen.table.placement.ready and len(game.turns) == 1:
            desk.put(*widest_gap_mm(game))
        return len(game.turns) >= 2 and game.turn.held is not None

    desk.until(has_played_twice)
    assert yaws == {180}


def test_the_view_from_above_is_one_key_or_button_away_and_can_be_the_default(desk):
    desk.sit_down(game=TWO)
    desk.press("v")
    assert camera_of(desk).goal.pitch_deg == TOP_PITCH_DEG
    desk.tap(desk.plug_in(), "back")
    assert camera_of(desk).goal.pitch_deg < 40
    desk.shell.change_settings(view="above")
    desk.sit_down(game=TWO)
    desk.put(0, 0)
    assert (camera_of(desk).goal.pitch_deg, camera_of(desk).goal.yaw_deg) == (TOP_PITCH_DEG, 0)
    desk.shell.change_settings(turn_to_seat=True)
    desk.wait()
    assert camera_of(desk).goal.yaw_deg % 360 == 180


@pytest.mark.parametrize("spot_mm", [(-70, 100), (110, -50)])
def test_leaning_in_and_sitting_back_never_move_the_spot_under_a_still_pointer(desk, spot_mm):
    desk.sit_down(game=TWO)
    upright = camera_of(desk).now
    scale = pixels_a_mm(desk, *spot_mm)
    pixel = desk.pixel(*spot_mm)
    drifts = []

    def watch(seconds):
        for _ in range(round(seconds / FRAME_S)):
            desk.frame()
            drifts.append(dist(camera_of(desk).point_under(pixel), np.multiply(spot_mm, MM)))

    desk.shell.input.waiting.append(Change(LEFT_BUTTON, 1, pixel))
    watch(1)
    assert (pixels_a_mm(desk, *spot_mm) > 1.4 * scale).all()
    assert pixels_a_mm(desk, *spot_mm).min() > 2.2
    desk.shell.input.waiting.append(Change("backspace", 1))
    watch(1.2)
    assert camera_of(desk).now == upright
    assert max(drifts) < 1e-9


def test_a_player_who_has_leant_in_slides_the_stone_under_a_still_camera(desk):
    game = desk.sit_down(game=TWO)
    desk.hold((0, 0), seconds=1.2)
    optics = camera_of(desk).optics
    desk.send(Moved(desk.pixel(30, 20)))
    desk.wait(0.6)
    assert camera_of(desk).optics is optics
    desk.let_go()
    assert at_mm(game, 10)[:2] == pytest.approx((30, 20), abs=1.5)


@pytest.mark.parametrize("setting", [{"reduced_motion": True}, {"lean_in": False}])
def test_nobody_leans_in_who_has_asked_not_to(desk, setting):
    desk.shell.change_settings(**setting)
    desk.sit_down(game=TWO)
    upright = camera_of(desk).now
    desk.hold((40, 40))
    assert camera_of(desk).now == upright


def is_held_stone_in_sight(desk):
    at = desk.screen.table_view()[1].stones[desk.game.turn.held].pose.position
    x, y = camera_of(desk).pixel_of(at)
    boxes = [item for item in desk.shell.ui.items if isinstance(item, RoundedRect) and item.fill[3] > 0.3]
    is_covered = any(
        0 < x - left < width and 0 < y - top < height
        for left, top, width, height in (box.pixels for box in boxes)
        if width > 10
    )
    return 20 < x < 1260 and 20 < y < 700 and not is_covered


def test_the_held_stone_never_leaves_the_window_or_goes_behind_a_card(desk):
    desk.open(routes.LessonRoute(8))
    desk.press(*"zzzz")
    for pixel in ((2, 360), (640, 125), (1278, 130), (1278, 640), (100, 650), (90, 75)):
        desk.send(Moved(pixel))
        desk.wait(0.7)
        assert is_held_stone_in_sight(desk), pixel
    desk.send(Change(LEFT_BUTTON, 1, (640, 300)))
    desk.wait(1.3)
    for pixel in ((640, 60), (90, 690)):
        desk.send(Moved(pixel))
        desk.wait(1)
        assert is_held_stone_in_sight(desk), pixel


def test_the_pull_shows_through_the_hand_and_against_the_wood(desk):
    desk.sit_down(set=TABLETS, game=TWO, stones=[stone(60, -10)])
    desk.hold((-30, 0), (2, -3), seconds=1.2)
    arrow = next(mark for mark in desk.screen.table_view()[1].marks if mark.sign.name == "ARROW")
    tip = np.add(arrow.at, 1.1 * arrow.radius * np.array((np.cos(arrow.heading), np.sin(arrow.heading))))
    x, y = map(round, desk.pixel(*tip / MM))
    patch = np.asarray(desk.picture(), int)[y - 12 : y + 13, x - 12 : x + 13]
    is_yellow = (abs(patch - (255, 209, 64)) < 12).all(axis=2)
    assert is_yellow.sum() > 60
    assert (patch.max(axis=2) < 50).sum() > 30


def test_a_tablet_stands_on_the_side_that_is_chosen_by_mouse_keys_or_pad(desk):
    game = desk.sit_down(set=TABLETS, game={"hands": [[10], [12]], "grip": "real"})
    placement = desk.screen.table.placement
    shape = game.setup.stones[10].shape
    assert len(shape.sides) >= 3
    assert not {"End", "Slant"} & set(desk.words.split())
    desk.click("Edge")
    desk.click("3")
    assert placement.footing == ("edge", 2)
    desk.send(Change("shift", 1), Change("s", 1), Change("s", 0))
    desk.send(Change("shift", 0))
    assert placement.footing == ("edge", 1)
    desk.tap(desk.plug_in(), "y")
    assert placement.footing == ("edge", 2)
    desk.hold((0, 0), seconds=1.8)
    desk.let_go(0.8)
    upwards = axes_of(game.world.states.pose(10).orientation)[:, 2]
    nearest = np.argmax([axes_of(tuple(side[0]))[:, 2] @ upwards for side in shape.sides])
    assert (kinds(game)[0], nearest) == ("placed", 2)
    assert tilt_deg(game, 10) > 75


def test_only_a_stone_with_a_slanted_facet_is_offered_a_slant(desk):
    game = desk.sit_down(set={"generator": 2}, game={"hands": [list(range(8)), [12]]})
    offers = set()
    for _ in range(8):
        shape = game.setup.stones[desk.screen.table.placement.stone].shape
        offers.add((slanted_facet(shape) is not None, "Slant" in desk.words))
        desk.press("n")
    assert offers == {(True, True), (False, False)}


def play_to_the_end(desk, player, most_turns):
    """Each seat aims for the widest gap. Gives how far each stone that landed cleanly missed it, in mm."""
    game = desk.game
    table = desk.screen.table
    misses_mm = []

    def may_go_on():
        is_at_table = isinstance(desk.screen, TableScreen)
        is_still = camera_of(desk).now == camera_of(desk).goal
        return game.over or (is_at_table and table.placement.ready and is_still)

    while not game.over and len(game.turns) < most_turns:
        spot_mm = widest_gap_mm(game, margin_mm=24)
        turns = len(game.turns)
        player.set_down(spot_mm)
        for _ in range(300):
            if len(game.turns) > turns and may_go_on():
                break
            desk.wait()
        if not game.turns[turns].faults:
            misses_mm.append(dist(at_mm(game, game.turns[turns].placed)[:2], spot_mm))
    return misses_mm


@pytest.mark.parametrize("kind", [MousePlayer, KeyboardPlayer, PadPlayer])
@pytest.mark.parametrize(("players", "each"), [(2, 2), (4, 2), slow(2, 12), slow(4, 6)])
def test_a_whole_game_is_played_from_the_seats(desk, kind, players, each):
    values = new_game_values(list("ABCD"[:players]), 7, "classic", None)
    values["game"]["hands"] = [list(range(seat * each, (seat + 1) * each)) for seat in range(players)]
    game = desk.sit_down(**values)
    misses_mm = play_to_the_end(desk, kind(desk), most_turns=120)
    desk.wait(2.5)
    print(
        f"{len(game.turns)} turns, {len(misses_mm)} clean, missed by a median {np.median(misses_mm):.1f} mm"
    )
    assert "wins!" in desk.words
    assert {turn.player for turn in game.turns} == set(range(players))
    assert np.median(misses_mm) < 8
