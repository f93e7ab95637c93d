"""The ways in which a player can have one stone rest on the table."""

from typing import NamedTuple

from kluster3d.formats.scene import SetSection
from kluster3d.model.stance import Stance
from kluster3d.stones.shape import Shape
from kluster3d.stones.stances import slanted_facet

TABLETS = 3  # the first generator whose stones are tablets


class Footing(NamedTuple):
    """A stance, and for a tablet on edge, the side that it stands on."""

    stance: Stance
    side: int | None = None  # None is the first


def footings_of(shape: Shape, stones: SetSection) -> list[Footing]:
    """Gives those that this stone has. A tablet's ends and slants are among its sides."""
    if stones.generator >= TABLETS and not stones.meshes:
        further_sides = [Footing("edge", side) for side in range(1, len(shape.sides))]
        return [Footing("flat"), Footing("edge"), *further_sides]
    footings = [Footing("flat"), Footing("edge"), Footing("end")]
    if slanted_facet(shape):
        footings.append(Footing("slant"))
    return footings
