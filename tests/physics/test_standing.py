import random
from itertools import product

import numpy as np
import pytest
from scipy.spatial.transform import Rotation
from tables import NO_CORD, each_generator, laid, make, place, played, stone, tilt_deg, trials, wait

from kluster3d.game import gestures
from kluster3d.model.commands import Release
from kluster3d.model.geometry import MM, Pose, quat
from kluster3d.model.stance import Attitude
from kluster3d.physics.tolerances import HULL_MARGIN, Tuning
from kluster3d.stones.stances import orientation_of, resting_height

AWAKE = Tuning(sleeping=False)


@each_generator
@trials(6, 240)
def test_a_stone_placed_on_edge_still_stands_after_twenty_seconds(generator, count, figure):
    tilts = []
    for trial in range(count):
        move = place(0, 0, stone=trial * 5 % 24, stance="edge", yaw_deg=trial * 41 % 360)
        game = played(
            AWAKE, set={"generator": generator, "seed": trial // 24}, cord=NO_CORD, moves=[move, wait(20)]
        )
        tilts.append(tilt_deg(game, trial * 5 % 24))
    figure(f"generator {generator}: least {min(tilts):.1f}°")
    assert min(tilts) > 75


def colliding_tilt_deg(shape, attitude):
    """The hull is shrunk by Bullet's margin, most in its thickness, which slants an end a little more."""
    up = Rotation.from_quat(orientation_of(shape, attitude)).inv().apply((0, 0, 1))
    up /= 1 - 2 * HULL_MARGIN / np.ptp(shape.hull, axis=0)
    return np.degrees(np.arctan2(np.hypot(up[0], up[1]), abs(up[2])))


@each_generator
@trials(1, 5)
@pytest.mark.parametrize(
    ("stance", "pole", "tilt"), [("end", "north", 90), ("flat", "north", 0), ("flat", "south", 0)]
)
def test_every_stone_stands_on_end_and_lies_on_either_face(generator, count, stance, pole, tilt):
    for seed, index in product(range(count), range(24)):
        move = place(0, 0, stone=index, stance=stance, pole=pole)
        game = played(set={"generator": generator, "seed": seed}, cord=NO_CORD, moves=[move])
        if generator == 3 and stance == "end":  # A tablet stands at its end's own tilt.
            own_deg = colliding_tilt_deg(game.setup.stones[index].shape, Attitude(stance))
            assert 80.9 < tilt_deg(game, index) == pytest.approx(own_deg, abs=0.05)
        else:
            assert tilt_deg(game, index) == pytest.approx(tilt, abs=3)


def dropped_on_its_slant(generator, seed, index):
    """Let go 1 mm too high and 3° askew."""
    game = laid(set={"generator": generator, "seed": seed}, cord=NO_CORD)
    way = random.Random(seed * 24 + index).uniform(0, 2 * np.pi)
    shape = game.setup.stones[index].shape
    askew = Rotation.from_rotvec(np.radians(3) * np.array((np.cos(way), np.sin(way), 0)))
    orientation = quat((askew * Rotation.from_quat(orientation_of(shape, Attitude("slant")))).as_quat())

    def drop():
        gestures.take(game.turn, index, orientation, (0, 0))
        yield from gestures.move_to(
            game.turn, Pose((0, 0, resting_height(shape, orientation) + MM), orientation), 0.4
        )
        yield from gestures.pause(game.turn, 0.05)
        game.turn.do(Release())

    game.turn.gesture = drop()
    return tilt_deg(make(game, wait(1)), index)


@pytest.mark.parametrize("generator", [1, 2])
@trials(1, 10)
def test_at_least_half_of_a_set_rests_on_a_slanted_facet(generator, count, figure):
    lasting = [
        sum(30 < dropped_on_its_slant(generator, seed, index) < 70 for index in range(24))
        for seed in range(count)
    ]
    figure(f"generator {generator}: {np.array(lasting)} of 24")
    assert min(lasting) >= 12


@each_generator
@trials(8, 24)
def test_a_stone_can_lean_on_the_cord(generator, count, figure):
    """Tilted with its high side over the cord, it stays up; with no cord it falls flat."""
    leaning, stones = [], {"generator": generator}
    for index in range(count):
        move = place(138.5, 0, stone=index, yaw_deg=180, tilt_deg=28)
        leaning.append(tilt_deg(played(AWAKE, set=stones, moves=[move, wait(2)]), index))
        assert tilt_deg(played(set=stones, cord=NO_CORD, moves=[move]), index) < 2
    figure(f"generator {generator}: {np.round(leaning)}°")
    assert np.mean(np.array(leaning) > 15) >= 0.75


@pytest.mark.slow
def test_a_neighbours_field_seldom_holds_a_tilt(figure):
    rng, held, clean = random.Random(1), 0, 0
    for _ in range(500):
        first, second = rng.sample(range(24), 2)
        neighbour = stone(
            0, 0, id=first, stance=rng.choice(["flat", "edge", "end"]), yaw_deg=rng.uniform(0, 360)
        )
        move = place(rng.uniform(28, 60), 0, stone=second, pole=rng.choice(["north", "south"]))
        game = played(
            cord=NO_CORD,
            stones=[neighbour],
            moves=[move | {"yaw_deg": rng.uniform(0, 360), "tilt_deg": rng.uniform(15, 70)}],
        )
        if not any(turn.evidence.touches for turn in game.turns):
            pose, clean = game.world.states.pose(second), clean + 1
            alone = played(
                cord=NO_CORD,
                stones=[
                    {
                        "id": second,
                        "position_mm": (0, 0, pose.position[2] / MM),
                        "quaternion_xyzw": pose.orientation,
                    }
                ],
            )
            held += tilt_deg(game, second) > 10 and abs(tilt_deg(game, second) - tilt_deg(alone, second)) > 8
    figure(f"{held} of {clean} placements without a kluster")
    assert clean > 100
    assert held < clean / 10
