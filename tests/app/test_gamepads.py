from math import copysign, dist

import pytest
from desk import FRAME_S
from listening import outrun_engine
from pad_desk import PadDesk
from tables import at_mm, events, kinds, stone, tilt_deg

from kluster3d.app.input.sdl import sdl2
from kluster3d.app.input.state import Change

REAL = {"hands": [[10, 11], [12, 13]], "grip": "real"}
DUALSHOCK_4 = {"vendor": 0x054C, "product": 0x09CC}
SONY_RUMBLE_HINTS = sdl2.SDL_HINT_JOYSTICK_HIDAPI_PS4_RUMBLE, sdl2.SDL_HINT_JOYSTICK_HIDAPI_PS5_RUMBLE


@pytest.fixture
def desk():
    desk = PadDesk()
    yield desk
    desk.unplug_all()


def test_a_gamepad_alone_starts_a_game_stands_a_stone_reviews_and_quits(desk):
    pad = desk.plug_in()
    desk.tap(pad, "a", "a")
    desk.wait(1)
    game = desk.game
    desk.lean(pad, "leftx", 1.0, 0.3)
    desk.lean(pad, "lefty", -1.0, 0.15)
    desk.tap(pad, "y")
    desk.tap(pad, "a", seconds=1.6)
    desk.wait(1)
    assert kinds(game) == ["placed"]
    assert (at_mm(game, game.world.placed[0])[:2] > (50, 10)).all()
    assert tilt_deg(game, game.world.placed[0]) > 80
    seat_yaw_deg = desk.shell.viewport.camera.goal.yaw_deg
    desk.lean(pad, "rightx", 1.0, 0.3)
    assert desk.shell.viewport.camera.goal.yaw_deg > seat_yaw_deg + 10
    desk.tap(pad, "start", "dpdown", "a", "a")
    assert game.turns[0].ruling == "stands"
    desk.tap(pad, "start", "dpup", "a")
    assert desk.shell.router.screens == []


def test_a_resting_gamepad_does_nothing(desk):
    desk.sit_down(game=REAL)
    desk.plug_in()
    desk.wait(1)
    assert not any(desk.frame(0.1) for _ in range(5))


def test_a_click_of_the_right_stick_reaches_the_buttons_on_screen_and_the_hint_says_so(desk):
    pad = desk.plug_in()
    game = desk.sit_down(game=REAL)
    desk.tap(pad, "x")
    assert "R3: the buttons on screen" in desk.words
    desk.tap(pad, "rightstick")
    assert "B: back to the table" in desk.words
    for _ in range(desk.screen.focus.count):
        if "Slide at" not in desk.words and desk.screen.focus.index == 0:
            desk.tap(pad, "a")
        desk.tap(pad, "dpdown")
    assert ("Slide at" in desk.words, events(game)) == (True, [])
    desk.tap(pad, "b", "a")
    desk.wait(1)
    assert kinds(game) == ["placed"]


def test_the_hints_name_the_buttons_of_the_gamepad_in_use(desk):
    desk.shell.change_settings(pad_each=False)
    xbox, sony = desk.plug_in(), desk.plug_in(**DUALSHOCK_4)
    desk.sit_down(game=REAL)
    desk.tap(sony, "x")
    assert "×: drop it quickly" in desk.words
    assert {"☐", "△"} <= {line.text for line in desk.lines}
    desk.tap(xbox, "x")
    assert "A: drop it quickly" in desk.words
    assert {"X", "Y"} <= {line.text for line in desk.lines}


@pytest.mark.parametrize(
    ("axis", "rest"), [("leftx", 0.239), ("lefty", -0.239), ("rightx", -0.265), ("righty", 0.265)]
)
def test_a_stick_may_rest_off_centre_and_just_beyond_that_it_moves_finely(desk, axis, rest):
    desk.sit_down(game=REAL)
    pad = desk.plug_in()
    desk.tap(pad, "x")

    def moved_by(lean):
        camera, user = desk.shell.viewport.camera, desk.shell.input
        before = (*user.pointer, camera.goal.yaw_deg, camera.goal.pitch_deg)
        desk.lean(pad, axis, lean, 0.2)
        return dist(before, (*user.pointer, camera.goal.yaw_deg, camera.goal.pitch_deg))

    assert moved_by(rest) == 0
    assert 0 < moved_by(1.2 * rest) < moved_by(copysign(1, rest)) / 100


def test_sony_gamepads_are_switched_to_rumble_over_bluetooth_only_once_one_has_to_rumble(desk):
    for hint in SONY_RUMBLE_HINTS:
        sdl2.SDL_ResetHint(hint)
    pad = desk.plug_in(**DUALSHOCK_4)
    desk.sit_down(game=REAL, stones=[stone(50, 0)])
    desk.hold((0, 0), seconds=1.5)
    assert desk.shell.rumble > 0
    assert [sdl2.SDL_GetHint(hint) for hint in SONY_RUMBLE_HINTS] == [None, None]
    desk.tap(pad, "dpup")
    assert pad.motors[1] > 0
    assert [sdl2.SDL_GetHint(hint) for hint in SONY_RUMBLE_HINTS] == [b"1", b"1"]


def test_the_rumble_is_steady_when_the_window_outruns_the_engine(desk, monkeypatch):
    pad = desk.plug_in()
    desk.sit_down(game=REAL, stones=[stone(55, 0)])
    pad.set_button("a", 1)
    desk.wait(2)
    outrun_engine(desk, monkeypatch)
    strengths = []
    for _ in range(60):
        desk.frame(1 / 144)
        strengths.append(pad.motors[1])
    assert min(strengths) > max(strengths) / 2


def test_with_one_each_only_the_movers_plays_and_anybody_can_pause(desk):
    first, second = desk.plug_in(), desk.plug_in()
    game = desk.sit_down(game=REAL)
    desk.tap(second, "a")
    first.set_button("a", 1)
    desk.wait(1.5)
    desk.tap(second, "a", "b")
    assert (events(game), at_mm(game, 10)[2] < 6) == ([], True)
    first.set_button("a", 0)
    desk.wait(1)
    desk.lean(second, "leftx", 1.0, 0.4)
    desk.tap(first, "a")
    desk.wait(1)
    assert len(game.turns) == 1
    desk.tap(second, "a")
    desk.wait(1)
    assert events(game) == [("placed", 0, (10,)), ("placed", 1, (12,))]
    desk.tap(second, "start")
    assert "Paused" in desk.words


@pytest.mark.parametrize("count", [1, 2])
def test_one_gamepad_can_be_passed_round(desk, count):
    desk.shell.change_settings(pad_each=count == 1)
    pad, *_ = [desk.plug_in() for _ in range(count)]
    game = desk.sit_down(game=REAL)
    for _ in range(2):
        desk.tap(pad, "a")
        desk.wait(1)
        desk.lean(pad, "leftx", 1.0, 0.4)
    assert kinds(game) == ["placed"] * 2


def test_the_rumble_follows_the_load_in_the_movers_gamepad_only(desk):
    first, second = desk.plug_in(), desk.plug_in()
    desk.sit_down(game=REAL, stones=[stone(70, 0)])
    first.set_button("a", 1)
    desk.wait(1.5)
    strengths = [first.motors[1]]
    for _ in range(2):
        desk.lean(first, "leftx", 0.506, 0.3)
        strengths.append(first.motors[1])
    assert strengths[0] < strengths[1] < strengths[2]
    desk.tap(first, "b")
    desk.wait(0.6)
    assert first.motors == second.motors == (0, 0)


@pytest.mark.parametrize("loss", ["unplugged", "unfocused"])
def test_losing_the_gamepad_lifts_the_stone_and_stops_the_pointer(desk, loss):
    pad = desk.plug_in()
    game = desk.sit_down(game=REAL)
    pad.set_button("a", 1)
    pad.set_axis("leftx", 0.47)
    desk.wait(1.5)
    pad.unplug() if loss == "unplugged" else setattr(desk, "focused", False)
    desk.wait(0.5)
    pointer = desk.shell.input.pointer
    pad.set_button("y", 1)
    desk.wait(1)
    assert (events(game), round(at_mm(game, 10)[2]), desk.shell.input.pointer) == ([], 120, pointer)
    assert desk.screen.table.placement.attitude.stance == "flat"


def test_a_gamepad_that_is_plugged_in_again_gets_its_seat_back(desk):
    first, _ = desk.plug_in(), desk.plug_in()
    game = desk.sit_down(game=REAL)
    first.unplug()
    desk.wait()
    desk.tap(desk.plug_in(), "a")
    desk.wait(1)
    assert events(game) == [("placed", 0, (10,))]


def test_one_swipe_of_a_touchpad_zooms_part_of_the_way_and_a_wheel_loses_no_notch(desk):
    desk.sit_down(game=REAL)
    camera, notch = desk.shell.viewport.camera, Change("wheel_up", 1, (640, 360))
    far, zooms = camera.goal.focal_length(camera.size), []
    for per_frame, frames, gap_s in ((3, 30, 0), (1, 6, 0.07)):
        for _ in range(frames):
            desk.shell.input.waiting.extend([notch] * per_frame)
            desk.frame(FRAME_S + gap_s)
        zooms.append(far / camera.goal.focal_length(camera.size))
        desk.press("c")
        desk.wait(2)
    assert 0.35 < zooms[0] < 0.7
    assert zooms[1] == pytest.approx(0.88**6)
