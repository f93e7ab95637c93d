"""Shapes the sleeve as a tube from the cuff to the shoulder, gathered into folds."""

import numpy as np
from scipy.spatial.transform import Rotation

from kluster3d.look.hands import skeleton
from kluster3d.look.noise import Field
from kluster3d.look.solids import Skin, Solid, grid_faces, unit
from kluster3d.model.geometry import MM
from models.hand.maker.flesh import CUFF_EDGE, FOREARM_AXES, wrist_section
from models.hand.maker.shapes import bell, mix, noise, norm, step

# A place on it is how far it lies behind the wrist, and its angle from underneath, where the seam is.
CUFF_ENDS = CUFF_EDGE + 48
ELBOW = skeleton.FOREARM_LENGTH / MM
SHOULDER = ELBOW + skeleton.UPPER_ARM_LENGTH / MM
START = CUFF_EDGE - 6  # the cloth before the cuff's edge is turned inside
END = SHOULDER + 46
RIBS = 36

_LIP = 2.0  # the radius of the cuff's edge
# By detail: the columns, and the rows in the cuff's edge, the cuff, the forearm and the upper arm.
_GRIDS = ((14, 3, 2, 20, 9), (32, 5, 3, 40, 16), (4 * RIBS, 7, 7, 56, 22))


def sleeve_solid(detail: int) -> Solid:
    columns, *counts = _GRIDS[detail]
    edge = np.linspace(START, CUFF_EDGE + _LIP, 7)[np.round(np.linspace(0, 6, counts[0])).astype(int)]
    cuff = np.linspace(edge[-1], CUFF_ENDS - 3, counts[1] + 1)[1:]
    forearm = mix(cuff[-1], ELBOW + 50, np.linspace(0, 1, counts[2] + 1)[1:] ** 1.3)
    upper_arm = np.linspace(forearm[-1], SHOULDER, counts[3] - 2)[1:]
    rows = np.r_[edge, cuff, forearm, upper_arm, mix(SHOULDER, END, np.array([0.5, 0.87, 1]))]
    behind, angle = np.meshgrid(rows, np.linspace(0, 2 * np.pi, columns + 1), indexing="ij")

    ribbed = detail == 2
    points = _surface(behind, angle, ribbed)
    # Over a coarse mesh's own spacing, so that folds too small for it are not picked up at random.
    along = np.gradient(rows)[:, None] * 0.4
    around = 0.8 * np.pi / columns
    normals = np.cross(
        _surface(behind, angle + around, ribbed) - _surface(behind, angle - around, ribbed),
        _surface(behind + along, angle, ribbed) - _surface(behind - along, angle, ribbed),
    )
    normals[-1] = skeleton.REST_SHOULDER - skeleton.REST_ELBOW
    upper = step(ELBOW - 55, ELBOW + 55, behind).ravel()
    bones = np.tile((skeleton.FOREARM, skeleton.UPPER_ARM, 0, 0), (upper.size, 1))
    openness = mix(0.3, 1, step(START, CUFF_EDGE, behind)) * mix(0.6, 1, step(-6, 0, folds(behind, angle)))
    return Solid(
        points.reshape(-1, 3) * MM,
        unit(normals.reshape(-1, 3)),
        grid_faces(*behind.shape),
        np.c_[angle.ravel() / (2 * np.pi), (behind.ravel() - START) / (END - START)],
        openness.ravel(),
        Skin(bones, np.c_[1 - upper, upper, np.zeros((upper.size, 2))]),
    )


def openness_beside_cuff(p: Field) -> Field:
    return mix(0.35, 1, step(CUFF_EDGE + 4, CUFF_EDGE - 9, -p @ FOREARM_AXES[1]))


def furrows(behind: Field, angle: Field) -> Field:
    """Give 0 on a rib of the cuff, rising to 1 between two ribs."""
    return np.asarray(np.cos(angle * RIBS / 2) ** 4 * step(CUFF_ENDS + 4, CUFF_ENDS - 2, behind))


def folds(behind: Field, angle: Field) -> Field:
    """Give the cloth's height above a smooth tube."""
    random = np.random.default_rng(5)
    height = np.zeros(behind.shape)
    # Slack cloth buckles into short folds that slant to alternate sides: behind the cuff, and at the elbow.
    places = np.r_[CUFF_ENDS + 17 + 135 * np.linspace(0, 1, 11) ** 1.6, np.linspace(235, 310, 7), 350:540:32]
    for number, place in enumerate(places):
        middle = np.pi + (2.4 * number if abs(place - ELBOW) > 55 else random.normal(0, 0.9))
        around = (angle - middle + np.pi) % (2 * np.pi) - np.pi
        width = random.uniform(6, 9) + place / 60
        span = random.uniform(2, 3)
        slant = (-1) ** number * random.uniform(6, 12) * (1 + step(110, 200, place))
        off = (behind - place - slant * around - random.normal(0, 2) * around**2) / width
        crest_and_valley = 0.55 * bell(off - 0.9, 1.2) - bell(off + 0.3, 0.65)
        height += random.uniform(4.5, 7) * crest_and_valley * step(span, 0.2, abs(around))
    ring = np.stack([np.cos(angle), np.sin(angle), behind / 260], axis=-1)
    gathers = noise(ring, 0.36, 1) * bell(behind - CUFF_ENDS - 10, 17)
    drape = noise(ring * (1, 1, 2.5), 1.5, 2)
    return np.asarray(
        (5 * np.tanh(height / 5 + 0.3) - 2 + 0.9 * gathers + 0.7 * drape) * step(-3, 14, behind - CUFF_ENDS)
    )


def _surface(behind: Field, angle: Field, ribbed: bool) -> Field:
    curl = np.pi * np.clip((CUFF_EDGE + _LIP - behind) / (CUFF_EDGE + _LIP - START), 0, 1.1)
    reach = np.maximum(behind, CUFF_EDGE + _LIP) - _LIP * np.sin(curl)
    reach += (1.6 * np.sin(angle + 1) + 0.5 * np.sin(3 * angle)) * step(CUFF_ENDS + 60, CUFF_ENDS, behind)
    loose = step(-4, 26, behind - CUFF_ENDS)
    full = mix(33.5, 39.5, step(CUFF_ENDS, 230, behind)) + 6 * step(ELBOW, ELBOW + 120, behind)
    width, height = wrist_section(reach)
    cloth = 1.2 + _LIP * np.cos(curl) - 0.5 * step(CUFF_EDGE + 8, CUFF_ENDS, behind)
    cloth += 0.35 * (1 + noise(np.stack([np.cos(angle), np.sin(angle), behind / 9], axis=-1), 1.6, 3))
    x = np.sin(angle)
    z = -np.cos(angle)
    power = mix(2.4, 2, loose)
    tube = abs(x / mix(width + cloth, full + 2, loose)) ** power
    tube += abs(z / mix(height + cloth, full - 1.5, loose)) ** power
    radius = tube ** (-1 / power) + folds(behind, angle)
    if ribbed:
        radius += 1.3 * (0.4 - furrows(behind, angle))
    radius *= np.sqrt(1 - np.clip((behind - SHOULDER) / (END - SHOULDER), 0, 1) ** 2)

    forearm = -FOREARM_AXES[1]
    upper_arm = unit(skeleton.REST_SHOULDER - skeleton.REST_ELBOW)
    hinge = np.cross(forearm, upper_arm)
    bend = np.outer(step(-65, 65, behind - ELBOW), unit(hinge) * np.arcsin(norm(hinge)))
    spokes = np.outer(x * radius, FOREARM_AXES[0]) + np.outer(z * radius - 1.5, FOREARM_AXES[2])
    beyond_elbow = 16 * np.logaddexp(0, (reach - ELBOW) / 16)
    axis = np.outer(reach - beyond_elbow, forearm) + np.outer(beyond_elbow, upper_arm)
    return np.asarray((axis + Rotation.from_rotvec(bend).apply(spokes)).reshape(*behind.shape, 3))
