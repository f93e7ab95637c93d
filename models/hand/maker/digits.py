"""Shapes the flesh of the thumb and of each finger around the skeleton's bones."""

import numpy as np
from scipy.interpolate import PchipInterpolator

from kluster3d.look.hands import skeleton
from kluster3d.look.noise import Field
from kluster3d.look.solids import unit
from kluster3d.model.geometry import MM
from models.hand.maker.shapes import blend, cone, mix, step, trim

# Along the digit in bones: half width, height above the bone's axis, depth below it, squareness of the back.
FINGER_SECTIONS = (
    (0.0, 9.5, 8.5, 10.5, 2.0), (0.35, 9.6, 8.6, 10.6, 2.05), (0.68, 9.2, 7.9, 10.6, 2.1),
    (1.0, 8.95, 7.7, 8.9, 2.2), (1.45, 8.15, 6.4, 9.1, 2.15), (2.0, 7.65, 5.9, 7.5, 2.2),
    (2.33, 7.25, 4.9, 7.9, 2.2), (2.6, 7.25, 4.6, 7.8, 2.15), (3.0, 6.7, 4.0, 6.4, 2.1),
)  # fmt: skip
THUMB_SECTIONS = (
    (0.0, 12.0, 10.8, 12.0, 2.0), (0.5, 10.6, 8.3, 12.0, 2.0), (1.0, 11.6, 10.2, 11.3, 2.2),
    (1.55, 9.8, 7.9, 10.9, 2.1), (2.0, 10.1, 8.0, 8.9, 2.2), (2.35, 9.0, 6.1, 9.2, 2.15),
    (2.6, 8.6, 5.3, 9.1, 2.15), (3.0, 8.0, 4.6, 7.4, 2.1),
)  # fmt: skip
MOST_BULGE = 0.65  # beyond the capsules, which are what is kept clear of table and stones
PAD_SQUASH = 0.5  # how much of a pinching pad is pressed flat


class Digit:
    def __init__(self, number: int) -> None:
        self.number = number
        self.girth = float(skeleton.GIRTHS[number])
        self.lengths = skeleton.LENGTHS[number] / MM
        self.axes = skeleton.REST_FRAMES[number, :, :3, :3]
        self.joints = skeleton.REST_FRAMES[number, :, 3, :3] / MM
        self.is_thumb = number == skeleton.THUMB
        self.first_joint = 1 if self.is_thumb else 0  # the thumb's root is within the palm
        table = np.array(THUMB_SECTIONS if self.is_thumb else FINGER_SECTIONS)
        self._sections = PchipInterpolator(table[:, 0], table[:, 1:] * (*[self.girth] * 3, 1))
        self.nail_half_length = 0.225 * self.lengths[2] + 1.4
        self.nail_centre = self.lengths[2] - 0.9 - self.nail_half_length
        self.nail_half_width = 0.74 * self._sections(2.7)[0]

    def local(self, p: Field, bone: int) -> Field:
        return np.asarray((p - self.joints[bone]) @ self.axes[bone].T)

    def point(self, bone: int, x: float, share: float, z: float) -> Field:
        return np.asarray(self.joints[bone] + (x, share * self.lengths[bone], z) @ self.axes[bone])

    def joint_axes(self, joint: int) -> Field:
        """Give axes that lie halfway between those of the two bones that meet at a joint."""
        return unit(self.axes[joint] + (self.axes[joint - 1] if joint else np.eye(3)))

    def at_joint(self, p: Field, joint: int) -> Field:
        return np.asarray((p - self.joints[joint]) @ self.joint_axes(joint).T)

    def phalanx(self, p: Field, bone: int) -> Field:
        x, y, z = self.local(p, bone).T
        length = self.lengths[bone]
        tip = 0.0
        if bone == 2:
            tip = (10.0 if self.is_thumb else 8.5) * self.girth
        width, above, below, squareness = self._sections(bone + np.clip(y / length, 0, 1)).T
        beyond = y - np.clip(y, 0, length - tip)
        cap = np.where((beyond > 0) & (bone == 2), tip, above)
        power = np.where(z > 0, squareness, 2.1)
        across = abs(x / width) ** power + abs(z / np.where(z > 0, above, below)) ** power
        size = np.sqrt(across ** (2 / power) + (beyond / cap) ** 2)
        return np.asarray(np.sqrt(x * x + z * z + beyond * beyond) * (1 - 1 / (size + 1e-9)))

    def field(self, p: Field) -> Field:
        """Give the signed distance to the digit. The thumb's first bone is left to the palm."""
        # A plain minimum: blending would swell each joint into a sausage link.
        flesh = np.minimum(self.phalanx(p, 1), self._fingertip(p))
        if not self.is_thumb:
            flesh = np.minimum(flesh, self.phalanx(p, 0))
        capsules = np.min([self._capsule(p, bone) for bone in range(3)], axis=0)
        return trim(flesh, capsules - MOST_BULGE, 0.6)

    def _capsule(self, p: Field, bone: int) -> Field:
        capsule = 3 * self.number + bone
        start, end = skeleton.REST_CAPSULE_ENDS[capsule] / MM
        return np.asarray(cone(p, start, end) - skeleton.CAPSULE_RADII[capsule] / MM)

    def outside_nail(self, x: Field, y: Field, z: Field) -> Field:
        """Give how far outside the nail's outline a point of the last bone is."""
        along = (y - self.nail_centre) / self.nail_half_length
        across = x / (self.nail_half_width * (1 + 0.07 * np.clip(along, -1, 0.3)))
        outside = ((abs(across) ** 2.8 + abs(along) ** 2.8) ** (1 / 2.8) - 1) * self.nail_half_width
        return np.asarray(outside + np.maximum(-0.6 - self.above_nail(x, y, z), 0))

    def above_nail(self, x: Field, y: Field, z: Field) -> Field:
        along = np.clip((y - self.nail_centre) / self.nail_half_length, -1.5, 1.5)
        arch = 0.29 * self.nail_half_width * np.minimum(np.square(x / self.nail_half_width), 3)
        return np.asarray(
            z - self._sections(2.65)[1] + 0.1 + 0.9 * along + 0.65 * along * along * (1 + 0.5 * along) + arch
        )

    def _fingertip(self, p: Field) -> Field:
        x, y, z = self.local(p, 2).T
        # Contact is worked out on the capsule, so the pad keeps close to it.
        on_pad = step(0.35, 0.7, y / self.lengths[2]) * step(2, -4, z)
        flesh = mix(self.phalanx(p, 2), self._capsule(p, 2), 0.65 * on_pad)
        if self.number <= skeleton.INDEX:
            pad = skeleton.PAD_POINTS[self.number] / MM
            normal = skeleton.PAD_NORMALS[self.number]
            flesh -= PAD_SQUASH * step(11, 2, cone(p, pad, pad + normal))
            flesh = trim(flesh, (p - pad) @ normal - 0.2, 1.6)
        above = self.above_nail(x, y, z)
        outside = self.outside_nail(x, y, z - above)
        flesh = mix(flesh, np.maximum(flesh, above), step(1.5, -0.5, outside))
        return blend(flesh, trim(trim(outside - 0.5, above, 0.5), -above - 2.5, 1.0), 0.8)


DIGITS = tuple(Digit(number) for number in range(5))
THUMB = DIGITS[skeleton.THUMB]
INDEX = DIGITS[skeleton.INDEX]
FINGERS = DIGITS[1:]
