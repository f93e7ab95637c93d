"""Describes the stones' material. The rasteriser, the path tracer and glTF all take it from here.

A rounded stone is polished all over, to a dark mirror. A tablet's broad faces stay satin, and even its
sides scatter a little light, which keeps them steel grey where a pure mirror would take the table's colour.
Roughness and metallic are as glTF means them.
"""

from dataclasses import dataclass

from kluster3d.model.geometry import Vec2, Vec3

POLISHED = 0.10  # the roughness of what the tumbler has reached
SATIN = 0.46  # the roughness of a tablet's face
DULLEST = 0.55  # the roughness of a pit or a flaw


@dataclass(frozen=True)
class Polish:
    """Says how the tumbler has left one kind of stone."""

    colour: Vec3  # linear: the share of light that it gives back, head on
    metallic: Vec2  # where it is POLISHED, and where it is as rough as SATIN
    satin: float  # from 0 to 1: how far its flat faces go from POLISHED to SATIN
    side_shade: float  # multiplies the colour everywhere but on those faces
    tint_spread: float  # scales how much one stone's colour differs from another's
    dome: float  # how far the normals lean outwards at a face's rim
    waviness: float  # scales the slow ripples in what it mirrors


ROUNDED = Polish(
    colour=(0.165, 0.170, 0.184),
    metallic=(1.0, 1.0),
    satin=0.0,
    side_shade=1.0,
    tint_spread=1.0,
    dome=0.13,
    waviness=1.0,
)
TABLET = Polish(
    colour=(0.235, 0.262, 0.305),
    metallic=(0.80, 0.45),
    satin=1.0,
    side_shade=0.60,
    tint_spread=0.4,
    dome=0.06,
    waviness=0.7,
)
