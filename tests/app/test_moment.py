"""Klusters, near misses and the end of a game, as the players are shown them."""

import av
import pytest
from desk import Desk
from tables import place, stone

from kluster3d.app.screens.playback.slow_motion import SlowMotionScreen
from kluster3d.files.folders import photos_folder
from kluster3d.formats.shot import Shot
from kluster3d.model.geometry import MM
from kluster3d.rules.deal import face_up
from kluster3d.sound.voices import CHIME, COLLAPSE, HEARTBEAT, ROOM_TONES, TENSION

TWO = {"hands": [[10, 11, 14], [12, 13]]}
UP = face_up(0, 0, 10)
DOWN = {"north": "south", "south": "north"}[UP]
ROW = [stone(-96 + 48 * k, 40, pole=(UP, DOWN)[k % 2]) for k in range(5)]


@pytest.fixture
def desk():
    return Desk()


def until_slow_motion(desk):
    """Returns every word that was shown on the way."""
    words = ""
    for _ in range(200):
        desk.frame()
        words += desk.words
        if isinstance(desk.screen, SlowMotionScreen):
            return words
    raise AssertionError("no slow motion")


def frames_of_slow_motion(desk):
    frames = 0
    while isinstance(desk.screen, SlowMotionScreen):
        assert "Kluster!" not in desk.words
        frames += 1
        desk.frame()
    return frames


def heard(desk, monkeypatch):
    cues = []
    monkeypatch.setattr(desk.shell._audio, "play", cues.extend)
    return cues


def magnification(desk):
    """Gives the pixels to a metre in the middle of the view that the camera is bound for."""
    camera = desk.shell.viewport.camera
    return camera.goal.focal_length(camera.size) / camera.goal.distance


def test_a_kluster_is_shown_slowly_and_close_for_longer_the_bigger_it_is_and_words_come_after(desk):
    frames = {}
    for stones in (ROW[2:3], ROW):
        game = desk.sit_down(game=TWO, stones=stones)
        far = magnification(desk)
        desk.click_at(desk.pixel(14, 40))
        assert "Kluster!" not in until_slow_motion(desk)
        desk.frame()
        assert magnification(desk) > 1.25 * far
        end = game.record.end
        frames[len(game.turns[0].klusters[0].stones)] = frames_of_slow_motion(desk)
        desk.wait(0.4)
        assert ("Kluster!" in desk.words, game.record.end) == (True, end)
    small, big = frames
    assert big > small == 2
    assert frames[big] > frames[small] + 10


def test_any_key_skips_it_and_reduced_motion_keeps_the_camera_still(desk):
    desk.shell.change_settings(reduced_motion=True)
    game = desk.sit_down(game=TWO, stones=ROW)
    view = desk.shell.viewport.camera.now
    desk.click_at(desk.pixel(14, 40))
    until_slow_motion(desk)
    desk.wait(0.5)
    assert desk.shell.viewport.camera.now == view
    desk.press("space")
    desk.wait(1)
    assert ("Kluster!" in desk.words, len(game.turns)) == (True, 1)


def test_a_near_miss_is_told_and_the_strain_is_heard_over_the_room(desk, monkeypatch):
    game, cues = desk.sit_down(game=TWO, stones=[stone(0, 0, pole=UP)]), heard(desk, monkeypatch)
    desk.hold((-110, 0), seconds=0.5)
    assert {cue.voice for cue in cues} == {ROOM_TONES["living-room"]}
    desk.hold((-80, 0), (-60, 0), (-52, 0), (-46, 0), (-42, 0), seconds=0.4)
    desk.let_go()
    moved = game.start.layout.stones[0].position[0] / MM
    assert f"Close! A stone moved {moved:.1f} mm, and stopped." in desk.words
    gains = [cue.gain for cue in cues if cue.voice == TENSION]
    assert gains[0] < 0.3 < max(gains)


def test_the_last_stone_is_an_event(desk, monkeypatch):
    desk.sit_down(game={"hands": [[10, 11], [12]]})
    cues = heard(desk, monkeypatch)
    desk.wait(1)
    assert HEARTBEAT not in {cue.voice for cue in cues}
    desk.put(-60, 0)
    assert "Last stone! Blue has one stone left." in desk.words
    desk.put(60, 0)
    assert {HEARTBEAT, CHIME} <= {cue.voice for cue in cues}
    assert desk.shell.viewport.camera.goal.x == pytest.approx(0.06, abs=0.002)


def test_a_computer_reacts_to_a_kluster_whose_size_is_heard(desk, monkeypatch):
    desk.shell.change_settings(kluster_replay=False)
    gains = []
    for stones, remark in ((ROW[2:3], "Whoa! Do that again!"), (ROW, "Those are yours.")):
        desk.sit_down(game=TWO | {"players": ["Ada", "bot:novice"]}, stones=stones)
        cues = heard(desk, monkeypatch)
        desk.click_at(desk.pixel(14, 40))
        desk.until(lambda remark=remark: f"Pebble: “{remark}”" in desk.words)
        gains += [cue.gain for cue in cues if cue.voice == COLLAPSE]
    desk.shell.router.quit()
    assert len(gains) == 2 and gains[0] < gains[1]


def finish_a_game(desk, seed=0):
    moves = [place(14, 40, pole=UP), place(-60, -60), place(0, 0), place(46, -60)]
    desk.sit_down(set={"seed": seed}, game=TWO | {"players": ["Ada", "Bo"]}, stones=ROW[2:3], moves=moves)
    desk.wait(2)


def test_the_results_tell_the_story_loop_the_kluster_and_offer_a_rematch_in_one_press(desk):
    finish_a_game(desk)
    assert "Biggest kluster: 2 stones, by Ada in turn 1." in desk.words
    assert "Closest call: 76 mm apart, by Bo in turn 4." in desk.words
    spots = []
    for _ in range(70):
        desk.wait(0.1)
        spots.append(desk.screen.table_view()[1].stones[0].pose.position)
    assert spots.count(spots[-1]) > 2 and len(set(spots)) > 8 and spots[0] in spots[25:]
    desk.press("enter")
    desk.wait(1)
    assert (desk.game.options.players, desk.game.turns, desk.game.turn.player) == (("Ada", "Bo"), [], 0)


def test_head_to_head_counts_each_game_once(desk):
    for seed in (0, 0, 1):
        finish_a_game(desk, seed)
    assert "Wins so far: Ada 0, Bo 2." in desk.words


def test_one_button_saves_the_clip(desk, monkeypatch):
    monkeypatch.setattr(
        "kluster3d.app.render_job._CLIP",
        Shot(kluster=True, output={"size": (96, 54), "samples": 1}, film={"fps": 2}),
    )
    finish_a_game(desk)
    desk.click("Save the clip")
    desk.until(lambda: "Kept in" in desk.words)
    (path,) = photos_folder().iterdir()
    with av.open(str(path)) as film:
        frames = [frame.to_ndarray(format="rgb24").astype(int) for frame in film.decode(video=0)]
    assert len(frames) == 10
    assert abs(frames[0] - frames[-1]).mean() > 0.5
