import numpy as np
import pytest
from PIL import Image, ImageDraw

from kluster3d.look.logos import in_one_ink, plate_for

NAVY = "#101C3A"


def logo(symbol, name, ground=(0, 0, 0, 0)):
    """A large round symbol, with five thin letters beside it."""
    picture = Image.new("RGBA", (400, 140), ground)
    pen = ImageDraw.Draw(picture)
    pen.ellipse((10, 10, 130, 130), symbol)
    for left in range(160, 400, 50):
        pen.rectangle((left, 45, left + 10, 95), name)
    return picture


@pytest.mark.parametrize(
    ("picture", "ground", "plate"),
    [
        (logo("gold", NAVY), NAVY, "#FFFFFF"),
        (logo("red", "white"), "#FFFFFF", "#16161A"),
        (logo("red", NAVY), "#FFFFFF", None),
        (logo("gold", "white"), NAVY, None),
    ],
)
def test_a_logo_gets_a_plate_only_where_its_name_would_be_lost(picture, ground, plate):
    assert plate_for(picture, ground) == plate


@pytest.mark.parametrize("ground", ["#FFFFFF", NAVY])
def test_a_logo_on_a_ground_of_its_own_gets_no_frame(ground):
    thin = logo("white", NAVY, "white")
    assert plate_for(thin, ground) is None


def cover_at(picture, *points):
    alpha = in_one_ink(picture, NAVY).getchannel("A").resize(picture.size)
    return np.round([alpha.getpixel(point) / 255 for point in points]).tolist()


def test_in_one_ink_a_badge_keeps_its_inner_mark_and_a_pale_name_is_printed():
    badge = logo("#C8102E", "white")
    ImageDraw.Draw(badge).rectangle((55, 55, 85, 85), "white")
    assert cover_at(badge, (30, 70), (70, 70), (165, 70), (190, 70)) == [1, 0, 1, 0]


@pytest.mark.parametrize(("marks", "ground"), [("black", "white"), ("white", "#C8102E")])
def test_in_one_ink_a_picture_with_no_clear_ground_gives_its_marks(marks, ground):
    assert cover_at(logo(marks, marks, ground), (70, 70), (165, 70), (190, 70)) == [1, 1, 0]
