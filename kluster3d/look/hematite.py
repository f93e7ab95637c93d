"""Describes the stones' material. The rasteriser, the path tracer and glTF all take it from here."""

from kluster3d.model.geometry import Vec3

REFLECTANCE: Vec3 = (0.165, 0.170, 0.184)  # the share of light that it mirrors, head on
METALLIC = 1.0  # as glTF means it
POLISHED = 0.10  # the roughness of what the tumbler has reached
DULLEST = 0.55  # the roughness of a pit or a flaw
