import numpy as np
import pytest
from stone_measures import shapes_of
from tables import NO_CORD, each_generator, kinds, place, played, tilt_deg

from kluster3d.api.game import Game
from kluster3d.files.scenes import scene_from_text, scene_text
from kluster3d.formats.scene import Place, Scene
from kluster3d.model.errors import BadInputError, IllegalMoveError
from kluster3d.model.geometry import axes_of
from kluster3d.model.stance import Attitude
from kluster3d.stones.stances import attitude_of, orientation_of, side_tilts_deg

TABLETS = {"generator": 3}


@each_generator
def test_the_sides_begin_with_that_of_edge_and_go_anticlockwise(generator):
    for shape in shapes_of(0, generator):
        turns = [orientation_of(shape, Attitude("edge", side=side)) for side in range(len(shape.sides))]
        downs = np.array([-axes_of(turn)[:, 2] for turn in turns])
        assert turns[0] == orientation_of(shape, Attitude("edge"))
        bearings = np.arctan2(downs[:, 1], downs[:, 0])
        assert np.all(np.diff((bearings - bearings[0]) % (2 * np.pi)) > 0)


def test_the_first_sets_sides_keep_their_numbers():
    """Stored scenes and drills name a side by its number."""
    shapes = shapes_of(0, 3)
    assert "".join(str(len(shape.sides)) for shape in shapes) == "363433343334433433323434"
    assert side_tilts_deg(shapes[1]) == pytest.approx([87, 87, 87, 85, 88, 82], abs=0.5)


def test_a_stone_that_is_picked_up_is_known_to_have_stood_on_its_side():
    shape = shapes_of(0, 3)[1]
    for side in range(len(shape.sides)):
        orientation = orientation_of(shape, Attitude("edge", "south", 40, side=side))
        again = orientation_of(shape, attitude_of(shape, orientation))
        assert axes_of(again) == pytest.approx(axes_of(orientation))


@pytest.mark.parametrize("grip", ["steady", "real"])
def test_a_tablet_that_is_set_down_on_any_side_stays_at_that_sides_tilt(grip):
    for stone, shape in enumerate(shapes_of(0, 3)):
        game = {"players": ["Ada"], "grip": grip}
        for side, wanted_deg in enumerate(side_tilts_deg(shape)):
            move = place(0, 0, stone=stone, side=side, yaw_deg=50 * side)
            table = played(set=TABLETS, game=game, moves=[move])
            assert tilt_deg(table, stone) == pytest.approx(wanted_deg, abs=0.2), (stone, side)
            assert kinds(table)[0] == "placed"


def test_a_scene_keeps_its_sides_when_it_is_written_and_read():
    stones = [{"side": 2}, {"at_mm": (90, 0), "quaternion_xyzw": (0, 0, 0, 1)}]
    scene = Scene(set=TABLETS, cord=NO_CORD, stones=stones, moves=[place(-90, 0, side=1)])
    read = scene_from_text(scene_text(scene))
    assert read.stones[0].attitude == Attitude("edge", side=2)
    assert read.moves[0].attitude == Attitude("edge", side=1)


def test_a_program_lists_the_sides_and_plays_on_one():
    game = Game(["Ada"], difficulty="classic")
    assert game.danger_map(1, side=2).verdict((0, 0)) == "safe"
    game.play(Place(stone=1, side=2))
    assert game.stones[1].tilt_deg == pytest.approx(game.side_tilts_deg(1)[2], abs=0.2)


def test_a_side_that_the_stone_lacks_is_refused_and_changes_nothing():
    game = Game(["Ada"], difficulty="classic")
    with pytest.raises(IllegalMoveError, match=r"stone 0: there is no side 3: .* stands on 3"):
        game.play(Place(stone=0, side=3))
    assert (game.stones, len(game.hand)) == ({}, 24)


@pytest.mark.parametrize(
    ("stone", "words"),
    [
        ({"side": 3}, "there is no side 3"),
        ({"side": -1}, "side"),
        ({"side": 1, "stance": "flat"}, "side is for a stone on edge"),
        ({"side": 1, "quaternion_xyzw": (0, 0, 0, 1)}, "quaternion_xyzw or side"),
    ],
)
def test_a_scene_with_a_side_that_makes_no_sense_is_refused(stone, words):
    with pytest.raises(BadInputError, match=words):
        Game.from_scene({"set": TABLETS, "stones": [stone]})
