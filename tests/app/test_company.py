"""The other players, as they are seen from a seat."""

import numpy as np
import pytest
from desk import Desk
from tables import stone

from kluster3d.app.input.state import Moved
from kluster3d.look.hands.skeleton import PALM
from kluster3d.look.people import company
from kluster3d.model.geometry import MM
from kluster3d.rules.deal import face_up

HANDS = [[10, 11, 14], [12, 13, 15]]
ATTRACTS = {"north": "south", "south": "north"}[face_up(0, 0, 10)]


@pytest.fixture
def desk():
    return Desk((640, 360))


def sit_down(desk, players=("Ada", "bot:novice"), hands=HANDS, **scene):
    desk.sit_down(game={"players": list(players), "hands": hands}, **scene)
    return desk.screen.table.presenter.motion


def palm_mm(motion, seat):
    return motion.hands[seat].shown.bones[PALM, 3, :3] / MM


def test_everyone_but_the_viewer_has_a_body_in_their_seats_colour(desk):
    motion = sit_down(desk, "ABCD", [[0], [1], [2], [3]])
    assert [body.look.sleeve for body in motion.shown.bodies] == ["navy", "forest", "mustard"]
    desk.send(Moved(desk.pixel(60, -110)))  # so that the viewer's own hand hides nobody
    desk.wait(1)
    picture = np.asarray(desk.picture().convert("RGB"), float)
    x, y = map(round, desk.shell.viewport.camera.pixel_of((0.015, 0.45, 0.025)))
    red, green, blue = picture[y - 4 : y + 4, x - 8 : x + 8].mean(axis=(0, 1))
    assert green > 1.3 * max(red, blue)


def test_no_body_shows_through_the_table_when_the_view_is_close(desk):
    sit_down(desk)
    desk.screen.table.presenter.camera.zoom_by(9)
    desk.wait(1)
    red, _, blue = np.asarray(desk.picture().convert("RGB"), float)[80:260].reshape(-1, 3).T
    assert np.mean(blue > red + 15) < 0.02


def test_the_other_player_flinches_at_a_kluster_and_then_gloats(desk):
    desk.shell.change_settings(kluster_replay=False)
    motion = sit_down(desk, ("Ada", "bot:expert"), stones=[stone(0, 0, pole=ATTRACTS)])
    at_ease = palm_mm(motion, 1)
    desk.click_at(desk.pixel(28, 0))
    desk.until(lambda: motion.shown.bodies[0].recoil > 20 * MM)
    assert palm_mm(motion, 1)[1] > at_ease[1] + 25
    desk.until(lambda: motion.shown.bodies[0].rise > 1 * MM)
    assert desk.screen.table.presenter.tally.faults == (1, 0)


def keep_moving(desk, seconds):
    for frame in range(round(seconds * 30)):
        desk.send(Moved(desk.pixel(-40 + frame % 20, -90)))
        desk.frame(1 / 30)
        yield


def test_a_waiting_player_toys_with_a_stone_and_puts_it_back_and_a_still_table_comes_to_rest(
    desk, monkeypatch
):
    monkeypatch.setattr(company, "_PATIENCE_S", 0.5)
    motion = sit_down(desk)

    def heights_mm():
        return sorted(motion.shown.stones[own].position[2] / MM for own in HANDS[1])

    stacked = heights_mm()
    highest = max(heights_mm()[-1] for _ in keep_moving(desk, 2))
    assert highest > stacked[0] + 12
    desk.wait(7)
    assert heights_mm() == pytest.approx(stacked)
    still = motion.shown
    desk.wait(2)
    assert motion.shown is still


def test_with_reduced_motion_nobody_stirs(desk, monkeypatch):
    monkeypatch.setattr(company, "_PATIENCE_S", 0.1)
    desk.shell.change_settings(reduced_motion=True)
    motion = sit_down(desk)
    at_ease = palm_mm(motion, 1)
    motion.startle()
    assert all(np.array_equal(palm_mm(motion, 1), at_ease) for _ in keep_moving(desk, 0.7))
