"""Rooms, hands and the cord's colour, as a command or a shot file asks for them."""

from itertools import combinations
from pathlib import Path
from typing import get_args

import numpy as np
import pytest
from PIL import Image

from kluster3d.look.panorama import panorama
from kluster3d.model.display import RoomName
from kluster3d.runtime.assets import asset_folder
from models.rooms.maker.exposure import table_light


def rendered(run, flags):
    assert run(f"render -o a.png --size 160x90 --samples 2 {flags}")[::2] == (0, "")
    return np.asarray(Image.open("a.png"), int)


def test_each_room_stands_behind_the_table_and_is_no_void(run):
    behind = [rendered(run, f"--shot low --no-hands --room {room}")[:12] for room in get_args(RoomName)]
    assert min(abs(one - other).mean() for one, other in combinations(behind, 2)) > 15
    assert min(picture.std() for picture in behind) > 4


@pytest.mark.parametrize("room", get_args(RoomName))
def test_a_baked_room_gives_a_light_of_1_and_is_the_same_soft_and_sharp(room):
    soft, sharp = panorama(room, False), panorama(room, True)
    assert (table_light(soft).mean(), table_light(sharp).mean()) == pytest.approx((1, 1), abs=0.03)


def test_the_rooms_ship_in_a_few_megabytes():
    assert sum(path.stat().st_size for path in (asset_folder("models") / "rooms").iterdir()) < 4e6


def test_a_still_has_a_hand_unless_it_is_switched_off_and_the_shot_chooses_its_skin(run):
    bare, usual = rendered(run, "--no-hands"), rendered(run, "--save-shot shot.toml")
    hand = abs(usual - bare).max(axis=2) > 25
    assert hand.mean() > 0.03
    Path("shot.toml").write_text(Path("shot.toml").read_text().replace('skin = "tan"', 'skin = "dark"'))
    assert rendered(run, "shot.toml")[hand].mean() < usual[hand].mean() - 15


def test_the_cord_takes_any_colour(run):
    picture = rendered(run, "--shot top --no-hands --cord-colour blue")
    assert (picture[..., 2] > picture[..., 0] + 40).sum() > 100


def test_a_hand_on_a_stone_that_the_set_lacks_is_refused(run):
    Path("shot.toml").write_text("[staging]\n[hand]\nstone = 99")
    status, _, error = run("render shot.toml -o a.png")
    assert (status, "hand.stone" in error) == (2, True)
