"""The skinned hand and its sleeve, from the meshes and maps that ship in `models/hand`."""

from functools import cache

import numpy as np

from kluster3d.look.hands.look import HandLook
from kluster3d.look.hands.store import KNIT_REPEATS, PIGMENT_RANGE, read_planes, read_solid
from kluster3d.look.materials import Material, Texels
from kluster3d.look.solids import Detail, Part
from kluster3d.model.display import SkinTone, Sleeve
from kluster3d.model.geometry import Vec3, vec3

# Linear colours of the back of the hand, and of the palm.
SKIN_TONES: dict[SkinTone, tuple[Vec3, Vec3]] = {
    "pale": ((0.61, 0.42, 0.33), (0.64, 0.425, 0.345)),
    "fair": ((0.535, 0.335, 0.235), (0.59, 0.365, 0.28)),
    "tan": ((0.43, 0.245, 0.15), (0.53, 0.315, 0.225)),
    "olive": ((0.335, 0.2, 0.11), (0.48, 0.295, 0.195)),
    "brown": ((0.195, 0.093, 0.048), (0.41, 0.23, 0.15)),
    "dark": ((0.082, 0.04, 0.025), (0.31, 0.168, 0.11)),
}
YARNS: dict[Sleeve, Vec3] = {
    "navy": (0.026, 0.056, 0.15),
    "forest": (0.03, 0.105, 0.05),
    "wine": (0.22, 0.02, 0.03),
    "mustard": (0.5, 0.29, 0.04),
    "violet": (0.11, 0.04, 0.19),
    "charcoal": (0.055, 0.055, 0.06),
    "cream": (0.72, 0.65, 0.53),
}
# What a unit of each adds to the logarithm of a colour.
_BLOOD = (-0.1, -0.52, -0.44)
_VEIN = (-0.36, -0.17, -0.06)
_KERATIN = (0.1, 0.34, 0.36)


@cache
def hand_parts(look: HandLook, detail: Detail) -> list[Part]:
    """Skin, then sleeve, of a right hand at rest. A left hand's bones mirror them."""
    return [
        Part("hand", read_solid(f"hand-{detail}"), _skin(look.skin, detail)),
        Part("sleeve", read_solid(f"sleeve-{detail}"), _knit(look.sleeve, detail)),
    ]


@cache
def _skin(tone: SkinTone, detail: Detail) -> Material:
    pigments, roughness, relief = _skin_maps(detail)
    back, palm = np.log(SKIN_TONES[tone])
    effects = np.array([back - palm, _BLOOD, _VEIN, _KERATIN])
    # A map can only darken, so the material's colour is that of the palest part: the nails' edges.
    palest = palm + 0.8 * effects[3]
    least, most = PIGMENT_RANGE
    gains = effects * (most - least) / 255
    offsets = palm + least * effects.sum(axis=0) - palest
    logarithms = gains.T.astype(np.float32) @ pigments.reshape(4, -1) + offsets.astype(np.float32)[:, None]
    roots = (255.49 * np.exp(np.minimum(logarithms, 0) / 2)).astype(np.uint8)
    colours = np.dstack([*roots.reshape(3, *roughness.shape), roughness])
    return Material(f"{tone} skin", "skin", vec3(np.exp(palest)), 1.0, colours, relief, specular=0.75)


@cache
def _skin_maps(detail: Detail) -> tuple[Texels, Texels, Texels]:
    planes = read_planes(f"skin-{detail}", 8)
    return planes[:4], planes[4], _relief(planes[5:])


@cache
def _knit(sleeve: Sleeve, detail: Detail) -> Material:
    shades, stitches = _knit_maps(detail)
    return Material(f"{sleeve} wool", "cloth", YARNS[sleeve], 0.95, shades, stitches, KNIT_REPEATS, 0.1)


@cache
def _knit_maps(detail: Detail) -> tuple[Texels, Texels]:
    (shade,) = read_planes("sleeve", 1, shrink=1 if detail else 2)
    stitches = _relief(read_planes("stitches", 3, shrink=1 if detail else 4))
    return np.dstack([shade, shade, shade, np.full_like(shade, 255)]), stitches


def _relief(planes: Texels) -> Texels:
    return np.dstack([*planes, np.full_like(planes[0], 128)])
