"""The bones of a right arm, and the capsules that stand in for its flesh.

The mesh rests pinching, in the palm's frame: the origin is the wrist, x runs towards the little finger,
y towards the knuckles and z out of the back of the hand. Each bone's own frame is the same way round.
A frame is a 4×4 matrix whose rows are its x, y, z and origin. A left palm's x is reversed.
"""

import numpy as np

from kluster3d.model.geometry import MM, Floats, cross

UPPER_ARM, FOREARM, PALM = range(3)
THUMB, INDEX, MIDDLE, RING, LITTLE = range(5)
DIGIT_BONES = 3 + np.arange(15).reshape(5, 3)  # root to tip; the thumb's first lies in the palm
BONE_COUNT = 18

# A digit's angles. Spread is towards the thumb's side, and flexion towards the palm.
SPREAD, ROOT_FLEXION, TWIST, MIDDLE_FLEXION, TIP_FLEXION = range(5)
REST_ANGLES = np.radians(
    [
        (37.35, 47.39, -112, 16.92, 19.13),
        (1, 48, 0, 38, 17),
        (-1, 29, 0, 44, 20),
        (-4, 22, 0, 44, 21),
        (-10, 15, 0, 39, 22),
    ]
)
LEAST_ANGLES = np.radians(
    [
        (12, 12, -128, -8, -15),
        (-8, -15, -6, 0, -8),
        (-12, -15, -4, 0, -5),
        (-16, -15, -4, 0, -5),
        (-28, -20, -6, 0, -5),
    ]
)
MOST_ANGLES = np.radians(
    [
        (62, 62, -80, 55, 75),
        (20, 85, 6, 100, 70),
        (10, 85, 4, 100, 75),
        (4, 85, 4, 100, 75),
        (2, 88, 6, 100, 75),
    ]
)

ROOTS = MM * np.array([(-19, 21, -8), (-24, 86, 0), (-3, 88, 3), (17, 83, 1), (34, 75, -4)])
LENGTHS = MM * np.array([(45, 33, 30), (43, 25, 23), (46, 28, 24), (43, 27, 23), (35, 21, 21)])
GIRTHS = np.array([1.05, 1.07, 1.08, 1.01, 0.91])
_LEANS = np.radians([0, 5, 3, 5, 9])  # of each knuckle's hinge, so that curled fingers converge

FOREARM_LENGTH = 0.26
UPPER_ARM_LENGTH = 0.30
# The wrist rests bent back by 15° and sideways by 8°, and the elbow by 45°.
_FOREARM_AXIS = np.array([-0.13443089, 0.9565255, -0.25881905])
_UPPER_ARM_AXIS = np.array([0.25, 0.55, -0.8]) / np.linalg.norm([0.25, 0.55, -0.8])
REST_ELBOW = -FOREARM_LENGTH * _FOREARM_AXIS
REST_SHOULDER = REST_ELBOW - UPPER_ARM_LENGTH * _UPPER_ARM_AXIS

# Spread, lean, flexion and twist at the root, then the two other joints: the axes that each turns.
_TURNS = np.arange(6)
_FROM = np.array([0, 2, 2, 2, 2, 2])
_TOWARDS = np.array([1, 0, 1, 0, 1, 1])
_UNTURNED = np.tile(np.eye(4), (5, 6, 1, 1))
_UNTURNED[:, 0, 3, :3] = ROOTS
_UNTURNED[:, 4:, 3, 1] = LENGTHS[:, :2]


def digit_frames(angles: Floats) -> Floats:
    """From angles (..., 5, 5), each phalanx's frame within the palm's: (..., 5, 3, 4, 4)."""
    turns = angles[..., [SPREAD, SPREAD, ROOT_FLEXION, TWIST, MIDDLE_FLEXION, TIP_FLEXION]]
    turns[..., 1] = _LEANS
    cos = np.cos(turns)
    sin = np.sin(turns)
    steps = np.empty((*turns.shape, 4, 4))
    steps[...] = _UNTURNED
    steps[..., _TURNS, _FROM, _FROM] = steps[..., _TURNS, _TOWARDS, _TOWARDS] = cos
    steps[..., _TURNS, _FROM, _TOWARDS] = sin
    steps[..., _TURNS, _TOWARDS, _FROM] = -sin
    for step in range(1, 6):
        steps[..., step, :, :] = steps[..., step, :, :] @ steps[..., step - 1, :, :]
    return steps[..., 3:, :, :]


REST_FRAMES = digit_frames(REST_ANGLES)
_FROM_REST = np.linalg.inv(REST_FRAMES)


def pose_bones(angles: Floats, palm: Floats, elbow: Floats, shoulder: Floats) -> Floats:
    """The (18, 4, 4) matrices that `Solid.posed` takes. All but `angles` are in the table's frame.

    Bones keep their lengths: the forearm points at `elbow`, and the upper arm from there at `shoulder`.
    """
    to_palm = palm[:3, :3].T
    wrist = palm[3, :3]
    bones = np.zeros((BONE_COUNT, 4, 4))
    bones[:, 3, 3] = 1
    forearm = _swing(_FOREARM_AXIS, (wrist - elbow) @ to_palm)
    joint = REST_ELBOW @ forearm
    upper_arm = forearm @ _swing(_UPPER_ARM_AXIS @ forearm, joint - (shoulder - wrist) @ to_palm)
    bones[UPPER_ARM, :3, :3] = upper_arm
    bones[UPPER_ARM, 3, :3] = joint - REST_ELBOW @ upper_arm
    bones[FOREARM, :3, :3] = forearm
    bones[PALM] = np.eye(4)
    bones[3:] = (_FROM_REST @ digit_frames(angles)).reshape(15, 4, 4)
    return bones @ palm


def _swing(start: Floats, goal: Floats) -> Floats:
    """The least turn that takes a unit vector towards `goal`."""
    goal = goal / np.sqrt(goal @ goal)
    axis = cross(start, goal)
    cos = start @ goal
    x, y, z = axis.tolist()
    skew = np.array([[cos, z, -y], [-z, cos, x], [y, -x, cos]])
    return np.asarray(skew + axis[:, None] * axis / (1 + cos + 1e-12))


def _rest_capsules() -> tuple[Floats, Floats]:
    radii = MM * np.outer(GIRTHS, (9.3, 7.8, 6.7))
    radii[THUMB] = MM * np.array((13, 10.3, 8.4))
    ends = np.zeros((5, 3, 2, 4))
    ends[..., 2:] = (-0.9 * MM, 1)
    ends[..., 1, 1] = LENGTHS
    ends[:, 2, 1, 1] -= radii[:, 2] + 0.3 * MM
    ends[THUMB, 0, :, 2] = (-3 * MM, 0)
    palm = MM * np.array(
        [[(-10, 12, -4), (-20, 78, -5)], [(2, 12, -3), (4, 79, -3)], [(14, 12, -6), (29, 67, -8)]]
    )
    arm = [-_FOREARM_AXIS * [[0.006], [0.08]], -_FOREARM_AXIS * [[0.11], [FOREARM_LENGTH]]]
    every_end = [(ends @ REST_FRAMES)[..., :3].reshape(15, 2, 3), palm, arm, [(REST_ELBOW, REST_SHOULDER)]]
    return np.concatenate(every_end), np.r_[radii.ravel(), MM * np.array((16, 15, 15.5, 27, 43, 50))]


# One for each phalanx, thumb first, then three for the palm, and the wrist, forearm and upper arm.
CAPSULE_BONES = np.r_[DIGIT_BONES.ravel(), PALM, PALM, PALM, FOREARM, FOREARM, UPPER_ARM]
TIP_CAPSULES = np.arange(2, 15, 3)
REST_CAPSULE_ENDS, CAPSULE_RADII = _rest_capsules()


def capsules(bones: Floats) -> tuple[Floats, Floats]:
    """Their ends (21, 2, 3) in the table's frame, and their radii."""
    carriers = bones[CAPSULE_BONES]
    return REST_CAPSULE_ENDS @ carriers[:, :3, :3] + carriers[:, 3:, :3], CAPSULE_RADII


# Where the thumb and the index finger touch what they pinch, at rest. Each lies on its capsule.
PAD_BONES = DIGIT_BONES[:2, 2]
_PAD_AIMS = np.einsum("di,dij->dj", [(-0.2, 0.72, -0.66), (-0.35, 0.42, -0.84)], REST_FRAMES[:2, 2, :3, :3])
PAD_NORMALS = _PAD_AIMS / np.linalg.norm(_PAD_AIMS, axis=1, keepdims=True)
PAD_POINTS = REST_CAPSULE_ENDS[TIP_CAPSULES[:2], 1] + PAD_NORMALS * CAPSULE_RADII[TIP_CAPSULES[:2], None]
