"""All that is seen. The window, the studio, the path tracer and the export each draw this and no more."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from kluster3d.look.aids import pole_stickers
from kluster3d.look.colours import linear_colour
from kluster3d.look.cord import cord_parts, cord_pieces, piece_spheres
from kluster3d.look.details import CORD_STEPS, HAND_STEPS, POUCH_STEPS, STONE_STEPS, Details
from kluster3d.look.hands.skeleton import capsules
from kluster3d.look.hands.skinned import hand_parts
from kluster3d.look.motion.shown import ShownHand
from kluster3d.look.paperware import Paperware
from kluster3d.look.people.body import ShownBody, body_parts
from kluster3d.look.pouch import Pouch
from kluster3d.look.room import Room
from kluster3d.look.solids import Detail, Part
from kluster3d.look.stones import stone_part
from kluster3d.look.table import table_parts
from kluster3d.model.display import CORD_COLOUR
from kluster3d.model.furnishings import Surface
from kluster3d.model.geometry import Floats, Pose, Vec3
from kluster3d.stones.mesh import Mesh

Tint = tuple[float, float, float, float]


@dataclass(frozen=True)
class Scenery:
    """What stays the same throughout a game or a film."""

    mesh_of: Callable[[int], Mesh]
    surface: Surface
    half_size: float
    pouch: Pouch | None = None
    room: Room = field(default_factory=Room)
    cord_colour: str = CORD_COLOUR
    seamless: Vec3 | None = None  # the linear colour of an endless floor, which replaces table and room
    paperware: tuple[Paperware, ...] = ()
    pole_stickers: bool = False

    def table(self, detail: Detail) -> list[Part]:
        """Its top comes first."""
        return [] if self.seamless else table_parts(self.surface, self.half_size, detail)

    def props(self, details: Details) -> list[Part]:
        """The pouch, the box and the booklet."""
        pouch = self.pouch.parts(details.finest(self.pouch.blobs[0], POUCH_STEPS)) if self.pouch else []
        return pouch + [part for thing in self.paperware for part in thing.parts]

    def stone(self, stone: int, detail: Detail) -> list[Part]:
        """In its own frame, and the stone itself first."""
        mesh = self.mesh_of(stone)
        return [stone_part(mesh, stone, detail), *(pole_stickers(mesh) if self.pole_stickers else ())]

    def cord(self, joints: Floats, details: Details) -> list[Part]:
        colour = linear_colour(self.cord_colour)
        if details.least == details.most or not len(joints):
            return cord_parts(joints, colour, details.least)
        centres, radii = piece_spheres(joints)
        corners = centres[:, None] + radii[:, None, None] * np.array(
            [(1, 0, 0), (0, 1, 0), (0, -1, 0), (-1, 0, 0)]
        )
        return cord_pieces(joints, colour, [details.finest(points, CORD_STEPS) for points in corners])


@dataclass(frozen=True)
class StoneStyle:
    """One stone as it is to be drawn."""

    pose: Pose
    glow: Tint = (0.0, 0.0, 0.0, 0.0)
    opacity: float = 1.0


@dataclass(frozen=True, eq=False)
class Arrangement:
    """What moves, at one moment."""

    stones: Mapping[int, StoneStyle]
    cord: Floats  # its joints. A third column lifts them off the table
    hands: Sequence[ShownHand] = ()
    in_sight: Sequence[Vec3] = ()  # a hand that would hide one of these turns see-through there
    aids: Sequence[Part] = ()
    bodies: Sequence[ShownBody] = ()

    @property
    def centres(self) -> Floats:
        return np.reshape([style.pose.position for style in self.stones.values()], (-1, 3))


def posed_hand(hand: ShownHand, details: Details) -> list[Part]:
    detail = details.finest(capsules(hand.bones)[0][:, 1], HAND_STEPS)
    return [replace(part, solid=part.solid.posed(hand.bones)) for part in hand_parts(hand.look, detail)]


def placed_parts(scenery: Scenery, arrangement: Arrangement, details: Details) -> list[Part]:
    """All that lies on the table or reaches over it, in the table's frame."""
    parts = [*scenery.props(details), *scenery.cord(arrangement.cord, details), *arrangement.aids]
    levels = details.each(arrangement.centres, STONE_STEPS)
    for (stone, style), detail in zip(arrangement.stones.items(), levels, strict=True):
        parts += [replace(part, solid=part.solid.placed(style.pose)) for part in scenery.stone(stone, detail)]
    for body in arrangement.bodies:
        pose = body.pose(scenery.half_size)
        parts += [
            replace(part, solid=part.solid.placed(pose)) for part in body_parts(body.look, details.least)
        ]
    return parts + [part for hand in arrangement.hands for part in posed_hand(hand, details)]
