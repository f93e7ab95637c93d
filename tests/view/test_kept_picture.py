from dataclasses import replace

import numpy as np
import pytest
from desk import buffer_of
from tables import played, stone

from kluster3d.look.description import Scenery, StoneStyle
from kluster3d.look.pouch import Pouch
from kluster3d.model.geometry import Pose
from kluster3d.view.camera import Viewpoint
from kluster3d.view.diagrams import Chart
from kluster3d.view.marks import Mark, Sign
from kluster3d.view.table import Overlay, Picture
from kluster3d.view.viewport import Viewport


def test_what_a_still_camera_keeps_looks_like_a_fresh_frame_whatever_changes():
    game, output = played(stones=[stone(0, 0)]), buffer_of((480, 270))
    output.remove_all_display_regions()
    viewport = Viewport(output, "low")
    static = Scenery(lambda index: game.setup.stones[index].shape, "oak", 0.42, Pouch((-0.06, 0.07)))
    viewport.camera.jump(Viewpoint(distance=0.5))

    def drawn(picture, frames=1):
        for _ in range(frames):
            viewport.show(static, picture)
            viewport.set_active(True)
            output.engine.render_frame()
        return np.frombuffer(output.get_screenshot().get_ram_image_as("RGB"), np.uint8).astype(int)

    lying, moved = (StoneStyle(Pose((x, 0.0, 0.0047))) for x in (0.0, 0.05))
    first = Picture({0: lying}, game.world.cord.points)
    for changed in (
        replace(first, stones={0: moved}),
        replace(first, stones={}),
        replace(first, stones={0: replace(lying, glow=(1, 0, 0, 1))}),
        replace(first, cord=first.cord * 0.8),
        replace(first, marks=[Mark(Sign.RING, (0, 0), 0.01, (0, 0, 1, 1), line=0.01)]),
        replace(first, overlay=Overlay(poles=True)),
        replace(first, overlay=Overlay(chart=Chart((-0.05, -0.05), 0.05, np.ones((3, 3, 3))))),
    ):
        before, kept = drawn(first, frames=25), drawn(changed)
        viewport.camera.jump(replace(viewport.camera.now, yaw_deg=viewport.camera.now.yaw_deg + 1e-6))
        fresh = drawn(changed)
        assert (abs(fresh - kept) > 30).sum() < 0.2 * (abs(fresh - before) > 30).sum()


@pytest.mark.parametrize("distance", [0.3, 0.9])
def test_a_kept_stone_that_is_drawn_again_to_mirror_the_hand_has_all_its_pixels(distance):
    game, output = played(stones=[stone(0, 0)]), buffer_of((480, 270))
    output.remove_all_display_regions()
    viewport = Viewport(output, "low")
    static = Scenery(lambda index: game.setup.stones[index].shape, "oak", 0.42)
    viewport.camera.jump(Viewpoint(distance=distance))
    picture = Picture({0: StoneStyle(Pose((0.0, 0.0, 0.0047)))}, game.world.cord.points)

    def drawn():
        viewport.draw()
        return np.frombuffer(output.get_screenshot().get_ram_image_as("RGB"), np.uint8).reshape(-1, 3)

    def turned_blue(pixels):
        return pixels[:, 2].astype(int) - pixels[:, 0] > 100

    for _ in range(25):
        viewport.show(static, picture)
        drawn()
    # A glow that the kept picture knows nothing of shows which pixels are drawn again.
    stones = viewport._table._graph._stones
    stones._stones[0]._glow[:] = 0, 0, 1, 100
    assert not turned_blue(drawn()).any()
    stones.redraw_near(np.zeros((1, 3)))
    again = turned_blue(drawn())
    viewport.camera.jump(replace(viewport.camera.now, yaw_deg=viewport.camera.now.yaw_deg + 1e-9))
    viewport.show(static, picture)
    fresh = turned_blue(drawn())
    assert fresh.sum() > 15
    assert not (fresh & ~again).any()
