import gc
from pathlib import Path

import numpy as np
import pytest
from desk import Desk
from PIL import Image
from tables import played, stone

from kluster3d.app import routes
from kluster3d.app.screens.photo.screen import PhotoScreen
from kluster3d.files.folders import photos_folder
from kluster3d.look.optics import shot_optics
from kluster3d.render.raster.light_map import LightMap


def test_a_photo_that_is_still_developing_is_rendered_after_its_screen_closes(monkeypatch):
    desk = Desk((480, 270))
    renders = []
    monkeypatch.setattr(desk.shell, "render", lambda _record, shot, _path: renders.append(shot.output.size))
    desk.sit_down(game={}, stones=[stone(0, 90)])
    desk.press("p", "p")
    assert "Developing…" in desk.words
    assert renders == []
    desk.press("escape")
    assert renders == [(480, 270)]


def test_a_photo_freezes_the_game_focuses_where_clicked_and_renders_again_from_its_shot(run):
    desk = Desk((480, 270))
    game = desk.sit_down(game={}, stones=[stone(-100, -60), stone(0, 90)])
    near_stone = desk.pixel(-100, -60)
    desk.press("p")
    beat = game.world.beat
    desk.click_at(near_stone)
    camera = desk.screen.shot.camera[0]
    depth_mm = 1000 * shot_optics(camera, (480, 270)).depths(np.array(game.world.states.pose(0).position))
    assert camera.focus_mm == pytest.approx(depth_mm, abs=8)
    assert camera.focus_mm < camera.distance_mm - 20
    desk.click("Living room")
    desk.click("Save")
    desk.click("Hide this")
    desk.until(lambda: list(photos_folder().glob("*.toml")))
    desk.shell.notice = None
    desk.wait()
    (picture,) = photos_folder().glob("*.png")
    saved = np.asarray(Image.open(picture), int)
    assert abs(np.asarray(desk.picture()) - saved).max() <= 1
    assert game.world.beat == beat
    shot = picture.with_suffix(".toml").read_text()
    assert ('room = "cafe"' in shot, 'sleeve = "wine"' in shot) == (True, True)
    desk.press("escape", "escape")
    assert desk.game is game
    assert run(f"render {picture.with_suffix('.toml')} -o again.png --size 480x270")[0] == 0
    assert abs(np.asarray(Image.open("again.png")) - saved).mean() < 0.1


def test_the_keys_alone_frame_a_photo_in_the_sandbox():
    desk = Desk((480, 270))
    desk.open(routes.SandboxRoute(played().record))
    desk.put(60, 30)
    position = desk.game.world.states.pose(0).position
    desk.press("p")
    assert isinstance(desk.screen, PhotoScreen)
    before = desk.screen.shot.camera[0]
    desk.press("n", "z", "l")
    after = desk.screen.shot.camera[0]
    assert np.array(after.target_mm) == pytest.approx(1000 * np.array(position), abs=0.1)
    assert (after.distance_mm < before.distance_mm, after.yaw_deg - before.yaw_deg) == (True, 5)


def test_a_photo_left_half_developed_frees_its_scene_at_once():
    def studio_scenes():
        return sum(type(thing) is LightMap for thing in gc.get_objects())

    desk = Desk((480, 270))
    desk.sit_down()
    gc.collect()
    before = studio_scenes()
    gc.disable()
    try:
        desk.press("p")
        assert studio_scenes() == before + 1
        desk.press("escape")
        assert studio_scenes() == before
    finally:
        gc.enable()


def test_a_branded_square_photo_with_aids_needs_no_command_line(run, monkeypatch):
    monkeypatch.setattr("kluster3d.app.screens.photo.finish._LONGER_SIDES", (96,))
    desk = Desk((800, 600))
    desk.sit_down(game={}, stones=[stone(-100, -60), stone(0, 90)])
    desk.shell.browsed_folder = Path(__file__).parents[2] / "docs/gallery"
    desk.press("p")
    for label in (
        "Picture",
        "Choose a file",
        "brand ›",
        "brand.toml",
        "Danger map",
        "96 px",
        "As the window",
        "16:9",
        "3:2",
        "Save",
    ):
        desk.click(label)
        desk.wait()
    desk.until(lambda: list(photos_folder().glob("*.png")) and not desk.shell.render_job)
    (picture,) = photos_folder().glob("*.png")
    saved = np.asarray(Image.open(picture), int)
    assert (saved.shape, saved[0, 0].tolist()) == ((96, 96, 3), [0xF4, 0xEC, 0xDD])
    assert (saved[..., 1] > saved[..., 0] + 20).sum() > 50  # the safe ground
    assert run(f"render {picture.with_suffix('.toml')} -o again.png")[::2] == (0, "")
    assert (np.asarray(Image.open("again.png")) == saved).all()
