import subprocess
import sys

LIST_COLD_KERNELS = """
from kluster3d.game import feedback, track_recorder
from kluster3d.game.warm_up import load_kernels
from kluster3d.physics import bodies, cord, hand_spring, impacts, welding, world

load_kernels()
called_in_play = vars(world) | vars(cord) | vars(welding) | vars(impacts)
called_in_play |= {"tilt": bodies._tilted, "motion": bodies.body_motion, "pull": hand_spring.pull_held_stone}
called_in_play |= {"add": track_recorder._add_changes, "pair": feedback.pair_load}
print([name for name, kernel in called_in_play.items() if getattr(kernel, "signatures", None) == []])
"""


def test_no_kernel_is_left_to_compile_in_the_middle_of_a_turn():
    assert subprocess.check_output([sys.executable, "-c", LIST_COLD_KERNELS], text=True).strip() == "[]"
