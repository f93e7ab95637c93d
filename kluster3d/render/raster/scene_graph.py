"""Holds all that is seen as Panda's nodes, at one tier of quality. It redoes only what has changed."""

from collections.abc import Callable, Container, Hashable, Sequence
from dataclasses import replace

import numpy as np
from panda3d.core import NodePath

from kluster3d.look.colours import linear_colour
from kluster3d.look.cord import cord_line, knot_spheres
from kluster3d.look.description import Arrangement, Scenery
from kluster3d.look.details import Details
from kluster3d.look.optics import Optics
from kluster3d.look.solids import Detail, Part, unit
from kluster3d.model.geometry import MM, Floats, Pose, Vec3
from kluster3d.render.raster.bodies import BodiesNode
from kluster3d.render.raster.casters import Caster, Shadows
from kluster3d.render.raster.hands import HandsNode
from kluster3d.render.raster.layers import BACKGROUND, KEPT_PICTURE, Layer, keep
from kluster3d.render.raster.nodes import uniform
from kluster3d.render.raster.part_nodes import PartsNode, Pass
from kluster3d.render.raster.resting import CORD
from kluster3d.render.raster.shaders import STUDIO
from kluster3d.render.raster.stones import StonesNode
from kluster3d.render.raster.surroundings import Surroundings

_STONE_DETAILS: list[tuple[Detail, Detail]] = [(0, 1), (1, 1), (1, 2), (1, 2)]  # least and most, by tier
_OTHER_DETAILS: list[tuple[Detail, Detail]] = [(0, 0), (1, 1), (1, 1), (1, 2)]
_UNMOVED = Pose((0.0, 0.0, 0.0), (0.0, 0.0, 0.0, 1.0))
_BALL = unit(np.indices((5, 5, 5)).reshape(3, -1).T - 2.0)
_COSTLY_FROM = 3.5  # pixels a millimetre
_CLOTH_BOUNCE = (0.1, 0.08, 0.06)


class SceneGraph:
    def __init__(
        self, scenery: Scenery, tier: int, shadows: Callable[[NodePath], Shadows], finest: Detail = 2
    ) -> None:
        self.scenery = scenery
        self.tier = tier
        self._finest = finest
        self.root = root = NodePath("table")
        root.hide(BACKGROUND | KEPT_PICTURE)
        root.set_shader_input("cord_colour", linear_colour(scenery.cord_colour))
        self.eye = uniform(root, "eye", 3)
        self.lens = uniform(root, "lens", 4)
        self.mirror_lean = uniform(root, "mirror_lean", 2)
        self.poles = uniform(root, "show_poles", 1)
        self._surroundings = around = Surroundings(root, scenery, tier)
        self._shadows = shadows(root)
        self._stones = StonesNode(root, scenery, tier, around.mirrors)
        self._hands = HandsNode(root, tier, around.mirrors_hands)
        self._bodies = BodiesNode(root, tier, scenery.half_size)
        passes = [Pass(Layer.PROPS, tier)]
        if around.mirrors:
            passes.append(Pass(Layer.MIRROR_IMAGES, tier))
        self._cord = PartsNode(root, *passes)
        self._props = PartsNode(root, *passes)
        self._aids = PartsNode(root, passes[0])
        self._aid_parts: Sequence[Part] = ()
        self._prop_casters = {Caster(hull, _CLOTH_BOUNCE): _UNMOVED for hull in _prop_hulls(scenery, tier)}
        self._knot_casters: dict[Caster, Pose] = {}
        self._has_just_looked = False  # The camera moved in the last frame too.
        self._optics: Optics | None = None
        self._joints = self._line = np.zeros((0, 2))
        self._in_sight: list[Vec3] = []

    @property
    def placements(self) -> dict[Hashable, object]:
        """Everything that a kept picture may hold, each with its present state."""
        cord = CORD, self._joints.tobytes()
        return dict(
            [cord, *self._casters.items(), *self._stones.styles.items(), *self._hands.resting.items()]
        )

    @property
    def _casters(self) -> dict[Caster, Pose]:
        return self._stones.casters | self._prop_casters | self._knot_casters | self._bodies.casters

    def keep(self, resting: Container[object]) -> None:
        # Each goes with its own shadows, which would otherwise be drawn over it.
        keep(self._props.root, all(caster in resting for caster in self._prop_casters))
        keep(self._cord.root, CORD in resting)
        self._stones.keep(resting)
        self._bodies.keep(resting)
        self._shadows.keep(resting)
        self._hands.keep(resting)

    def stone_details(self, optics: Optics) -> Details:
        return self._details(optics, _STONE_DETAILS)

    def show(self, arrangement: Arrangement, optics: Optics) -> bool:
        """Returns whether anything changed. A camera that has not moved is the very same object."""
        looked = optics is not self._optics
        details = self._details(optics, _OTHER_DETAILS)
        refit = looked and (self.tier == STUDIO or self._optics is None)
        is_travelling = looked and self._has_just_looked
        self._has_just_looked = looked
        self._optics = optics
        if looked:
            self.eye[:] = optics.eye
            self._surroundings.look(optics)
        if refit:
            self._props.show(self.scenery.props(details))
        if arrangement.aids is not self._aid_parts:
            self._aid_parts = arrangement.aids
            self._aids.show(arrangement.aids)
        dragged = not np.array_equal(arrangement.cord, self._joints)
        if dragged:
            self._lay_cord(arrangement.cord)
        if dragged or refit:
            self._cord.show(self.scenery.cord(arrangement.cord, details))
        moved = self._stones.move(arrangement.stones)
        if moved or looked:
            gradually = (moved or is_travelling) and self.tier < STUDIO
            self._stones.fit(self.stone_details(optics), gradually)
        if moved or dragged or refit:
            self._stones.mirror_cord(self._line)
        stirred = self._bodies.show(arrangement.bodies, optics.eye, details.least)
        self._bodies.show_torsos(self._surroundings.is_edge_in_view)
        if moved or dragged or refit or stirred:
            self._shadows.cast(self._casters)
        reached = self._hands.show(arrangement.hands, details, refit)
        if reached or looked or list(arrangement.in_sight) != self._in_sight:
            reached = reached or bool(arrangement.hands)
            self._in_sight = list(arrangement.in_sight)
            self._hands.keep_in_sight(self._in_sight, optics.eye)
        if moved or reached:
            self._stones.redraw_near(self._mirrored_fingertips(optics))
            self._surroundings.hide_what_is_below(
                arrangement.centres[:, 2].min(initial=self._hands.lowest) < -MM
            )
        return looked or dragged or moved or reached or stirred

    def move(self, arrangement: Arrangement) -> None:
        """Within one exposure: the stones and the hands alone, as finely as before."""
        assert self._optics
        if self._stones.move(arrangement.stones):
            self._stones.fit(self.stone_details(self._optics))
        self._hands.show(arrangement.hands, self._details(self._optics, _OTHER_DETAILS), False)

    def _mirrored_fingertips(self, optics: Optics) -> Floats:
        """Gives those that the stones near them must mirror. Close by, the lowest tier cannot afford to."""
        fingertips = self._hands.fingertips
        if self.tier == 0:
            return fingertips[optics.pixels_a_mm(fingertips) < _COSTLY_FROM]
        return fingertips

    def _details(self, optics: Optics, by_tier: list[tuple[Detail, Detail]]) -> Details:
        least, most = by_tier[self.tier]
        return Details(optics, min(least, self._finest), min(most, self._finest))

    def _lay_cord(self, joints: Floats) -> None:
        self._joints = joints
        self._line = cord_line(joints)
        self._shadows.lay_cord(self._line)
        centres, radii = knot_spheres(joints)
        casters = list(self._knot_casters) or [Caster(_BALL * radius) for radius in radii]
        poses = [replace(_UNMOVED, position=tuple(centre)) for centre in centres.tolist()]
        self._knot_casters = dict(zip(casters, poses, strict=False))


def _prop_hulls(scenery: Scenery, tier: int) -> list[Floats]:
    """The window's shadows are those of ellipsoids, so it takes the pouch for a few."""
    hulls = [thing.corners for thing in scenery.paperware]
    if scenery.pouch and tier == STUDIO:
        hulls += scenery.pouch.hulls
    elif scenery.pouch:
        hulls += [_BALL @ axes + at for at, axes in zip(*scenery.pouch.blobs, strict=True)]
    return hulls
