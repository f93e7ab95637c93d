"""What is drawn of the hands and the stones at one moment."""

from collections.abc import Mapping
from dataclasses import dataclass

from kluster3d.look.hands.look import HandLook
from kluster3d.look.people.body import ShownBody
from kluster3d.model.geometry import Floats, Pose


@dataclass(frozen=True, eq=False)
class ShownHand:
    """A hand that has not moved is the very same object as before."""

    look: HandLook
    bones: Floats  # as `Solid.posed` takes them
    opacity: float = 1.0
    is_resting: bool = False  # away from the play, so a still camera may keep its picture of it


@dataclass(frozen=True, eq=False)
class Shown:
    stones: Mapping[int, Pose]  # on the table, in the stacks and on their way
    hands: tuple[ShownHand, ...] = ()
    bodies: tuple[ShownBody, ...] = ()
