"""Draws stones, and tells each one's shader what lies near enough to be mirrored."""

from collections.abc import Container, Mapping

import numpy as np
from panda3d.core import NodePath

from kluster3d.look.description import Scenery, StoneStyle
from kluster3d.look.details import STONE_STEPS, Details
from kluster3d.look.hematite import TABLET
from kluster3d.look.solids import Detail, unit
from kluster3d.look.stones import polish_of, stone_solid
from kluster3d.model.geometry import Floats, Pose
from kluster3d.render.raster.casters import Caster
from kluster3d.render.raster.layers import FOREGROUND, Layer, keep
from kluster3d.render.raster.nodes import put_at, show_if, uniform
from kluster3d.render.raster.part_nodes import PartsNode, Pass

_NEIGHBOURS = 4  # as in stone.frag
_NOWHERE = np.array([(1, 0, 0, 0), (0, 1, 0, 0), (0, 0, 1, 0), (0, 0, 1000, 1.0)])
_NO_CORD = (9.0, 9.0, 1.0, 0.0)
_MIRRORS_WITHIN = 0.07
_BEND_SPAN = 6  # points of the cord's line, to each side


class StonesNode:
    def __init__(self, parent: NodePath, scenery: Scenery, tier: int, mirrored: bool = False) -> None:
        self._root = parent.attach_new_node("stones")
        self._scenery = scenery
        self._tier = tier
        self._mirrored = mirrored
        self._stones: dict[int, _StoneNode] = {}
        self._styles: Mapping[int, StoneStyle] = {}

    @property
    def casters(self) -> dict[Caster, Pose]:
        return {self._stones[stone].caster: style.pose for stone, style in self._styles.items()}

    @property
    def styles(self) -> dict[Caster, StoneStyle]:
        return {self._stones[stone].caster: style for stone, style in self._styles.items()}

    def move(self, styles: Mapping[int, StoneStyle]) -> bool:
        """Returns whether anything changed."""
        if styles == self._styles:
            return False
        self._styles = styles
        for stone in styles.keys() - self._stones.keys():
            self._stones[stone] = _StoneNode(self._root, self._scenery, stone, self._tier, self._mirrored)
        for stone, node in self._stones.items():
            node.move(styles.get(stone))
        shown, centres = self._shown()
        spheres = np.array([*(node.to_sphere for node in shown), *[_NOWHERE] * _NEIGHBOURS])
        gaps = np.square(centres[:, None] - centres).sum(axis=2)
        nearest = np.pad(gaps, ((0, 0), (0, _NEIGHBOURS)), constant_values=1e9).argsort(axis=1)
        for node, others in zip(shown, spheres[nearest[:, 1 : _NEIGHBOURS + 1]], strict=True):
            node.neighbours[:] = others
        return True

    def keep(self, resting: Container[object]) -> None:
        """Above the lowest tier a stone is always drawn anew, to show the hand from any distance."""
        for node in self._stones.values():
            node.keep(node.caster in resting, whole=not self._tier)

    def redraw_near(self, fingertips: Floats) -> None:
        """Over their kept picture, since they must mirror the hand."""
        shown, centres = self._shown()
        gaps = np.linalg.norm(centres[:, None] - fingertips, axis=2).min(axis=1, initial=np.inf)
        for node, near in zip(shown, (gaps < _MIRRORS_WITHIN).tolist(), strict=True):
            node.redraw(near)

    def fit(self, details: Details, gradually: bool = False) -> None:
        """A new detail can take half a frame to make, so `gradually` changes it for one stone at a time."""
        shown, centres = self._shown()
        wanted = list(zip(shown, details.each(centres, STONE_STEPS), strict=True))
        changing = [node for node, detail in wanted if node.detail not in (None, detail)]
        for node, detail in wanted:
            if not (gradually and node in changing[1:]):
                node.fit(detail)

    def mirror_cord(self, line: Floats) -> None:
        """Each takes the nearest stretch for an arc."""
        shown, centres = self._shown()
        line = line[:, :2]
        if not len(line):
            for node in shown:
                node.near_cord[:] = _NO_CORD
            return
        nearest = (np.square(line).sum(axis=1) - 2 * centres[:, :2] @ line.T).argmin(axis=1)
        behind, here, ahead = (line[(nearest + step) % len(line)] for step in (-_BEND_SPAN, 0, _BEND_SPAN))
        ways = unit(ahead - behind)
        sags = ahead + behind - 2 * here
        bends = (
            4 * (ways[:, 0] * sags[:, 1] - ways[:, 1] * sags[:, 0]) / np.square(ahead - behind).sum(axis=1)
        )
        for node, near, bend in zip(shown, np.hstack([here, ways]), bends, strict=True):
            node.near_cord[:] = near
            node.cord_bend[0] = bend

    def _shown(self) -> tuple[list["_StoneNode"], Floats]:
        centres = np.reshape([style.pose.position for style in self._styles.values()], (-1, 3))
        return [self._stones[stone] for stone in self._styles], centres


class _StoneNode:
    def __init__(self, parent: NodePath, scenery: Scenery, stone: int, tier: int, mirrored: bool) -> None:
        self._node = node = parent.attach_new_node("stone")
        self._scenery = scenery
        self._stone = stone
        mesh = scenery.mesh_of(stone)
        self._solid = PartsNode(node, Pass(Layer.STONES, tier, shaded=tier > 0))
        self._image = PartsNode(node, Pass(Layer.MIRROR_IMAGES, tier)) if mirrored else None
        self.neighbours = uniform(node, "neighbours", _NEIGHBOURS, 4, 4)
        self.near_cord = uniform(node, "near_cord", 4)
        self.cord_bend = uniform(node, "cord_bend", 1)
        self.near_cord[:] = _NO_CORD
        self._glow = uniform(node, "glow", 4)
        self._opacity = uniform(node, "opacity", 1)
        self.caster = Caster(stone_solid(mesh, stone, 0).vertices, square_edged=polish_of(mesh) is TABLET)
        self.to_sphere = _NOWHERE
        self._style: StoneStyle | None = None
        self.detail: Detail | None = None
        self._kept = False
        self._redrawn = False

    def move(self, style: StoneStyle | None) -> None:
        if style == self._style:
            return
        if not (style and self._style):
            show_if(self._node, bool(style))
        self._style = style
        if style:
            put_at(self._node, style.pose)
            self._glow[:] = style.glow
            self._opacity[0] = style.opacity
            self.to_sphere = self.caster.placed(style.pose)[1]

    def keep(self, resting: bool, whole: bool) -> None:
        if self._image:
            keep(self._image.root, resting)
        self._kept = resting and whole
        keep(self._solid.root, self._kept)
        if self._redrawn:
            self._solid.root.show_through(FOREGROUND)

    def redraw(self, wanted: bool) -> None:
        if wanted != self._redrawn and self._kept:
            if wanted:
                self._solid.root.show_through(FOREGROUND)
            else:
                self._solid.root.hide(FOREGROUND)
        self._redrawn = wanted

    def fit(self, detail: Detail) -> None:
        if detail != self.detail:
            self.detail = detail
            self._solid.show(self._scenery.stone(self._stone, detail))
            if self._image:
                self._image.show(self._scenery.stone(self._stone, 1 if detail == 2 else 0)[:1])
