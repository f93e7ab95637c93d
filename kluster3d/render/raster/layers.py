"""The order in which things are drawn, how each is blended, and which camera sees it."""

from enum import IntEnum, auto

from panda3d.core import BitMask32, NodePath
from panda3d.core import ColorBlendAttrib as Blend

# A still camera keeps its picture of the first. On a seamless backdrop, the first is the shadows alone.
BACKGROUND = BitMask32.bit(0)
FOREGROUND = BitMask32.bit(1)
EVERYTHING = BACKGROUND | FOREGROUND
KEPT_PICTURE = BitMask32.bit(2)  # stands in for the background


class Layer(IntEnum):
    TABLE_TOP = auto()
    ROOM = auto()
    TABLE_FRAME = auto()  # after the room, into which its soft outline fades
    MIRROR_IMAGES = auto()
    CHART = auto()
    GROUND_SHADOWS = auto()
    TABLE_DEPTH = auto()
    PROPS = auto()
    SHADOWS = auto()  # these fall on the cord and the pouch too
    MARKS = auto()
    STONES = auto()
    LATE_SHADOWS = auto()  # and these on the stones
    HAND_DEPTH = auto()
    HANDS = auto()
    STROKES = auto()


_SHADOWS = Layer.GROUND_SHADOWS, Layer.SHADOWS, Layer.LATE_SHADOWS
# Both leave alpha alone, which the studio has its own use for.
_OVER = Blend.make(
    Blend.M_add,
    Blend.O_incoming_alpha,
    Blend.O_one_minus_incoming_alpha,
    Blend.M_add,
    Blend.O_zero,
    Blend.O_one,
)
_TIMES = Blend.make(Blend.M_add, Blend.O_zero, Blend.O_incoming_color, Blend.M_add, Blend.O_zero, Blend.O_one)


def put_in(node: NodePath, layer: Layer, blended: bool = False) -> None:
    if layer == Layer.STONES:
        node.set_bin("transparent", 0)  # from back to front, and between the other two
    else:
        node.set_bin("background" if layer < Layer.STONES else "fixed", layer)
    if blended:
        node.set_attrib(_OVER)


def keep(node: NodePath, kept: bool = True) -> None:
    """Move it to the background, or back."""
    node.hide(FOREGROUND if kept else BACKGROUND)
    node.show_through(BACKGROUND if kept else FOREGROUND)


def lay_flat(node: NodePath, layer: Layer) -> None:
    """Paint it over the table, and let it hide nothing."""
    put_in(node, layer)
    node.set_depth_test(False)
    node.set_depth_write(False)
    node.set_attrib(_TIMES if layer in _SHADOWS else _OVER)
