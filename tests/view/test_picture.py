from itertools import product

import numpy as np
import pytest
from desk import buffer_of, picture_of
from tables import played, stone

from kluster3d.look.description import Scenery, StoneStyle
from kluster3d.look.lighting import lamps_of
from kluster3d.look.room import Room
from kluster3d.model.geometry import Pose
from kluster3d.view.camera import TOP_PITCH_DEG, OrbitCamera, Viewpoint
from kluster3d.view.table import Picture
from kluster3d.view.viewport import Viewport


def drawn(poses, quality="low", surface="oak", pitch_deg=TOP_PITCH_DEG):
    """Returns a function that gives the pixels around a point of the table."""
    game, output = played(stones=[stone(0, 0)]), buffer_of((640, 480))
    output.remove_all_display_regions()
    viewport = Viewport(output, quality)
    viewport.camera.jump(Viewpoint(distance=0.7, pitch_deg=pitch_deg))
    props = Scenery(lambda index: game.setup.stones[index].shape, surface, 0.42)
    viewport.show(
        props, Picture({index: StoneStyle(pose) for index, pose in enumerate(poses)}, game.world.cord.points)
    )
    pixels = np.asarray(picture_of(output), float)

    def around(point, radius=1):
        x, y = map(round, viewport.camera.pixel_of(point))
        return pixels[y - radius : y + radius + 1, x - radius : x + radius + 1].reshape(-1, 3)

    return around


@pytest.mark.parametrize(
    ("quality", "surface"),
    [*product(["low", "medium", "high"], ["oak", "glass"]), ("low", "felt"), ("low", "slate")],
)
def test_the_stone_is_a_dark_mirror_with_highlights_and_the_cord_is_orange(quality, surface):
    around = drawn([Pose((0.03, 0.04, 0.0047))], quality, surface, pitch_deg=52)
    hematite = around((0.03, 0.04, 0.006), 9).mean(axis=1)
    assert hematite.max() > 170
    assert hematite.min() < 70
    red, green, blue = around((0.1432, 0, 0.002)).mean(axis=0)
    assert red > 1.6 * green > 3 * blue


def test_a_stones_shadow_grows_fainter_the_higher_it_is_held():
    way = lamps_of(Room()).ways[0]

    def darkening(height):
        spot = (*(-way[:2] / way[2] * height), 0)
        lit, shaded = (drawn([Pose((0, 0, z))], pitch_deg=35)(spot, 2).mean() for z in (9, height))
        return lit - shaded

    assert darkening(0.018) > darkening(0.06) + 5 > darkening(0.2) + 10


def test_the_point_under_a_pixel_projects_back_to_it():
    camera = OrbitCamera((1280, 720))
    camera.jump(Viewpoint(0.05, -0.02, 0.6, 130, 35))
    assert camera.pixel_of((*camera.point_under((200, 500)), 0)) == pytest.approx((200, 500))
