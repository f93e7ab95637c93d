"""Describes the whole hand as a signed distance: wrist, palm and digits."""

from functools import cache, reduce
from itertools import pairwise

import numpy as np
from scipy import ndimage

from kluster3d.look.hands.skeleton import REST_ELBOW
from kluster3d.look.noise import Field
from kluster3d.look.solids import unit
from models.hand.maker.digits import DIGITS, FINGERS, INDEX, THUMB
from models.hand.maker.shapes import bell, blend, cone, egg, mix, muscle, noise, step, trim
from models.hand.maker.volume import CORNER, SIZE

CUFF_EDGE = 27.0  # mm behind the wrist
SKIN_ENDS = 38.0  # mm behind the wrist
METACARPAL_BASES = np.array(((-12, 18, 0), (-2, 18, 1.5), (7, 18, 0.5), (15, 17, -2.5)))
CROTCH = (THUMB.joints[1] + INDEX.joints[0]) / 2 + (-1, 0, -3.5)  # of the web between thumb and finger

_BODY_VOXEL = 2.0  # mm
_ALONG = -unit(REST_ELBOW)
_ACROSS = unit(np.cross(_ALONG, (0, 0, 1)))
FOREARM_AXES = np.array([_ACROSS, _ALONG, np.cross(_ACROSS, _ALONG)])


def wrist_section(behind: Field) -> tuple[Field, Field]:
    """Give half the forearm's width and half its height, at that distance behind the wrist."""
    taper = np.logaddexp(0, (behind - 14) / 6) * 6
    return 26.5 + 0.085 * taper, 18 + 0.1 * taper


def hand_field(p: Field) -> Field:
    at = (p - CORNER) / _BODY_VOXEL
    body = ndimage.map_coordinates(_body(), at.T, order=3, mode="nearest", prefilter=False)
    # Each digit is blended with the palm, never with its neighbours, or they would be webbed.
    digits = [digit.field(p) for digit in DIGITS]
    for one, other in pairwise(range(1, 5)):  # where two touch, they flatten each other
        side = (digits[one] - digits[other]) / 2
        digits[one] = trim(digits[one], 0.7 + side, 1.5)
        digits[other] = trim(digits[other], 0.7 - side, 1.5)
    hand = reduce(np.minimum, (blend(body, digit, 4.5) for digit in digits))
    unevenness = 0.05 * noise(p, 9, 1) + 0.16 * noise(p, 22, 2) * step(6, 0, body)
    return trim(hand + unevenness, -(p @ _ALONG) - SKIN_ENDS, 3)


def softness(p: Field) -> Field:
    """Give how much the skin is smoothed. It is taut over the backs of joints, and folds inside them."""
    soft = np.zeros(len(p))
    for digit in DIGITS:
        for joint in range(digit.first_joint, 3):
            x, y, z = digit.at_joint(p, joint).T
            reach = (17, 9, 6)[joint - digit.first_joint]
            over = step(reach, reach / 3, abs(y)) * step(-4, 4, z) * step(17, 9, abs(x)) * step(20, 14, z)
            soft = np.maximum(soft, over)
    return soft


@cache
def _body() -> Field:
    """Give a grid of distances to all but the digits. Blurring it draws a skin over the muscles."""
    counts = (SIZE / _BODY_VOXEL).astype(int)
    p = np.indices(counts).reshape(3, -1).T * _BODY_VOXEL + CORNER
    body = _thumb_side(p, blend(_wrist(p), _palm(p), 14))
    return np.asarray(ndimage.gaussian_filter(body.reshape(counts), 2.6 / _BODY_VOXEL) - 0.3)


def _wrist(p: Field) -> Field:
    q = p @ FOREARM_AXES.T
    x, y, z = q.T
    width, height = wrist_section(-y)
    powers = abs(x / width) ** 2.4 + abs((z + 1.5) / height) ** 2.4 + (np.maximum(y + 6, 0) / 30) ** 2.4
    arm = (powers ** (1 / 2.4) - 1) * height
    return blend(arm, egg(q, (18, -14, 7.5), (6.5, 10, 7)), 7)  # the head of the ulna


def _palm(p: Field) -> Field:
    rays = (
        cone(p, base, finger.joints[0] - (0, 0, 0.6), 11.0, 9.7 * finger.girth)
        for finger, base in zip(FINGERS, METACARPAL_BASES, strict=True)
    )
    palm = reduce(lambda one, other: blend(one, other, 12), rays)
    for one, other in pairwise(FINGERS):
        between = (one.joints[0] + other.joints[0]) / 2
        palm = blend(palm, muscle(p, between * (0.5, 0.1, 1), between - (0, -10, 2), 11, 10), 4)
        # The web between two fingers slopes down from their knuckles to the palm's side.
        web = (one.point(0, 0, 0.42, -5.5) + other.point(0, 0, 0.42, -5.5)) / 2
        palm = blend(palm, cone(p, between - (0, 0, 2), web, 8, 3.6), 4)
    # The cushion under the knuckles, and the heel, leave the middle of the palm hollow.
    for share, depth, radius in ((-0.08, -8.5, 8.3), (0.24, -5.5, 5.6)):
        under = [finger.point(0, 0, share, depth) for finger in FINGERS]
        cushion = reduce(np.minimum, (cone(p, a, b, radius, radius) for a, b in pairwise(under)))
        palm = blend(palm, cushion, 7)
    for one, other in pairwise(FINGERS):
        valley = (one.joints[0] + other.joints[0]) / 2 - (0, 0, -10)
        palm += bell(cone(p, valley - (0, 9, 0), valley - (0, -6, 3)), 5)
    palm = blend(palm, muscle(p, (0, -5, -9), (3, 95, -7), 27, 10.5), 9)
    palm = blend(palm, muscle(p, (15, -2, -11), (34, 82, -9), 14, 13.5), 10)
    return blend(palm, egg(p, (13, 20, -14), (12, 19, 10)), 8)


def _thumb_side(p: Field, body: Field) -> Field:
    root = THUMB.joints[0]
    knuckle = THUMB.joints[1]
    finger = INDEX.joints[0]
    ball = muscle(p, (1, 3, -10), THUMB.point(0, 0, 1.12, -5), 18, 16)
    body = blend(body, blend(THUMB.phalanx(p, 0), ball, 8), 13)
    facing = np.cross(knuckle - root, finger - root)
    interosseous = muscle(p, THUMB.point(0, 0, 0.2, 0), finger - (4.5, 0, 6), 15, 11.5, facing)
    adductor = cone(p, knuckle - (-4, 4, -3), (-8, 54, -8), 8.5, 11)
    # The web fans out from the thumb's root, and thins towards its free edge.
    share = np.linspace(0, 1, 9)[:, None]
    ends = mix(THUMB.point(1, 0, 0.55, -5), finger - (2, -6, 11), share)
    edge = ends + 4 * share * (1 - share) * (CROTCH - ends[4])
    web = reduce(np.minimum, (cone(p, root - (3, -12, 4), end, 11.5, 4.2) for end in edge))
    body = blend(body, blend(blend(interosseous, adductor, 10), web, 8), 9)
    snuffbox = cone(p, (-27, 2, 6), (-28, 15, 2))
    # The muscle between thumb and finger swells in a pinch, and leaves a hollow along each of their bones.
    swelling = 1.7 * bell(cone(p, (-33, 48, -7), (-35, 62, -8)), 11)
    hollows = 0.9 * bell(cone(p, (-35, 34, -12), (-39, 48, -25)), 6) + 1.5 * bell(snuffbox, 8)
    knuckle_bone = 1.2 * bell(cone(p, THUMB.point(0, 0, 0.97, 9), THUMB.point(0, 7, 0.97, 5)), 7)
    return body + hollows - swelling - knuckle_bone
