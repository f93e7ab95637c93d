"""Prints how often a pointer with a person's error faults, from the seat and from above.

On each crowded table it aims at the spot and the face that a casual player chooses, if those are clean when
they are hit exactly. It points through the window's own camera, with the same errors in pixels for both
views. A click drops the stone where it first points. A hold lowers the stone there, and aims once more on the
way down, after the player has leant in: python -m tests.studies.pointer_error
"""

import argparse
from collections import Counter, defaultdict
from itertools import islice, product
from math import dist

import numpy as np

from kluster3d.app.table.camera import CameraController
from kluster3d.app.table.viewer import seat_yaw_deg
from kluster3d.bots import casual
from kluster3d.game.look_ahead import try_move
from kluster3d.look.motion.seats import FOR_THE_PLAYERS
from kluster3d.look.motion.stacks import Stacks
from kluster3d.model.geometry import MM, vec2
from kluster3d.tactics.position import Position
from kluster3d.view.camera import OrbitCamera
from tests.studies.mid_games import mid_games

UNSEEN_SEED = 7000
WINDOW = (1280, 720)
VIEWS = ("seat", "above")
GESTURES = ("hold", "click")
FRAME_S = 1 / 30
SECOND_LOOK_S = 0.55  # after the press
SECOND_LOOK_HEIGHT_MM = 20.0  # about that of the stone's middle then


def pointed_spots_mm(record, view, target_mm, errors):
    """Gives where the pointer is at the press, and where after a second look while the stone is lowered."""
    camera = OrbitCamera(WINDOW)
    setup = record.setup
    yaw_deg = seat_yaw_deg(setup.scene.game, record.end.tally.to_play)
    controller = CameraController(camera, setup.table.half_size, view == "above", yaw_deg)
    cord = np.array(record.end.layout.cord)
    stacks = Stacks.dealt(
        lambda stone: setup.stones[stone].shape, setup.start.tally.hands, cord, FOR_THE_PLAYERS
    )
    controller.keep_in_view(cord, np.array([pose.position[:2] for pose in stacks.poses().values()]))
    camera.jump(controller.upright)
    target = (*vec2(target_mm, MM), 0.0)

    pressed = vec2(camera.pixel_of(target) + errors[0])
    first = camera.point_under(pressed)
    for _ in range(round(SECOND_LOOK_S / FRAME_S)):
        controller.lean_in(pressed, FRAME_S)
        controller.aim_camera()
        camera.ease(FRAME_S)
    second = camera.point_under(vec2(camera.pixel_of(target) + errors[1]))
    return vec2(first, 1 / MM), vec2(second, 1 / MM)


def gesture_move(aimed, gesture, first_mm, second_mm):
    if gesture == "click":
        return aimed.with_values(at_mm=first_mm, pace="quick")
    return aimed.with_values(at_mm=second_mm, path_mm=[(*first_mm, SECOND_LOOK_HEIGHT_MM)], pace="careful")


def is_clean(record, move):
    """A spot where the stone may not be let go counts as a fault."""
    trial = try_move(record, [move])
    return bool(trial and trial.clean)


def main(arguments=None):
    parser = argparse.ArgumentParser("python -m tests.studies.pointer_error", description=__doc__)
    parser.add_argument("--tables", type=int, default=40)
    parser.add_argument("--stones", type=int, default=12, help="how many are down on each")
    parser.add_argument("--tries", type=int, default=6, help="on each table")
    parser.add_argument("--error", type=float, default=5.0, help="its standard deviation, in pixels each way")
    options = parser.parse_args(arguments)
    random = np.random.default_rng(UNSEEN_SEED)
    faults = Counter()
    misses_mm = defaultdict(list)
    for record in islice(mid_games(UNSEEN_SEED, options.stones), options.tables):
        aimed = casual.plan(Position.of(record))[-1]
        at = aimed.at_mm
        gestures = [gesture for gesture in GESTURES if is_clean(record, gesture_move(aimed, gesture, at, at))]
        for errors, view in product(random.normal(0, options.error, (options.tries, 2, 2)), VIEWS):
            spots_mm = pointed_spots_mm(record, view, at, errors)
            for gesture in gestures:
                move = gesture_move(aimed, gesture, *spots_mm)
                misses_mm[gesture, view].append(dist(move.at_mm, at))
                if not is_clean(record, move):
                    faults[gesture, view] += 1
    for (gesture, view), misses in sorted(misses_mm.items()):
        print(
            f"{gesture} from {'the seat' if view == 'seat' else 'above'}: {faults[gesture, view]} faults"
            f" in {len(misses)}; it misses by {np.sqrt(np.mean(np.square(misses))):.1f} mm (rms)"
        )


if __name__ == "__main__":
    main()
