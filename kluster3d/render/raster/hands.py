"""Draws hands and their shadows. Other shaders know a hand by its capsules."""

from collections.abc import Container, Hashable, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
from panda3d.core import DepthTestAttrib, NodePath

from kluster3d.look.description import posed_hand
from kluster3d.look.details import Details
from kluster3d.look.hands.look import HandLook
from kluster3d.look.hands.skeleton import CAPSULE_RADII, TIP_CAPSULES, capsules
from kluster3d.look.hands.skinned import hand_parts
from kluster3d.look.materials import mean_colour
from kluster3d.look.motion.shown import ShownHand
from kluster3d.look.solids import grid_faces, unit
from kluster3d.model.geometry import MM, Floats, Ints, Vec3
from kluster3d.render.raster.layers import BACKGROUND, Layer, keep, lay_flat
from kluster3d.render.raster.nodes import mesh_node, show_if, uniform
from kluster3d.render.raster.part_nodes import PartsNode, Pass
from kluster3d.render.raster.shaders import STUDIO, program

# Those first that show most in a stone, since the lower tiers look at only a few.
_ORDER = np.array([5, 2, 16, 19, 4, 1, 18, 8, 15, 17, 3, 7, 0, 6, 11, 10, 9, 14, 13, 12, 20])
_SLEEVED = _ORDER >= 19
_SPOTS = 32  # as many as in see_through.glsl
_SPOT_RADIUS = 13 * MM
_WEB_RINGS = 24, 48, 64, 80  # by tier. Half as many again change no pixel of a still by more than 1 in 255


class HandKey(NamedTuple):
    """Tells one hand from another, although two players may choose to look alike."""

    look: HandLook
    twin: int  # how many hands of that look come before it


class HandsNode:
    def __init__(self, parent: NodePath, tier: int, mirrored: bool) -> None:
        self._root = parent.attach_new_node("hands")
        self._tier = tier
        self._mirrored = mirrored
        self._in_stones = _Capsules(parent)
        self._hands: dict[HandKey, _HandNode] = {}
        self._shown: Sequence[ShownHand] = ()
        self.lowest = 0.0
        self.fingertips = np.zeros((0, 3))

    def show(self, hands: Sequence[ShownHand], details: Details, refit: bool) -> bool:
        """Returns whether anything changed."""
        if list(hands) == list(self._shown) and not refit:
            return False
        self._shown = hands
        looks = [hand.look for hand in hands]
        by_key = {
            HandKey(hand.look, looks[:index].count(hand.look)): hand for index, hand in enumerate(hands)
        }
        for key in by_key.keys() - self._hands.keys():
            self._hands[key] = _HandNode(self._root, self._tier, self._mirrored)
        for key, node in self._hands.items():
            node.show(by_key.get(key), details, refit)
        nodes = [self._hands[key] for key in by_key]
        nearest = min(nodes, key=lambda node: float(node.pinch @ node.pinch), default=None)
        self._in_stones.copy(nearest.capsules if nearest else None)
        self.lowest = min((float(node.capsules.ends[..., 2].min()) for node in nodes), default=0.0)
        self.fingertips = np.reshape([node.capsules.ends[0, 1, :3] for node in nodes], (-1, 3))
        return True

    def keep_in_sight(self, points: Sequence[Vec3], eye: Floats) -> None:
        """Makes each hand see-through where it would hide one of the points. One that rests hides none."""
        for node in self._hands.values():
            if node.hand:
                node.keep_in_sight(np.reshape([] if node.hand.is_resting else points, (-1, 3)), eye)

    @property
    def resting(self) -> dict[Hashable, object]:
        """The hands that a kept picture may hold, each with its pose."""
        return {key: node.hand for key, node in self._hands.items() if node.hand and node.hand.is_resting}

    def keep(self, resting: Container[object]) -> None:
        for key, node in self._hands.items():
            node.keep(key in resting)


class _Capsules:
    """A hand as common.glsl takes it."""

    def __init__(self, node: NodePath) -> None:
        self.ends = uniform(node, "capsules", len(_ORDER), 2, 4)
        self.ends[..., 3] = np.column_stack([CAPSULE_RADII[_ORDER], _SLEEVED])
        self.colours = uniform(node, "hand_colours", 2, 4)

    def copy(self, other: "_Capsules | None") -> None:
        if other:
            self.ends[:] = other.ends
        self.colours[:] = other.colours if other else 0


class _HandNode:
    def __init__(self, parent: NodePath, tier: int, mirrored: bool) -> None:
        self._node = parent.attach_new_node("hand")
        self._drawn = node = self._node.attach_new_node("drawn")
        live = tier < STUDIO
        passes = [Pass(Layer.HANDS, tier, shaded=True, see_through=live, plain=tier == 0)]
        if live:  # where it is see-through, only its nearest surface may show
            passes.append(Pass(Layer.HAND_DEPTH, tier))
        if mirrored:
            passes.append(Pass(Layer.MIRROR_IMAGES, tier))
        self._parts = PartsNode(node, *passes)
        self._parts.root.set_attrib(DepthTestAttrib.make(DepthTestAttrib.M_less_equal))
        self.capsules = _Capsules(node)
        self._spots = uniform(node, "spots", _SPOTS, 4)
        shadow = mesh_node(*_web(_WEB_RINGS[tier]))
        shadow.reparent_to(node)
        shadow.set_shader(program("hand_shadow", tier=tier))
        shadow.set_two_sided(True)
        if not live:
            shadow.show_through(BACKGROUND)  # it falls on a seamless backdrop too
        lay_flat(shadow, Layer.SHADOWS if tier else Layer.LATE_SHADOWS)
        self.pinch = uniform(shadow, "web_middle", 2)
        self.hand: ShownHand | None = None

    def show(self, hand: ShownHand | None, details: Details, refit: bool) -> None:
        if hand is self.hand and not refit:
            return
        show_if(self._node, hand is not None)
        self.hand = hand
        if hand:
            self._parts.show(posed_hand(hand, details))
            ends = capsules(hand.bones)[0]
            self.capsules.ends[..., :3] = ends[_ORDER]
            self.pinch[:] = ends[TIP_CAPSULES[:2], 1, :2].mean(axis=0)
            self.capsules.colours[:, :3] = _colours(hand.look)
            self.capsules.colours[:, 3] = hand.opacity

    def keep(self, is_kept: bool) -> None:
        """Moves it to the kept picture with its shadow, or back."""
        keep(self._drawn, is_kept)

    def keep_in_sight(self, points: Floats, eye: Floats) -> None:
        """Tells the shader of those that the hand comes near to hiding, the nearest first."""
        self._spots[:] = 0
        if not len(points):
            return
        ends = self.capsules.ends
        beads = ends[:, 0, :3] + np.linspace(0, 1, 5)[:, None, None] * (ends[:, 1, :3] - ends[:, 0, :3]) - eye
        ahead = beads @ unit(points - eye).T
        misses = np.sqrt(np.maximum(np.square(beads).sum(axis=2, keepdims=True) - ahead**2, 0))
        gaps = (misses - ends[:, :1, 3]).min(axis=(0, 1))
        near = gaps.argsort()[: min(_SPOTS, int((gaps < 3 * _SPOT_RADIUS).sum()))]
        self._spots[: len(near), :3] = points[near]
        self._spots[: len(near), 3] = _SPOT_RADIUS


@cache
def _colours(look: HandLook) -> list[Vec3]:
    parts = hand_parts(look, 0)
    return [mean_colour(parts[0].material), mean_colour(parts[-1].material)]


def _web(rings: int) -> tuple[Floats, Floats, Ints]:
    """Rings that widen from the fingertips to beyond the elbow."""
    radii = np.geomspace(0.02, 0.9, rings) - 0.02
    turns = np.linspace(0, 2 * np.pi, rings * 3 // 2)
    points = (radii[:, None, None] * np.column_stack([np.cos(turns), np.sin(turns), 0 * turns])).reshape(
        -1, 3
    )
    return points, points, grid_faces(len(radii), len(turns))
