import numpy as np

from kluster3d.render.tone_mapping import Finish, tone_map

SIDE = 9


def picture_of(light, **finish):
    """Gives the pixels of a surface that is lit evenly, and fills the frame."""
    rgba = np.full((SIDE, SIDE, 4), (light, light, light, 1), np.float32)
    return tone_map(rgba, None, Finish(**finish), (0, 0), (SIDE, SIDE)).astype(int)


def test_a_stop_of_exposure_is_twice_the_light():
    assert abs(picture_of(0.1, exposure_ev=1) - picture_of(0.2)).max() <= 1
    assert picture_of(0.2).min() > picture_of(0.1).min() + 20


def test_the_corners_are_darker_except_on_a_backdrop():
    in_a_room = picture_of(0.2)
    assert in_a_room[0, 0, 0] < in_a_room[SIDE // 2, SIDE // 2, 0] - 10
    assert np.ptp(picture_of(0.2, backdrop=(255, 255, 255))) <= 1
