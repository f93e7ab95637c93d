"""What a player may choose about their hand."""

from dataclasses import dataclass

from kluster3d.model.display import SkinTone, Sleeve


@dataclass(frozen=True)
class HandLook:
    skin: SkinTone = "tan"
    sleeve: Sleeve = "navy"
    left: bool = False
