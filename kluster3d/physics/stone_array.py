"""The fields that compiled code keeps for each stone."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from kluster3d.stones.clouds import CLOUD_STARTS
from kluster3d.stones.wires import MOST_POINTS, MOST_SEGMENTS

StructArray = NDArray[Any]  # of a structured dtype, which compiled code reads by field
StoneArray = StructArray  # of STONE

ABSENT, ASLEEP, AWAKE, HELD = range(4)  # only the last two have a body in Bullet
FOOTING_SIDES = 12

STONE = np.dtype(
    [
        ("status", "i8"),
        ("mass", "f8"),
        ("radius", "f8"),
        ("whole_moment", "f8"),
        ("moment", "f8"),  # less than the whole while it is held high
        # Motion, in the table's frame
        ("position", "f8", 3),
        ("orientation", "f8", 4),
        ("velocity", "f8", 3),
        ("spin", "f8", 3),
        ("jolt", "f8"),  # the speed that its rim lost in the last step
        # The same before the last step
        ("former_position", "f8", 3),
        ("former_velocity", "f8", 3),
        ("former_spin", "f8", 3),
        # Its place in a Bullet body, which a welded clump shares
        ("body", "i8"),
        ("offset", "f8", 3),
        ("twist", "f8", 4),
        ("body_mass", "f8"),
        ("body_moments", "f8", 3),
        # Magnetism
        ("north", "f8", 3),
        ("own_cloud", "f4", (4, CLOUD_STARTS[-1])),
        ("cloud", "f4", (4, CLOUD_STARTS[-1])),  # turned with the stone; weights in A·m²
        ("force", "f8", 3),
        ("torque", "f8", 3),
        ("sleepers_force", "f8", 3),  # on a sleeper, from the other sleepers
        ("sleepers_torque", "f8", 3),
        # Rest
        ("still_s", "f8"),
        ("still_pose", "f8", 7),
        ("chatter_s", "f8"),
        ("chatter_pose", "f8", 7),
        ("sleeping_pose", "f8", 7),  # in which it last slept
        ("calming", "f8"),  # how many times its own damping the check of rest adds
        ("still_force", "f8", 3),
        ("still_torque", "f8", 3),
        ("has_rested", "i8"),  # it came to rest where it sleeps, and was not just written there
        ("footing_known", "i8"),
        ("feet", "f8", (FOOTING_SIDES, 3)),  # x, y and reach of the outermost foot in each direction
        ("footing", "f8", (FOOTING_SIDES, 2)),  # each side's outward normal over its distance from the centre
        ("footing_radius", "f8"),  # distance to the nearest side; 0 if it does not stand by itself
        ("wanted", "i8"),  # the status that the last survey asks for
        ("fineness", "f8"),  # how many steps it needs, for each that a stone of the game needs
        ("is_sharp", "i8"),  # it has flat faces with a sharp rim, as a disc has
        # Current loops, in its own frame. They are filled in only once a stone that needs them is present.
        ("needs_wires", "i8"),
        ("wire_core", "f8"),
        ("wire_segment_count", "i8"),
        ("wire_point_count", "i8"),
        ("wire_segments", "f4", (6, MOST_SEGMENTS)),
        ("wire_points", "f4", (5, MOST_POINTS)),
    ],
    align=True,
)
