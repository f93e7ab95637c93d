"""Describes the stones' material. The rasteriser, the path tracer and glTF all take it from here.

A rounded stone is polished all over, to a dark mirror. A tablet's broad faces stay satin, and so
scatter some of their light. Its sides are kept steel grey, where a true mirror would be as brown as the oak.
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
    veil: float  # from 0 to 1: how much of the table's hue is kept out of what it mirrors
    tint_spread: float  # scales how much one stone's colour differs from another's
    dome: float  # how far the normals lean outwards at a face's rim
    chipping: float  # from 0 to 1: how much knocks have roughened the rims of those faces


ROUNDED = Polish(
    colour=(0.165, 0.170, 0.184),
    metallic=(1.0, 1.0),
    satin=0.0,
    side_shade=1.0,
    veil=0.0,
    tint_spread=1.0,
    dome=0.13,
    chipping=0.0,
)
TABLET = Polish(
    colour=(0.225, 0.246, 0.280),
    metallic=(0.86, 0.45),
    satin=1.0,
    side_shade=0.72,
    veil=0.7,
    tint_spread=0.4,
    dome=0.07,
    chipping=1.0,
)
